//! A learner's progress through a kit: what they have done, and what comes next.

mod progress;
mod start;
mod track;

pub use progress::{Progress, QuizScore, Record};
pub use start::{Started, is_starter, start, starter_label};
pub use track::{Material, Standing, Status, Track, fingerprint};
