//! Grading a class: whose files are whose, judging each once, and keeping the results.

pub mod adjustments;
mod asked;
mod choosing;
mod class;
mod earlier;
mod files;
mod gradebook;
mod listing;
mod marks;
mod matching;
mod merge;
mod names;
mod picking;
mod plan;
mod projects;
pub mod roster;
mod run;
mod sheet;
mod store;
mod submitted;

pub use gradebook::{Change, Gradebook};
pub use marks::{Cell, Row, Score};
pub use merge::merge;
pub use picking::StudentFolder;
pub use run::{GradingJob, Shard, grade};
pub use sheet::looks_like_a_formula;
pub use store::{Manifest, Mark, Rendered, Store, StoredResult};
