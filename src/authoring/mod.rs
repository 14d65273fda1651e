//! What instructors do to a kit: make problems, add cases, prove them, and hand them out.

pub mod add;
pub mod add_streams;
pub mod bundle;
mod case_text;
pub mod ci;
mod editor;
pub mod export;
mod export_streams;
mod lint;
mod manifest;
mod payload;
pub mod scaffold;
pub mod update;
mod variety;
pub mod verify;

pub use manifest::MANIFEST;
