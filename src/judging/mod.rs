//! Cases and measurements in, verdicts and scores out.

mod batch;
mod contestant;
mod engine;
mod failure;
mod generation;
mod helper;
mod judge;
mod oracle;
pub mod parallel;
mod results;
mod rules;
mod run;
pub mod score;
mod suite;

pub use contestant::{Attempt, Contestant};
pub use engine::{Engine, Progress, Settings};
pub use failure::Failure;
pub use generation::Inputs;
pub use helper::Helper;
pub use judge::{GiveUp, Options};
pub use oracle::{Oracle, Trial, slices};
pub use results::{CaseDetail, CaseResult, Diagnosis, Judgement, Verdict};
pub use run::Reply;
pub use suite::{Prepared, Suite};
