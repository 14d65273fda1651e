//! Finds one student's solutions among their files, and takes nothing else.

use std::collections::BTreeMap;
use std::io;
use std::io::ErrorKind::{QuotaExceeded, StorageFull};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::listing::{self, Content, Entry};
use super::projects::{self, Clue, Found};
use super::submitted::{IMPOSSIBLE_NAME, Submitted};
use crate::digest::Digest;
use crate::error::{Context, Diagnostic, Result};
use crate::kit::languages::Language;
use crate::kit::solutions::{self, SolutionFile};
use crate::kit::{Kit, files};
use crate::words::{counted, listed, nearest};

/// Caps on all of one student's archives together.
const MOST_ARCHIVE_BYTES: u64 = 256 << 20;
const MOST_ARCHIVE_ENTRIES: usize = 50_000;
const MOST_ARCHIVES: usize = 50;
const MOST_CANDIDATES: usize = 20;
const MOST_NOTES: usize = 20;

/// What a student has for one problem.
#[derive(Clone)]
pub enum Pick {
    Nothing,
    File {
        file: SolutionFile,
        digest: Digest,
    },
    /// Why the instructor must look: files that differ, or one that cannot be read.
    Undecided(String),
}

pub struct Picked {
    /// One for each problem that was asked for.
    pub(super) picks: Vec<Pick>,
    /// The files that were not used, and why.
    pub notes: Vec<String>,
}

pub struct Picker<'a> {
    kit: &'a Kit,
    pub slugs: &'a [String],
    /// The languages that each of those problems takes.
    takes: BTreeMap<&'a str, Vec<Arc<Language>>>,
    /// The function that each asks for, if it asks for one.
    functions: BTreeMap<&'a str, String>,
    /// Where the chosen files are copied, so that they cannot change while they are judged.
    pub scratch: &'a Path,
}

impl<'a> Picker<'a> {
    pub fn new(kit: &'a Kit, slugs: &'a [String], scratch: &'a Path) -> Result<Self> {
        let takes = slugs.iter().map(|slug| Ok((slug.as_str(), kit.languages_for(slug)?)));
        let functions =
            slugs.iter().filter_map(|slug| Some((slug.as_str(), kit.function_name(slug)?)));
        Ok(Self {
            kit,
            slugs,
            takes: takes.collect::<Result<_>>()?,
            functions: functions.collect(),
            scratch,
        })
    }

    pub(super) fn function_of(&self, slug: &str) -> Option<&str> {
        self.functions.get(slug).map(String::as_str)
    }

    /// Whether a file of this name could be a solution to one of the problems.
    pub(super) fn takes_file(&self, name: &str) -> bool {
        let source = self.kit.languages().ok().and_then(|languages| languages.split(name));
        source.is_some_and(|(_, language)| self.is_taken(language))
    }

    fn is_taken(&self, language: &Arc<Language>) -> bool {
        self.takes.values().any(|takes| takes.contains(language))
    }

    /// Links are followed only to files inside `home`.
    pub fn pick(&self, entries: Vec<Entry>, home: Option<&Path>) -> Result<Picked> {
        let mut notes = Vec::new();
        let mut others = Vec::new();
        let mut unreadable = Vec::new();
        let mut candidates: BTreeMap<&str, Vec<Entry>> = BTreeMap::new();
        let mut entries = self.unpack(entries, home, &mut notes)?;
        entries.retain(|entry| !self.is_never_a_solution(&entry.path));
        let projects = projects::take(self, &mut entries);
        for entry in entries {
            // Notepad adds `.txt`.
            let name = files::stem(entry.name(), "txt").unwrap_or(entry.name());
            let label = entry.label();
            let source = self.kit.languages()?.split(name);
            let slug = source.and_then(|(stem, language)| self.slug_of(stem, language));
            let takes = slug.and_then(|slug| self.takes.get(slug));
            if let (Some(slug), Some(takes), Some((_, language))) = (slug, takes, source)
                && let Some(why) = solutions::refusal(slug, takes, language)
            {
                notes.push(format!("{label}: {why}"));
                continue;
            }

            let stem = source.filter(|(_, language)| self.is_taken(language)).map(|(stem, _)| stem);
            match (slug, stem, &entry.content) {
                (Some(slug), ..) => candidates.entry(slug).or_default().push(entry),
                (_, _, Content::Unreadable(cause)) => {
                    unreadable.push(format!("{label}: cannot be read: {cause}"))
                }
                _ if self.is_the_kits(&entry.path) => {}
                (_, Some(stem), _) => {
                    let slugs = self.slugs.iter().map(String::as_str);
                    let similar = || nearest(&stem.replace('_', "-"), slugs);
                    let near = self.kit.resolve(stem).ok().or_else(similar);
                    let hint = near.map(|slug| format!("; is it for {slug}?")).unwrap_or_default();
                    notes.push(format!("{label}: matches no problem{hint}"));
                }
                _ if self.takes.values().flatten().all(|language| language.is_rust()) => {
                    others.push(format!("{label}: is not a Rust file"))
                }
                _ => others.push(format!("{label}: is not in an allowed language")),
            }
        }
        self.add_projects(&projects, &mut candidates, &mut notes)?;
        let choose = |slug: &String| {
            self.choose(slug, candidates.remove(slug.as_str()).unwrap_or_default(), &mut notes)
        };
        let mut picks = self.slugs.iter().map(choose).collect::<Result<Vec<_>>>()?;
        // The solution may be in a file that could not be read, so leave the mark blank.
        if let Some(why) = unreadable.first() {
            for pick in picks.iter_mut().filter(|pick| matches!(pick, Pick::Nothing)) {
                *pick = Pick::Undecided(why.clone());
            }
        }
        notes.splice(..0, unreadable);
        // A README is worth a mention only if the solution might be in it.
        if picks.iter().any(|pick| matches!(pick, Pick::Nothing)) {
            notes.extend(others);
        }
        if notes.len() > MOST_NOTES {
            let more = notes.split_off(MOST_NOTES).len();
            notes.push(format!("and {}", counted(more, "more file")));
        }
        Ok(Picked { picks, notes })
    }

