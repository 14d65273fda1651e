use crate::build::{Builder, Features};
use crate::error::Result;
use crate::kit::Limits;

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub jobs: usize,
    /// Multiplies every time limit.
    pub time_factor: f64,
    pub features: Features,
}

/// What the engine is doing, for whoever wants to show it.
#[derive(Debug, Clone)]
pub struct Progress {
    pub activity: String,
    /// How much is done, and of how much.
    pub count: Option<(usize, usize)>,
    /// Whether this is the whole of a long job, which matters more than its steps.
    pub is_overall: bool,
}

/// Everything that judging needs of the machine.
pub struct Engine {
    pub builder: Builder,
    pub settings: Settings,
    observer: Box<dyn Fn(Progress) + Sync>,
}

impl Engine {
    pub fn start(settings: Settings, observer: impl Fn(Progress) + Sync + 'static) -> Result<Self> {
        Ok(Self {
            builder: Builder::new(settings.features, settings.jobs)?,
            settings,
            observer: Box::new(observer),
        })
    }

    pub fn report(&self, activity: &str, count: Option<(usize, usize)>) {
        (self.observer)(Progress { activity: activity.to_owned(), count, is_overall: false });
    }

    pub fn report_overall(&self, activity: &str, done: usize, all: usize) {
        (self.observer)(Progress {
            activity: activity.to_owned(),
            count: Some((done, all)),
            is_overall: true,
        });
    }

    /// A problem's limits on this machine.
    pub fn scaled(&self, limits: Limits) -> Limits {
        let scale = |ms: u64, factor: f64| (ms as f64 * factor).ceil() as u64;
        let factor = self.settings.time_factor;
        Limits {
            time_ms: scale(limits.time_ms, factor),
            compile_ms: scale(limits.compile_ms, factor.max(1.0)),
            ..limits
        }
    }
}
