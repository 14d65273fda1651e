//! The speed of `judge stress`.

use std::fs;

use crate::bench::{Bench, KNIGHT, edited_search, medians, timed};
use crate::check::{SOLUTION, forty_cases};

const LEGAL_INPUTS: f64 = 180_601.0;

pub fn exhaustive(bench: &mut Bench) {
    bench.copy_problem("exhaustive", KNIGHT, false);
    let arguments = format!(
        "stress knight-moves --exhaustive --solution problems/{KNIGHT}/approaches/closed_form.rs"
    );
    // The cache holds the builds after the first round. `stress` never stores answers in it.
    let [ours, start] = medians(5, |_| {
        let (ms, printed) = timed(&mut bench.judge("exhaustive", &arguments), 0);
        assert!(printed.contains("correct on all 180,601 inputs"));
        [ms / LEGAL_INPUTS, bench.process_start_ms(1000)]
    });
    let sides = format!("{:.2} µs against {:.0} µs", ours * 1000.0, start * 1000.0);
    bench.report("one exhaustive input, against one process start", &sides, ours / start, 0.02);
}

pub fn counterexample(bench: &mut Bench) {
    forty_cases(bench, "wrong", "unused");
    bench.copy_problem("wrong", "rotting-oranges", true);
    let oranges =
        fs::read_to_string("problems/rotting-oranges/pitfalls/diagonal_spread.rs").unwrap();
    let [knight, grid, check] = medians(9, |round| {
        let after = |file, source: String, arguments, exit| {
            bench.write(&format!("wrong/{file}"), &source);
            timed(&mut bench.judge("wrong", arguments), exit).0
        };
        let guard = format!("-> i32 {{ assert!(grid.len() < {});", 1000 + round);
        [
            after(
                SOLUTION,
                edited_search(round).replace(">= -2", ">= 0"),
                "stress knight-moves",
                1,
            ),
            after(
                "solutions/rotting_oranges.rs",
                oranges.replacen("-> i32 {", &guard, 1),
                "stress oranges",
                1,
            ),
            after(SOLUTION, edited_search(500 + round), "check knight-moves", 0),
        ]
    });
    bench.compare(
        "edit to shrunk knight counterexample, against edit and check",
        [knight, check],
        3.0,
    );
    bench.compare(
        "edit to shrunk oranges counterexample, against edit and check",
        [grid, check],
        3.0,
    );
}
