//! Chooses among the files and projects that could be a student's solution to one problem.

use std::cmp::Reverse;
use std::io;

use super::listing::Entry;
use super::picking::{Pick, Picker};
use super::projects::Clue;
use super::submitted::{IMPOSSIBLE_NAME, Submitted};
use crate::digest::Digest;
use crate::error::{Context, Diagnostic, Result};
use crate::kit::solutions::SolutionFile;
use crate::words::listed;

const MOST_CANDIDATES: usize = 20;

#[derive(Clone)]
pub(super) struct Candidate {
    pub entry: Entry,
    pub clue: Clue,
}

impl Candidate {
    pub fn is_a_test(&self) -> bool {
        let mut folders = self.entry.path.iter().rev().skip(1);
        folders.any(|folder| ["tests", "benches"].contains(&folder.as_str()))
    }

    /// The lowest is best. A file in solutions/, where `judge check` looks, wins over one elsewhere.
    fn standing(&self) -> (Clue, bool, Reverse<u64>) {
        let folder = self.entry.path.iter().rev().nth(1);
        (self.clue, folder.is_none_or(|name| name != "solutions"), Reverse(self.entry.upload.id))
    }
}

impl Picker<'_> {
    /// Also returns why each of the others was passed over, by its label.
    pub(super) fn choose(
        &self,
        slug: &str,
        mut candidates: Vec<Candidate>,
        notes: &mut Vec<String>,
    ) -> Result<(Pick, Vec<(String, String)>)> {
        let ambiguous = |among: &[Candidate]| {
            let labels = listed(among.iter().take(5).map(|one| one.entry.label()), "and");
            let why = format!("more than one file could be the solution to {slug}: {labels}");
            Ok((Pick::Undecided(why), Vec::new()))
        };
        candidates.sort_by_key(Candidate::standing);
        if candidates
            .get(MOST_CANDIDATES)
            .is_some_and(|one| one.standing() == candidates[0].standing())
        {
            return ambiguous(&candidates);
        }
        candidates.truncate(MOST_CANDIDATES);
        let has_rivals = candidates.len() > 1;
        let rank = |one: Candidate| {
            let read = has_rivals.then(|| self.text_of(&one.entry)).flatten();
            let faults = read.and_then(|(text, language)| {
                let asked = self.asked(slug)?;
                let lacks_it = asked.is_defined_in(&text, language) == Some(false);
                Some((asked.is_untouched(&text, language), lacks_it))
            });
            ((one.is_a_test(), faults.unwrap_or_default(), one.standing()), one)
        };
        let ranked = Vec::from_iter(candidates.into_iter().map(rank));
        let Some(top) = ranked.iter().map(|(rank, _)| *rank).min() else {
            return Ok((Pick::Nothing, Vec::new()));
        };
        let (best, others): (Vec<_>, Vec<_>) = ranked.into_iter().partition(|one| one.0 == top);
        let best = Vec::from_iter(best.into_iter().map(|(_, one)| one));
        let mut first = None;
        for Candidate { entry, .. } in &best {
            match Submitted::read(entry) {
                Err(cause) => return Ok((unreadable(entry, &cause), Vec::new())),
                Ok(read) if first.as_ref().is_some_and(|first| *first != read) => {
                    return ambiguous(&best);
                }
                Ok(read) => first = Some(read),
            }
        }
        let Candidate { entry, clue } = &best[0];
        let chosen = entry.label();
        if matches!(clue, Clue::FileContent | Clue::OnlyFile) {
            notes.push(format!("{chosen}: taken as the solution to {slug}"));
        }
        let passed_over = |((.., (is_untouched, _), _), other): ((_, (_, _), _), Candidate)| {
            let why = match other.entry.upload.id < entry.upload.id {
                _ if is_untouched => "it is the untouched starter".to_owned(),
                true => format!("{chosen} was uploaded later"),
                false => format!("the solution to {slug} is {chosen}"),
            };
            (other.entry.label(), why)
        };
        Ok((self.take(entry, notes)?, others.into_iter().map(passed_over).collect()))
    }

    /// Copies the solution, so that it cannot change while it is judged.
    pub(super) fn take(&self, entry: &Entry, notes: &mut Vec<String>) -> Result<Pick> {
        let submitted = match Submitted::read(entry) {
            Ok(submitted) => submitted,
            Err(cause) => return Ok(unreadable(entry, &cause)),
        };
        let path = match submitted.copy_into(self.scratch) {
            Ok(path) => path,
            Err(cause) if IMPOSSIBLE_NAME.contains(&cause.kind()) => {
                return Ok(unreadable(entry, &cause));
            }
            Err(cause) => return Err(cause).writing(self.scratch),
        };
        // The label goes on the compiler's command line, so it is cleaned and shortened. Its end is
        // kept, because the extension gives the language.
        let label = entry.label().replace(char::is_control, "?");
        let label = match label.char_indices().nth_back(300) {
            Some((cut, _)) => format!("…{}", &label[cut..]),
            None if entry.path.is_empty() => ".".to_owned(),
            None => label,
        };
        let file = SolutionFile { path, label, is_copy: true };
        for Diagnostic { place, message, .. } in file.warnings() {
            notes.extend(place.map(|place| format!("{}: {message}", place.file)));
        }
        let digest = match submitted {
            Submitted::File(bytes) => Digest::of(bytes).with(&file.label),
            Submitted::Folder(_) => file.digest(),
        };
        let SolutionFile { path, label, .. } = file;
        Ok(Pick::File { path, label, digest, is_late: entry.upload.is_late })
    }
}

fn unreadable(entry: &Entry, cause: &io::Error) -> Pick {
    Pick::Undecided(format!("{} cannot be read: {cause}", entry.label()))
}
