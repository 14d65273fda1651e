//! Shows a person the first failure, and then the totals, while a slow check goes on.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::session::Session;
use crate::judging::{Judgement, Verdict};
use crate::kit::formats::Fault;
use crate::report::{Invocation, Page, terminal};

/// A check that ends within this time of its first failure gets the usual report, in one piece.
const PATIENCE: Duration = Duration::from_millis(150);

pub(super) struct EarlyReport {
    so_far: Judgement,
    invocation: Invocation,
    due: Instant,
    waiting: Option<Timer>,
    has_totals: bool,
}

pub(super) fn is_slow(so_far: &Judgement) -> bool {
    so_far.verdict == Verdict::Failed(Fault::TimeLimit)
}

impl EarlyReport {
    pub(super) fn start(session: &Session, so_far: &Judgement, invocation: Invocation) -> Self {
        // More time-outs are likely to follow, so there is nothing to wait for.
        let due = Instant::now() + if is_slow(so_far) { Duration::ZERO } else { PATIENCE };
        let show = session.show_later(|page| terminal::first_failure(page, so_far, &invocation));
        let waiting = Timer::start(due, show);
        Self { so_far: so_far.clone(), invocation, due, waiting, has_totals: false }
    }

    pub(super) fn add_totals(&mut self, session: &mut Session, judgement: &Judgement) {
        if judgement.verdict == Verdict::JudgeError {
            return;
        }
        self.has_totals = true;
        let totals = |page: &mut Page| terminal::totals(page, &self.so_far, judgement);
        if self.waiting.take().is_some_and(|timer| session.has_shown(timer.stop())) {
            return session.show(totals);
        }
        let show = session.show_later(|page| {
            terminal::first_failure(page, &self.so_far, &self.invocation);
            totals(page);
        });
        // With nothing in `waiting`, both parts count as shown.
        self.waiting = Timer::start(self.due, show);
        self.has_totals = self.waiting.is_some();
    }

    /// The judgement so far, if its failure and the totals are on the screen for good.
    pub(super) fn end(self, session: &mut Session) -> Option<Judgement> {
        let is_shown = self.waiting.is_none_or(|timer| session.has_shown(timer.stop()));
        (is_shown && self.has_totals).then_some(self.so_far)
    }
}

/// Does something at a set time, unless it is stopped first.
struct Timer {
    stop: Sender<()>,
    thread: JoinHandle<bool>,
}

impl Timer {
    fn start(due: Instant, work: impl FnOnce() + Send + 'static) -> Option<Self> {
        let (stop, stopped) = mpsc::channel();
        let wait = move || {
            let left = due.saturating_duration_since(Instant::now());
            let is_due =
                left.is_zero() || stopped.recv_timeout(left) == Err(RecvTimeoutError::Timeout);
            is_due.then(work).is_some()
        };
        Some(Self { stop, thread: thread::Builder::new().spawn(wait).ok()? })
    }

    /// Whether the work was done.
    fn stop(self) -> bool {
        drop(self.stop);
        self.thread.join().unwrap_or(false)
    }
}
