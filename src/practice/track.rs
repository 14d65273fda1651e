//! The kit's problems in order, with the learner's status for each.

use serde::Serialize;

use super::{Progress, Record};
use crate::digest::Digest;
use crate::error::Diagnostic;
use crate::kit::solutions::Index;
use crate::kit::teaching::Card;
use crate::kit::{Kit, Problem, lesson, quiz};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    NotStarted,
    Attempted,
    Solved,
}

pub struct Standing {
    pub card: Card,
    pub status: Status,
    pub record: Record,
}

impl Standing {
    pub fn of(solutions: &Index, card: Card, progress: &Progress) -> Self {
        let record = progress.of(&card.slug);
        let status = match solutions.find(&card.slug) {
            Ok(None) => Status::NotStarted,
            _ if record.solved => Status::Solved,
            _ => Status::Attempted,
        };
        Self { card, status, record }
    }
}

pub struct Track {
    pub standings: Vec<Standing>,
    pub warning: Option<Diagnostic>,
    current: Option<String>,
}

impl Track {
    pub fn load(kit: &Kit) -> Self {
        let (progress, warning) = Progress::load(kit);
        let solutions = Index::read(kit);
        let standings =
            kit.track().into_iter().map(|card| Standing::of(&solutions, card, &progress));
        Self { standings: standings.collect(), warning, current: progress.current }
    }

    pub fn solved(&self) -> usize {
        self.standings.iter().filter(|standing| standing.status == Status::Solved).count()
    }

    /// The problem to work on: the current one until it is solved, and then the next.
    pub fn next(&self) -> Option<&Standing> {
        let attempted = || self.standings.iter().filter(|one| one.status == Status::Attempted);
        match self.current.as_deref() {
            Some(slug) => {
                attempted().find(|one| one.card.slug == slug).or_else(|| self.after(slug))
            }
            None => attempted().next(),
        }
        .or_else(|| self.standings.iter().find(|one| one.status != Status::Solved))
    }

    /// The next unsolved problem after this one. After the last problem, it continues from the first.
    pub fn after(&self, slug: &str) -> Option<&Standing> {
        let at = self.standings.iter().position(|one| one.card.slug == slug)?;
        let mut others = self.standings[at + 1..].iter().chain(&self.standings[..at]);
        others.find(|one| one.status != Status::Solved)
    }
}

/// The teaching material that a problem has.
#[derive(Clone, Copy, Serialize)]
pub struct Material {
    pub lesson: bool,
    pub quiz: bool,
    pub bench: bool,
    pub trace: bool,
}

impl Material {
    pub fn of(kit: &Kit, problem: &Problem) -> Self {
        Self {
            lesson: kit.has(problem, lesson::FILE),
            quiz: kit.has(problem, quiz::FILE),
            bench: problem.teaching.bench.is_some(),
            trace: problem.teaching.trace.is_some(),
        }
    }
}

/// Changes whenever a solution does. It covers the content, because a file's size and time can stay
/// the same through a save.
pub fn fingerprint(solutions: &Index, slug: &str) -> Option<String> {
    let digest = match solutions.find(slug) {
        Ok(file) => file?.digest(),
        Err(error) => Digest::of_value(&error.diagnostics),
    };
    Some(digest.to_string())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Allocations measure the work without a clock.
    fn allocations_to_load(problems: usize) -> u64 {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        fs::create_dir(root.join("solutions")).unwrap();
        for number in 0..problems {
            let problem = root.join(format!("problems/sum-{number}"));
            fs::create_dir_all(&problem).unwrap();
            fs::write(problem.join("problem.toml"), "kind = 'stdio'").unwrap();
            let name = if number % 2 == 0 {
                format!("sum_{number}.py")
            } else {
                format!("Sum{number}.java")
            };
            fs::write(root.join("solutions").join(name), "").unwrap();
        }
        let kit = Kit::open(root).unwrap();
        kit.languages().unwrap();
        let counted = allocation_counter::measure(|| {
            let standings = Track::load(&kit).standings;
            let attempted = standings.iter().filter(|one| one.status == Status::Attempted);
            assert_eq!(attempted.count(), problems);
        });
        counted.count_total
    }

    #[test]
    fn four_times_the_problems_take_four_times_the_work() {
        let few = allocations_to_load(50);
        let many = allocations_to_load(200);
        assert!(few > 0 && many < 5 * few, "{few} and {many}");
    }
}
