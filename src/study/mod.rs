//! Looking closely at solvers: how their work grows, how they search, and where they go wrong.
//! Nothing here decides a verdict.

pub mod bench;
pub mod plane;
mod proof;
pub mod trace;

pub use proof::prove;

use crate::error::{Diagnostic, Result};
use crate::judging::Oracle;
use crate::values::Value;

/// Checks an input that comes from one of the problem's own files. `lead` says which input it is.
fn check_own_input(oracle: &Oracle, input: &Value, label: &str, lead: &str) -> Result<()> {
    oracle.check_input(input).map_err(|mut error| {
        for diagnostic in error.diagnostics.iter_mut().filter(|one| one.place.is_none()) {
            let message = format!("{lead} {}", diagnostic.message);
            *diagnostic = Diagnostic { message, ..diagnostic.clone() }.in_file(label);
        }
        error
    })
}
