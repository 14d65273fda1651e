//! What a run that ended at a limit was doing over and over.

use std::collections::{BTreeMap, BTreeSet};

use super::debug_text::Snapshot;
use super::probes::{Event, Probes};
use super::recording::{Record, records};
use crate::build::runtime::probe::{FULL, SAMPLE, SAMPLE_START, STEP, VALUE};

/// A line or a value that is seen less often than this in the sample says too little.
const LEAST_TIMES: usize = 3;

/// All of it was seen in a sample of steps. It does not prove that the run never ends.
pub struct Repeats {
    /// Whether the sample comes after `LATE` steps. If not, it is the end of the recording.
    pub is_late: bool,
    /// Each is an index into the files, and a line.
    pub lines: Vec<(usize, usize)>,
    /// The names and values of the variables that had one value throughout.
    pub unchanged: Vec<(String, String)>,
    pub changing: Vec<String>,
    /// A function that went on calling itself, and never returned.
    pub recursion: Option<String>,
}

impl Repeats {
    pub const LATE: usize = SAMPLE_START;

    pub(super) fn find(probes: &Probes, stderr: &str) -> Option<Self> {
        let records: Vec<Record> = records(stderr).collect();
        let position = |wanted: char| records.iter().position(|record| record.0 == wanted);
        let sample = match position(SAMPLE) {
            Some(start) => &records[start..],
            None => position(FULL).map(|end| &records[end / 2..end])?,
        };
        let mut lines: BTreeMap<(usize, usize), usize> = BTreeMap::new();
        let mut values: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        let mut open_calls: BTreeMap<usize, isize> = BTreeMap::new();
        for &(tag, _, id, text) in sample {
            if tag == VALUE {
                let variable = probes.looks.get(id).and_then(|look| look.variable);
                variable.into_iter().for_each(|one| values.entry(one).or_default().push(text));
            } else if let Some(point) = probes.points.get(id).filter(|_| tag != SAMPLE) {
                *lines.entry((point.file, point.line)).or_default() += usize::from(tag == STEP);
                if point.event == Event::Call {
                    *open_calls.entry(point.function).or_default() +=
                        if tag == STEP { 1 } else { -1 };
                }
            }
        }
        lines.retain(|_, times| *times >= LEAST_TIMES);
        // A finite recursion that is sampled at a random time is rarely this much deeper at the end.
        let steps = sample.iter().filter(|record| record.0 == STEP).count();
        let is_sinking = |(_, more): &(usize, isize)| *more > (steps / 100).max(15) as isize;
        let recursion = open_calls.into_iter().find(is_sinking);
        let mut unchanged = Vec::new();
        let mut changing = BTreeSet::new();
        for (variable, texts) in values {
            let variable = &probes.variables[variable];
            let first = Snapshot::of(texts[0]);
            if texts.iter().any(|text| *text != texts[0]) {
                let whole = variable.part_of.map_or(variable, |whole| &probes.variables[whole]);
                changing.insert(whole.name.clone());
            } else if texts.len() >= LEAST_TIMES && first.is_whole() && variable.part_of.is_none() {
                unchanged.push((variable.name.clone(), first.text));
            }
        }
        // Two variables may have one name.
        let mut named = changing.clone();
        unchanged.retain(|(name, _)| named.insert(name.clone()));
        (!lines.is_empty()).then(|| Self {
            is_late: position(SAMPLE).is_some(),
            lines: lines.into_keys().collect(),
            unchanged,
            changing: changing.into_iter().collect(),
            recursion: recursion.map(|(function, _)| probes.functions[function].clone()),
        })
    }
}
