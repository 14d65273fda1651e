//! An engine that is kept from one piece of work to the next, for `watch` and the site.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Engine, Progress, Settings};
use crate::build::Toolchain;
use crate::cancel::Cancel;
use crate::error::Result;

#[derive(Clone, Default)]
pub struct WarmEngine(Arc<Mutex<Option<Engine<'static>>>>);

impl WarmEngine {
    pub fn for_work<'w>(
        &self,
        settings: Settings,
        cancel: Cancel<'w>,
        observer: impl Fn(Progress) + Send + Sync + 'w,
    ) -> Result<Engine<'w>> {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let engine = match slot.take().filter(is_up_to_date) {
            Some(kept) => kept,
            None => Engine::start(settings, |_| ())?,
        };
        Ok(slot.insert(engine).for_work(cancel, observer))
    }
}

/// The user may have installed a missing language, removed the cache or updated Rust.
fn is_up_to_date(engine: &Engine) -> bool {
    let is_same = |now: Toolchain| now.identity == engine.builder().toolchain().identity;
    !engine.builder().has_missed_a_language()
        && engine.cache().scratch().is_dir()
        && Toolchain::find(engine.cache()).is_ok_and(is_same)
}
