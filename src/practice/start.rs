//! Writes a starter, without ever losing what was there.

use super::Progress;
use crate::error::{Diagnostic, Result};
use crate::kit::files::{self, DraftFile};
use crate::kit::languages::Language;
use crate::kit::solutions::{self, SolutionFile};
use crate::kit::{Kit, Problem};

pub struct Started {
    pub file: String,
    pub is_written: bool,
    /// Where the earlier solution went.
    pub backup: Option<String>,
    pub warning: Option<Diagnostic>,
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
    let stays =
        |file: &&SolutionFile| !reset || language_of(file).is_some_and(|old| old.id == language.id);
    let file = existing
        .as_ref()
        .filter(stays)
        .map_or_else(|| solutions::label_in(&problem.slug, language), |file| file.label.clone());
    let starter = problem.notation().starter_notes(&problem.title, language)
        + &problem.notation().starter(language);
    let draft = || DraftFile::of(&kit.path(&file), starter.as_bytes());
    let mut backup = None;
    let is_written = match existing {
        None => draft()?.create_if_absent()?,
        Some(_) if !reset => false,
        Some(old) if old.label == file && files::holds(&old.path, &starter) => true,
        Some(old) => {
            let name = kit.unused(|number| format!("backups/{number}/{}", old.label));
            let draft = draft()?;
            if old.label == file {
                draft.replace_keeping(&kit.path(&name))?;
            } else {
                // The old one goes first, so that a kill never leaves the problem two solutions.
                files::set_aside(&old.path, &kit.path(&name))?;
                draft.create()?;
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
