//! Shows on standard error what long work is doing. Quick work shows nothing.

use std::io::{IsTerminal, Write, stderr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::judging::Progress;
use crate::report::{Page, inert};
use crate::words::{clipped, grouped};

const REFRESH: Duration = Duration::from_millis(100);
/// How long to wait before showing the line in a terminal, and between lines in a log.
const TERMINAL_QUIET: Duration = Duration::from_millis(500);
const LOG_QUIET: Duration = Duration::from_secs(20);

#[derive(Default)]
struct State {
    latest: Option<Progress>,
    /// A failure that is known, and is still being explained.
    verdict: Option<&'static str>,
    /// The start of the report, for `watch` to draw.
    early_report: Option<Page>,
    quiet_since: Option<Instant>,
    overall_since: Option<Instant>,
    is_drawn: bool,
}

#[derive(Clone, Default)]
pub struct ProgressLine(Arc<Mutex<State>>);

impl ProgressLine {
    pub fn start(&self) {
        let line = self.clone();
        let redraws =
            stderr().is_terminal() && std::env::var_os("TERM").is_some_and(|term| term != "dumb");
        let _ = std::thread::Builder::new().spawn(move || {
            loop {
                std::thread::sleep(REFRESH);
                line.draw(redraws);
            }
        });
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set(&self, progress: Progress) {
        let mut state = self.state();
        if progress.is_overall {
            state.overall_since.get_or_insert_with(Instant::now);
        } else if state.overall_since.is_some() {
            return;
        }
        state.latest = Some(progress);
        state.quiet_since.get_or_insert_with(Instant::now);
    }

    pub(super) fn set_verdict(&self, words: &'static str) {
        self.state().verdict = Some(words);
    }

    pub fn verdict(&self) -> Option<&'static str> {
        self.state().verdict
    }

    pub(super) fn set_early_report(&self, page: Page) {
        self.state().early_report = Some(page);
    }

    pub fn take_early_report(&self) -> Option<Page> {
        self.state().early_report.take()
    }

    /// Removes the line until there is more to report.
    pub fn clear(&self) {
        if std::mem::take(&mut *self.state()).is_drawn {
            let _ = write!(stderr(), "\r\x1b[K");
        }
    }

    fn draw(&self, redraws: bool) {
        let mut state = self.state();
        let (Some(Progress { activity, count, .. }), Some(since)) =
            (&state.latest, state.quiet_since)
        else {
            return;
        };
        let left = count.zip(state.overall_since).filter(|((done, _), _)| *done > 1);
        let left = left.map(|((done, all), since)| {
            let ms_left =
                since.elapsed().as_millis() * all.saturating_sub(done) as u128 / done as u128;
            match ms_left / 1000 + 1 {
                seconds @ ..100 => format!(", about {seconds} s left"),
                seconds => format!(", about {} min left", seconds.div_ceil(60)),
            }
        });
        let count = count
            .map(|(done, all)| format!(": {} of {}", grouped(done), grouped(all)))
            .unwrap_or_default();
        let verdict = state.verdict.map(|words| format!("✗ {words}. ")).unwrap_or_default();
        let activity = clipped(&inert(activity), 50);
        let text = format!("{verdict}{activity}{count}{}…", left.unwrap_or_default());
        if redraws && since.elapsed() > TERMINAL_QUIET {
            let _ = write!(stderr(), "\r\x1b[K{text}");
            state.is_drawn = true;
        } else if !redraws && since.elapsed() > LOG_QUIET {
            let _ = writeln!(stderr(), "{text}");
            state.quiet_since = Some(Instant::now());
        }
    }
}
