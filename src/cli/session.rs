//! One command's surroundings: its kit and engine, where its output goes, and its exit code.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::Serialize;

use super::Exit;
use super::arguments::{Common, Destination, Format};
use super::console;
use super::progress::ProgressLine;
use super::reports::Outcome;
use crate::cancel::Cancel;
use crate::error::{Diagnostic, Error, Result};
use crate::judging::{Engine, Judgement, Settings, Verdict, WarmEngine};
use crate::kit::Kit;
use crate::kit::text::Guesses;
use crate::report::json::{self, Header};
use crate::report::{Invocation, Page, gradescope, terminal};
use crate::sandbox::Protections;

pub struct Session {
    pub(super) common: Common,
    header: Header,
    pub progress: ProgressLine,
    /// Takes the place of the terminal, for a command that `watch` runs.
    captured: Option<Page>,
    is_cancelled: Arc<AtomicBool>,
    warm: Option<WarmEngine>,
    /// The encodings that were guessed for the kit's files. Warned of before the next output.
    guesses: Guesses,
    exit: Exit,
    has_printed: bool,
    has_written_json: bool,
    /// Whether only staff read the output, so that errors may quote hidden cases.
    pub(super) is_for_staff: bool,
    /// What `check` found, and where else that goes. It is sent last, so that it includes any error.
    pub judgements: Vec<Judgement>,
    pub(super) destinations: Vec<Destination>,
    /// The folder that solutions are named from, unless the user named the files.
    pub(super) solutions_root: Option<PathBuf>,
    pub(super) gradescope: gradescope::Options,
}

impl Session {
    pub fn new(common: Common) -> Self {
        let header = Header { time_factor: common.time_factor, ..Header::default() };
        Self {
            common,
            header,
            progress: ProgressLine::default(),
            guesses: Guesses::default(),
            exit: Exit::Success,
            has_printed: false,
            has_written_json: false,
            is_for_staff: false,
            captured: None,
            is_cancelled: Arc::default(),
            warm: None,
            judgements: Vec::new(),
            destinations: Vec::new(),
            solutions_root: None,
            gradescope: gradescope::Options::default(),
        }
    }

    pub fn captured(common: Common, is_cancelled: Arc<AtomicBool>, warm: WarmEngine) -> Self {
        Self {
            captured: Some(Page::default()),
            is_cancelled,
            warm: Some(warm),
            ..Self::new(common)
        }
    }

    /// What the command printed, and whether it succeeded.
    pub(super) fn into_captured(self) -> (Page, bool) {
        (self.captured.unwrap_or_default(), self.exit == Exit::Success)
    }

    /// Tells whether the command is no longer wanted.
    pub(super) fn cancellation(&self) -> impl Fn() -> bool + Sync + use<> {
        let is_cancelled = self.is_cancelled.clone();
        move || is_cancelled.load(Relaxed)
    }

    pub(super) fn is_only_for_a_person(&self) -> bool {
        self.common.format == Format::Human && self.destinations.is_empty()
    }

    pub fn kit(&mut self) -> Result<Kit> {
        let kit = Kit::find(self.common.kit.as_deref())?;
        self.header.kit_revision = (!self.is_only_for_a_person()).then(|| kit.revision());
        self.guesses = kit.guesses().clone();
        Ok(kit)
    }

    /// Where a new problem goes: the kit, or else this folder, which then becomes one.
    pub(super) fn root_for_new_problem(&self) -> PathBuf {
        let nearest = || Kit::find(None).map_or_else(|_| ".".into(), |kit| kit.root().to_owned());
        self.common.kit.clone().unwrap_or_else(nearest)
    }

