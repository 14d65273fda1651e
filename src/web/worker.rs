//! The thread that compiles and runs things for the site. It keeps one engine warm, and takes one
//! job at a time so that runs do not slow each other.

use std::sync::mpsc;

use tokio::sync::oneshot;

use crate::cancel::Cancel;
use crate::error::{Context, Result};
use crate::judging::{Engine, Settings, WarmEngine};

type Job = Box<dyn FnOnce() + Send>;

pub struct Worker {
    jobs: mpsc::Sender<Job>,
    settings: Settings,
    engine: WarmEngine,
}

impl Worker {
    pub fn start(settings: Settings) -> Self {
        let (jobs, waiting) = mpsc::channel::<Job>();
        std::thread::spawn(move || waiting.into_iter().for_each(|job| job()));
        Self { jobs, settings, engine: WarmEngine::default() }
    }

    /// The work is cancelled, or never starts, once the browser stops waiting for it.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Engine) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, outcome) = oneshot::channel();
        let (settings, warm) = (self.settings, self.engine.clone());
        let job = move || {
            let is_abandoned = || sender.is_closed();
            if is_abandoned() {
                return;
            }
            let engine = warm.for_work(settings, Cancel::when(&is_abandoned), |_| ());
            let outcome = engine.and_then(|engine| work(&engine));
            let _ = sender.send(outcome);
        };
        let _ = self.jobs.send(Box::new(job));
        outcome.await.doing("answer a request")?
    }
}
