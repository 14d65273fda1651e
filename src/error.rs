//! What can go wrong apart from a solution. A solution's failures are verdicts, never errors.

use std::fmt::Display;
use std::path::Path;

use serde::{Serialize, Serializer};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Who can fix an error. This decides the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blame {
    /// The command line or a kit file.
    Input,
    /// `judge` or the machine it runs on.
    Judge,
}

#[derive(Debug, Clone)]
pub struct Error {
    pub blame: Blame,
    pub diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub fn input(diagnostics: Vec<Diagnostic>) -> Self {
        Self { blame: Blame::Input, diagnostics }
    }

    pub fn judge(diagnostic: Diagnostic) -> Self {
        Self { blame: Blame::Judge, diagnostics: vec![diagnostic] }
    }

    /// Does `work`, and takes a panic in it as the judge's own failure.
    pub fn instead_of_a_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|_| {
            let help = "this is a fault in judge, not in your files; please report it";
            Err(Self::judge(Diagnostic::new("judge itself failed").help(help)))
        })
    }

    /// Every value, or else every error.
    pub fn gather<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        let mut all = None::<Error>;
        for result in results {
            match (result, &mut all) {
                (Ok(value), _) => values.push(value),
                (Err(error), None) => all = Some(error),
                (Err(error), Some(all)) => {
                    all.blame = all.blame.max(error.blame);
                    all.diagnostics.extend(error.diagnostics);
                }
            }
        }
        all.map_or(Ok(values), Err)
    }

    /// Gives this place to the diagnostics that have none.
    pub fn at(mut self, place: Place) -> Self {
        for diagnostic in &mut self.diagnostics {
            diagnostic.place.get_or_insert_with(|| place.clone().into());
        }
        self
    }

    /// Succeeds when nothing was found wrong.
    pub fn unless_empty(diagnostics: Vec<Diagnostic>) -> Result<()> {
        if diagnostics.is_empty() { Ok(()) } else { Err(Self::input(diagnostics)) }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::input(vec![diagnostic])
    }
}

/// A line of a file, as users name it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: Option<usize>,
    pub excerpt: Option<String>,
}

impl Place {
    pub fn file(file: impl Into<String>) -> Self {
        Self { file: file.into(), line: None, excerpt: None }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}", self.file),
            None => f.write_str(&self.file),
        }
    }
}

/// What is wrong, where, and what to try.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub message: String,
    pub place: Option<Box<Place>>,
    pub help: Option<String>,
    for_staff: Option<Box<Diagnostic>>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, help: None, for_staff: None }
    }

    pub fn at(self, place: Place) -> Self {
        self.maybe_at(Some(place))
    }

    pub fn in_file(self, file: impl Into<String>) -> Self {
        self.at(Place::file(file))
    }

    /// Adds the version that staff see, which may quote a hidden case.
    pub fn for_staff(self, whole: Diagnostic) -> Self {
        Self { for_staff: Some(whole.into()), ..self }
    }

    /// Only for what staff alone will see.
    pub fn revealed(mut self) -> Self {
        self.for_staff.take().map_or(self, |whole| *whole)
    }

    /// Adds it to a list, unless one near the start of the list reads the same.
    pub fn add_to(self, list: &mut Vec<Self>) {
        let is_same = |known: &Self| {
            known.message == self.message && known.place == self.place && known.help == self.help
        };
        if !list.iter().take(100).any(is_same) {
            list.push(self);
        }
    }

    pub fn prefixed(self, lead: &str) -> Self {
        Self { message: format!("{lead} {}", self.message), ..self }
    }

    /// Keeps the place that it has, if any.
    pub fn or_at(mut self, place: Place) -> Self {
        self.place.get_or_insert(place.into());
        self
    }

    pub fn maybe_at(mut self, place: Option<Place>) -> Self {
        self.place = place.map(Box::new).or(self.place);
        self
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        self.maybe_help(Some(help.into()))
    }

    pub fn maybe_help(mut self, help: Option<String>) -> Self {
        self.help = help.or(self.help);
        self
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Flat<'a> {
            file: Option<&'a str>,
            line: Option<usize>,
            message: &'a str,
            help: Option<&'a str>,
        }
        Flat {
            file: self.place.as_ref().map(|place| place.file.as_str()),
            line: self.place.as_ref().and_then(|place| place.line),
            message: &self.message,
            help: self.help.as_deref(),
        }
        .serialize(serializer)
    }
}

/// Turns a failure of the machine into an error that says what was being done.
pub trait Context<T> {
    fn doing(self, what: &str) -> Result<T>;
    fn writing(self, path: &Path) -> Result<T>;
}

impl<T, E: Display> Context<T> for Result<T, E> {
    fn doing(self, what: &str) -> Result<T> {
        self.map_err(|cause| {
            let help = "run `judge doctor` to check this machine";
            Error::judge(Diagnostic::new(format!("could not {what}: {cause}")).help(help))
        })
    }

    fn writing(self, path: &Path) -> Result<T> {
        self.map_err(|cause| {
            let message = format!("could not write {}: {cause}", path.display());
            let help = "check that the folder is writable and the disk is not full";
            Error::judge(Diagnostic::new(message).help(help))
        })
    }
}
