//! The edits that are worth trying on one solution, likeliest first.

use std::collections::HashSet;
use std::ops::Range;

use super::Obstacle;
use crate::build::{Built, Call, EDITIONS, Edition, Profile};
use crate::digest::Digest;
use crate::error::{Context, Result};
use crate::explain::edits::{Edit, Survey, Types, survey};
use crate::judging::{Judge, Judgement};
use crate::kit::SourceSet;

/// The time to list a file's edits grows with the square of its size.
const MOST_BYTES: usize = 100_000;

pub struct Candidate {
    /// Its place in `SourceSet::files`.
    pub file: usize,
    pub edit: Edit,
}

pub struct Candidates<'a> {
    pub sources: &'a SourceSet,
    pub edition: Edition,
    /// One for each file, without its edits.
    pub surveys: Vec<Survey>,
    pub list: Vec<Candidate>,
}

impl<'a> Candidates<'a> {
    pub fn find(
        judge: &Judge,
        sources: &'a SourceSet,
        judgement: &Judgement,
    ) -> Result<Result<Self, Obstacle>> {
        let (edition, mut types) = types(judge, sources)?;
        let panics = judgement.details().filter_map(|detail| detail.failure()?.place());
        let panics: Vec<_> = panics.collect();
        let mut surveys = Vec::new();
        let mut ranked = Vec::new();
        let mut unreadable = None;
        for (file, source) in sources.files().enumerate() {
            // The compiler is given ordinary spaces for no-break ones. Two keep the offsets.
            let text = source.text.replace('\u{a0}', "  ");
            let surveyed = match text.len() {
                _ if !source.label.ends_with(".rs") => Ok(Survey::default()),
                ..MOST_BYTES => survey(&text, false, &mut types),
                _ => Err("is too long".to_owned()),
            };
            let mut survey = surveyed.unwrap_or_else(|why| {
                unreadable.get_or_insert(format!("{} {why}", source.label));
                Survey::default()
            });
            let mut edits = std::mem::take(&mut survey.edits);
            edits.sort_by_key(|edit| edit.rarity);
            let mut seen = HashSet::new();
            for edit in edits.into_iter().filter(|edit| is_usable(&text, edit)) {
                let line = line_around(&text, edit.range.start);
                let place = source.place_at(line.start);
                if seen.insert((line.start, Digest::of(edit.within(&text, &line)))) {
                    let rank = (edit.rarity, !panics.contains(&&place));
                    ranked.push((rank, Candidate { file, edit }));
                }
            }
            surveys.push(survey);
        }
        if let Some(why) = unreadable.filter(|_| ranked.is_empty()) {
            return Ok(Err(Obstacle::Unreadable(why)));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        let list = ranked.into_iter().map(|(_, candidate)| candidate).collect();
        Ok(Ok(Self { sources, edition, surveys, list }))
    }

    /// Covers the sources, and which edit has which index.
    pub fn digest(&self) -> Digest {
        let edits = self.list.iter().map(|one| (one.file, &one.edit.range, &one.edit.replacement));
        Digest::of_value(&(self.sources, Vec::from_iter(edits)))
    }
}

/// The edition that the solution compiles in, and the types of its variables.
fn types(judge: &Judge, sources: &SourceSet) -> Result<(Edition, Types)> {
    let call = Call::solver(&judge.generator()?.function.signature);
    for edition in EDITIONS {
        let built =
            judge.engine.build(judge.problem, sources, Some(&call), Profile::Mir(edition))?;
        if let Built::Ready(program) = built {
            return Ok((edition, Types::from_mir(&program.text().doing("read the MIR")?)));
        }
    }
    Ok((EDITIONS[0], Types::default()))
}

/// The line that has this offset, without its ending.
pub(super) fn line_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    start..start + text[start..].lines().next().unwrap_or_default().len()
}

/// A repair changes one line. It must parse too, since a syntax error would hide all other errors.
fn is_usable(text: &str, edit: &Edit) -> bool {
    let line = line_around(text, edit.range.start);
    if edit.hosts.is_empty() || edit.range.end > line.end || edit.replacement.contains('\n') {
        return false;
    }
    // After a cast, `<` starts a list of types.
    let is_misread = |cast: &str| {
        let rest = cast.trim_start_matches(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit());
        rest.len() < cast.len()
            && rest.trim_start().starts_with('<')
            && !rest.trim_start().starts_with("<=")
    };
    let code = |line: &str| line.split(" as ").skip(1).filter(|cast| is_misread(cast)).count();
    code(&edit.within(text, &line)) <= code(&text[line])
}
