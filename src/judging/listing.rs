//! Gives each file of tests its cases.

use super::{Engine, parallel};
use crate::build::{Listed, Profile, Target};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::kit::{Case, Group, Package, Problem, SourceSet, Test, with_advice_for};

/// Does nothing for another kind of problem, or a second time.
pub fn list_tests(engine: &Engine, problem: &Problem) -> Result<()> {
    let Some(tests) = problem.tests() else { return Ok(()) };
    let list = |group: &Group| {
        let Some(files) = group.tests.as_ref().filter(|_| !group.cases.are_listed()) else {
            return Ok(());
        };
        let cases = files.try_map(|files| cases(engine, problem, &tests.package, group, files));
        group.cases.set_listed(cases.map_err(|error| with_advice_for(&group.name, error))?);
        Ok(())
    };
    let outcomes =
        parallel::map(engine.settings.jobs, &problem.groups, |_, group| Ok(list(group)))?;
    Error::gather(outcomes).map(drop)
}

fn cases(
    engine: &Engine,
    problem: &Problem,
    package: &Package,
    group: &Group,
    files: &SourceSet,
) -> Result<Vec<Case>> {
    let unit = engine.unit(problem, files, Target::Library(package), Profile::Throwaway)?;
    let listed = engine.builder().list_tests(unit, package)?.in_kit(files)?;
    let digest = Digest::of_value(files);
    let case = |(position, Listed { path, file, lines })| {
        let file = files.files().find(|source| source.label == file);
        Test::case(group, position, path, file.unwrap_or(&files.main), lines, digest)
    };
    Ok((1..).zip(listed).map(case).collect())
}
