//! .judge/progress.json. Judging never needs this file, so a problem with it is only a warning.

use std::collections::BTreeMap;
use std::fs;

use serde::{Deserialize, Serialize};

use crate::error::{Context, Diagnostic, Result};
use crate::judging::{Judgement, Verdict};
use crate::kit::quiz::Question;
use crate::kit::{Kit, files, text};

const FOLDER: &str = ".judge";
const FILE: &str = ".judge/progress.json";
const FORMAT: u64 = 1;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The problem that was last started or checked.
    #[serde(default)]
    pub current: Option<String>,
    problems: BTreeMap<String, Record>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// Whether the latest check accepted it.
    pub solved: bool,
    /// Whether any check has accepted it. If so, the lesson cannot spoil the problem.
    ever_solved: bool,
    /// The id of the failing case that the latest check showed first.
    pub failing: Option<String>,
    pub hints: usize,
    pub lesson_read: bool,
    /// Whether the learner has asked to see our solutions' code in the visualiser.
    pub code_seen: bool,
    /// The best score so far.
    pub quiz: Option<QuizScore>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct QuizScore {
    pub right: usize,
    pub questions: usize,
}

impl QuizScore {
    /// `chosen` has a choice for each question.
    pub fn of(questions: &[Question], chosen: &[usize]) -> Self {
        let right = questions.iter().zip(chosen).filter(|(one, choice)| one.answer == **choice);
        Self { right: right.count(), questions: questions.len() }
    }
}

#[derive(Serialize, Deserialize)]
struct ProgressFile<T> {
    format: u64,
    #[serde(flatten)]
    progress: T,
}

/// The new record, and a warning if saving had a problem.
type Saved = (Record, Option<Diagnostic>);

enum ReadError {
    Damaged(String),
    Newer(u64),
}

impl ReadError {
    fn warning(&self) -> Diagnostic {
        let diagnostic = match self {
            Self::Damaged(cause) => Diagnostic::new(format!(
                "your progress cannot be read: {cause}"
            ))
            .help("`judge check` keeps this file under another name, and finds out again which problems you have solved"),
            Self::Newer(format) => Diagnostic::new(format!(
                "your progress has format {format}, so this version neither reads nor changes it"
            ))
            .help("upgrade judge"),
        };
        diagnostic.in_file(FILE)
    }
}

impl Progress {
    /// If the file cannot be read, this gives empty progress and a warning.
    pub fn load(kit: &Kit) -> (Self, Option<Diagnostic>) {
        match Self::read(kit) {
            Ok(progress) => (progress, None),
            Err(error) => (Self::default(), Some(error.warning())),
        }
    }

    fn read(kit: &Kit) -> Result<Self, ReadError> {
        if !files::exists(&kit.path(FILE)) {
            return Ok(Self::default());
        }
        let text = text::read(&kit.path(FILE), FILE, text::Kind::Data)
            .map_err(|error| ReadError::Damaged(error.message))?;
        let damaged = |cause: serde_json::Error| ReadError::Damaged(cause.to_string());
        let format = serde_json::from_str::<ProgressFile<()>>(&text).map_err(damaged)?.format;
        if format > FORMAT {
            return Err(ReadError::Newer(format));
        }
        Ok(serde_json::from_str::<ProgressFile<Self>>(&text).map_err(damaged)?.progress)
    }

    pub fn of(&self, slug: &str) -> Record {
        self.problems.get(slug).cloned().unwrap_or_default()
    }

    /// Changes one problem's record.
    pub fn change(kit: &Kit, slug: &str, change: impl FnOnce(&mut Record)) -> Saved {
        Self::edit(kit, slug, false, change)
    }

    /// Like `change`, and makes this the problem that the learner is working on.
    pub fn work_on(kit: &Kit, slug: &str, change: impl FnOnce(&mut Record)) -> Saved {
        Self::edit(kit, slug, true, change)
    }

    fn edit(kit: &Kit, slug: &str, is_current: bool, change: impl FnOnce(&mut Record)) -> Saved {
        let _ = fs::create_dir(kit.path(FOLDER));
        let _lock = kit.path(FOLDER).is_dir().then(|| files::lock(&kit.path(FOLDER)));
        let stored = Self::read(kit);
        let mut progress = stored.as_ref().ok().cloned().unwrap_or_default();
        change(progress.problems.entry(slug.to_owned()).or_default());
        if is_current {
            progress.current = Some(slug.to_owned());
        }
        let saved = match stored {
            Ok(old) if old == progress => Ok(None),
            Ok(_) => progress.save(kit).map(|()| None),
            Err(newer @ ReadError::Newer(_)) => Ok(Some(newer.warning())),
            Err(ReadError::Damaged(_)) => {
                set_aside(kit).and_then(|note| progress.save(kit).map(|()| Some(note)))
            }
        };
        let unsaved = |mut error: crate::error::Error| {
            Some(error.diagnostics.pop()?.prefixed("your progress was not saved:"))
        };
        (progress.of(slug), saved.unwrap_or_else(unsaved))
    }

    fn save(&self, kit: &Kit) -> Result<()> {
        let path = kit.path(FILE);
        let text = serde_json::to_string_pretty(&ProgressFile { format: FORMAT, progress: self })
            .writing(&path)?;
        files::write_atomically(&path, (text + "\n").as_bytes())
    }
}

fn set_aside(kit: &Kit) -> Result<Diagnostic> {
    let name = kit.unused(|number| format!("{FOLDER}/progress.damaged-{number}.json"));
    fs::rename(kit.path(FILE), kit.path(&name)).writing(&kit.path(&name))?;
    Ok(Diagnostic::new(format!(
        "your progress could not be read, so it starts from nothing; the old file is {name}"
    ))
    .help("run `judge check` with no arguments to find out again which problems you have solved"))
}

impl Record {
    /// Records the result of a whole check. A judge error is not the learner's fault, so it changes
    /// nothing.
    pub fn checked(&mut self, judgement: &Judgement) {
        if matches!(judgement.verdict, Verdict::JudgeError | Verdict::Missing) {
            return;
        }
        self.solved = judgement.verdict == Verdict::Accepted;
        self.ever_solved |= self.solved;
        // After a compile error, keep the case that the learner is working on.
        if judgement.verdict != Verdict::Failed(crate::kit::formats::Fault::CompileError) {
            self.failing =
                judgement.leading_failure().map(|index| judgement.cases[index].id.clone());
        }
    }

    pub fn reveal_hint(&mut self, available: usize) {
        self.hints = self.hints.saturating_add(1).min(available);
    }

    pub fn took_quiz(&mut self, score: QuizScore) {
        let was_better =
            |old: &QuizScore| old.questions == score.questions && old.right > score.right;
        self.quiz = self.quiz.filter(was_better).or(Some(score));
    }

    pub fn lesson_would_spoil(&self) -> bool {
        !self.ever_solved && !self.lesson_read
    }

    pub fn code_would_spoil(&self) -> bool {
        self.lesson_would_spoil() && !self.code_seen
    }
}
