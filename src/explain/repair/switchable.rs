//! Builds many edits into one program, which is told as it runs which one to follow.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::Range;

use super::candidates::Candidates;
use crate::build::{Built, Spot};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::explain::edits::{Edit, Host, Shape};
use crate::judging::{Judge, Versions};
use crate::kit::SourceSet;

const STEP: &str = " ::judge_runtime::switch::step(); ";
const MOST_BUILDS: usize = 30;

/// A program, and the indexes of its edits.
pub struct Part<'a> {
    pub program: Versions<'a>,
    pub edits: Vec<usize>,
}

/// The version of the solution that has this edit. Version 0 has none.
pub fn version(edit: usize) -> u32 {
    edit as u32 + 1
}

/// The index of each edit, and which of its hosts it is in.
type Chosen = BTreeMap<usize, usize>;

/// Leaves out the edits that the compiler rejects. Where an error points at none of them, the batch
/// is halved until the cause is alone.
pub fn build<'a>(
    judge: &'a Judge,
    candidates: &Candidates,
    batch: &[usize],
    cancel: Cancel,
) -> Result<Vec<Part<'a>>> {
    let mut parts = Vec::new();
    let mut waiting: Vec<Chosen> = vec![batch.iter().map(|index| (*index, 0)).collect()];
    for _ in (0..MOST_BUILDS).take_while(|_| !cancel.is_set()) {
        waiting.retain(|chosen| !chosen.is_empty());
        let Some(mut chosen) = waiting.pop() else { break };
        let written = Written::new(candidates, &chosen);
        let errors = match Versions::build(judge, &written.sources, candidates.edition)? {
            Built::Ready(program) => {
                parts.push(Part { program, edits: chosen.into_keys().collect() });
                continue;
            }
            Built::Rejected(error) => error.spots,
        };
        let rejected: BTreeSet<usize> =
            errors.iter().flat_map(|one| written.edits_at(one)).collect();
        // The choice itself can be at fault, by ending a borrow early. A wider host may do.
        let hosted = errors.iter().flat_map(|one| written.edits_around(one));
        let has_wider =
            |index: &usize| chosen[index] + 1 < candidates.list[*index].edit.hosts.len();
        let movable: BTreeSet<usize> = hosted.filter(has_wider).collect();
        if !rejected.is_empty() {
            chosen.retain(|index, _| !rejected.contains(index));
        } else if !movable.is_empty() {
            movable.iter().for_each(|index| *chosen.entry(*index).or_default() += 1);
        } else {
            let mut all = Vec::from_iter(std::mem::take(&mut chosen));
            let place = |index: usize| {
                (candidates.list[index].file, candidates.list[index].edit.range.start)
            };
            all.sort_by_key(|(index, _)| place(*index));
            let halves = all.chunks(all.len().div_ceil(2)).filter(|_| all.len() > 1);
            waiting.extend(halves.map(|half| half.iter().copied().collect()));
        }
        waiting.push(chosen);
    }
    Ok(parts)
}

/// A part of a file that is rewritten. Sites are ordered so that each comes before those inside it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Site {
    start: usize,
    has_code: bool,
    end: Reverse<usize>,
    /// Absent where a step is counted.
    shape: Option<Shape>,
}

impl Site {
    fn new(range: &Range<usize>, shape: Option<Shape>) -> Self {
        Self { start: range.start, has_code: !range.is_empty(), end: Reverse(range.end), shape }
    }
}

/// Each edit's index, with its version of a site's code.
type Choices = Vec<(usize, String)>;
type Sites = std::iter::Peekable<std::collections::btree_map::IntoIter<Site, Choices>>;

/// The sources with their choices, and where those are.
struct Written {
    sources: SourceSet,
    edits: Vec<(Spot, usize)>,
    /// The unedited code of each site, inner ones first, with the edits that stand in for it.
    originals: Vec<(Spot, Vec<usize>)>,
}

