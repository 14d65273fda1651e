//! Keys, saves and signals, all sent to one channel.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc::Sender;

use crossterm::event::{self, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;
use notify::{RecursiveMode, Watcher};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::error::{Context, Result};

pub enum Event {
    Key(char),
    /// A key that is not a character, such as an arrow.
    Special(KeyCode),
    /// Something in the folder of solutions changed.
    Saved,
    Resized,
    Quit,
}

/// The sources of events. Dropping it gives the terminal back as it was, after a panic too.
pub struct Sources {
    pub(super) has_keys: bool,
    _files: Option<notify::RecommendedWatcher>,
}

impl Sources {
    pub fn open(solutions: Option<&Path>, events: &Sender<Event>) -> Result<Self> {
        // Signals are caught first, so that none can end the process with the terminal raw.
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])
            .doing("catch signals")?;
        let sender = events.clone();
        std::thread::spawn(move || signals.forever().all(|_| sender.send(Event::Quit).is_ok()));
        let has_keys = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && terminal::enable_raw_mode().is_ok();
        let files = solutions.and_then(|folder| watch_folder(folder, events.clone()));
        let sources = Self { has_keys, _files: files };
        if has_keys {
            let sender = events.clone();
            std::thread::spawn(move || while sender.send(next_key()).is_ok() {});
        }
        Ok(sources)
    }
}

impl Drop for Sources {
    fn drop(&mut self) {
        if self.has_keys {
            let _ = terminal::disable_raw_mode();
        }
    }
}

/// Editors save by renaming, so the folder is watched. If that fails, polling still finds saves.
fn watch_folder(folder: &Path, sender: Sender<Event>) -> Option<notify::RecommendedWatcher> {
    let handler = move |event: notify::Result<notify::Event>| {
        // Reading a file to see whether it changed is an event too.
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = sender.send(Event::Saved);
        }
    };
    let mut watcher = notify::recommended_watcher(handler).ok()?;
    watcher.watch(folder, RecursiveMode::Recursive).ok().map(|()| watcher)
}

fn next_key() -> Event {
    loop {
        let key = match event::read() {
            Ok(event::Event::Key(key)) if key.kind == KeyEventKind::Press => key,
            Ok(event::Event::Resize(..)) => return Event::Resized,
            Ok(_) => continue,
            Err(_) => return Event::Quit,
        };
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c' | 'd'), true) => return Event::Quit,
            (KeyCode::Char(key), false) => return Event::Key(key.to_ascii_lowercase()),
            (KeyCode::Char(_), true) => {}
            (other, _) => return Event::Special(other),
        }
    }
}
