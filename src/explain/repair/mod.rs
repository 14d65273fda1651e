//! Searches for one small edit that makes a solution right.
//!
//! Hundreds of edits at a time go into one program, which weeds out the wrong ones on small inputs.
//! Nothing that it finds is trusted: an edit counts only once `confirm` has judged an ordinary build.

mod candidates;
mod confirm;
mod screen;
mod switchable;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::edits::Slip;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::judging::{Judge, Judgement, Prepared, Trial, parallel};
use crate::kit::{Problem, SourceSet};
use candidates::{Candidate, Candidates};
pub use confirm::Evidence;
use confirm::{Confirmer, Finding};
use screen::{Screen, Standing};
use switchable::Part;

const BATCH: usize = 250;
const MOST_CANDIDATES: usize = 4000;
/// With only the cases to go by, a rarer edit is too likely to fit them by chance.
const RAREST_WITHOUT_FRESH: u8 = 4;
const MOST_CONFIRMATIONS: usize = 12;
const SEARCH_TIME: Duration = Duration::from_secs(20);

pub enum Search {
    Found(Repair),
    NotFound {
        tried: usize,
        /// False if there were more edits than time for them.
        is_complete: bool,
    },
    NotMade(Obstacle),
}

/// Why there is no search.
#[derive(Debug, Clone, PartialEq)]
pub enum Obstacle {
    TurnedOff,
    /// With the name of the problem's kind.
    Kind(&'static str),
    Language,
    /// An edit that passed could not be told from one that only fits the cases.
    TooLittleEvidence,
    /// With a sentence about the file.
    Unreadable(String),
}

impl Obstacle {
    pub fn of(problem: &Problem, file: &str) -> Option<Self> {
        if !problem.allows_repair {
            Some(Self::TurnedOff)
        } else if problem.function().is_none() {
            Some(Self::Kind(problem.notation().name()))
        } else {
            let is_other = problem.languages.of_file(file).is_ok_and(|one| !one.is_rust());
            is_other.then_some(Self::Language)
        }
    }
}

pub struct Repair {
    pub file: String,
    pub line: usize,
    pub slip: Slip,
    /// The whole line, without the edit and with it.
    pub before: String,
    pub after: String,
    /// How many cases the edited solution passed, and how many inputs that are in none of them.
    pub cases: usize,
    pub fresh_inputs: usize,
    pub evidence: Evidence,
}

/// `judgement` has the solution's failures. `cases` must be visible ones.
pub fn repair(
    judge: &Judge,
    sources: &SourceSet,
    cases: &[&Prepared],
    judgement: &Judgement,
) -> Result<Search> {
    if let Some(obstacle) = Obstacle::of(judge.problem, &sources.main.label) {
        return Ok(Search::NotMade(obstacle));
    }
    judge.engine.report("Looking for a small edit", None);
    let (confirmer, candidates) = parallel::both(
        || Confirmer::new(judge, sources, cases),
        || Candidates::find(judge, sources, judgement),
    );
    let confirmer = confirmer?;
    let mut candidates = match candidates? {
        Ok(candidates) => candidates,
        Err(obstacle) => return Ok(Search::NotMade(obstacle)),
    };
    match confirmer.evidence {
        Evidence::Fresh => {}
        Evidence::ManyStored(_) => {
            candidates.list.retain(|one| one.edit.rarity <= RAREST_WITHOUT_FRESH)
        }
        Evidence::TooLittle => return Ok(Search::NotMade(Obstacle::TooLittleEvidence)),
    }
    let failed = judgement.details().filter(|detail| detail.failure().is_some());
    let mut searcher = Searcher {
        judge,
        candidates: &candidates,
        confirmer: &confirmer,
        failed: failed.filter_map(|detail| detail.trial.clone()).collect(),
        screen: OnceLock::new(),
        deadline: Instant::now() + SEARCH_TIME.mul_f64(judge.engine.settings.time_factor),
        refutations: Vec::new(),
        confirmations: 0,
        tried: 0,
    };
    // `--fix` usually follows a run without it, and must name the same line.
    let cache = judge.engine.cache();
    let key = judge.key.with("repair").with(candidates.digest());
    let remembered = cache.read_value::<usize>(key).and_then(|index| candidates.list.get(index));
    if let Some(candidate) = remembered
        && let Finding::Right = confirmer.confirm(candidate)?
    {
        return Ok(Search::Found(confirmer.repair(candidate)));
    }
    let found = match searcher.search() {
        // The deadline cancels a run in the middle.
        Err(_) if searcher.is_spent() => None,
        found => found?,
    };
    let Some(index) = found else {
        let is_complete = !searcher.is_spent() && candidates.list.len() <= MOST_CANDIDATES;
        return Ok(Search::NotFound { tried: searcher.tried, is_complete });
    };
    cache.write_value(key, &index);
    Ok(Search::Found(confirmer.repair(&candidates.list[index])))
}

struct Searcher<'a, 'j> {
    judge: &'a Judge<'j>,
    candidates: &'a Candidates<'a>,
    confirmer: &'a Confirmer<'a, 'j>,
    failed: Vec<Trial>,
    screen: OnceLock<Result<Screen>>,
    deadline: Instant,
    /// The inputs on which an ordinary build of some edit failed.
    refutations: Vec<Trial>,
    confirmations: usize,
    tried: usize,
}

/// A program, and how each of its edits did that gave no wrong answer.
type Screened<'a> = (Part<'a>, Vec<(usize, Standing)>);
/// An edit, by its index, and the program that has it.
type Entry<'p, 'a> = (usize, &'p Part<'a>);

