//! Cases and measurements in, verdicts and scores out.

mod bans;
mod batch;
mod cases;
mod checkers;
mod drivers;
mod engine;
mod failure;
mod first_failure;
mod generator;
mod helper;
mod judge;
mod legal_calls;
mod listing;
pub mod parallel;
mod reference;
mod results;
mod rules;
pub mod score;
mod series;
mod solver;
mod style;
mod suite;
#[cfg(test)]
mod tests;
mod trial;
mod versions;
mod warm;

pub use cases::{GiveUp, Options};
pub use checkers::Excerpt;
pub use drivers::{Calls, Driver};
pub use engine::{Engine, Progress, Settings};
pub use failure::Failure;
pub use generator::{Generator, Inputs};
pub use helper::Helper;
pub use judge::Judge;
pub use listing::list_tests;
pub use results::{CaseDetail, CaseResult, Diagnosis, Judgement, Verdict};
pub use score::Credit;
pub use series::Draw;
pub use solver::{Attempt, Processes, Solver};
pub use suite::{Prepared, Suite};
pub use trial::Trial;
pub use versions::{Fate, Tryout, Versions};
pub use warm::WarmEngine;

use std::sync::LazyLock;

use crate::error::Result;

/// One of a problem's own programs, built when it is first needed.
type Lazy<'a, T> = LazyLock<Result<T>, Box<dyn FnOnce() -> Result<T> + Send + 'a>>;

fn force<'l, T>(lazy: &'l Lazy<'_, T>) -> Result<&'l T> {
    lazy.as_ref().map_err(Clone::clone)
}
