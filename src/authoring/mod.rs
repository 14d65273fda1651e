//! What instructors do to a kit: make problems, add cases, verify them, and hand them out.

pub mod add;
pub mod bundle;
pub mod case_lines;
pub(crate) mod case_text;
pub mod ci;
mod editor;
mod editor_tests;
pub mod export;
mod export_group;
mod export_series;
mod lint;
mod manifest;
mod payload;
pub mod scaffold;
mod teaching;
mod twins;
pub mod update;
mod variety;
pub mod verify;

pub use manifest::MANIFEST;
