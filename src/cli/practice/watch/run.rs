//! One command on a thread of its own, which can be cancelled even in the middle of a compile.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::cli::arguments::Common;
use crate::cli::progress::ProgressLine;
use crate::cli::session::Session;
use crate::error::{Context, Error, Result};
use crate::judging::WarmEngine;
use crate::report::Page;

/// How long a cancelled run gets to stop its processes and remove its files.
const TIDYING_TIME: Duration = Duration::from_millis(250);

pub struct Run {
    pub progress: ProgressLine,
    is_cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<(Page, bool)>>,
}

impl Run {
    pub fn start(
        common: Common,
        engine: WarmEngine,
        command: impl FnOnce(&mut Session) -> Result<()> + Send + 'static,
    ) -> Result<Self> {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let mut session = Session::captured(common, is_cancelled.clone(), engine);
        let progress = session.progress.clone();
        let work = move || {
            if let Err(error) = Error::instead_of_a_panic(|| command(&mut session)) {
                session.fail(error);
            }
            session.into_captured()
        };
        let thread = Some(thread::Builder::new().spawn(work).doing("start a run")?);
        Ok(Self { progress, is_cancelled, thread })
    }

    /// What it printed and whether it succeeded, once it has ended.
    pub fn finished(&mut self) -> Option<(Page, bool)> {
        self.thread.take_if(|thread| thread.is_finished())?.join().ok()
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
        let deadline = Instant::now() + TIDYING_TIME;
        let Some(thread) = &self.thread else { return };
        while !thread.is_finished() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
    }
}
