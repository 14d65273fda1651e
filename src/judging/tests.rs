//! Scoring, batching, reruns and concealment, with a fake in place of every process.

use std::sync::Mutex;

use super::checkers::{Checker, Claim, Ruling};
use super::drivers::{Batch, Batching, Driver, Reply, Run, Usage};
use super::suite::Content;
use super::*;
use crate::blob::Blob;
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error};
use crate::kit::{Case, Kit, Limits, Problem, SourceSet};

/// The right answer is the input. The script is given an input, and whether it is in a batch.
struct Fake {
    script: fn(u8, bool) -> Reply,
    keeps_state: bool,
    /// The inputs of each process, in order.
    processes: Mutex<Vec<Vec<u8>>>,
}

fn byte(blob: &Blob) -> u8 {
    blob.bytes().unwrap()[0]
}

fn answer(byte: u8) -> Reply {
    Ok(vec![byte].into())
}

impl Driver for &Fake {
    fn key(&self) -> Digest {
        Digest::of("fake")
    }

    fn run(&self, input: &Blob, _: Limits, _: Cancel) -> Result<Run> {
        self.processes.lock().unwrap().push(vec![byte(input)]);
        Ok(Run::new((self.script)(byte(input), false), Usage::default()))
    }

    fn batching(&self) -> Option<&dyn Batching> {
        Some(*self)
    }
}

impl Batching for Fake {
    fn may_keep_state(&self) -> bool {
        self.keeps_state
    }

    fn run_batch(&self, inputs: &[&Blob], _: Limits, _: Cancel) -> Result<Batch> {
        let inputs: Vec<u8> = inputs.iter().map(|input| byte(input)).collect();
        let replies = || inputs.iter().map(|input| (self.script)(*input, true));
        let answers = replies().map_while(Result::ok).collect();
        let crash = replies().find_map(Result::err).filter(|failure| *failure != Failure::Time);
        self.processes.lock().unwrap().push(inputs);
        Ok(Batch { answers, usage: Usage::default(), crash })
    }
}

/// As a checker, it fails on the answer 255, and rules on no answer of 254.
impl Checker for Fake {
    fn build(&self) -> Result<()> {
        Ok(())
    }

    fn rule(&self, answered: &[(&Trial, &Blob)]) -> Result<Vec<Ruling>> {
        let rule = |(trial, answer): &(&Trial, &Blob)| match (byte(&trial.input), byte(answer)) {
            (input, 255) => Some(Err(Error::judge(Diagnostic::new(format!("choked on {input}"))))),
            (_, 254) => None,
            (input, answer) if input == answer => Some(Ok(Ruling::Accepted(None))),
            (input, _) => Some(Ok(Ruling::rejected(Failure::Wrong(format!("wrong on {input}"))))),
        };
        answered.iter().filter_map(rule).collect()
    }

    fn objections(&self, _: &[Claim]) -> Result<Vec<Option<Diagnostic>>> {
        unreachable!("the tests prepare their own cases")
    }
}

/// Judges a problem with these groups, each given as its settings and its inputs.
fn judge(script: fn(u8, bool) -> Reply, give_up: GiveUp, groups: &[(&str, &[u8])]) -> Judgement {
    with_solver(script, false, groups, |solver, _| {
        let contents = |cases: &'_ Vec<Case>| {
            let input = |case: &Case| case.examples()[0].input.in_memory().unwrap().clone();
            Vec::from_iter(cases.iter().map(|case| vec![Trial::new(input(case), input(case))]))
        };
        let suite = Suite::of(solver.problem.groups.iter().map(|group| {
            let content = |(case, trials)| Content { case, trials };
            (group, group.cases.map(|all| all.iter().zip(contents(all)).map(content).collect()))
        }));
        let options = Options { give_up, jobs: 2, processes: Processes::Shared };
        solver.judge(&Vec::from_iter(suite.cases()), options).unwrap()
    })
}

fn with_solver<T>(
    script: fn(u8, bool) -> Reply,
    keeps_state: bool,
    groups: &[(&str, &[u8])],
    test: impl FnOnce(&Solver, &Fake) -> T,
) -> T {
    let folder = tempfile::tempdir().unwrap();
    let write = |label: &str, text: &str| {
        crate::kit::files::write_atomically(&folder.path().join(label), text.as_bytes()).unwrap();
    };
    write("problems/p/problem.toml", "signature = 'fn f(x: u8) -> u8'");
    for (index, (settings, inputs)) in groups.iter().enumerate() {
        let case = |x| format!("\n[[case]]\ninput = {{ x = {x} }}\nexpected = {x}");
        let cases: String = inputs.iter().map(case).collect();
        write(&format!("cases/p/g{index}.toml"), &format!("{settings}{cases}"));
    }
    let problem = &Problem::load(&Kit::open(folder.path()).unwrap(), "p").unwrap();
    let fake = &Fake { script, keeps_state, processes: Mutex::default() };
    let sources = SourceSet::single("p.rs", "");
    let driver = Box::new(fake);
    test(&Solver { problem, sources, limits: problem.limits, driver, checker: fake }, fake)
}

