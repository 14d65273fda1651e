//! What `run`, `stress`, `case add` and `verify` print, for both kinds of problem.

use super::Transcript;
use super::problems::{DROPS_NEGATIVES, Kind};

const REFERENCE: &str = "--solution problems/p/reference.rs";

fn with_wrong_solution(kind: Kind) -> Transcript {
    let kit = kind.kit();
    kit.solve(&kind.solver(DROPS_NEGATIVES));
    Transcript::of(kit)
}

#[test]
fn run() {
    for kind in Kind::BOTH {
        with_wrong_solution(kind)
            .run(&format!("judge run p {}", kind.input(&[3, 4])))
            .run(&format!("judge run p {}", kind.input(&[3, -4])))
            .run("judge run p count=2")
            .run("rm -r problems/p/reference.rs cases/p")
            .run(&format!("judge run p {}", kind.input(&[3, -4])))
            .assert_matches(&kind.snapshot("run"));
    }
}

#[test]
fn stress() {
    with_wrong_solution(Kind::Function)
        .run("judge stress p --seed 1 --count 30")
        .run("judge stress p --seed 1 --count 30 --save")
        .file("cases/p/mine.toml")
        .run(&format!("judge stress p --seed 1 --count 30 {REFERENCE}"))
        .assert_matches(&Kind::Function.snapshot("stress"));
    with_wrong_solution(Kind::Stdio)
        .run("judge stress p")
        .assert_matches(&Kind::Stdio.snapshot("stress"));
}

#[test]
fn case_add() {
    for kind in Kind::BOTH {
        let add = |nums: &[i32]| format!("judge case add p {}", kind.input(nums));
        Transcript::of(kind.kit())
            .run(&format!("{} --name zero --why 'They cancel out.'", add(&[4, -4])))
            .run(&add(&[1, 2]))
            .run(&format!("{} --expected 12", add(&[5, 6])))
            .file("cases/p/extra.toml")
            .run(&format!("{} --group final --hidden", add(&[5, 6])))
            .file("cases/p/final.toml")
            .assert_matches(&kind.snapshot("case_add"));
    }
}

#[test]
fn verify() {
    for kind in Kind::BOTH {
        Transcript::of(kind.kit())
            .run("judge verify")
            .run("cp problems/p/reference.rs problems/p/pitfalls/drops_negatives.rs; judge verify")
            .assert_matches(&kind.snapshot("verify"));
    }
}