    pub fn engine(&mut self) -> Result<Engine<'static>> {
        let engine = self.engine_without_notice()?;
        self.warn(unconfined_notice(engine.protections()).into_iter().collect());
        Ok(engine)
    }

    /// Fails unless every protection is enforced.
    pub(super) fn confined_engine(&mut self, help: &str) -> Result<Engine<'static>> {
        let engine = self.engine_without_notice()?;
        match unconfined_notice(engine.protections()) {
            Some(notice) => Err(Error::judge(notice.help(help))),
            None => Ok(engine),
        }
    }

    pub fn settings(&self) -> Result<Settings> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let [landlock, seccomp, static_linking] = enabled_layers()?;
        Ok(Settings {
            jobs: self.common.jobs.map_or_else(cores, usize::from),
            time_factor: self.common.time_factor,
            protections: Protections { landlock, seccomp },
            static_linking,
        })
    }

    pub(super) fn engine_without_notice(&mut self) -> Result<Engine<'static>> {
        let settings = self.settings()?;
        let progress = self.progress.clone();
        if self.captured.is_none() {
            progress.start();
        }
        let observer = move |event| progress.set(event);
        let engine = match &self.warm {
            None => Engine::start(settings, observer)?,
            Some(warm) => warm.for_work(settings, Cancel::never(), observer)?,
        };
        self.header.rustc = Some(engine.rust_version().to_owned());
        self.header.sandbox = Some(engine.protections());
        Ok(engine)
    }

    pub fn invocation(&self, names_solution: bool) -> Invocation {
        // Under `cargo run`, `judge` need not be on the PATH.
        let under_cargo =
            std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME"));
        let mut options = Vec::new();
        if let Some(kit) = &self.common.kit {
            options.extend(["--kit".to_owned(), kit.display().to_string()]);
        }
        if self.common.time_factor != 1.0 {
            options.extend(["--time-factor".to_owned(), self.common.time_factor.to_string()]);
        }
        Invocation {
            program: if under_cargo { "cargo run --release --" } else { "judge" }.to_owned(),
            options,
            names_solution,
        }
    }

    /// Reports an error. The command may go on with its other work.
    pub fn fail(&mut self, error: Error) {
        self.exit = self.exit.max(error.blame.into());
        let mut errors = std::mem::take(&mut self.header.errors);
        let shown = errors.len();
        for diagnostic in error.diagnostics {
            let diagnostic = if self.is_for_staff { diagnostic.revealed() } else { diagnostic };
            diagnostic.add_to(&mut errors);
        }
        self.aside(|page| terminal::errors(page, &errors[shown..]));
        self.header.errors = errors;
    }

    pub fn warn(&mut self, warnings: Vec<Diagnostic>) {
        self.aside(|page| terminal::warnings(page, &warnings));
        self.header.warnings.extend(warnings);
    }

    fn warn_of_guesses(&mut self) {
        self.warn(self.guesses.take_warnings());
    }

    pub(super) fn reject_unless(&mut self, is_accepted: bool) {
        self.exit = self.exit.max(if is_accepted { Exit::Success } else { Exit::Rejected });
    }

    /// Counts a result towards the exit code.
    pub fn record(&mut self, judgement: &Judgement) {
        self.reject_unless(judgement.verdict == Verdict::Accepted);
        if let Err(error) = judgement.reached() {
            self.fail(error);
        }
    }

    /// An empty page. It fits the terminal only if the output is for a person.
    pub fn page(&self) -> Page {
        if self.common.format == Format::Human { console::page() } else { Page::default() }
    }

    /// Prints for a person, if the output is for one.
    pub fn show(&mut self, write: impl FnOnce(&mut Page)) {
        self.warn_of_guesses();
        if matches!(self.common.format, Format::Human | Format::Github)
            && let Some(text) = self.render(write)
        {
            let written = anstream::stdout().write_all(text.as_bytes());
            self.check_output(written);
        }
    }

    /// Whether a person sees each part of the output as it comes.
    pub(super) fn is_live(&self) -> bool {
        self.is_only_for_a_person() && console::size().is_some()
    }

    /// Like `show`, but for another thread to call. Tell `has_shown` whether it did.
    pub(super) fn show_later(&self, write: impl FnOnce(&mut Page)) -> Box<dyn FnOnce() + Send> {
        let mut page = self.page();
        write(&mut page);
        let (progress, is_captured) = (self.progress.clone(), self.captured.is_some());
        let gap = if self.has_printed { "\n" } else { "" };
        Box::new(move || {
            if is_captured {
                return progress.set_early_report(page.trimmed());
            }
            progress.clear();
            // A failure to write shows with the rest of the report.
            let _ = console::print(&format!("{gap}{}", console::styled(&page.trimmed())));
        })
    }

    /// Whether that output stays. `watch` draws the whole report over it.
    pub(super) fn has_shown(&mut self, was_called: bool) -> bool {
        self.has_printed |= was_called;
        was_called && self.captured.is_none()
    }

    fn aside(&mut self, write: impl FnOnce(&mut Page)) {
        if self.common.format != Format::Json
            && let Some(text) = self.render(write)
        {
            let _ = anstream::stderr().write_all(text.as_bytes());
        }
    }

    /// The text to print, unless there is none or it is captured.
    fn render(&mut self, write: impl FnOnce(&mut Page)) -> Option<String> {
        let mut page = self.page();
        write(&mut page);
        let page = Some(page.trimmed()).filter(|page| !page.lines().is_empty())?;
        self.progress.clear();
        if let Some(captured) = &mut self.captured {
            captured.append(&page);
            return None;
        }
        let gap = if std::mem::replace(&mut self.has_printed, true) { "\n" } else { "" };
        Some(format!("{gap}{}", page.ansi()))
    }

    /// Prints the command's JSON, if that was asked for. This must be its last output.
    pub fn json(&mut self, body: &impl Serialize) {
        self.warn_of_guesses();
        if self.common.format == Format::Json
            && !std::mem::replace(&mut self.has_written_json, true)
        {
            self.progress.clear();
            let mut out = BufWriter::new(io::stdout().lock());
            let written = json::write(&mut out, &self.header, body).and_then(|()| out.flush());
            self.check_output(written);
        }
    }

    /// A closed pipe, as with `head`, is not an error. Any other failure to write is.
    fn check_output(&mut self, written: io::Result<()>) {
        if let Err(cause) = written
            && cause.kind() != io::ErrorKind::BrokenPipe
        {
            let _ = writeln!(io::stderr(), "error: could not write the output: {cause}");
            self.exit = Exit::Failure;
        }
    }

    fn outcome<'a>(&'a self, judgements: &'a [Judgement]) -> Outcome<'a> {
        let names_solution = self.solutions_root.is_none();
        Outcome {
            header: &self.header,
            judgements,
            invocation: Invocation { names_solution, ..Invocation::plain() },
            root: self.solutions_root.as_deref().unwrap_or(Path::new(".")),
            gradescope: &self.gradescope,
        }
    }

    /// Whether no report needs the verdicts of cases that cannot change the score.
    pub(super) fn is_only_for_gradescope(&self) -> bool {
        let shown = Some(self.common.format).filter(|format| *format != Format::Human);
        let mut formats = self.destinations.iter().map(|to| to.format).chain(shown);
        !self.is_only_for_a_person() && formats.all(|format| format == Format::Gradescope)
    }

    /// Gradescope may end the run at any moment, and then reads whatever its file holds.
    pub(super) fn report_so_far(&self, judgements: &[Judgement]) {
        for to in self.destinations.iter().filter(|to| to.format == Format::Gradescope) {
            if to.path.is_file() || !to.path.exists() {
                // A failure shows when the last version is written.
                let _ = self.outcome(judgements).write_file(to);
            }
        }
    }

    pub fn finish(mut self) -> Exit {
        self.warn_of_guesses();
        self.progress.clear();
        let judgements = std::mem::take(&mut self.judgements);
        let format = self.common.format;
        let outcome = self.outcome(&judgements);
        let wants_summary = format == Format::Github
            || self.destinations.iter().any(|to| to.format == Format::Github);
        let files = self.destinations.iter().map(|destination| outcome.write_file(destination));
        let written =
            Error::gather(files.chain(wants_summary.then(|| outcome.append_job_summary())));
        let printed =
            (!matches!(format, Format::Human | Format::Json)).then(|| outcome.render(format));
        match written.and(printed.transpose()) {
            Ok(bytes) => self.check_output(io::stdout().write_all(&bytes.unwrap_or_default())),
            Err(error) => self.fail(error),
        }
        self.json(&json::results(&judgements));
        self.exit
    }
}

