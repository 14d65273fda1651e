//! Turns a Kattis problem package into a stdio problem of a kit, a Cargo exercise into a tests
//! problem, and a page from LeetCode into a function or a class problem.
//!
//! The whole package is read, and every refusal that needs no compiler is made, before anything is
//! written.

mod cargo;
mod credit;
mod data;
mod draft;
mod expectation;
mod extras;
mod limits;
mod metadata;
mod notes;
mod package;
mod page;
mod plan;
mod runner;
mod statement;
mod submissions;
mod texts;
mod validator;
mod yaml;

use std::path::Path;

pub use cargo::Exercise;
pub use limits::parse_seconds;
pub use notes::Omission;
pub use page::Pasted;
pub use runner::{Basis, TimeLimit};

use crate::authoring::scaffold::is_plain_name;
use crate::error::{Diagnostic, Result};
use crate::judging::Engine;
use crate::kit::formats::{Fault, Scoring};
use crate::kit::languages::Languages;
use crate::words::clipped;
use data::Folder;
use metadata::Metadata;
use notes::Notes;
use package::Package;
use plan::Plan;

pub struct ImportOptions<'a> {
    pub package: &'a Path,
    /// The kit's folder, which need not exist yet.
    pub root: &'a Path,
    pub slug: Option<&'a str>,
    pub time_ms: Option<u64>,
    /// A solution to a Cargo exercise.
    pub reference: Option<&'a Path>,
    /// The Rust starter that goes with a page.
    pub starter: Option<&'a Path>,
}

pub struct Imported {
    pub slug: String,
    pub title: String,
    pub version: &'static str,
    pub is_scoring: bool,
    pub origin: Origin,
    pub license: String,
    pub credit: Option<String>,
    pub time: TimeLimit,
    pub memory_mib: u64,
    pub output_kib: u64,
    /// Where the checker was in the package.
    pub validator: Option<String>,
    /// `None` if they are not the same for every case.
    pub flags: Option<Vec<String>>,
    /// Where the statement was in the package.
    pub statement: Option<String>,
    /// The pictures, PDFs and attachments beside it.
    pub attachments: Vec<String>,
    pub groups: Vec<GroupSummary>,
    pub solvers: Vec<ImportedSolver>,
    pub left_behind: Vec<Omission>,
    pub warnings: Vec<Diagnostic>,
}

pub enum Origin {
    Package,
    Cargo(Exercise),
    Page(Pasted),
}

#[derive(serde::Serialize)]
pub struct GroupSummary {
    pub name: String,
    pub cases: usize,
    pub points: f64,
    pub scoring: Scoring,
    pub hidden: bool,
}

pub struct ImportedSolver {
    /// In the package.
    pub submission: String,
    /// In the kit.
    pub file: String,
    /// The verdicts that a pitfall may get, or the one that a starter got. Empty for a correct solver.
    pub verdicts: Vec<Fault>,
}

/// The engine is started only after the package has passed its checks.
pub fn import(
    request: &ImportOptions,
    engine: impl FnOnce() -> Result<Engine<'static>>,
) -> Result<Imported> {
    if let Some(starter) = request.starter {
        return page::import(request, starter);
    }
    let ending = request.package.extension().unwrap_or_default().to_ascii_lowercase();
    let is_page = ["txt", "html", "htm", "md"].iter().any(|known| ending == *known);
    if is_page || request.package.to_string_lossy().contains("://") {
        let help = "save the problem's text and its Rust starter as two files, and run `judge import PAGE --starter FILE`";
        return Err(Diagnostic::new("a problem's page needs its Rust starter too")
            .help(help)
            .into());
    }
    let package = Package::open(request.package)?;
    let slug = slug(request.slug, &package.name)?;
    draft::check_free(request.root, &slug)?;
    if package.is_cargo() {
        return cargo::import(&package, slug, request, engine);
    } else if request.reference.is_some() {
        let message = "`--reference` is for a Cargo exercise, and this is a Kattis package";
        return Err(package.error("", message).help("leave it out").into());
    }
    let languages = Languages::of_kit(request.root)?;
    let mut notes = Notes::default();
    let metadata = Metadata::read(&package, &languages, &mut notes)?;
    extras::account_for(&package, &mut notes);
    let validator = validator::find(&package, &metadata, &languages, &mut notes);
    let has_checker = !matches!(validator, Ok(None));
    let validator = notes.keep(validator).flatten();
    let data = Folder::read(&package, &metadata, has_checker, &mut notes);
    notes.unless_refused()?;
    let marking = data::marking(&package, &metadata, &data, has_checker, &mut notes)?;
    let samples: Vec<_> = data.all_cases().into_iter().filter(|case| case.is_sample()).collect();
    let statement = statement::read(&package, &metadata, &slug, &samples, &mut notes)?;
    let submissions = submissions::read(&package, &metadata, &languages, &mut notes)?;
    let plan = Plan { package: &package, slug, metadata, validator, marking, statement };
    plan.check_size()?;
    plan.carry_out(submissions, request, &engine()?, notes)
}

fn slug(chosen: Option<&str>, usual: &str) -> Result<String> {
    let name = usual.to_lowercase();
    let words =
        name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let slug = chosen.map_or_else(|| words.collect::<Vec<_>>().join("-"), str::to_owned);
    if is_plain_name(&slug) {
        return Ok(slug);
    }
    let name = clipped(chosen.unwrap_or(usual), 100);
    let refusal = Diagnostic::new(format!("`{name}` cannot be a slug"));
    Err(refusal.help("use only letters, digits and -, as in `--slug two-sum`").into())
}