impl<'a> Searcher<'a, '_> {
    fn is_spent(&self) -> bool {
        Instant::now() > self.deadline || self.confirmations >= MOST_CONFIRMATIONS
    }

    fn screen(&self, part: &Part) -> Result<&Screen> {
        let measure = || Screen::measure(part, &self.failed, self.confirmer.samples());
        self.screen.get_or_init(measure).as_ref().map_err(Error::clone)
    }

    /// The index of the likeliest edit that is right.
    fn search(&mut self) -> Result<Option<usize>> {
        let Self { judge, candidates, deadline, .. } = *self;
        let is_late = move || Instant::now() > deadline;
        let cancel = Cancel::when(&is_late);
        let jobs = judge.engine.settings.jobs;
        let indexes = Vec::from_iter(0..candidates.list.len().min(MOST_CANDIDATES));
        let batches = Vec::from_iter(indexes.chunks(BATCH));
        let mut screened: Vec<Screened<'a>> = Vec::new();
        let mut done = 0;
        while done < batches.len() {
            let first = screened.len();
            for parts in self.screen_until_one_passes(&batches[done..], cancel)? {
                let parts = parts?;
                self.tried += parts.iter().map(|(part, _)| part.edits.len()).sum::<usize>();
                screened.extend(parts);
                done += 1;
            }
            let found =
                self.confirm_each(&entries(&screened[first..], Standing::Passed), cancel)?;
            if found.is_some() || self.is_spent() {
                return Ok(found);
            }
        }
        let slow = [Standing::Promising, Standing::CutOff].map(|one| entries(&screened, one));
        let slow = slow.concat();
        for (turn, wave) in slow.chunks(4 * jobs).enumerate() {
            judge.engine.report("Trying the slower edits", Some((turn * 4 * jobs, slow.len())));
            let passes = parallel::map(jobs, wave, |_, (index, part)| {
                self.screen(part)?.patiently(part, *index, cancel)
            })?;
            let passed = wave.iter().zip(passes).filter_map(|(one, passes)| passes.then_some(*one));
            if let found @ Some(_) = self.confirm_each(&Vec::from_iter(passed), cancel)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Works on the batches side by side, and gives them up to the first in which an edit passes.
    fn screen_until_one_passes(
        &self,
        batches: &[&[usize]],
        cancel: Cancel,
    ) -> Result<Vec<Result<Vec<Screened<'a>>>>> {
        let Self { judge, candidates, .. } = *self;
        let last = AtomicUsize::new(usize::MAX);
        let outcomes = parallel::map(judge.engine.settings.jobs, batches, |turn, batch| {
            let is_unwanted = || turn > last.load(Relaxed) || cancel.is_set();
            let cancel = Cancel::when(&is_unwanted);
            let screened = |part: Part<'a>| {
                let count = Some((batch[0], candidates.list.len()));
                judge.engine.report("Trying small edits", count);
                let standings = self.screen(&part)?.quickly(&part, cancel)?;
                if standings.iter().any(|(_, standing)| *standing == Standing::Passed) {
                    last.fetch_min(turn, Relaxed);
                }
                Ok((part, standings))
            };
            let parts = switchable::build(judge, candidates, batch, cancel);
            Ok(parts.and_then(|parts| parts.into_iter().map(screened).collect()))
        })?;
        Ok(outcomes.into_iter().take(last.into_inner().saturating_add(1)).collect())
    }

    fn confirm_each(&mut self, passed: &[Entry], cancel: Cancel) -> Result<Option<usize>> {
        for (index, part) in passed {
            if self.is_spent() {
                break;
            }
            if screen::fails_any(part, *index, &self.refutations, cancel)? {
                continue;
            }
            let candidate: &Candidate = &self.candidates.list[*index];
            match self.confirmer.confirm(candidate)? {
                Finding::Right => return Ok(Some(*index)),
                Finding::Wrong(trial) => self.refutations.extend(trial),
            }
            self.confirmations += 1;
        }
        Ok(None)
    }
}

/// Those with this standing, likeliest first.
fn entries<'p, 'a>(screened: &'p [Screened<'a>], wanted: Standing) -> Vec<Entry<'p, 'a>> {
    let all = screened.iter().flat_map(|(part, standings)| {
        let chosen = standings.iter().filter(move |(_, standing)| *standing == wanted);
        chosen.map(move |(index, _)| (*index, part))
    });
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|(index, _)| *index);
    all
}