/// `JUDGE_DISABLE` switches layers off, to try what a machine without them does.
fn enabled_layers() -> Result<[bool; 3]> {
    let disabled = std::env::var_os("JUDGE_DISABLE").unwrap_or_default();
    let disabled = disabled.to_string_lossy();
    let names: Vec<&str> =
        disabled.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
    let known = ["landlock", "seccomp", "static"];
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        return Err(Diagnostic::new(format!("JUDGE_DISABLE names `{name}`"))
            .help("it takes landlock, seccomp and static, with commas between")
            .into());
    }
    Ok(known.map(|name| !names.contains(&name)))
}

fn unconfined_notice(protections: Protections) -> Option<Diagnostic> {
    let message = match (protections.landlock, protections.seccomp) {
        (true, true) => return None,
        (false, true) => {
            "Landlock is not enforced here, so the compiler can read your files on a solution's behalf, and a whole program can read them itself"
        }
        (true, false) => {
            "seccomp is not enforced here, so a solution can start processes and use the network"
        }
        (false, false) => {
            "only the limits on time, memory and output are enforced here: a solution and the compiler can read and write your files, start processes and use the network"
        }
    };
    Some(
        Diagnostic::new(message)
            .help("judge only code that you trust here; `judge doctor` has the details"),
    )
}
