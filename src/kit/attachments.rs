//! The files that go with a statement: those that it links to, and those that `handout` lists. Both
//! `export` and the site take them from here, so neither can give away an answer.

use std::collections::BTreeSet;

use super::teaching::{BENCH, STATEMENT, TRACE};
use super::{Kit, Problem, Source, files, lesson, links, quiz};
use crate::error::{Diagnostic, Place, Result};

/// Names in a problem's folder that solve it or teach it. A source file counts without its extension.
const ANSWERS: [&str; 9] = [
    "reference",
    "approaches",
    "pitfalls",
    "generate",
    "generators",
    lesson::FILE,
    quiz::FILE,
    BENCH,
    TRACE,
];

/// What `handout` says, and where.
pub struct Patterns {
    pub globs: Vec<String>,
    pub place: Place,
}

#[derive(Default)]
pub struct Attachments {
    /// Paths from the problem's folder.
    pub names: BTreeSet<String>,
    /// For the globs that match nothing, or something private.
    pub errors: Vec<Diagnostic>,
    /// For the statement's links that lead to nothing that students get.
    pub warnings: Vec<Diagnostic>,
}

impl Attachments {
    /// With `with_lesson`, what the lesson links to is included.
    pub fn of(kit: &Kit, problem: &Problem, with_lesson: bool) -> Result<Self> {
        let folder = problem.label("");
        let labels = kit.problem_files(&problem.slug);
        let present: Vec<&str> =
            labels.iter().filter_map(|label| label.strip_prefix(&folder)).collect();
        let mut found = Self::default();
        for file in [STATEMENT].into_iter().chain(with_lesson.then_some(lesson::FILE)) {
            let text = kit.text_of(problem, file)?.unwrap_or_default();
            let source = Source { label: problem.label(file), text };
            for (name, offset) in links::local_targets(&source.text) {
                let objection = match present.contains(&name.as_str()) {
                    true => objection(kit, problem, &name),
                    false => Some("is not a file in the problem's folder"),
                };
                match objection {
                    None => drop(found.names.insert(name)),
                    Some(why) if file == STATEMENT => {
                        let message = format!("students cannot follow this link, as {name} {why}");
                        let help = "link to a picture or an attachment beside the statement, or remove the link";
                        found
                            .warnings
                            .push(Diagnostic::new(message).at(source.place_at(offset)).help(help));
                    }
                    Some(_) => {}
                }
            }
        }
        let Some(Patterns { globs, place }) = &problem.teaching.handout else { return Ok(found) };
        for glob in globs {
            let matched: Vec<&str> =
                present.iter().copied().filter(|name| matches(glob, name)).collect();
            let refused =
                matched.iter().find_map(|name| Some((name, objection(kit, problem, name)?)));
            let error = match refused {
                Some((name, why)) => Diagnostic::new(format!("`{glob}` would hand out {name}, which {why}"))
                    .help("make the pattern narrower; `judge export --with-reference` and `--with-lessons` hand out answers"),
                None if matched.is_empty() => Diagnostic::new(format!("`{glob}` matches no file in {folder}"))
                    .help("write a path from that folder, such as \"figures/*\""),
                None => {
                    found.names.extend(matched.into_iter().map(str::to_owned));
                    continue;
                }
            };
            found.errors.push(error.at(place.clone()));
        }
        Ok(found)
    }
}

/// The labels of the statement's files.
pub fn labels(kit: &Kit, problem: &Problem) -> Result<Vec<String>> {
    Ok(Attachments::of(kit, problem, false)?.names.iter().map(|name| problem.label(name)).collect())
}

/// Why students may not have one of the problem's files, if they may not.
fn objection(kit: &Kit, problem: &Problem, name: &str) -> Option<&'static str> {
    let real = |name| kit.path(&problem.label(name)).canonicalize().ok();
    let target = real(name)
        .zip(real(""))
        .and_then(|(file, home)| Some(file.strip_prefix(home).ok()?.to_str()?.to_owned()));
    let Some(target) = target else {
        return Some("is a link that leads out of the problem's folder");
    };
    [name, &target].into_iter().find_map(|path| {
        let top = path.split('/').next().unwrap_or_default().to_lowercase();
        let is_source = problem.languages.of_file(&top).is_ok();
        let stem = top.split('.').next().filter(|_| is_source);
        if ANSWERS.contains(&top.as_str()) || stem.is_some_and(|stem| ANSWERS.contains(&stem)) {
            Some("gives the answer away")
        } else {
            (top == "problem.toml").then_some("may have private keys and comments")
        }
    })
}

/// `*` stands for any text within one name, and `**` for any folders. A folder brings all its files.
fn matches(glob: &str, path: &str) -> bool {
    let glob: Vec<&str> = glob.split('/').filter(|part| !["", "."].contains(part)).collect();
    !glob.is_empty() && starts_like(&glob, &path.split('/').collect::<Vec<_>>())
}

fn starts_like(glob: &[&str], path: &[&str]) -> bool {
    match (glob, path) {
        ([], _) => true,
        (["**", rest @ ..], _) => {
            (0..path.len()).any(|skipped| starts_like(rest, &path[skipped..]))
        }
        ([part, rest @ ..], [name, below @ ..]) => {
            files::matches_name(part, name) && starts_like(rest, below)
        }
        (_, []) => false,
    }
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_star_stays_within_a_name_and_a_folder_brings_its_files() {
        for glob in ["figures/*", "./figures/", "figures", "**/*.png", "figures/**", "*/old/a.*"] {
            assert!(matches(glob, "figures/old/a.png"), "{glob}");
        }
        for glob in ["", "*.png", "figures/*.png", "fig", "../p/figures", "figures/old/a.png/*"] {
            assert!(!matches(glob, "figures/old/a.png"), "{glob}");
        }
    }
}
