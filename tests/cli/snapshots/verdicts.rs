//! Every verdict, in every format, for both kinds of problem.

use super::Transcript;
use super::problems::{DROPS_NEGATIVES, Kind};
use crate::grading::solver;
use crate::harness::*;
use crate::programs::stdio;

/// Judges the kit's solution, if it has one, with `check` and with `grade`.
fn every_report(kit: Kit) -> Transcript {
    kit.shell("mkdir -p solutions class; cp -r solutions class/student-1").exits(0);
    let mut transcript = Transcript::of(kit);
    transcript.run("judge check --all");
    transcript.run(
        "judge check --all --format github --report json=check.json --report junit=junit.xml \
         --report gradescope=gradescope.json",
    );
    transcript.file("summary.md").file("check.json").file("junit.xml").file("gradescope.json");
    transcript.run("judge grade class --out marks").file("marks/feedback/student-1.html");
    transcript
}

fn assert_reports(topic: &str, line: &str) {
    for kind in Kind::BOTH {
        let kit = kind.kit();
        kit.solve(&kind.solver(line));
        every_report(kit).assert_matches(&kind.snapshot(topic));
    }
}

/// Runs the statements on one written case only, so that no slow failure is shrunk. The solver then
/// exits, so that its output is the same however soon judge stops it.
fn on_one_case(statements: &str) -> String {
    format!("if nums == [40, -9] {{ {statements} std::process::exit(0) }}")
}

#[test]
fn accepted() {
    assert_reports("accepted", "");
}

/// The function's report leads with a shrunk input, and both name the pitfall.
#[test]
fn wrong_answer() {
    assert_reports("wrong_answer", DROPS_NEGATIVES);

    // The snapshot shows shrinking only if the input in it is not among the generated ones.
    let kit = Kind::Function.kit();
    kit.run("export handout").exits(0);
    let generated = kit.read("handout/cases/p/random.toml");
    assert!(generated.contains("nums = [") && !generated.contains("nums = [-1]"), "{generated}");
}

#[test]
fn time_limit() {
    assert_reports("time_limit", &on_one_case("loop { std::hint::black_box(0); }"));
}

#[test]
fn memory_limit() {
    assert_reports("memory_limit", &on_one_case("std::hint::black_box(vec![1u8; 40 << 20]);"));
}

#[test]
fn output_limit() {
    assert_reports("output_limit", &on_one_case(r#"print!("{}", "x".repeat(1024) + "\n");"#));
}

#[test]
fn runtime_error() {
    assert_reports(
        "runtime_error",
        r#"eprintln!("<here>"); assert!(nums != [40, -9], "50% done");"#,
    );
}

/// The solution supplies the message, because the compiler's own wording changes between versions.
#[test]
fn compile_error() {
    assert_reports("compile_error", r#"compile_error!("not written yet");"#);
}

#[test]
fn judge_error() {
    for kind in Kind::BOTH {
        let kit = kind.kit_with_broken_checker();
        kit.solve(&kind.solver("let nums = if nums == [40, -9] { vec![40] } else { nums };"));
        every_report(kit).assert_matches(&kind.snapshot("judge_error"));
    }
}

#[test]
fn missing() {
    for kind in Kind::BOTH {
        every_report(kind.kit()).assert_matches(&kind.snapshot("missing"));
    }
}

#[test]
fn only_a_hidden_case_fails() {
    for kind in Kind::BOTH {
        let kit = kind.kit();
        kit.solve(&kind.solver("let nums = if nums == [70, -3] { vec![70] } else { nums };"));
        every_report(kit)
            .run("judge check --reveal")
            .assert_matches(&kind.snapshot("hidden_failure"));
    }
}

/// Only the terminal report skips cases of a solution that runs.
#[test]
fn skipped_after_three_time_outs() {
    let limits = "[limits]\ntime_ms = 30";
    let endless = "loop { std::hint::black_box(0); }";
    for kind in Kind::BOTH {
        let kit = match kind {
            Kind::Function => {
                let cases = [("x = 1", "2"), ("x = 2", "4"), ("x = 3", "6"), ("x = 4", "8")];
                let kit = Kit::with(DOUBLE, limits, &cases);
                kit.solve(&solver(endless));
                kit
            }
            Kind::Stdio => {
                let kit = stdio(limits, &[("1", "2"), ("2", "4"), ("3", "6"), ("4", "8")]);
                kit.solve(&kind.solver(endless));
                kit
            }
        };
        Transcript::of(kit).run("judge check --jobs 1").assert_matches(&kind.snapshot("skipped"));
    }
}
