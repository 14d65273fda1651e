//! Sends the results of `check` to standard output and to files, in the formats that CI reads.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::arguments::{Destination, Format};
use crate::error::{Context, Result};
use crate::judging::Judgement;
use crate::kit::languages::Languages;
use crate::kit::{data, files};
use crate::report::json::{self, Header};
use crate::report::{Invocation, github, gradescope, junit, terminal};

pub struct Outcome<'a> {
    pub header: &'a Header,
    pub judgements: &'a [Judgement],
    pub invocation: Invocation,
    /// The folder that solutions are named from.
    pub root: &'a Path,
    pub gradescope: &'a gradescope::Options,
}

impl Outcome<'_> {
    pub fn render(&self, format: Format) -> Result<Vec<u8>> {
        let Self { header, judgements, ref invocation, .. } = *self;
        let mut bytes = Vec::new();
        match format {
            Format::Json => json::write(&mut bytes, header, &json::results(judgements))
                .doing("encode the report")?,
            Format::Gradescope => {
                let results = gradescope::results(judgements, header, invocation, self.gradescope);
                json::write_bare(&mut bytes, &results).doing("encode the report")?
            }
            Format::Junit => {
                bytes = junit::report(judgements, &header.errors).doing("encode the report")?.into()
            }
            Format::Github => {
                let root = within_repository(self.root);
                bytes = github::annotations(judgements, &header.errors, &root, invocation).into()
            }
            Format::Human => {
                let texts = judgements.iter().map(|one| terminal::plain(one, invocation));
                bytes = texts.collect::<Vec<_>>().join("\n").into()
            }
        }
        Ok(bytes)
    }

    pub fn write_file(&self, destination: &Destination) -> Result<()> {
        let path = &destination.path;
        let bytes = self.render(destination.format)?;
        // /dev/stdout or a pipe cannot be replaced.
        if path.metadata().is_ok_and(|about| !about.is_file()) {
            std::fs::write(path, bytes).writing(path)
        } else {
            files::write_atomically(path, &bytes)
        }
    }

    pub(super) fn append_job_summary(&self) -> Result<()> {
        let path = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty());
        let Some(path) = path.map(PathBuf::from) else { return Ok(()) };
        let summary = github::summary(self.judgements, &self.header.errors, &self.invocation);
        let file = std::fs::File::options().create(true).append(true).open(&path);
        file.and_then(|mut file| write!(file, "\n{summary}")).writing(&path)
    }
}

/// Finds out before any work is done whether each report can be written.
pub(super) fn check_destinations(destinations: &[Destination]) -> Result<()> {
    for (index, Destination { path, .. }) in destinations.iter().enumerate() {
        let refuse = |why: &str| files::error(path, why, "give each `--report` a file of its own");
        if path.is_dir() || destinations[..index].iter().any(|earlier| earlier.path == *path) {
            return Err(refuse("a report cannot be written here"));
        }
        let name = path.to_string_lossy();
        if ["toml", data::INPUT, data::ANSWER].iter().any(|end| files::stem(&name, end).is_some())
            || Languages::built_in()?.split(&name).is_some()
        {
            return Err(refuse("a report here could overwrite a solution or a kit's file"));
        }
        if !path.exists() {
            let dir = files::parent(path);
            std::fs::create_dir_all(dir).and_then(|()| tempfile::tempfile_in(dir)).writing(path)?;
        }
    }
    Ok(())
}

fn within_repository(dir: &Path) -> PathBuf {
    let repository = std::env::var_os("GITHUB_WORKSPACE").map_or(".".into(), PathBuf::from);
    let inside = || {
        let dir = dir.canonicalize().ok()?;
        Some(dir.strip_prefix(repository.canonicalize().ok()?).ok()?.to_owned())
    };
    inside().unwrap_or_default()
}