impl Written {
    fn new(candidates: &Candidates, chosen: &Chosen) -> Self {
        let Candidates { sources, surveys, list, .. } = candidates;
        let files: Vec<_> = sources.files().collect();
        let texts: Vec<String> =
            files.iter().map(|file| file.text.replace('\u{a0}', "  ")).collect();
        let steps = |bodies: &[usize]| {
            bodies.iter().map(|at| (Site::new(&(*at..*at), None), Vec::new())).collect()
        };
        let mut sites: Vec<BTreeMap<Site, Choices>> =
            surveys.iter().map(|survey| steps(&survey.bodies)).collect();
        for (index, host) in chosen {
            let (file, edit) = (list[*index].file, &list[*index].edit);
            let Host { range, shape } = &edit.hosts[*host];
            let code = with_steps(&texts[file], range, edit, &surveys[file].bodies);
            let places: Vec<(usize, &Range<usize>)> = match shape {
                Shape::Constant(name) => {
                    let uses = surveys.iter().enumerate().flat_map(|(file, survey)| {
                        let uses = survey.constants.iter().filter(|(other, _)| other == name);
                        uses.map(move |(_, range)| (file, range))
                    });
                    uses.collect()
                }
                _ => vec![(file, range)],
            };
            for (file, range) in places {
                let site = Site::new(range, Some(shape.clone()));
                sites[file].entry(site).or_default().push((*index, code.clone()));
            }
        }
        let mut written =
            Self { sources: (*sources).clone(), edits: Vec::new(), originals: Vec::new() };
        let mut rewritten = Vec::new();
        for ((file, text), sites) in files.iter().zip(&texts).zip(sites) {
            let sites = sites.into_iter().peekable();
            let mut writer = Writer {
                label: &file.label,
                text,
                sites,
                out: String::new(),
                written: &mut written,
            };
            writer.copy(0..text.len());
            rewritten.push(writer.out);
        }
        written.sources.files_mut().zip(rewritten).for_each(|(file, text)| file.text = text);
        written
    }

    /// The edit that an error is in, or else those that it points to.
    fn edits_at(&self, error: &[Spot]) -> Vec<usize> {
        let holding = |spot| Some(self.edits.iter().find(|(edit, _)| edit.holds(spot))?.1);
        let own = error.first().and_then(holding);
        own.map_or_else(|| error.iter().filter_map(holding).collect(), |index| vec![index])
    }

    /// The edits of the innermost site that an error is in.
    fn edits_around(&self, error: &[Spot]) -> Vec<usize> {
        let holding = |spot| self.originals.iter().find(|(site, _)| site.holds(spot));
        error.first().and_then(holding).map(|(_, edits)| edits.clone()).unwrap_or_default()
    }
}

/// A host's code with the edit made, and with a step counted in each loop.
fn with_steps(text: &str, host: &Range<usize>, edit: &Edit, bodies: &[usize]) -> String {
    let mut code = edit.within(text, host);
    for at in bodies.iter().rev().filter(|at| host.start < **at && **at < host.end) {
        if *at <= edit.range.start {
            code.insert_str(at - host.start, STEP);
        } else if *at > edit.range.end {
            code.insert_str(at - host.start + edit.replacement.len() - edit.range.len(), STEP);
        }
    }
    code
}

struct Writer<'a> {
    label: &'a str,
    text: &'a str,
    sites: Sites,
    out: String,
    written: &'a mut Written,
}

impl Writer<'_> {
    /// Copies a part of the file, and rewrites the sites in it.
    fn copy(&mut self, mut range: Range<usize>) {
        while let Some((site, choices)) = self.sites.next_if(|(site, _)| site.start < range.end) {
            if site.start < range.start || site.end.0 > range.end {
                continue;
            }
            self.out += &self.text[range.start..site.start];
            range.start = site.end.0;
            match &site.shape {
                Some(shape) => self.choice(site.start..site.end.0, shape, &choices),
                None => self.out += STEP,
            }
        }
        self.out += &self.text[range];
    }

    /// Each arm assigns to a variable. If the arms gave values, the compiler would report only the
    /// first one with a wrong type. Each has its own line, because an error quotes its whole line.
    fn choice(&mut self, range: Range<usize>, shape: &Shape, choices: &Choices) {
        let (open, close) = match shape {
            Shape::Effect => ("{", "}"),
            Shape::Block => ("{ let __chosen;", "__chosen }"),
            Shape::Operand => ("({ let __chosen;", "__chosen })"),
            Shape::Constant(_) => ("(*{ let __chosen;", "__chosen })"),
        };
        let (before, after) = match shape {
            Shape::Effect => ("{", ";}"),
            Shape::Block | Shape::Operand => ("__chosen = {", "}"),
            Shape::Constant(_) => ("__chosen = &(", ")"),
        };
        let edits: Vec<usize> = choices.iter().map(|(index, _)| *index).collect();
        let versions = Vec::from_iter(edits.iter().copied().map(version));
        let start = self.out.len();
        let _ = write!(
            self.out,
            "{open} match ::judge_runtime::switch::among(&{versions:?}) {{\n0 => {before}"
        );
        self.copy(range);
        let _ = writeln!(self.out, "{after},");
        let spot = |range| Spot { file: self.label.to_owned(), range };
        self.written.originals.push((spot(start..self.out.len()), edits));
        for (arm, (index, code)) in (1..).zip(choices) {
            let start = self.out.len();
            let pattern = if arm == choices.len() { "_".to_owned() } else { arm.to_string() };
            let _ = writeln!(self.out, "{pattern} => {before}{code}{after},");
            self.written.edits.push((spot(start..self.out.len()), *index));
        }
        let _ = write!(self.out, "}} {close}");
    }
}
