//! `judge replay`: stepping through a recording in a terminal, or printing it elsewhere.

use std::sync::mpsc;

use clap::Args;
use crossterm::event::KeyCode;

use super::arguments::{Format, Run};
use super::practice::watch::events::{Event, Sources};
use super::session::Session;
use super::{console, input, student};
use crate::check::{self, Wanted};
use crate::error::Result;
use crate::explain::replay::{Recording, Step};
use crate::judging::Judge;
use crate::report::replay::screen::Screen;
use crate::report::replay::{json, listing, outcome};

/// How far Page Up and Page Down go.
const LEAP: usize = 50;

#[derive(Args)]
#[command(
    after_help = "With no input and no --case, it takes the smallest failing input that `check` finds."
)]
pub struct Replay {
    #[command(flatten)]
    run: Run,
    /// Take the input from this visible case (an id such as edge/2, or a name) or group
    #[arg(long, value_name = "NAME", conflicts_with_all = ["values", "input"])]
    case: Option<String>,
    /// The most steps to record [default: 5000, or 500 for a run that passes a limit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    steps: Option<u32>,
    /// Print every step, even in a terminal
    #[arg(long)]
    print: bool,
}

pub fn replay(session: &mut Session, arguments: &Replay) -> Result<()> {
    let Run { subject, values, input } = &arguments.run;
    let kit = session.kit()?;
    let (problem, submission) = student::open(session, &kit, subject)?;
    check::check_replayable(&problem, &submission)?;
    let wanted = match &arguments.case {
        Some(choice) => Wanted::Case(choice),
        None if values.is_empty() && input.is_none() => Wanted::SmallestFailure,
        None => Wanted::Input(input::read(&problem, values, input.as_deref())?),
    };
    let most_steps = arguments.steps.map(|steps| steps as usize);
    let replayed =
        check::replay(&Judge::new(&session.engine()?, &problem), &submission, wanted, most_steps)?;
    if let Some(replay) = &replayed.replay
        && session.common.format == Format::Human
    {
        session.progress.clear();
        let recording = &replay.recording;
        if arguments.print || recording.steps.is_empty() || !console::is_interactive() {
            session.show(|page| listing(page, recording));
        } else {
            let case = replayed.judgement.details().next();
            step_through(recording, case.map_or("", |detail| &detail.name))?;
        }
    }
    session.show(|page| outcome(page, &replayed));
    session.record(&replayed.judgement);
    session.json(&json::replay(&replayed));
    Ok(())
}

/// The terminal's second screen, with long lines cut at its edge. Dropping it goes back.
struct FullScreen;

impl FullScreen {
    fn open() -> Result<Self> {
        console::print("\x1b[?1049h\x1b[?7l\x1b[?25l").map(|()| Self)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        let _ = console::print("\x1b[?25h\x1b[?7h\x1b[?1049l");
    }
}

fn step_through(recording: &Recording, input: &str) -> Result<()> {
    let screen = Screen::new(recording, input);
    let (sender, events) = mpsc::channel();
    let _sources = Sources::open(None, &sender)?;
    let _full_screen = FullScreen::open()?;
    let mut index = 0;
    let mut sheet = 0;
    loop {
        let mut page = console::page();
        screen.draw(&mut page, index, sheet, console::size().map_or(24, |(_, rows)| rows));
        let text = console::styled(&page).replace('\n', "\r\n\x1b[K");
        console::print(&format!("\x1b[H\x1b[K{text}\x1b[J"))?;
        let key = match events.recv() {
            Ok(Event::Key(key)) => KeyCode::Char(key),
            Ok(Event::Special(key)) => key,
            Ok(Event::Quit) | Err(_) => return Ok(()),
            Ok(_) => continue,
        };
        match key {
            KeyCode::Char('q') | KeyCode::Esc => return Ok(()),
            KeyCode::Char('v') => sheet += 1,
            _ => index = moved(&recording.steps, index, key),
        }
    }
}

fn moved(steps: &[Step], index: usize, key: KeyCode) -> usize {
    let last = steps.len() - 1;
    let depth = steps[index].depth;
    let is_as_shallow = |other: &usize| steps[*other].depth <= depth;
    let mut later = index + 1..steps.len();
    match key {
        KeyCode::Right | KeyCode::Enter | KeyCode::Char(' ' | 'n' | 'l') => last.min(index + 1),
        KeyCode::Left | KeyCode::Backspace | KeyCode::Char('b' | 'p' | 'h') => index.max(1) - 1,
        KeyCode::Down | KeyCode::Char('j') => later.find(is_as_shallow).unwrap_or(last),
        KeyCode::Up | KeyCode::Char('k') => (0..index).rfind(is_as_shallow).unwrap_or(0),
        KeyCode::Char('o') => later.find(|other| steps[*other].depth < depth).unwrap_or(last),
        KeyCode::PageDown => last.min(index + LEAP),
        KeyCode::PageUp => index.saturating_sub(LEAP),
        KeyCode::Home | KeyCode::Char('s') => 0,
        KeyCode::End | KeyCode::Char('e') => last,
        _ => index,
    }
}
