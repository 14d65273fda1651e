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
        let describe = || builder.prove(language).and_then(|()| builder.describe_tools(language));
        let (ok, detail, help) =
            match describe().map_err(|error| error.diagnostics.into_iter().next()) {
                Ok(detail) => (true, detail, None),
                Err(cause) => {
                    let (detail, help) =
                        cause.map(|cause| (cause.message, cause.help)).unwrap_or_default();
                    (false, detail, help)
                }
            };
        Ok(Installed { id: language.id.clone(), name: language.name.clone(), ok, detail, help })
    })
}
