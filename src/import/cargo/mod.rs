//! Turns a Cargo exercise into a tests problem: src/ is the starter, and each tests/*.rs a group.

mod code;
mod config;
mod dependencies;
mod docs;
mod manifest;
mod plan;
mod tokens;

use serde::Serialize;

use super::notes::Notes;
use super::package::{MANIFEST, Package};
use super::statement::Statement;
use super::{ImportOptions, Imported};
use crate::error::Result;
use crate::judging::Engine;
use code::Code;
use config::Config;
use manifest::Manifest;
use plan::Plan;

/// What only the import of a Cargo exercise has to report.
#[derive(Serialize)]
pub struct Exercise {
    #[serde(rename = "crate")]
    pub crate_name: String,
    pub features: Vec<String>,
    pub allows_unsafe: bool,
    pub hints: usize,
    pub provided: Vec<String>,
    pub optional_tests: Vec<OptionalTests>,
}

/// The tests that are left out because a feature is off.
#[derive(Serialize)]
pub struct OptionalTests {
    pub feature: String,
    pub tests: Vec<String>,
    /// What problem.toml must say to switch them on.
    pub setting: String,
}

pub fn import(
    package: &Package,
    slug: String,
    request: &ImportOptions,
    engine: impl FnOnce() -> Result<Engine<'static>>,
) -> Result<Imported> {
    let mut notes = Notes::default();
    let manifest = Manifest::read(package, MANIFEST)?;
    let config = Config::read(package)?;
    let mut code = Code::read(package, &manifest, &config, request.reference, &mut notes)?;
    dependencies::check(package, &manifest, &mut code, &mut notes)?;
    let statement = docs::statement(package, &slug, &mut notes)?;
    let hints = docs::hints_file(package).map(|path| package.text(path)).transpose()?;
    let hints = docs::hints(&hints.unwrap_or_default());
    account_for_the_rest(package, &manifest, &code, &statement, &mut notes);
    let plan = Plan { package, slug, manifest, config, code, statement, hints };
    plan.carry_out(request, &engine()?, notes)
}

/// Lists what no step has read as left behind, apart from Cargo's and Exercism's own records.
fn account_for_the_rest(
    package: &Package,
    manifest: &Manifest,
    code: &Code,
    statement: &Statement,
    notes: &mut Notes,
) {
    let mut read = docs::statement_files(package);
    read.extend(statement.files.iter().map(|(_, path)| path.clone()));
    read.extend(docs::hints_file(package).map(str::to_owned));
    read.extend([MANIFEST, "Cargo.lock", code::TESTS, &manifest.root].map(str::to_owned));
    for name in package.names("") {
        if name.starts_with('.') || read.iter().any(|path| path.split('/').next() == Some(name)) {
            continue;
        }
        let reason = match name {
            "build.rs" => "judge never runs a build script",
            "benches" | "examples" => "only the tests in tests/ are cases",
            _ => "a kit has no place for it",
        };
        notes.leave(if package.has(name) { name.to_owned() } else { format!("{name}/") }, reason);
    }
    for file in code.starter.iter().chain(&code.provided) {
        if file.tokens().has_tests() || file.text.contains("```compile_fail") {
            let reason = "the file is imported, but only the tests in tests/ are cases";
            notes.leave(format!("the tests in {}", package.within(&file.origin)), reason);
        }
    }
}
