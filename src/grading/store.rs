//! The output folder's `state/`, from which every other file there is made.
//!
//! Instructors keep these files, so later releases must go on reading them: add only fields that
//! have a default, or raise `FORMAT` and migrate.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::roster::Roster;
use crate::digest::Digest;
use crate::error::{Context, Diagnostic, Result};
use crate::judging::score::rounded;
use crate::kit::files;
use crate::sandbox::Protections;

pub const FORMAT: u32 = 1;
const RUN: &str = "state/run.json";
const LAST_MARKS: &str = "state/marks.json";
/// The folders that hold a file for each student.
const PER_STUDENT: [(&str, &str); 4] = [
    ("results", "json"),
    ("feedback", "html"),
    ("staff/results", "json"),
    ("staff/feedback", "html"),
];

/// The settings, problems and students of a finished run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub judge: String,
    pub rustc: String,
    pub kit_revision: String,
    pub sandbox: Protections,
    pub time_factor: f64,
    pub reveal: bool,
    pub problems: Vec<Graded>,
    /// Covers the whole class's submissions and roster, not just this shard's.
    pub(super) class_digest: String,
    /// Which part this is, counting from 1, and of how many.
    pub shard: (usize, usize),
    pub students: Vec<String>,
    pub roster: Option<Roster>,
    pub notes: Vec<String>,
}

