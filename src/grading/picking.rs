//! Finds one student's solutions among their files, and takes nothing else.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io;
use std::io::ErrorKind::{QuotaExceeded, StorageFull};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::adjustments::{Action, Adjustment};
use super::asked::{Asked, joined};
use super::choosing::Candidate;
use super::listing::{self, Content, Entry};
use super::names::unnumbered;
use super::projects::{self, Clue, Found};
use super::submitted::Submitted;
use crate::digest::Digest;
use crate::error::{Context, Diagnostic, Result};
use crate::kit::languages::Language;
use crate::kit::solutions::{self, SolutionFile};
use crate::kit::text::{Guesses, Kind};
use crate::kit::{Kit, Problem, files, project};
use crate::words::{counted, listed, nearest};

/// Caps on all of one student's archives together.
const MOST_ARCHIVE_BYTES: u64 = 256 << 20;
const MOST_ARCHIVE_ENTRIES: usize = 50_000;
const MOST_ARCHIVES: usize = 50;
/// How many files that are named after no problem are read.
const MOST_LOOSE_FILES: usize = 200;
const MOST_NOTES: usize = 20;

/// What a student has for one problem.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    Nothing,
    File {
        #[serde(skip)]
        path: PathBuf,
        label: String,
        digest: Digest,
        is_late: bool,
    },
    /// An earlier run judged a file that was not kept.
    ResultOnly,
    /// Why the instructor must look: files that differ, or one that cannot be read.
    Undecided(String),
}

impl Pick {
    pub fn digest(&self) -> Digest {
        match self {
            Self::Nothing => Digest::of(""),
            Self::ResultOnly => Digest::of("result only"),
            Self::File { digest, .. } => *digest,
            Self::Undecided(why) => Digest::of(why),
        }
    }

