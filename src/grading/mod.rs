//! Grading a class: whose files are whose, judging each once, and keeping the results.

mod class;
mod listing;
mod merge;
mod picking;
mod projects;
pub mod roster;
mod run;
mod store;
mod submitted;

pub use merge::merge;
pub use picking::StudentFolder;
pub use run::{GradingJob, Shard, grade};
pub use store::{Change, Gradebook, Manifest, Mark, Record, Rendered, Store};
