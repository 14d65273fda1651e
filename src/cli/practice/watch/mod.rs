//! `judge watch`: one loop over keys, saves and the current run.

pub mod events;
mod run;
mod schedule;
mod screen;

use std::collections::BTreeMap;
use std::sync::mpsc;
use std::time::Instant;

use crossterm::event::KeyCode;

use super::arguments::Topic;
use super::{console, named_or_next};
use crate::cli::arguments::{Check, Common, Explain, Stress, Subject, USUAL_COUNT};
use crate::cli::session::Session;
use crate::cli::{check, student};
use crate::error::Result;
use crate::judging::WarmEngine;
use crate::kit::solutions::Index;
use crate::kit::teaching::STATEMENT;
use crate::kit::{Kit, Problem, attachments};
use crate::practice::{self, Progress, Track, fingerprint};
use crate::report::practice::{reading, track};
use crate::report::{Page, terminal};
use events::{Event, Sources};
use run::Run;
use schedule::{SETTLE, Schedule};

const KEYS: [(char, &str); 8] = [
    ('h', "hint"),
    ('e', "explain"),
    ('s', "stress"),
    ('p', "problem"),
    ('r', "rerun"),
    ('n', "next"),
    ('l', "list"),
    ('q', "quit"),
];

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Check,
    Stress,
    Explain { shows_fix: bool },
}

struct Watch {
    kit: Kit,
    common: Common,
    engine: WarmEngine,
    has_keys: bool,
    /// Whether a save of another problem's solution moves to that problem.
    roams: bool,
    slug: String,
    file: String,
    fingerprints: BTreeMap<String, Option<String>>,
    running: Option<(Task, Run)>,
    is_accepted: bool,
    screen: Screen,
}

#[derive(Default)]
struct Screen {
    /// The verdict of a run that is still explaining it.
    verdict: Option<&'static str>,
    /// The latest result, and what a key has put below it.
    result: Page,
    extra: Page,
    /// Whether the result is shown whole even if it is taller than the terminal.
    is_whole: bool,
    /// Whether the result is an explanation, so that the same key now shows its edit.
    is_explained: bool,
}

pub fn watch(session: &mut Session, topic: &Topic) -> Result<()> {
    let kit = session.kit()?;
    let slug = named_or_next(&kit, topic)?;
    let mut watch = Watch {
        kit,
        common: session.common.clone(),
        engine: WarmEngine::default(),
        has_keys: false,
        roams: topic.problem.is_none(),
        slug: String::new(),
        file: String::new(),
        fingerprints: BTreeMap::new(),
        running: None,
        is_accepted: false,
        screen: Screen::default(),
    };
    watch.enter(&slug)?;
    let (sender, events) = mpsc::channel();
    let sources = Sources::open(Some(&watch.kit.path("solutions")), &sender)?;
    watch.has_keys = sources.has_keys;
    watch.draw()?;
    let mut schedule = Schedule::after_look(Instant::now());
    loop {
        let wait = schedule.next_look.saturating_duration_since(Instant::now());
        let wait = if watch.running.is_some() { wait.min(SETTLE) } else { wait };
        let outcome = match events.recv_timeout(wait) {
            Ok(Event::Quit | Event::Key('q')) => return Ok(()),
            Ok(Event::Key(key)) => watch.press(key),
            Ok(Event::Special(KeyCode::Enter)) => watch.press('r'),
            Ok(Event::Special(_)) => Ok(false),
            Ok(Event::Resized) => Ok(true),
            Ok(Event::Saved) => {
                schedule.note_event(Instant::now());
                Ok(false)
            }
            Err(_) if Instant::now() < schedule.next_look => Ok(watch.collect()),
            Err(_) => {
                schedule = Schedule::after_look(Instant::now());
                watch.look()
            }
        };
        // A broken kit file is shown like any result, because the next save may fix it.
        let has_changed = outcome.unwrap_or_else(|error| {
            watch.screen.extra = written(|page| terminal::errors(page, &error.diagnostics));
            true
        });
        if has_changed {
            watch.draw()?;
        }
    }
}

fn written(write: impl FnOnce(&mut Page)) -> Page {
    let mut page = console::page();
    write(&mut page);
    page
}

/// The methods that give a `bool` say whether the screen has changed.
impl Watch {
    /// Moves to a problem. One that is new gets a starter, and its statement in place of a verdict.
    fn enter(&mut self, slug: &str) -> Result<()> {
        let problem = Problem::load(&self.kit, slug)?;
        let started = practice::start(&self.kit, &problem, None, false)?;
        self.slug = slug.to_owned();
        self.file = started.file;
        self.running = None;
        self.is_accepted = false;
        self.fingerprints = self.fingerprints();
        self.screen = Screen::default();
        if !started.is_written {
            return self.begin(Task::Check);
        }
        self.screen.result = self.statement(&problem)?;
        track::note(&mut self.screen.result, &format!("Wrote a starter in {}.", self.file));
        Ok(())
    }

    fn statement(&self, problem: &Problem) -> Result<Page> {
        let text = self.kit.text_of(problem, STATEMENT)?;
        let files = attachments::labels(&self.kit, problem)?;
        Ok(written(|page| reading::statement(page, problem, text.as_deref(), &files)))
    }

