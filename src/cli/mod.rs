//! The command line: arguments in, one call down, one report out.

mod arguments;
mod check;
mod console;
mod early;
mod grader;
mod import;
mod input;
mod instructor;
mod practice;
mod progress;
mod replay;
mod reports;
mod session;
mod student;

use std::process::ExitCode;

use clap::Parser;

use crate::error::{Blame, Diagnostic, Error, Result};
use arguments::{Arguments, CaseCommand, Command, Common, Format};
use session::Session;

/// Where several apply, the highest wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Success = 0,
    /// A solution, solver or mutant did not get the verdict that it should.
    Rejected = 1,
    /// Wrong usage, a bad kit file, or nothing to judge.
    BadInput = 2,
    /// `judge` could not do its job.
    Failure = 3,
}

impl From<Blame> for Exit {
    fn from(blame: Blame) -> Self {
        match blame {
            Blame::Input => Exit::BadInput,
            Blame::Judge => Exit::Failure,
        }
    }
}

pub fn main() -> ExitCode {
    let (common, command): (_, Result<_>) = match Arguments::try_parse() {
        Ok(Arguments { common, command }) => (common, Ok(command)),
        Err(usage) if !usage.use_stderr() || !wants_json() => {
            let _ = usage.print();
            let exit = if usage.use_stderr() { Exit::BadInput } else { Exit::Success };
            return ExitCode::from(exit as u8);
        }
        Err(usage) => {
            let text = usage.to_string();
            let message =
                text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            let common = Common { kit: None, format: Format::Json, jobs: None, time_factor: 1.0 };
            (common, Err(Diagnostic::new(message).help("see `judge --help`").into()))
        }
    };
    let mut session = Session::new(common);
    if let Err(error) = Error::instead_of_a_panic(|| run(&mut session, command?)) {
        session.fail(error);
    }
    ExitCode::from(session.finish() as u8)
}

fn run(session: &mut Session, command: Option<Command>) -> Result<()> {
    if !matches!(command, Some(Command::Check(_)))
        && !matches!(session.common.format, Format::Human | Format::Json)
    {
        session.common.format = Format::Human;
        return Err(Diagnostic::new("only `check` has that format")
            .help("use `--format json`")
            .into());
    }
    let Some(command) = command else { return practice::welcome(session) };
    session.is_for_staff = match &command {
        Command::Check(arguments) => arguments.reveal,
        Command::Grade(_) | Command::Ci(_) | Command::Case(_) => true,
        Command::Verify(_) | Command::Export(_) | Command::Import(_) => true,
        _ => false,
    };
    match command {
        Command::Grade(arguments) => grader::grade(session, &arguments),
        Command::Merge(arguments) => grader::merge(session, &arguments),
        Command::Ci(arguments) => grader::ci(session, &arguments),
        Command::Check(arguments) => check::check(session, &arguments),
        Command::Run(arguments) => student::run(session, &arguments),
        Command::Replay(arguments) => replay::replay(session, &arguments),
        Command::Stress(arguments) => student::stress(session, &arguments),
        Command::Explain(arguments) => student::explain(session, &arguments),
        Command::Update { source } => student::update(session, source.as_deref()),
        Command::Practice(command) => practice::run(session, command),
        Command::Doctor => student::doctor(session),
        Command::New(arguments) => instructor::new(session, &arguments),
        Command::Case(CaseCommand::Add(arguments)) => instructor::add_case(session, arguments),
        Command::Verify(arguments) => instructor::verify(session, &arguments),
        Command::Export(arguments) => instructor::export(session, &arguments),
        Command::Import(arguments) => import::import(session, &arguments),
    }
}

/// Whether a command line that cannot be parsed still asks for JSON.
fn wants_json() -> bool {
    let words: Vec<_> = std::env::args_os().collect();
    words.iter().any(|word| word == "--format=json")
        || words.windows(2).any(|pair| pair == ["--format", "json"])
}