impl Manifest {
    pub fn max_score(&self) -> f64 {
        self.problems.iter().map(|problem| problem.max_score).sum()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Graded {
    pub slug: String,
    pub title: String,
    pub max_score: f64,
    /// Covers everything about the problem that a result depends on.
    pub digest: String,
}

/// One student's results.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub student: String,
    /// Notes about the student's own files, which are safe to show to that student.
    pub notes: Vec<String>,
    /// This may name other students.
    pub(super) roster_note: Option<String>,
    pub results: Vec<StoredResult>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredResult {
    /// Covers everything that the result depends on. `None` for one that must be tried again.
    pub fingerprint: Option<String>,
    pub mark: Mark,
    pub public: Rendered,
    /// With the hidden cases shown.
    pub staff: Option<Rendered>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mark {
    pub slug: String,
    /// The verdict in words.
    pub verdict: String,
    pub is_accepted: bool,
    pub is_judge_error: bool,
    /// `None` where the mark is left blank; `why_blank` then says why.
    pub score: Option<f64>,
    pub why_blank: Option<String>,
    /// Each one's id, with its name unless it is hidden.
    pub failed_cases: Vec<String>,
    pub pitfall: Option<String>,
}

/// A whole run, without the bulky parts of its results.
pub struct Gradebook {
    pub manifest: Manifest,
    pub rows: Vec<Row>,
    /// How many results this run had to work out.
    pub judged: usize,
}

pub struct Row {
    pub student: String,
    pub marks: Vec<Mark>,
    pub notes: Vec<String>,
}

impl Row {
    /// Blank if any mark is.
    pub fn total(&self) -> Option<f64> {
        self.marks.iter().map(|mark| mark.score).sum()
    }
}

impl From<Record> for Row {
    fn from(record: Record) -> Self {
        Self {
            student: record.student,
            marks: record.results.into_iter().map(|stored| stored.mark).collect(),
            notes: record.notes.into_iter().chain(record.roster_note).collect(),
        }
    }
}

pub struct Change {
    pub student: String,
    pub slug: String,
    pub old: Option<f64>,
    pub new: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct LastMarks {
    format: u32,
    /// By student, then by problem.
    marks: BTreeMap<String, BTreeMap<String, f64>>,
}

impl LastMarks {
    fn of(book: &Gradebook) -> Self {
        let score = |mark: &Mark| Some((mark.slug.clone(), rounded(mark.score?)));
        let scores = |row: &Row| row.marks.iter().filter_map(score).collect();
        let marks = book.rows.iter().map(|row| (row.student.clone(), scores(row))).collect();
        Self { format: FORMAT, marks }
    }
}

pub struct Store {
    dir: PathBuf,
    _lock: Option<File>,
}

impl Store {
    /// Starts a run in a folder that is new, empty, or holds an earlier run of the same work.
    pub fn begin(dir: &Path, run: &Manifest) -> Result<Self> {
        let refuse = |message: &str, help: &str| Err(files::error(dir, message, help));
        let is_ours = dir.join("state/students").is_dir()
            || files::entries(dir, "--out")?.iter().all(|name| name == "state");
        if !is_ours || dir.is_file() {
            let message = "this folder holds files that are not grading results";
            return refuse(message, "give `--out` a new or empty folder");
        }
        fs::create_dir_all(dir.join("state/students")).writing(dir)?;
        let lock = File::open(dir.join("state")).writing(dir)?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            let message = "another run is writing to this folder";
            return refuse(message, "wait for it; each shard needs its own `--out`");
        }
        let store = Self { dir: dir.to_owned(), _lock: Some(lock) };
        store.read::<LastMarks>(LAST_MARKS)?;
        if let Some(earlier) = store.manifest()? {
            let is_graded = |old: &Graded| run.problems.iter().any(|new| new.slug == old.slug);
            if earlier.shard != run.shard || !earlier.problems.iter().any(is_graded) {
                let message = "this folder holds the results of another assignment or shard";
                return refuse(message, "give `--out` a new folder");
            }
        }
        store.remove_drafts();
        store.remove(RUN)?;
        Ok(store)
    }

    pub(super) fn for_reading(dir: &Path) -> Self {
        Self { dir: dir.to_owned(), _lock: None }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// `None` if the file is missing or damaged.
    fn read<T: DeserializeOwned>(&self, file: &str) -> Result<Option<T>> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let bytes = fs::read(self.dir.join(file)).unwrap_or_default();
        if serde_json::from_slice(&bytes).is_ok_and(|found: Versioned| found.format > FORMAT) {
            let message =
                "these results are in a newer format than this version reads; upgrade judge";
            let diagnostic = Diagnostic::new(message);
            return Err(diagnostic.in_file(self.dir.join(file).display().to_string()).into());
        }
        Ok(serde_json::from_slice(&bytes).ok())
    }

    /// Leaves a file that already has this content alone.
    pub fn write(&self, file: &str, bytes: &[u8]) -> Result<()> {
        let path = self.dir.join(file);
        if files::holds(&path, bytes) { Ok(()) } else { files::write_atomically(&path, bytes) }
    }

    pub fn remove(&self, file: &str) -> Result<()> {
        let path = self.dir.join(file);
        if path.exists() { fs::remove_file(&path).writing(&path) } else { Ok(()) }
    }

    fn write_json(&self, file: &str, value: &impl Serialize) -> Result<()> {
        self.write(file, &serde_json::to_vec(value).doing("encode a result")?)
    }

    /// A student's name as the name of their files. One that had to be changed gains a digest, so
    /// that it cannot become another student's.
    pub fn file_stem(student: &str) -> String {
        let is_safe = |c: char| c.is_alphanumeric() || " -_.,@'+()".contains(c);
        let safe: String =
            student.chars().take(45).map(|c| if is_safe(c) { c } else { '_' }).collect();
        match safe.trim_start_matches(['.', '-', ' ']) {
            same if same == student && !same.is_empty() => safe,
            changed => format!("{changed}~{}", &Digest::of(student).to_string()[..12]),
        }
    }

    fn record_file(student: &str) -> String {
        format!("state/students/{}.json", Self::file_stem(student))
    }

    pub fn record(&self, student: &str) -> Result<Option<Record>> {
        let record: Option<Record> = self.read(&Self::record_file(student))?;
        Ok(record.filter(|record| record.student == student))
    }

    pub fn save(&self, record: &Record) -> Result<()> {
        self.write_json(&Self::record_file(&record.student), record)
    }

    /// `None` unless the folder holds a finished run.
    pub fn manifest(&self) -> Result<Option<Manifest>> {
        self.read(RUN)
    }

    /// How the marks differ from those of the last run that finished. A first run has no changes.
    pub fn changes(&self, book: &Gradebook) -> Result<Vec<Change>> {
        let Some(LastMarks { marks: old, .. }) = self.read(LAST_MARKS)? else {
            return Ok(Vec::new());
        };
        let new = LastMarks::of(book).marks;
        let cells = old
            .iter()
            .chain(&new)
            .flat_map(|(student, marks)| marks.keys().map(move |slug| (student, slug)));
        let change = |(student, slug): (&String, &String)| {
            let [old, new] = [&old, &new].map(|marks| marks.get(student)?.get(slug).copied());
            (old != new).then(|| Change { student: student.clone(), slug: slug.clone(), old, new })
        };
        Ok(cells.collect::<BTreeSet<_>>().into_iter().filter_map(change).collect())
    }

    /// Call this once every other file is written.
    pub fn finish(&self, book: &Gradebook) -> Result<()> {
        // Someone who has left the class keeps their record, but not the files that were made from it.
        let current: BTreeSet<_> =
            book.rows.iter().map(|row| Self::file_stem(&row.student)).collect();
        for entry in fs::read_dir(self.dir.join("state/students")).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let Some(stem) = name.to_str().and_then(|name| files::stem(name, "json")) else {
                continue;
            };
            for (folder, extension) in PER_STUDENT {
                if !current.contains(stem) || (folder.starts_with("staff") && !book.manifest.reveal)
                {
                    self.remove(&format!("{folder}/{stem}.{extension}"))?;
                }
            }
        }
        self.write_json(RUN, &book.manifest)?;
        self.write_json(LAST_MARKS, &LastMarks::of(book))
    }

    /// Removes the half-written files that a killed run left.
    fn remove_drafts(&self) {
        for entry in walkdir::WalkDir::new(&self.dir).max_depth(3).into_iter().flatten() {
            if entry.file_name().to_string_lossy().starts_with(files::DRAFT_PREFIX) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// A result as reports show it.
#[derive(Serialize, Deserialize)]
pub struct Rendered {
    pub json: Box<RawValue>,
    pub text: String,
    /// Why the judge failed, if it did.
    pub errors: Vec<String>,
}
