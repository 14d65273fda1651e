//! The speed of `judge grade`. This part takes about 20 minutes on two cores.

use std::time::Instant;

use crate::bench::{Bench, edited_search, peak_mib, timed};
use crate::check::{SOLUTION, forty_cases};

/// The size of the smaller class. `JUDGE_BENCH_CLASS` gives another, for a shorter run.
fn class_size() -> usize {
    std::env::var("JUDGE_BENCH_CLASS").map_or(200, |size| size.parse().unwrap())
}

pub fn class(bench: &mut Bench) {
    let size = class_size();
    forty_cases(bench, "course", "loop");
    // No two submissions are alike, within a class or between the two.
    for (class, edits) in [("small", 0..size), ("large", size..11 * size)] {
        edits.for_each(|edit| {
            bench.write(&format!("course/{class}/student{edit}/{SOLUTION}"), &edited_search(edit))
        });
    }
    let grade = |class: &str| {
        let started = Instant::now();
        let peak =
            peak_mib(&mut bench.judge("course", &format!("grade {class} --out {class}-out")));
        (started.elapsed().as_secs_f64() * 1000.0, peak)
    };
    let (small, small_peak) = grade("small");
    let (rerun, _) = grade("small");
    let (large, large_peak) = grade("large");
    let marks = std::fs::read_to_string(bench.path("course/large-out/grades.csv")).unwrap();
    assert_eq!(marks.matches(",100,100\n").count(), 10 * size);
    let cargo_test = |edit| {
        bench.write("loop/src/solution.rs", &edited_search(edit));
        timed(&mut bench.command("cargo", "loop", "test --release"), 0).0
    };
    let cargo = (0..size).map(cargo_test).sum();
    bench.compare(
        &format!("{size} submissions, against a loop of `cargo test --release`"),
        [small, cargo],
        0.45,
    );
    bench.compare("ten times as many submissions, against those", [large, small], 12.0);
    bench.compare("a rerun with nothing changed, against the first run", [rerun, small], 0.05);
    bench.report(
        &format!("MiB that judge uses for {size} submissions"),
        &format!("{large_peak:.1} for ten times as many"),
        small_peak,
        200.0,
    );
}
