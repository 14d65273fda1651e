//! Which file is the solution to which problem.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::languages::Language;
use super::text::{self, Guesses};
use super::{Kit, SourceSet, files, folded, joined, project};
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::words::{listed, nearest};

/// A solution's file, or its folder if it has several.
#[derive(Clone)]
pub struct SolutionFile {
    pub path: PathBuf,
    pub label: String,
    /// Whether `path` is a temporary copy, which nobody will edit and judge again.
    pub is_copy: bool,
}

pub enum SolutionText {
    Source(SourceSet),
    /// The file is not source text. This is the learner's fault.
    Unusable(Diagnostic),
}

impl SolutionFile {
    /// A file that the user named.
    pub fn at(path: &Path) -> Self {
        // The shell completes a folder's name with a slash.
        let label = path.components().as_path().display().to_string();
        Self { path: path.to_owned(), label, is_copy: false }
    }

    /// Whether this is the kit's own solution to that problem, by whatever path it was named.
    pub fn is_found_in(&self, index: &Index, slug: &str) -> bool {
        let own = index.find(slug).ok().flatten().and_then(|own| own.path.canonicalize().ok());
        own.is_some() && own == self.path.canonicalize().ok()
    }

    /// A file that cannot be read at all is an error, and not the learner's fault.
    pub fn read(&self) -> Result<SolutionText> {
        self.read_with(&Guesses::default())
    }

    fn read_with(&self, guesses: &Guesses) -> Result<SolutionText> {
        let Self { path, label, .. } = self;
        let sources = if path.is_dir() {
            project::decode(&project::read(path, label)?, label, guesses)
        } else {
            let bytes = text::read_bytes(path, label, text::Kind::Source)?;
            let text = guesses.decode(&bytes, label, text::Kind::Source);
            text.map(|text| SourceSet::single(label, text))
        };
        Ok(sources.map_or_else(SolutionText::Unusable, SolutionText::Source))
    }

    /// What to tell the learner if `read` has to guess a file's encoding.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let guesses = Guesses::default();
        let _ = self.read_with(&guesses);
        guesses.take_warnings()
    }

    /// Covers its name and the bytes of each of its files.
    pub fn digest(&self) -> Digest {
        let Self { path, label, .. } = self;
        if !path.is_dir() {
            let bytes = text::read_bytes(path, label, text::Kind::Source);
            return Digest::of(label).with(bytes.unwrap_or_default());
        }
        let contents = project::read(path, label).unwrap_or_default();
        contents
            .iter()
            .fold(Digest::of(label), |digest, (name, bytes)| digest.with(name).with(bytes))
    }
}

/// Where a Rust solution to this problem is expected.
pub fn usual_label(slug: &str) -> String {
    folder_label(slug) + ".rs"
}

/// The same, for a solution of several files.
pub fn folder_label(slug: &str) -> String {
    format!("solutions/{}", slug.replace('-', "_"))
}

pub fn label_in(slug: &str, language: &Language) -> String {
    format!("{}.{}", folder_label(slug), language.extension())
}

/// The problem that a file is named after. Java and Kotlin files are called `TwoSum`.
pub fn named_after<'a>(kit: &'a Kit, stem: &str, language: &Language) -> Option<&'a str> {
    let is_joined = |slug: &&String| !language.is_rust() && joined(slug) == folded(stem);
    kit.slug_named(stem).or_else(|| kit.slugs_like(stem).iter().find(is_joined).map(String::as_str))
}

/// Why a file in this language is not taken as a solution, if it is not.
pub fn refusal(slug: &str, takes: &[Arc<Language>], language: &Language) -> Option<String> {
    let names = || listed(takes.iter().map(|taken| &taken.name), "or");
    let is_refused = takes.iter().all(|taken| taken.id != language.id);
    is_refused.then(|| format!("is in {}, but {slug} takes only {}", language.name, names()))
}

/// One problem's solution. For several problems, read an `Index` once.
pub fn find(kit: &Kit, slug: &str) -> Result<Option<SolutionFile>> {
    Index::read(kit).find(slug)
}

/// What solutions/ held at one moment.
pub struct Index<'a> {
    kit: &'a Kit,
    /// By the folded slug that each is named after.
    files: Result<HashMap<String, Vec<Listed<'a>>>>,
}

struct Listed<'a> {
    label: String,
    language: &'a Arc<Language>,
}

