//! Judges an edited solution as `check` would, and then on inputs that no case has.

use std::collections::HashSet;

use super::Repair;
use super::candidates::{Candidate, line_around};
use crate::build::Profile;
use crate::cancel::Cancel;
use crate::error::{Blame, Result};
use crate::explain::shrinking::answerable;
use crate::inputs::LARGEST_SIZE;
use crate::judging::{GiveUp, Inputs, Judge, Options, Prepared, Processes, Trial, parallel};
use crate::kit::SourceSet;

const SMALLEST: usize = 100;
/// Most wrong edits fail on a small input, and a large one can take a second to answer.
const SMALL_RANDOM: usize = 300;
const LARGE_RANDOM: usize = 20;
/// Case files use small seeds.
const SEED: u64 = 0x5eed_f00d_0000;
/// Of each case and of the fresh inputs, about this many are offered for screening.
const SAMPLE: usize = 24;
/// How many different inputs the cases need to stand in for fresh ones.
const MANY_STORED: usize = 100;

pub struct Confirmer<'a, 'j> {
    judge: &'a Judge<'j>,
    sources: &'a SourceSet,
    cases: &'a [&'a Prepared<'a>],
    fresh: Vec<Trial>,
    pub evidence: Evidence,
}

/// What there is to tell a right edit from one that only fits the cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// New inputs. There are none only where the cases already have every one that could be made.
    Fresh,
    /// No new input can be answered, but the cases have this many, as a handout's generated ones do.
    ManyStored(usize),
    TooLittle,
}

pub enum Finding {
    Right,
    /// With an input that shows it, unless it does not build or breaks a ban.
    Wrong(Option<Trial>),
}

fn trials_of<'c>(cases: &'c [&Prepared]) -> impl Iterator<Item = &'c [Trial]> {
    cases.iter().filter_map(|case| Some(&case.content.shown()?.trials[..]))
}

impl<'a, 'j> Confirmer<'a, 'j> {
    pub fn new(
        judge: &'a Judge<'j>,
        sources: &'a SourceSet,
        cases: &'a [&Prepared],
    ) -> Result<Self> {
        let known = trials_of(cases).flatten().map(|trial| trial.input.digest());
        let mut known: HashSet<_> = known.collect::<Result<_>>()?;
        let stored = known.len();
        let mut fresh = || -> Result<Option<Vec<Trial>>> {
            judge.reference()?;
            let generator = judge.generator()?;
            let small = (0..SMALL_RANDOM).map(|index| 1 + index * LARGEST_SIZE / 3 / SMALL_RANDOM);
            let large = (1..=LARGE_RANDOM).map(|index| index * LARGEST_SIZE / LARGE_RANDOM);
            let mut inputs = Inputs::smallest(generator).take(SMALLEST)?;
            inputs.extend(generator.random_inputs(SEED, small.chain(large).enumerate())?);
            inputs.retain(|input| input.digest().is_ok_and(|digest| known.insert(digest)));
            let is_exhausted = inputs.is_empty();
            answerable(judge, inputs)
                .map(|trials| (is_exhausted || !trials.is_empty()).then_some(trials))
        };
        let fresh = match fresh() {
            // The kit has no reference, or its bounds give no legal input.
            Err(error) if error.blame == Blame::Input => None,
            fresh => fresh?,
        };
        let evidence = match (&fresh, stored) {
            (Some(_), _) => Evidence::Fresh,
            (None, MANY_STORED..) => Evidence::ManyStored(stored),
            (None, _) => Evidence::TooLittle,
        };
        Ok(Self { judge, sources, cases, fresh: fresh.unwrap_or_default(), evidence })
    }

    /// A spread of the inputs that an edit must get right.
    pub fn samples(&self) -> impl Iterator<Item = &Trial> {
        let all = trials_of(self.cases).chain(self.fresh.chunks(4 * SAMPLE));
        all.flat_map(|trials| trials.iter().step_by(trials.len().div_ceil(SAMPLE).max(1)))
    }

    pub fn confirm(&self, candidate: &Candidate) -> Result<Finding> {
        let judge = self.judge;
        judge.engine.report("Confirming an edit", None);
        let mut sources = self.sources.clone();
        if let Some(file) = sources.files_mut().nth(candidate.file) {
            file.text = candidate.edit.apply(&file.text);
        }
        let Some(solver) = judge.build_within_bans(&sources, Profile::Optimised)?.ready() else {
            return Ok(Finding::Wrong(None));
        };
        let jobs = judge.engine.settings.jobs;
        let options =
            Options { give_up: GiveUp::AtFirstFailure, jobs, processes: Processes::Shared };
        let judgement = solver.judge(self.cases, options)?;
        judgement.reached()?;
        if let Some(case) = judgement.first_failure() {
            return Ok(Finding::Wrong(case.detail().and_then(|detail| detail.trial.clone())));
        }
        let share = |first| Vec::from_iter(self.fresh.iter().skip(first).step_by(jobs).cloned());
        let failures = parallel::map(jobs, &Vec::from_iter((0..jobs).map(share)), |_, trials| {
            let sweep = solver.sweep(trials, Processes::Shared, Cancel::never(), |_| true)?;
            Ok(sweep.failure.map(|(index, _)| trials[index].clone()))
        })?;
        Ok(failures
            .into_iter()
            .flatten()
            .next()
            .map_or(Finding::Right, |one| Finding::Wrong(Some(one))))
    }

    pub fn repair(&self, Candidate { file, edit }: &Candidate) -> Repair {
        let source = self.sources.files().nth(*file).unwrap_or(&self.sources.main);
        let line = line_around(&source.text, edit.range.start);
        Repair {
            file: source.label.clone(),
            line: source.text[..line.start].matches('\n').count() + 1,
            slip: edit.slip,
            after: edit.within(&source.text, &line),
            before: source.text[line].to_owned(),
            cases: self.cases.len(),
            fresh_inputs: self.fresh.len(),
            evidence: self.evidence,
        }
    }
}