    fn fingerprints(&self) -> BTreeMap<String, Option<String>> {
        let slugs = self.kit.slugs().iter().filter(|slug| self.roams || **slug == self.slug);
        let solutions = Index::read(&self.kit);
        slugs.map(|slug| (slug.clone(), fingerprint(&solutions, slug))).collect()
    }

    fn look(&mut self) -> Result<bool> {
        let now = self.fingerprints();
        let before = std::mem::replace(&mut self.fingerprints, now.clone());
        let has_changed = |slug: &String| now.get(slug) != before.get(slug);
        let saved = now.iter().find(|(slug, new)| new.is_some() && has_changed(slug));
        if has_changed(&self.slug) {
            self.begin(Task::Check)?;
        } else if let Some((slug, _)) = saved {
            self.enter(slug)?;
        } else {
            return Ok(self.collect());
        }
        Ok(true)
    }

    /// Ends the current run, which is out of date, and starts another.
    fn begin(&mut self, task: Task) -> Result<()> {
        self.running = None;
        let slug = self.slug.clone();
        let run = Run::start(self.common.clone(), self.engine.clone(), move |session| match task {
            Task::Check => {
                let arguments = Check { targets: vec![slug], watched: true, ..Check::default() };
                check::check(session, &arguments)
            }
            Task::Stress => {
                let subject = Subject { problem: slug, solution: None };
                let count = USUAL_COUNT;
                let arguments =
                    Stress { subject, count, exhaustive: false, seed: None, save: false };
                student::stress(session, &arguments)
            }
            Task::Explain { shows_fix } => {
                let subject = Subject { problem: slug, solution: None };
                student::explain(session, &Explain { subject, fix: shows_fix, key: Some('e') })
            }
        });
        self.running = Some((task, run?));
        self.screen = Screen::default();
        Ok(())
    }

    fn collect(&mut self) -> bool {
        let Some((task, run)) = &mut self.running else { return false };
        let Some((output, succeeded)) = run.finished() else {
            // The run forgets its verdict just before it ends, so the last one seen is kept.
            let verdict = run.progress.verdict().filter(|_| self.has_keys).or(self.screen.verdict);
            let has_changed = std::mem::replace(&mut self.screen.verdict, verdict) != verdict;
            let Some(early) = run.progress.take_early_report().filter(|_| self.has_keys) else {
                return has_changed;
            };
            self.screen.result = early;
            return true;
        };
        self.is_accepted = succeeded && (*task == Task::Check || self.is_accepted);
        self.screen.result = output;
        self.screen.is_explained = matches!(task, Task::Explain { .. });
        self.running = None;
        true
    }

    fn press(&mut self, key: char) -> Result<bool> {
        let problem = || Problem::load(&self.kit, &self.slug);
        match key {
            'f' => self.screen.is_whole = !self.screen.is_whole,
            'r' => self.begin(Task::Check)?,
            's' => self.begin(Task::Stress)?,
            'e' => self.begin(Task::Explain { shows_fix: self.screen.is_explained })?,
            'p' => self.screen.extra = self.statement(&problem()?)?,
            'l' => {
                self.screen.extra =
                    written(|page| track::table(page, &Track::load(&self.kit), Some(&self.slug)))
            }
            'h' => {
                let problem = problem()?;
                let (record, warning) = Progress::change(&self.kit, &self.slug, |record| {
                    record.reveal_hint(problem.teaching.hints.len())
                });
                self.screen.extra = written(|page| {
                    reading::hints(page, &problem, record.hints);
                    terminal::warnings(page, warning.as_slice());
                });
            }
            'n' => match Track::load(&self.kit).after(&self.slug) {
                Some(next) => self.enter(&next.card.slug)?,
                None => {
                    self.screen.extra =
                        written(|page| track::note(page, "Every other problem is solved."))
                }
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn draw(&self) -> Result<()> {
        let file = &self.file;
        let state = match (&self.running, self.screen.verdict) {
            (Some((Task::Check, _)), Some(verdict)) => {
                format!("{file}: {verdict}. Finding out why…")
            }
            (Some((Task::Check, _)), None) => format!("Judging {file}…"),
            (Some((Task::Stress, _)), _) => format!("Searching for an input that breaks {file}…"),
            (Some((Task::Explain { .. }, _)), _) => {
                format!("Looking for the faulty line in {file}…")
            }
            _ if self.is_accepted && self.has_keys => {
                format!("Solved. Press n for the next problem, or go on with {file}.")
            }
            _ => format!("Waiting for you to save {file}."),
        };
        let keys: &[_] = if self.has_keys { &KEYS } else { &[] };
        let footer = written(|page| track::watch_footer(page, &state, keys));
        let room = console::size().filter(|_| self.has_keys && !self.screen.is_whole);
        let page = screen::compose(&self.screen.result, &[&self.screen.extra, &footer], room);
        // The ordinary screen is used, so that a long result can be scrolled, and outlasts the program.
        let clear = if console::size().is_some() { "\x1b[H\x1b[2J" } else { "\n" };
        let screen = format!("{clear}{}", console::styled(&page));
        console::print(&if self.has_keys { screen.replace('\n', "\r\n") } else { screen })
    }
}