/// The failure among the inputs 0 to 4 with whether it varies, the state kept, and the processes.
type Swept = (Option<(usize, bool)>, Option<usize>, Vec<Vec<u8>>);

fn sweep(script: fn(u8, bool) -> Reply, keeps_state: bool) -> Swept {
    with_solver(script, keeps_state, &[], |solver, fake| {
        let trials = Vec::from_iter((0..5).map(|x| Trial::new(vec![x].into(), vec![x].into())));
        let sweep = solver.sweep(&trials, Processes::Shared, Cancel::never(), |_| true).unwrap();
        let failure = sweep.failure.map(|(index, attempt)| (index, attempt.is_unsteady));
        (failure, sweep.kept_state, fake.processes.lock().unwrap().clone())
    })
}

#[test]
fn groups_share_or_pool_their_points() {
    let groups: [(&str, &[u8]); 3] =
        [("points = 6", &[1, 2, 3]), ("points = 8\nscoring = 'all'", &[3, 4]), ("", &[5])];
    let result = judge(|x, _| answer(x.min(2) + x / 4 * (x / 2)), GiveUp::Never, &groups);
    let scores: Vec<_> = result.groups.iter().map(|group| group.score.unwrap()).collect();
    assert_eq!((scores, result.score, result.max_score), (vec![4.0, 0.0, 0.0], Some(4.0), 15.0));
}

#[test]
fn giving_up_goes_by_the_order_of_the_cases() {
    let script = |x, _| if x % 2 == 1 { Err(Failure::Time) } else { answer(x) };
    let result = judge(script, GiveUp::AfterThreeTimeouts, &[("", &[1, 2, 3, 5, 6, 7])]);
    let skipped = result.cases.iter().map(|case| case.verdict == Verdict::Skipped);
    assert_eq!(Vec::from_iter(skipped), [false, false, false, false, true, true]);
}

#[test]
fn an_answer_with_no_ruling_is_a_judge_error_and_has_no_score() {
    let result = judge(|_, _| answer(254), GiveUp::Never, &[("", &[1])]);
    assert_eq!((result.verdict, result.score, result.max_score), (Verdict::JudgeError, None, 1.0));
}

#[test]
fn passes_share_a_process_and_a_limit_in_a_batch_is_decided_alone() {
    let all = vec![0, 1, 2, 3, 4];
    assert_eq!(sweep(|x, _| answer(x), false), (None, None, vec![all.clone()]));
    let slow_in_batch = |x, batched| if x == 2 && batched { Err(Failure::Time) } else { answer(x) };
    assert_eq!(sweep(slow_in_batch, false), (None, None, vec![all, vec![2], vec![3, 4]]));
}

#[test]
fn a_failure_in_a_batch_stands_unless_state_can_explain_it() {
    let wrong = |x, batched| answer(if x == 2 && batched { 9 } else { x });
    let crashes = |x, batched| if x == 2 && batched { Err(Failure::Cyclic) } else { answer(x) };
    for script in [wrong as fn(u8, bool) -> Reply, crashes] {
        assert!(matches!(sweep(script, false), (Some((2, true)), None, _)));
        assert!(matches!(sweep(script, true), (None, Some(2), _)));
    }
    assert_eq!(sweep(|x, _| answer(x.min(2)), true).0, Some((3, false)));
    let right_only_in_batch = |x, batched| answer(if batched { x } else { 0 });
    assert_eq!(sweep(right_only_in_batch, true).0, Some((1, false)));
}

#[test]
fn a_hidden_case_and_its_errors_show_only_once_revealed() {
    for script in [(|_, _| answer(0)) as fn(u8, bool) -> Reply, |_, _| answer(255)] {
        let mut result = judge(script, GiveUp::Never, &[("hidden = true", &[77])]);
        let told = |result: &Judgement| {
            let errors = result.errors().into_iter().map(|error| error.message);
            errors.chain(result.message()).collect::<String>()
        };
        assert!(result.verdict.is_failure() && result.details().next().is_none());
        assert!(told(&result).contains("hidden case") && !told(&result).contains("77"));
        result.reveal();
        assert!(told(&result).contains("on 77") && result.details().next().is_some());
    }
}
