//! The output folder's `state/`, from which every other file there is made.
//!
//! Instructors keep these files, so later releases must go on reading them: add only fields that
//! have a default, or raise `FORMAT` and migrate.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::adjustments::Adjustment;
use super::class::Student;
use super::gradebook::{Change, Gradebook, Scores};
use super::marks::Row;
use super::roster::Roster;
use crate::digest::Digest;
use crate::error::{Context, Diagnostic, Result};
use crate::kit::files;
use crate::sandbox::Protections;

pub const FORMAT: u32 = 1;
const RUN: &str = "state/run.json";
/// The same, while the run is not finished.
const STARTED: &str = "state/started.json";
const LAST_MARKS: &str = "state/marks.json";
/// The folders that hold a file for each student.
const PER_STUDENT: [(&str, &str); 4] = [
    ("results", "json"),
    ("feedback", "html"),
    ("staff/results", "json"),
    ("staff/feedback", "html"),
];

/// The settings, problems and students of a run.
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
    /// What each of the `students` handed in.
    #[serde(default)]
    pub(super) handed: Vec<Student>,
    /// For the whole class, not just this shard.
    #[serde(default)]
    pub(super) adjustments: Vec<Adjustment>,
    #[serde(default)]
    pub late_penalty: f64,
    /// Whether the feedback names the hidden cases.
    #[serde(default)]
    pub release_hidden: bool,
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

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredResult {
    /// Covers everything that the result depends on. `None` for one that must be tried again.
    pub fingerprint: Option<String>,
    pub mark: Mark,
    pub public: Rendered,
    /// With the hidden cases shown.
    pub staff: Option<Rendered>,
    /// For `--release-hidden`. `None` from a release that did not keep them.
    #[serde(default)]
    pub hidden: Option<Vec<HiddenCase>>,
}

/// A hidden case that has a name or a `why`.
#[derive(Clone, Serialize, Deserialize)]
pub struct HiddenCase {
    pub id: String,
    /// In words.
    pub verdict: String,
    pub name: Option<String>,
    pub why: Option<String>,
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
    /// This may rest on hidden cases.
    pub pitfall: Option<String>,
    /// The same for solutions that may be copies.
    #[serde(default)]
    pub likeness: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct LastMarks {
    format: u32,
    marks: Scores,
}

pub struct Store {
    dir: PathBuf,
    lock: Option<File>,
}

impl Store {
    /// Locks the folder for a run, and reads the last run there, finished or not. That must be of
    /// the same work. It writes nothing, so a new folder is locked only by `begin`.
    pub(super) fn open(
        dir: &Path,
        slugs: &[String],
        shard: (usize, usize),
    ) -> Result<(Self, Option<Manifest>)> {
        let mut store = Self::for_reading(dir);
        if !dir.join("state").is_dir() {
            return Ok((store, None));
        }
        store.take_lock()?;
        let earlier = match store.read::<Manifest>(STARTED)? {
            None => store.manifest()?,
            started => started,
        };
        let is_other_work = |run: &Manifest| {
            run.shard != shard || !run.problems.iter().any(|old| slugs.contains(&old.slug))
        };
        if earlier.as_ref().is_some_and(is_other_work) {
            let message = "this folder holds the results of another assignment or shard";
            return Err(files::error(dir, message, "give `--out` a new folder"));
        }
        Ok((store, earlier))
    }

    fn take_lock(&mut self) -> Result<()> {
        let lock = File::open(self.dir.join("state")).writing(&self.dir)?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            let help = "wait for it; each shard needs its own `--out`";
            return Err(files::error(&self.dir, "another run is writing to this folder", help));
        }
        self.lock = Some(lock);
        Ok(())
    }

    /// Starts the run, in a folder that is new, empty, or holds an earlier run.
    pub(super) fn begin(&mut self, run: &mut Manifest) -> Result<()> {
        let dir = &self.dir.clone();
        let is_ours = dir.join("state/students").is_dir()
            || files::entries(dir, "--out")?.iter().all(|name| name == "state");
        if !is_ours || dir.is_file() {
            let message = "this folder holds files that are not grading results";
            return Err(files::error(dir, message, "give `--out` a new or empty folder"));
        }
        fs::create_dir_all(dir.join("state/students")).writing(dir)?;
        if self.lock.is_none() {
            self.take_lock()?;
            // This run was planned for an empty folder, and would drop the other's students.
            if [STARTED, RUN].iter().any(|file| dir.join(file).exists()) {
                let message = "another run wrote to this folder while this one was starting";
                return Err(files::error(dir, message, "run this again"));
            }
        }
        self.read::<LastMarks>(LAST_MARKS)?;
        self.remove_drafts();
        self.keep_files(run)?;
        self.write_json(STARTED, run)?;
        self.remove(RUN)
    }

    pub(super) fn for_reading(dir: &Path) -> Self {
        Self { dir: dir.to_owned(), lock: None }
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

    /// A student's own notes, and the results that count for them.
    pub fn results(&self, row: &Row) -> Result<(Vec<String>, Vec<StoredResult>)> {
        let record = |student: &str| {
            let message = format!("the record of {student} has gone");
            self.record(student)?.ok_or_else(|| files::error(&self.dir, message, "run this again"))
        };
        let Record { notes, mut results, .. } = record(&row.student)?;
        for (index, author) in row.authors.iter().enumerate().filter(|one| *one.1 != row.student) {
            results[index] = record(author)?.results.swap_remove(index);
        }
        Ok((notes, results))
    }

    pub fn save(&self, record: &Record) -> Result<()> {
        self.write_json(&Self::record_file(&record.student), record)
    }

    /// `None` unless the folder holds a finished run.
    pub fn manifest(&self) -> Result<Option<Manifest>> {
        self.read(RUN)
    }

    /// How the marks differ from those of the last run that finished.
    pub fn changes(&self, book: &Gradebook) -> Result<Vec<Change>> {
        Ok(book.changes(self.read::<LastMarks>(LAST_MARKS)?.map(|last| last.marks).as_ref()))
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
        self.write_sources(&book.manifest)?;
        self.write_json(RUN, &book.manifest)?;
        self.remove(STARTED)?;
        self.write_json(LAST_MARKS, &LastMarks { format: FORMAT, marks: book.scores() })
    }

    /// Removes the half-written files that a killed run left.
    fn remove_drafts(&self) {
        for entry in walkdir::WalkDir::new(&self.dir).into_iter().flatten() {
            if entry.file_name().to_string_lossy().starts_with(files::DRAFT_PREFIX) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// A result as reports show it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rendered {
    pub json: Box<RawValue>,
    pub text: String,
    /// Why the judge failed, if it did.
    pub errors: Vec<String>,
}
