//! Writes a starter, without ever losing what was there.

use std::fs;
use std::path::Path;

use super::Progress;
use crate::error::{Diagnostic, Result};
use crate::kit::files::{self, DraftFile, DraftFolder};
use crate::kit::languages::Language;
use crate::kit::project::{self, Contents};
use crate::kit::solutions::{self, SolutionFile};
use crate::kit::{Kit, Problem, SourceSet, data};

pub struct Started {
    pub file: String,
    pub is_written: bool,
    /// Where the earlier solution went.
    pub backup: Option<String>,
    pub warning: Option<Diagnostic>,
}

enum Starter {
    File(String),
    Folder(Contents),
}

impl Starter {
    fn of(kit: &Kit, problem: &Problem, language: &Language) -> Result<Self> {
        let Some(own) = own_starter(problem, language) else {
            let notes = problem.notation().starter_notes(&problem.title, language);
            return Ok(Self::File(notes + &problem.notation().starter(language)));
        };
        let Some(folder) = &own.folder else { return Ok(Self::File(own.main.text.clone())) };
        // The whole folder is copied, so that a Cargo project stays one.
        let read = |name: String| {
            let label = project::label_of(folder, &name);
            let bytes = match own.files().find(|file| file.label == label) {
                Some(file) => file.text.clone().into_bytes(),
                None => fs::read(kit.path(&label)).map_err(|why| data::unreadable(&label, &why))?,
            };
            Ok((name, bytes))
        };
        project::list(&kit.path(folder))
            .into_iter()
            .map(read)
            .collect::<Result<_>>()
            .map(Self::Folder)
    }

    /// Whether `path` holds this starter, and nothing of the learner's.
    fn is_at(&self, path: &Path) -> bool {
        match self {
            Self::File(text) => files::holds(path, text),
            Self::Folder(contents) => {
                project::list(path).len() == contents.len()
                    && contents.iter().all(|(name, bytes)| files::holds(&path.join(name), bytes))
            }
        }
    }

    /// Fails if something is in the way.
    fn create(&self, path: &Path) -> Result<()> {
        match self {
            Self::File(text) => DraftFile::of(path, text.as_bytes())?.create(),
            Self::Folder(_) if !project::list(path).is_empty() => {
                let message = "the starter goes in this folder, which has other files already";
                Err(files::error(path, message, "move them, and run the command again"))
            }
            Self::Folder(contents) => {
                let draft = DraftFolder::new(path)?;
                contents.iter().try_for_each(|(name, bytes)| draft.add_bytes(name, bytes))?;
                draft.finish()
            }
        }
    }
}

fn own_starter<'p>(problem: &'p Problem, language: &Language) -> Option<&'p SourceSet> {
    problem.starter.as_ref().filter(|_| language.is_rust())
}

/// Whether a solution is still just what `start` wrote.
pub fn is_starter(kit: &Kit, problem: &Problem, file: &SolutionFile) -> bool {
    let language = problem.languages.of_file(&file.label).ok();
    let starter = language.and_then(|language| Starter::of(kit, problem, language).ok());
    starter.is_some_and(|starter| starter.is_at(&file.path))
}

/// Where a new solution in this language goes.
pub fn starter_label(problem: &Problem, language: &Language) -> String {
    match own_starter(problem, language) {
        Some(SourceSet { folder: Some(_), .. }) => solutions::folder_label(&problem.slug),
        _ => solutions::label_in(&problem.slug, language),
    }
}

/// Without `language`, the starter uses the language of the solution that it replaces, or else the
/// problem's usual language.
pub fn start(kit: &Kit, problem: &Problem, language: Option<&str>, reset: bool) -> Result<Started> {
    let _lock = files::lock(kit.root());
    let existing = solutions::find(kit, &problem.slug)?;
    let language_of = |file: &SolutionFile| problem.languages.of_file(&file.label).ok();
    let language: &Language = match (language, existing.as_ref().and_then(language_of)) {
        (Some(name), _) => problem.languages.named(name)?,
        (None, Some(language)) => language,
        (None, None) => problem.usual_language(),
    };
    if let Some(why) = solutions::refusal(&problem.slug, &problem.takes, language) {
        let help =
            "`judge check PROBLEM --solution FILE` still judges a whole program in any language";
        return Err(Diagnostic::new(format!("that starter {why}")).help(help).into());
    }
    let starter = Starter::of(kit, problem, language)?;
    let is_alike = |old: &SolutionFile| {
        language_of(old).is_some_and(|old| old.id == language.id)
            && old.path.is_dir() == matches!(starter, Starter::Folder(_))
    };
    let file = existing
        .as_ref()
        .filter(|old| !reset || is_alike(old))
        .map_or_else(|| starter_label(problem, language), |old| old.label.clone());
    let path = kit.path(&file);
    let mut backup = None;
    let is_written = match (existing, &starter) {
        (None, Starter::File(text)) => DraftFile::of(&path, text.as_bytes())?.create_if_absent()?,
        (None, Starter::Folder(_)) => starter.create(&path).map(|()| true)?,
        (Some(_), _) if !reset => false,
        (Some(old), _) if old.label == file && starter.is_at(&path) => true,
        (Some(old), _) => {
            let name = kit.unused(|number| format!("backups/{number}/{}", old.label));
            if let (Starter::File(text), true) = (&starter, old.label == file) {
                DraftFile::of(&path, text.as_bytes())?.replace_keeping(&kit.path(&name))?;
            } else {
                // The old one goes first, so that a kill never leaves the problem two solutions.
                files::set_aside(&old.path, &kit.path(&name))?;
                starter.create(&path)?;
            }
            backup = Some(name);
            true
        }
    };
    let (_, warning) = Progress::work_on(kit, &problem.slug, |record| {
        if is_written {
            record.solved = false;
            record.failing = None;
        }
    });
    Ok(Started { file, is_written, backup, warning })
}
