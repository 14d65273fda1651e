//! Which file is the solution to which problem.

use std::path::{Path, PathBuf};

use super::{Kit, Source, files, folded, text};
use crate::error::{Diagnostic, Result};
use crate::words::listed;

#[derive(Debug, Clone)]
pub struct SolutionFile {
    pub path: PathBuf,
    pub label: String,
    /// Whether `path` is a temporary copy, which nobody will edit and judge again.
    pub is_copy: bool,
}

impl SolutionFile {
    /// A file that the user named.
    pub fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), label: path.display().to_string(), is_copy: false }
    }

    /// The inner error is for a file that can be read but is not source text, which is the
    /// learner's fault; the outer one is not.
    pub fn read(&self) -> Result<Result<Source, Diagnostic>> {
        let bytes = text::read_bytes(&self.path, &self.label, text::Kind::Rust)?;
        let text = text::decode(&bytes, &self.label, text::Kind::Rust);
        Ok(text.map(|text| Source { label: self.label.clone(), text }))
    }
}

/// Where a solution to this problem is expected.
pub fn usual_label(slug: &str) -> String {
    format!("solutions/{}.rs", slug.replace('-', "_"))
}

pub fn find(kit: &Kit, slug: &str) -> Result<Option<SolutionFile>> {
    let matches =
        |name: &&String| files::stem(name, "rs").is_some_and(|stem| folded(stem) == folded(slug));
    let names = kit.entries("solutions")?;
    let labels: Vec<String> =
        names.iter().filter(matches).map(|name| format!("solutions/{name}")).collect();
    if labels.len() > 1 {
        let message = format!("{slug} has more than one solution: {}", listed(&labels, "and"));
        let help = "keep one, or choose with `--solution FILE`";
        return Err(Diagnostic::new(message).in_file(&labels[0]).help(help).into());
    }
    Ok(labels.into_iter().next().map(|label| SolutionFile {
        path: kit.path(&label),
        label,
        is_copy: false,
    }))
}

/// Warnings for the files in solutions/ that look like solutions but match no problem.
pub fn strays(kit: &Kit) -> Result<Vec<Diagnostic>> {
    let stray = |name: &String| {
        let unhidden = files::stem(name, "txt").unwrap_or(name);
        let stem = files::stem(unhidden, "rs")?;
        let help = match kit.slug_named(stem) {
            Some(_) if unhidden == name => return None,
            Some(slug) => format!("rename it to {}", usual_label(slug)),
            None => match kit.resolve(stem) {
                Ok(slug) => format!("if it solves {slug}, rename it to {}", usual_label(slug)),
                Err(_) => kit.suggest(stem),
            },
        };
        let diagnostic = Diagnostic::new("this file matches no problem, so it was not judged");
        Some(diagnostic.in_file(format!("solutions/{name}")).help(help))
    };
    Ok(kit.entries("solutions")?.iter().filter_map(stray).collect())
}

/// The problem that a file is for, going by its name or by a folder that it is in.
pub fn problem_of<'a>(kit: &'a Kit, path: &Path) -> Result<&'a str> {
    let absolute = std::path::absolute(path).unwrap_or_default();
    let mut names = absolute.ancestors().take(3).filter_map(|part| part.file_stem()?.to_str());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match (names.find_map(|name| kit.slug_named(name)), kit.slugs()) {
        (Some(slug), _) => Ok(slug),
        (None, [only]) => Ok(only),
        (None, _) => kit.resolve(&stem).map_err(|_| {
            let quoted = crate::words::shell_quoted(&path.to_string_lossy());
            Diagnostic::new("cannot tell from its name which problem this file solves")
                .in_file(path.display().to_string())
                .help(format!("name the problem: judge check PROBLEM --solution {quoted}"))
                .into()
        }),
    }
}
