//! Solutions and tests have only the standard library. This finds the code that needs more.

use super::code::{Code, CodeFile};
use super::manifest::{Dependency, Manifest};
use crate::error::{Diagnostic, Result};
use crate::import::notes::Notes;
use crate::import::package::Package;
use crate::words::listed;

/// Exercism builds the example with this file in place of Cargo.toml.
const EXAMPLE_MANIFEST: &str = ".meta/Cargo-example.toml";

/// Refuses an exercise whose tests or starter use a crate, and drops a reference that does.
pub fn check(
    package: &Package,
    manifest: &Manifest,
    code: &mut Code,
    notes: &mut Notes,
) -> Result<()> {
    for dependency in &manifest.dependencies {
        let library = code.starter.iter().chain(&code.provided);
        let files = code.tests.iter().chain(library.filter(|_| !dependency.is_for_tests));
        let Dependency { name, place, .. } = dependency;
        if let Some(user) = first_user(dependency, files) {
            let message = format!(
                "{} needs the crate `{name}`, and judge builds with the standard library alone",
                user.origin
            );
            let help = format!("rewrite that code without `{name}`, and import the exercise again");
            notes.refuse(Diagnostic::new(message).at(place.clone()).help(help));
        } else if !dependency.is_for_tests {
            let message = format!("solutions cannot use the crate `{name}` here");
            let help = "the starter and the tests do without it; check that the statement does too";
            notes.warnings.push(Diagnostic::new(message).at(place.clone()).help(help));
        }
    }
    notes.unless_refused()?;
    let own = package.has(EXAMPLE_MANIFEST).then(|| Manifest::read(package, EXAMPLE_MANIFEST));
    let own = own.transpose()?;
    let offered = own.iter().chain([manifest]).flat_map(|manifest| &manifest.dependencies);
    let mut needed: Vec<String> = offered
        .filter(|one| !one.is_for_tests && first_user(one, &code.reference).is_some())
        .map(|one| format!("`{}`", one.name))
        .collect();
    needed.sort();
    needed.dedup();
    if !needed.is_empty() {
        let crates = if needed.len() == 1 { "crate" } else { "crates" };
        let reason = format!(
            "it needs the {crates} {}, and judge builds with the standard library alone",
            listed(needed, "and")
        );
        notes.leave(package.within(&code.reference[0].origin), reason);
        code.reference.clear();
    }
    Ok(())
}

fn first_user<'a>(
    dependency: &Dependency,
    files: impl IntoIterator<Item = &'a CodeFile>,
) -> Option<&'a CodeFile> {
    files.into_iter().find(|file| file.tokens().uses_crate(&dependency.name))
}