    /// Whether the file seems to have come with a handout.
    fn is_the_kits(&self, path: &[String]) -> bool {
        path.last().is_some_and(|name| name == "kit.toml")
            || path.windows(2).any(|pair| match pair[0].as_str() {
                "problems" | "cases" => self.kit.slug_named(&pair[1]) == Some(&pair[1]),
                "assignments" => files::stem(&pair[1], "toml").is_some(),
                _ => false,
            })
    }

    /// A handout's code and `judge`'s backups can look like projects, or be named after a problem.
    fn is_never_a_solution(&self, path: &[String]) -> bool {
        let parts: Vec<&str> = path.iter().map(String::as_str).collect();
        (0..parts.len()).any(|start| match parts[start..] {
            ["problems", slug, folder, _, ..] => {
                ["starter", "provided", "reference", "approaches", "pitfalls"].contains(&folder)
                    && self.kit.slug_named(slug).is_some()
            }
            ["backups", number, _, ..] => number.parse::<u32>().is_ok(),
            ["editor", "build.rs" | "lib.rs" | "nodes.rs"] => !parts[..start].contains(&"src"),
            _ => false,
        })
    }

    /// A project that is named after a problem counts as a file of that name would. Any other is
    /// taken only if nothing has a better claim.
    fn add_projects<'s>(
        &self,
        projects: &[Found<'s>],
        candidates: &mut BTreeMap<&'s str, Vec<Entry>>,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let rust = self.kit.languages()?.rust();
        let mut best: BTreeMap<&str, Clue> =
            candidates.keys().map(|slug| (*slug, Clue::FolderName)).collect();
        for (slug, clue) in projects.iter().flat_map(|project| &project.clues) {
            best.entry(slug).and_modify(|best| *best = *clue.min(best)).or_insert(*clue);
        }
        for Found { entry, clues } in projects {
            let label = entry.label();
            let won: Vec<&str> = clues
                .iter()
                .filter(|(slug, clue)| best[slug] == *clue)
                .map(|(slug, _)| *slug)
                .collect();
            match (&won[..], clues.first()) {
                ([], Some((slug, _))) => {
                    notes.push(format!("{label}: not used, as there is another solution to {slug}"))
                }
                ([], None) => notes.push(format!(
                    "{label}: matches no problem; a project's folder needs the problem's name"
                )),
                _ => {}
            }
            for slug in won {
                match self.takes.get(slug).and_then(|takes| solutions::refusal(slug, takes, rust)) {
                    Some(why) => notes.push(format!("{label}: {why}")),
                    None => candidates.entry(slug).or_default().push(entry.clone()),
                }
            }
        }
        Ok(())
    }

    fn slug_of(&self, stem: &str, language: &Language) -> Option<&str> {
        let named = |stem| solutions::named_after(self.kit, stem, language);
        named(stem).or_else(|| named(unnumbered(stem)?))
    }

    /// The problem that a Rust file or project of this name is for.
    pub(super) fn slug_of_rust(&self, stem: &str) -> Option<&str> {
        self.slug_of(stem, self.kit.languages().ok()?.rust())
    }