impl<'a> Index<'a> {
    /// If the folder cannot be read, `find` says so.
    pub fn read(kit: &'a Kit) -> Self {
        let list = || {
            let languages = kit.languages()?;
            let mut files: HashMap<_, Vec<_>> = HashMap::new();
            for name in kit.entries("solutions")? {
                let label = format!("solutions/{name}");
                let folder = || {
                    project::is_project(&kit.path(&label))
                        .then(|| (name.as_str(), languages.rust()))
                };
                if let Some((stem, language)) = languages.split(&name).or_else(folder)
                    && let Some(slug) = named_after(kit, stem, language)
                {
                    files.entry(folded(slug)).or_default().push(Listed { label, language });
                }
            }
            Ok(files)
        };
        Self { kit, files: list() }
    }

    /// The file that is named after the problem, in any language that it takes.
    pub fn find(&self, slug: &str) -> Result<Option<SolutionFile>> {
        let files = self.files.as_ref().map_err(Error::clone)?;
        let Some(named) = files.get(&folded(slug)) else { return Ok(None) };
        let takes = self.kit.languages_for(slug)?;
        let taken = named.iter().filter(|file| takes.contains(file.language));
        let labels: Vec<&String> = taken.map(|file| &file.label).collect();
        if labels.len() > 1 {
            let message = format!("{slug} has more than one solution: {}", listed(&labels, "and"));
            let help = "keep one, or choose with `--solution FILE`";
            return Err(Diagnostic::new(message).in_file(labels[0]).help(help).into());
        }
        Ok(labels.first().map(|label| SolutionFile {
            path: self.kit.path(label),
            label: label.to_string(),
            is_copy: false,
        }))
    }
}

/// A file in solutions/ that looks like a solution, but is not taken as one.
pub struct Stray<'a> {
    /// The problem that it is probably meant for.
    pub slug: Option<&'a str>,
    pub warning: Diagnostic,
}

pub fn strays(kit: &Kit) -> Result<Vec<Stray<'_>>> {
    let languages = kit.languages()?;
    let stray = |name: &String| {
        let unhidden = files::stem(name, "txt").unwrap_or(name);
        let label = format!("solutions/{name}");
        let is_folder = project::is_project(&kit.path(&label));
        if let Some(slug) = kit.slug_named(name).filter(|_| !is_folder && kit.path(&label).is_dir())
        {
            return Some(Stray { slug: Some(slug), warning: project::rootless(&label) });
        }
        let (stem, language) =
            if is_folder { (unhidden, languages.rust()) } else { languages.split(unhidden)? };
        let mut why = "matches no problem".to_owned();
        let rename = |slug| {
            let wanted = if is_folder { folder_label(slug) } else { label_in(slug, language) };
            format!("rename it to {wanted}")
        };
        let (slug, help) = match named_after(kit, stem, language) {
            Some(slug) if unhidden == name => {
                why = refusal(slug, &kit.languages_for(slug).ok()?, language)?;
                let command = format!("judge check {slug} --solution solutions/{name}");
                (Some(slug), format!("to try it anyway: {command}"))
            }
            Some(slug) => (Some(slug), rename(slug)),
            None => match kit.resolve(stem) {
                Ok(slug) => (Some(slug), format!("if it solves {slug}, {}", rename(slug))),
                Err(_) => {
                    let slugs = kit.slugs().iter().map(String::as_str);
                    (nearest(&folded(stem), slugs), kit.suggest(stem))
                }
            },
        };
        let what = if is_folder { "folder" } else { "file" };
        let warning = Diagnostic::new(format!("this {what} {why}, so it was not judged"));
        Some(Stray { slug, warning: warning.in_file(label).help(help) })
    };
    Ok(kit.entries("solutions")?.iter().filter_map(stray).collect())
}

/// The problem that a file is for, going by its name or by a folder that it is in.
pub fn problem_of<'a>(kit: &'a Kit, path: &Path) -> Result<&'a str> {
    let absolute = std::path::absolute(path).unwrap_or_default();
    let mut names = absolute.ancestors().take(3).filter_map(|part| part.file_stem()?.to_str());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let by_file = || named_after(kit, &stem, kit.languages().ok()?.of_file(path.to_str()?).ok()?);
    match (by_file().or_else(|| names.find_map(|name| kit.slug_named(name))), kit.slugs()) {
        (Some(slug), _) => Ok(slug),
        (None, [only]) => Ok(only),
        (None, _) => kit.resolve(&stem).map_err(|_| {
            let quoted = crate::words::shell_quoted(&path.to_string_lossy());
            let help = format!("name the problem: judge check PROBLEM --solution {quoted}");
            files::error(path, "cannot tell from its name which problem this file solves", &help)
        }),
    }
}
