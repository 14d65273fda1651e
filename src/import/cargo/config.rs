//! Exercism's config.json: who made an exercise, and which file is which.

use serde::Deserialize;

use crate::error::{Diagnostic, Result};
use crate::import::credit;
use crate::import::package::Package;
use crate::kit::Source;

/// In the track's repository, and in a download.
const PATHS: [&str; 2] = [".meta/config.json", ".exercism/config.json"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Config {
    authors: Vec<String>,
    contributors: Vec<String>,
    source: Option<String>,
    pub source_url: Option<String>,
    pub files: Files,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Files {
    /// Those that a student edits.
    pub solution: Vec<String>,
}

impl Config {
    pub fn read(package: &Package) -> Result<Self> {
        let Some(path) = PATHS.into_iter().find(|path| package.has(path)) else {
            return Ok(Self::default());
        };
        let file = Source { label: package.label(path), text: package.text(path)? };
        serde_json::from_str(&file.text).map_err(|error| {
            let help = "fix it, or remove it to import the exercise without its credit";
            let refusal = Diagnostic::new(format!("cannot read this: {error}"));
            refusal.at(file.place(error.line())).help(help).into()
        })
    }

    /// `cargo_authors` stand in if it names none.
    pub fn credit(&self, cargo_authors: &[String]) -> Option<String> {
        let authors = if self.authors.is_empty() { cargo_authors } else { &self.authors };
        let names = |all: &[String]| all.iter().map(|one| credit::without_addresses(one)).collect();
        credit::sentences([
            ("By", names(authors)),
            ("With contributions from", names(&self.contributors)),
            ("From", names(self.source.as_slice())),
        ])
    }
}
