//! Finds the first failing case while cases still end in any order.

use std::collections::BTreeMap;

/// How one turn ended.
pub(super) enum Turn<F> {
    Passed,
    Failed(F),
    /// The judge failed, so the whole run has no verdict.
    Undecided,
}

pub(super) struct FirstFailure<F> {
    /// Every earlier turn passed. Absent once one did not.
    next: Option<usize>,
    ended_early: BTreeMap<usize, Turn<F>>,
}

impl<F> FirstFailure<F> {
    pub(super) fn new() -> Self {
        Self { next: Some(0), ended_early: BTreeMap::new() }
    }

    /// Gives the first failure once, as soon as every turn before it has passed.
    pub(super) fn note(&mut self, turn: usize, ending: impl FnOnce() -> Turn<F>) -> Option<F> {
        let mut next = self.next.take()?;
        self.ended_early.insert(turn, ending());
        while let Some(ending) = self.ended_early.remove(&next) {
            match ending {
                Turn::Passed => next += 1,
                Turn::Failed(failure) => return Some(failure),
                Turn::Undecided => return None,
            }
        }
        self.next = Some(next);
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_waits_for_every_earlier_turn_and_is_given_once() {
        let mut first = FirstFailure::new();
        assert_eq!(first.note(2, || Turn::Failed("third")), None);
        assert_eq!(first.note(1, || Turn::Failed("second")), None);
        assert_eq!(first.note(0, || Turn::Passed), Some("second"));
        assert_eq!(first.note(3, || Turn::Failed("fourth")), None);
    }

    #[test]
    fn nothing_is_given_after_an_earlier_judge_error() {
        let mut first = FirstFailure::new();
        assert_eq!(first.note(1, || Turn::Failed("second")), None);
        assert_eq!(first.note(0, || Turn::Undecided), None);
        assert_eq!(first.note(2, || Turn::Failed("third")), None);
    }
}
