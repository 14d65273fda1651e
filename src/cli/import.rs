//! `judge import`.

use std::path::PathBuf;

use clap::Args;

use super::session::Session;
use crate::error::Result;
use crate::import::{self, ImportOptions};
use crate::report;

#[derive(Args)]
pub struct Import {
    /// A Cargo exercise, or a Kattis or ICPC problem package: a folder, a .zip or a .kpp.
    /// With --starter, the text or HTML of a problem from LeetCode
    package: PathBuf,
    /// The Rust starter of the problem from LeetCode
    #[arg(long, value_name = "FILE", conflicts_with = "reference")]
    starter: Option<PathBuf>,
    /// The problem's folder name [default: the package's]
    #[arg(long, value_name = "NAME")]
    slug: Option<String>,
    /// The time limit [default: the package's, or else derived from its solutions]
    #[arg(long, value_name = "SECONDS", value_parser = import::parse_seconds)]
    time_limit: Option<u64>,
    /// A solution to the Cargo exercise: a file or a project's folder [default: .meta/example.rs]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
}

pub fn import(session: &mut Session, arguments: &Import) -> Result<()> {
    let root = session.root_for_new_problem();
    let request = ImportOptions {
        package: &arguments.package,
        root: &root,
        slug: arguments.slug.as_deref(),
        time_ms: arguments.time_limit,
        reference: arguments.reference.as_deref(),
        starter: arguments.starter.as_deref(),
    };
    let imported = import::import(&request, || session.engine())?;
    let invocation = session.invocation(false);
    session.show(|page| report::import::summary(page, &imported));
    session.warn(imported.warnings.clone());
    session.show(|page| report::import::next(page, &imported, &invocation));
    // The kit is read, for its new revision.
    session.kit()?;
    session.json(&report::import::json(&imported));
    Ok(())
}
