//! What the autograder reports when time is short, and when students see it.

use std::process::Stdio;

use serde_json::Value;

use crate::grading::{course, solver};
use crate::harness::*;

const CHECK: &str = "check --all --jobs 1 --report gradescope=results.json";

/// `p` is solved. The solution to `q` never answers any of its 30 cases.
fn stuck_on_the_second(limit_ms: u32, scoring: &str) -> Kit {
    let kit = Kit::doubling("");
    let settings =
        format!("signature = 'fn double(x: i32) -> i32'\n[limits]\ntime_ms = {limit_ms}");
    kit.solve(DOUBLES)
        .write("problems/q/problem.toml", settings)
        .write(
            "cases/q/main.toml",
            format!("scoring = '{scoring}'\n{}", case_file(&[("x = 1", "2"); 30])),
        )
        .write("solutions/q.rs", solver("loop { std::hint::black_box(x); }"));
    kit
}

fn results(kit: &Kit) -> Value {
    serde_json::from_str(&kit.read("results.json")).unwrap()
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn a_kill_or_the_deadline_keeps_the_marks_so_far() {
    let kit = stuck_on_the_second(30_000, "each");
    let mut command = kit.command(&Vec::from_iter(CHECK.split(' ')));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let has_a_mark = || kit.path("results.json").exists() && results(&kit)["score"] == 2.0;
    eventually("the first problem's mark", || has_a_mark().then_some(()));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(results(&kit)["output"].as_str().unwrap().contains("leaves out Q"));
    kit.run(&format!("{CHECK} --deadline 8")).exits(3).says("deadline passed with no result for Q");
    assert!(has_a_mark());
}

#[test]
fn cases_that_cannot_change_the_score_or_end_in_time_are_skipped() {
    stuck_on_the_second(100, "all").run(CHECK).exits(1).says("Skipped 29 cases to save time");
    let kit = stuck_on_the_second(100, "each");
    kit.run(&format!("{CHECK} --deadline 60")).exits(1).says("Skipped 13 cases to save time");
    assert_eq!(results(&kit)["output"], "");
}

#[test]
fn nothing_visible_tells_of_hidden_groups_that_are_withheld() {
    let kit = course();
    let visible = |body: &str| {
        kit.solve(&solver(body)).run(&format!("{CHECK} --hidden-visibility after_due_date"));
        let mut tests = results(&kit)["tests"].as_array().unwrap().clone();
        assert_eq!(tests.pop().unwrap()["visibility"], "after_due_date");
        let shown = |test: &Value| {
            let output = test["output"].as_str().unwrap().lines();
            let output = Vec::from_iter(output.filter(|line| !line.contains("Slowest")));
            format!("{} {} {} {output:?}", test["name"], test["status"], test["visibility"])
        };
        Vec::from_iter(tests.iter().map(shown))
    };
    let right = visible("2 * x");
    assert!(right[0].contains("8 more points are for hidden cases"), "{right:?}");
    assert_eq!(visible("if x < 100 { 2 * x } else { 0 }"), right);
}
