//! Times `judge` against what it replaces, both sides in one run. docs/performance.md has the method.
//!
//! `cargo bench` runs every part; `cargo bench -- edit cases` runs those named.

mod bench;
mod check;
mod explain;
mod failures;
mod grade;
mod large;
mod library;
mod programs;
mod replay;
mod search;
mod verify;

use std::process::ExitCode;

use bench::Bench;

fn main() -> ExitCode {
    let parts = [
        ("edit", check::edit_to_verdict as fn(&mut Bench)),
        ("error", failures::type_error),
        ("loop", failures::endless_loop),
        ("solver", check::solver_speed),
        ("cases", check::many_cases),
        ("large", large::twelve_inputs),
        ("tests", library::edit_to_verdict),
        ("stdio", programs::edit_to_verdict),
        ("java", programs::java_batches),
        ("exhaustive", search::exhaustive),
        ("counterexample", search::counterexample),
        ("explain", explain::planted_bugs),
        ("replay", replay::share_recorded),
        ("verify", verify::knight),
        ("grade", grade::class),
    ];
    let named: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = named.iter().find(|name| parts.iter().all(|(known, _)| known != name)) {
        eprintln!("there is no part `{unknown}`; the parts are {:?}", parts.map(|(name, _)| name));
        return ExitCode::FAILURE;
    }
    let mut bench = Bench::new();
    for (_, part) in parts
        .iter()
        .filter(|(name, _)| named.is_empty() || named.iter().any(|chosen| chosen == name))
    {
        part(&mut bench);
    }
    if bench.all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