    /// Opens the archives and follows the links, so that only files are left.
    fn unpack(
        &self,
        mut pending: Vec<Entry>,
        home: Option<&Path>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Entry>> {
        let home = home.and_then(|home| home.canonicalize().ok());
        let is_at_home = |file: &PathBuf| home.as_ref().is_some_and(|home| file.starts_with(home));
        let mut bytes_left = MOST_ARCHIVE_BYTES;
        let mut entries_left = MOST_ARCHIVE_ENTRIES;
        let mut archives_left = MOST_ARCHIVES;
        let mut found = Vec::new();
        pending.reverse();
        while let Some(mut entry) = pending.pop() {
            if let Content::Link(path) = &entry.content {
                let target = path.as_ref().and_then(|path| path.canonicalize().ok());
                match target.filter(is_at_home) {
                    Some(file) if file.is_file() => entry.content = Content::Disk(file),
                    // A link to a folder. Its files are already listed under the folder's real name.
                    Some(_) => continue,
                    None => {
                        notes.push(format!("{}: is a link that was not followed", entry.label()));
                        continue;
                    }
                }
            }
            if matches!(entry.content, Content::Folder) {
                continue;
            }
            if files::stem(entry.name(), "zip").is_none() {
                found.push(entry);
                continue;
            }
            let mut copy = tempfile::tempfile_in(self.scratch).writing(self.scratch)?;
            let mut open = || {
                let too_many =
                    io::Error::other(format!("there are more than {MOST_ARCHIVES} archives"));
                archives_left = archives_left.checked_sub(1).ok_or(too_many)?;
                let size = entry.copy_to(&mut copy, bytes_left + 1)?;
                let most = MOST_ARCHIVE_BYTES >> 20;
                let too_large = io::Error::other(format!("the archives hold more than {most} MiB"));
                bytes_left = std::mem::take(&mut bytes_left).checked_sub(size).ok_or(too_large)?;
                listing::archive(copy.try_clone()?, &entry.path, entries_left)
            };
            match open() {
                Ok(inner) => {
                    entries_left -= inner.len();
                    pending.extend(inner.into_iter().rev());
                }
                Err(cause) if matches!(cause.kind(), StorageFull | QuotaExceeded) => {
                    return Err(cause).writing(self.scratch);
                }
                Err(cause) => {
                    found.push(Entry { content: Content::Unreadable(cause.to_string()), ..entry })
                }
            }
        }
        Ok(found)
    }

    fn choose(
        &self,
        slug: &str,
        mut candidates: Vec<Entry>,
        notes: &mut Vec<String>,
    ) -> Result<Pick> {
        // A file in solutions/, where `judge check` looks, wins over files elsewhere.
        let is_in_place = |entry: &Entry| {
            entry.path.iter().rev().nth(1).is_some_and(|folder| folder == "solutions")
        };
        if let Some(chosen) = candidates.iter().find(|entry| is_in_place(entry)) {
            let chosen = format!("solutions/{}", chosen.name());
            for draft in candidates.extract_if(.., |entry| !is_in_place(entry)) {
                notes.push(format!("{}: not used, as there is a {chosen}", draft.label()));
            }
        }
        let ambiguous = || {
            let labels = listed(candidates.iter().take(5).map(Entry::label), "and");
            Pick::Undecided(format!("more than one file could be the solution to {slug}: {labels}"))
        };
        if candidates.len() > MOST_CANDIDATES {
            return Ok(ambiguous());
        }
        let mut chosen: Option<(&Entry, Submitted)> = None;
        for entry in &candidates {
            let submitted = match Submitted::read(entry) {
                Ok(submitted) => submitted,
                Err(cause) => return Ok(unreadable(entry, &cause)),
            };
            match &chosen {
                Some((_, first)) if *first != submitted => return Ok(ambiguous()),
                Some(_) => {}
                None => chosen = Some((entry, submitted)),
            }
        }
        let Some((entry, submitted)) = chosen else { return Ok(Pick::Nothing) };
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
        Ok(Pick::File { digest, file })
    }
}

/// Browsers and Canvas add ` (1)` or `-1` to a name that they have seen before. This takes it off.
pub(super) fn unnumbered(stem: &str) -> Option<&str> {
    let numbered = stem.trim_end_matches(')').trim_end_matches(|c: char| c.is_ascii_digit());
    numbered.strip_suffix(['-', '(']).filter(|_| numbered.len() < stem.len()).map(str::trim_end)
}

fn unreadable(entry: &Entry, cause: &io::Error) -> Pick {
    Pick::Undecided(format!("{} cannot be read: {cause}", entry.label()))
}

/// One student's folder, searched just as `grade` would search it.
pub struct StudentFolder {
    picks: BTreeMap<String, Pick>,
    dir: PathBuf,
    pub notes: Vec<Diagnostic>,
    _scratch: tempfile::TempDir,
}

impl StudentFolder {
    pub fn open(kit: &Kit, slugs: &[String], dir: &Path) -> Result<Self> {
        if !dir.is_dir() {
            let help = "`--solutions` takes a student's folder";
            return Err(files::error(dir, "this is not a folder", help));
        }
        let scratch = tempfile::tempdir().doing("make a temporary folder")?;
        let Picked { picks, notes } =
            Picker::new(kit, slugs, scratch.path())?.pick(listing::folder(dir, 1), Some(dir))?;
        let notes = notes.into_iter().map(Diagnostic::new).collect();
        let picks = slugs.iter().cloned().zip(picks).collect();
        Ok(Self { picks, dir: dir.to_owned(), notes, _scratch: scratch })
    }

    pub fn find(&self, slug: &str) -> Result<Option<SolutionFile>> {
        match self.picks.get(slug) {
            Some(Pick::File { file, .. }) => Ok(Some(file.clone())),
            Some(Pick::Undecided(why)) => {
                Err(files::error(&self.dir, why, "leave exactly one readable file"))
            }
            _ => Ok(None),
        }
    }
}
