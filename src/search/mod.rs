//! Looking beyond the cases: for an input that breaks a solver, the smallest one, and the mistake
//! behind it.

mod diagnosis;
mod mutants;
mod mutations;
mod program_diagnosis;
mod shrinking;
mod stress;

pub use diagnosis::diagnose;
pub use mutants::{MutantReport, test_mutants};
pub use program_diagnosis::diagnose_program;
pub use shrinking::shrink;
pub use stress::{Reach, StressReport, stress};
