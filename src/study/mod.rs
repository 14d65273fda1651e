//! Looking closely at solvers: how their work grows, how they search, and where they go wrong.
//! Nothing here decides a verdict.

pub mod bench;
pub mod plane;
mod proof;
pub mod trace;

pub use proof::prove;