    pub fn file(&self) -> Option<SolutionFile> {
        let Self::File { path, label, .. } = self else { return None };
        Some(SolutionFile { path: path.clone(), label: label.clone(), is_copy: true })
    }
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
    /// Loaded only for a student whose files' names do not settle it.
    asked: BTreeMap<&'a str, OnceCell<Option<Asked>>>,
    /// Where the chosen files are copied.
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
            asked: slugs.iter().map(|slug| (slug.as_str(), OnceCell::new())).collect(),
            scratch,
        })
    }

    pub(super) fn asked(&self, slug: &str) -> Option<&Asked> {
        let load = || Problem::load(self.kit, slug).ok().map(|problem| Asked::by(&problem));
        self.asked.get(slug)?.get_or_init(load).as_ref()
    }

    pub(super) fn text_of(&self, entry: &Entry) -> Option<(String, &Arc<Language>)> {
        let (languages, guesses) = (self.kit.languages().ok()?, Guesses::default());
        Some(match Submitted::read(entry).ok()? {
            Submitted::Folder(contents) => {
                (joined(&project::decode(contents, "", &guesses).ok()?), languages.rust())
            }
            Submitted::File(bytes) => {
                let language = languages.of_file(entry.name()).ok()?;
                (guesses.decode(&bytes, "", Kind::Source).ok()?, language)
            }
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

    /// Links are followed only to files inside `home`. A `use_file` among `adjustments` decides.
    pub fn pick(
        &self,
        entries: Vec<Entry>,
        home: Option<&Path>,
        adjustments: &[&Adjustment],
    ) -> Result<Picked> {
        let mut notes = Vec::new();
        let mut others = Vec::new();
        let mut unreadable = Vec::new();
        let mut candidates: BTreeMap<&str, Vec<Candidate>> = BTreeMap::new();
        let mut loose_left = MOST_LOOSE_FILES;
        let mut entries = self.unpack(entries, home, &mut notes)?;
        let mut all = if adjustments.is_empty() { Vec::new() } else { entries.clone() };
        entries.retain(|entry| !self.is_never_a_solution(&entry.path));
        let projects = projects::take(self, &mut entries);
        all.extend(projects.iter().map(|project| project.entry.clone()));
        let named = named_files(&all, adjustments)?;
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
                (Some(slug), ..) => {
                    let candidate = Candidate { entry, clue: Clue::OwnName };
                    candidates.entry(slug).or_default().push(candidate)
                }
                (_, _, Content::Unreadable(cause)) => {
                    unreadable.push(format!("{label}: cannot be read: {cause}"))
                }
                _ if self.is_the_kits(&entry.path) => {}
                (_, Some(stem), _) => {
                    loose_left = loose_left.saturating_sub(1);
                    if loose_left > 0 && self.add_by_content(&entry, &mut candidates) {
                        continue;
                    }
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
        let (mut picks, mut passed_over) = (Vec::new(), BTreeMap::new());
        for slug in self.slugs.iter().map(String::as_str) {
            if let Some(entry) = named.get(slug) {
                notes.retain(|note| !note.starts_with(&format!("{}: ", entry.label())));
                picks.push(self.take(entry, &mut notes)?);
                continue;
            }
            let candidates = candidates.remove(slug).unwrap_or_default();
            let (pick, others) = self.choose(slug, candidates, &mut notes)?;
            picks.push(pick);
            passed_over.extend(others);
        }
        // A file that lost for one problem may have been taken for another. Two uploads may share a name.
        let taken = Vec::from_iter(picks.iter().filter_map(Pick::file).map(|file| file.label));
        passed_over.retain(|label, why| !taken.contains(label) || why.starts_with(label.as_str()));
        notes.extend(passed_over.iter().map(|(label, why)| format!("{label}: not used, as {why}")));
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

    /// Makes a file that is named after no problem a candidate for each one that it seems to solve.
    /// Returns whether there is any.
    fn add_by_content(
        &self,
        entry: &Entry,
        candidates: &mut BTreeMap<&'a str, Vec<Candidate>>,
    ) -> bool {
        let Some((text, language)) = self.text_of(entry) else { return false };
        let mut is_added = false;
        for (slug, _) in self.takes.iter().filter(|(_, takes)| takes.contains(language)) {
            let clue = match self.asked(slug).map(|asked| asked.is_defined_in(&text, language)) {
                Some(Some(true)) => Clue::FileContent,
                Some(None) if self.slugs.len() == 1 => Clue::OnlyFile,
                _ => continue,
            };
            let candidate = Candidate { entry: entry.clone(), clue };
            if !candidate.is_a_test() {
                candidates.entry(slug).or_default().push(candidate);
                is_added = true;
            }
        }
        is_added
    }

    fn add_projects<'s>(
        &self,
        projects: &[Found<'s>],
        candidates: &mut BTreeMap<&'s str, Vec<Candidate>>,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let rust = self.kit.languages()?.rust();
        for Found { entry, clues } in projects {
            let label = entry.label();
            if clues.is_empty() {
                let why = "matches no problem; a project's folder needs the problem's name";
                notes.push(format!("{label}: {why}"));
            }
            for &(slug, clue) in clues {
                let candidate = Candidate { entry: entry.clone(), clue };
                match self.takes.get(slug).and_then(|takes| solutions::refusal(slug, takes, rust)) {
                    Some(why) => notes.push(format!("{label}: {why}")),
                    None => candidates.entry(slug).or_default().push(candidate),
                }
            }
        }
        Ok(())
    }

    fn slug_of(&self, stem: &str, language: &Language) -> Option<&str> {
        unnumbered(stem).find_map(|stem| solutions::named_after(self.kit, stem, language))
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
                    let upload = entry.upload;
                    pending.extend(inner.into_iter().rev().map(|one| Entry { upload, ..one }));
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
}

/// Whether `written` means the file or project with this label. It may leave out the folders in
/// front, or have what the download put there.
pub(super) fn is_path_of(written: &str, label: &str) -> bool {
    let written = written.replace('\\', "/");
    let written = written.trim_start_matches("./").trim_end_matches('/');
    let ends = |whole: &str, end: &str, marks: &[char]| {
        whole.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with(marks))
    };
    ends(label, written, &['/']) || ends(written, label, &['/', '_'])
}

/// What each `use_file` names, by problem.
fn named_files<'e>(
    entries: &'e [Entry],
    adjustments: &[&'e Adjustment],
) -> Result<BTreeMap<&'e str, &'e Entry>> {
    let mut named = BTreeMap::new();
    for one in adjustments {
        let (Action::UseFile(path), Some(slug)) = (&one.action, &one.problem) else { continue };
        let exact = entries.iter().filter(|entry| entry.label() == *path);
        let near = Vec::from_iter(entries.iter().filter(|entry| is_path_of(path, &entry.label())));
        let entry = match (exact.max_by_key(|entry| entry.upload), &near[..]) {
            (Some(entry), _) | (None, &[entry]) => entry,
            (None, near) => {
                let (message, among) = match near {
                    [] => ("has no file or project", Vec::from_iter(entries)),
                    _ => ("has more than one", near.to_vec()),
                };
                let labels = listed(among.into_iter().take(10).map(Entry::label), "and");
                let error = Diagnostic::new(format!("{} {message} `{path}`", one.student));
                return Err(one.error(error.help(format!("the submission has {labels}"))));
            }
        };
        named.insert(slug.as_str(), entry);
    }
    Ok(named)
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
        let Picked { picks, notes } = Picker::new(kit, slugs, scratch.path())?.pick(
            listing::folder(dir, 1),
            Some(dir),
            &[],
        )?;
        let notes = notes.into_iter().map(Diagnostic::new).collect();
        let picks = slugs.iter().cloned().zip(picks).collect();
        Ok(Self { picks, dir: dir.to_owned(), notes, _scratch: scratch })
    }

    pub fn find(&self, slug: &str) -> Result<Option<SolutionFile>> {
        match self.picks.get(slug) {
            Some(Pick::Undecided(why)) => {
                Err(files::error(&self.dir, why, "leave exactly one readable file"))
            }
            pick => Ok(pick.and_then(Pick::file)),
        }
    }
}
