//! Weeds out wrong edits in a switchable program, on the cheapest inputs first.

use super::switchable::{Part, version};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::judging::{Fate, Trial, Tryout};

/// An input is cheap if it is this small, and the unedited solution ends within this many steps.
const CHEAP_BYTES: u64 = 4 << 10;
const CHEAP_STEPS: u64 = 4000;
/// On a cheap input, an edit may at first take this many times those steps, and a few more.
const SLOWDOWN: u64 = 4;
const SPARE_STEPS: u64 = 500;
const QUICK_MS: u64 = 100;
/// What an edit that was cut off may take later, on a cheap input and on a costly one.
const PATIENT_STEPS: u64 = 150_000;
const COSTLY_STEPS: u64 = 30_000_000;
const MOST_CHEAP: usize = 64;
const MOST_COSTLY: usize = 2;

/// How an edit did in the quick pass, if it gave no wrong answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Passed,
    /// It was right on some inputs, and then was cut off or has only costly ones left.
    Promising,
    CutOff,
}

pub struct Screen {
    /// With the steps that an edit may take at first. Those that the solution fails come first.
    cheap: Vec<(Trial, u64)>,
    /// Failing inputs. There are none here if a cheap one fails.
    costly: Vec<Trial>,
}

impl Screen {
    /// Runs the unedited solution, to see what each input costs and whether it fails.
    pub fn measure<'t>(
        part: &Part,
        failed: &'t [Trial],
        samples: impl Iterator<Item = &'t Trial>,
    ) -> Result<Self> {
        let small = failed.iter().chain(samples).filter(|one| one.input.size() <= CHEAP_BYTES);
        let tryouts = Vec::from_iter(small.map(|trial| Tryout {
            version: 0,
            trial,
            most_steps: CHEAP_STEPS,
        }));
        let fates = part.program.run(&tryouts, QUICK_MS, Cancel::never())?;
        let mut wrong = Vec::new();
        let mut right = Vec::new();
        for (Tryout { trial, .. }, fate) in tryouts.into_iter().zip(fates) {
            match fate {
                Fate::Wrong(steps) => wrong.push((trial, steps)),
                Fate::Right(steps) => right.push((trial, steps)),
                Fate::CutOff => {}
            }
        }
        let mut costly = if wrong.is_empty() { failed.to_vec() } else { Vec::new() };
        costly.sort_by_key(|trial| trial.input.size());
        costly.truncate(MOST_COSTLY);
        let [wrong, right] = [wrong, right].map(|mut trials| {
            trials.sort_by_key(|(trial, steps)| (*steps, trial.input.size()));
            let stride = trials.len().div_ceil(MOST_CHEAP / 2).max(1);
            trials.into_iter().step_by(stride).collect::<Vec<_>>()
        });
        // The two kinds take turns, so that most edits soon meet an input that they get wrong.
        let turns = (0..MOST_CHEAP).flat_map(|turn| [wrong.get(turn), right.get(turn)]).flatten();
        let cheap = turns.map(|(trial, steps)| ((*trial).clone(), SLOWDOWN * steps + SPARE_STEPS));
        Ok(Self { cheap: cheap.collect(), costly })
    }

    /// Tries all of a program's edits on the cheap inputs, and cuts off any that takes much longer.
    pub fn quickly(&self, part: &Part, cancel: Cancel) -> Result<Vec<(usize, Standing)>> {
        let mut standings = Vec::new();
        let mut left = part.edits.clone();
        let mut done = 0;
        while done < self.cheap.len() && !left.is_empty() {
            let share = &self.cheap[done..self.cheap.len().min(done + 1 + done / 2)];
            let tryouts = left.iter().flat_map(|edit| {
                share.iter().map(|(trial, steps)| Tryout {
                    version: version(*edit),
                    trial,
                    most_steps: *steps,
                })
            });
            let fates = part.program.run(&Vec::from_iter(tryouts), QUICK_MS, cancel)?;
            for (edit, fates) in
                std::mem::take(&mut left).into_iter().zip(fates.chunks(share.len()))
            {
                if fates.iter().any(|fate| matches!(fate, Fate::Wrong(_))) {
                    continue;
                } else if !fates.contains(&Fate::CutOff) {
                    left.push(edit);
                } else {
                    standings.push((
                        edit,
                        if done > 1 { Standing::Promising } else { Standing::CutOff },
                    ));
                }
            }
            done += share.len();
        }
        let standing = if self.costly.is_empty() { Standing::Passed } else { Standing::Promising };
        standings.extend(left.into_iter().map(|edit| (edit, standing)));
        Ok(standings)
    }

    /// Whether one edit is right on every input, when it may take far more steps.
    pub fn patiently(&self, part: &Part, edit: usize, cancel: Cancel) -> Result<bool> {
        let cheap = self.cheap.iter().map(|(trial, _)| (trial, PATIENT_STEPS));
        let costly = self.costly.iter().map(|trial| (trial, COSTLY_STEPS));
        for (trial, most_steps) in cheap.chain(costly) {
            let tryout = Tryout { version: version(edit), trial, most_steps };
            if !matches!(
                part.program.run(&[tryout], part.program.limits.time_ms, cancel)?[..],
                [Fate::Right(_)]
            ) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether an edit is seen to be wrong on one of these inputs, which is quicker than building it.
pub fn fails_any(part: &Part, edit: usize, trials: &[Trial], cancel: Cancel) -> Result<bool> {
    let tryout = |trial| Tryout { version: version(edit), trial, most_steps: 10 * PATIENT_STEPS };
    let fates = part.program.run(
        &Vec::from_iter(trials.iter().map(tryout)),
        part.program.limits.time_ms,
        cancel,
    )?;
    Ok(fates.iter().any(|fate| matches!(fate, Fate::Wrong(_))))
}
