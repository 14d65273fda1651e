//! Cases and measurements in, verdicts and scores out.

mod batch;
mod blob;
mod checker;
mod contestant;
mod difference;
mod engine;
mod failure;
mod generation;
mod helper;
mod json_lines;
mod judge;
mod oracle;
pub mod parallel;
mod results;
mod rules;
mod run;
pub mod score;
mod stdio;
mod suite;
mod whole;

pub use blob::Blob;
pub use contestant::{Attempt, Contestant};
pub use difference::Excerpt;
pub use engine::{Engine, Progress, Settings};
pub use failure::Failure;
pub use generation::Inputs;
pub use helper::Helper;
pub use judge::{GiveUp, Options};
pub use oracle::{Oracle, Trial, slices};
pub use results::{CaseDetail, CaseResult, Diagnosis, Judgement, Verdict};
pub use run::Reply;
pub use score::Credit;
pub use stdio::Exchange;
pub use suite::{Prepared, Suite};
