//! Which languages this machine has, found by building and running a program in each.

use serde::Serialize;

use crate::error::Result;
use crate::judging::{Engine, parallel};
use crate::kit::languages::Languages;

#[derive(Serialize)]
pub struct Installed {
    pub id: String,
    pub name: String,
    pub ok: bool,
    /// Its version and place, or what is wrong.
    pub detail: String,
    /// What to install, if it is not ok.
    pub help: Option<String>,
}

pub fn languages(engine: &Engine, languages: &Languages) -> Result<Vec<Installed>> {
    let builder = engine.builder();
    parallel::map(engine.settings.jobs, languages.all(), |_, language| {
        engine.report(&format!("Trying {}", language.name), None);
        let found = builder.prove(language).and_then(|()| builder.describe_tools(language));
        let cause = found.as_ref().err().and_then(|error| error.diagnostics.first().cloned());
        Ok(Installed {
            id: language.id.clone(),
            name: language.name.clone(),
            ok: found.is_ok(),
            help: cause.as_ref().and_then(|cause| cause.help.clone()),
            detail: found.ok().or(cause.map(|cause| cause.message)).unwrap_or_default(),
        })
    })
}
