//! The speed of `judge check`.

use serde_json::Value;

use crate::bench::{Bench, KNIGHT, edited_search, medians, peak_mib, timed};

pub const SOLUTION: &str = "solutions/minimum_knight_moves.rs";

/// Writes a kit with 40 knight cases, and a Cargo package with the same cases as tests. The
/// package's function is in src/solution.rs.
pub fn forty_cases(bench: &Bench, kit: &str, package: &str) {
    bench.copy_problem("bundled", KNIGHT, true);
    bench.write(&format!("bundled/{SOLUTION}"), &edited_search(0));
    bench.write(&format!("bundled/cases/{KNIGHT}/more.toml"), "case = [{ input = { x = 60, y = 9 } }, { input = { x = -7, y = 99 } }, { input = { x = 8, y = 8 } }]");
    let report: Value =
        serde_json::from_str(&timed(&mut bench.judge("bundled", "check --format json"), 0).1)
            .unwrap();
    let written = report["results"][0]["cases"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|case| case["generated"].is_null());
    let cases: Vec<[&Value; 3]> = written
        .map(|case| [&case["input"]["x"], &case["input"]["y"], &case["expected"]])
        .take(40)
        .collect();
    assert_eq!(cases.len(), 40);
    let (mut toml, mut tests) = (String::new(), "mod solution;\npub use solution::*;\n".to_owned());
    for (index, [x, y, moves]) in cases.into_iter().enumerate() {
        toml += &format!("[[case]]\ninput = {{ x = {x}, y = {y} }}\nexpected = {moves}\n");
        tests += &format!(
            "#[test] fn case_{index}() {{ assert_eq!(min_knight_moves({x}, {y}), {moves}); }}\n"
        );
    }
    bench.copy_problem(kit, KNIGHT, false);
    bench.write(&format!("{kit}/cases/{KNIGHT}/all.toml"), &toml);
    bench.write(
        &format!("{package}/Cargo.toml"),
        "[package]\nname = \"knight\"\nedition = \"2024\"\n",
    );
    bench.write(&format!("{package}/src/lib.rs"), &tests);
}

pub fn edit_to_verdict(bench: &mut Bench) {
    forty_cases(bench, "edit", "package");
    let [ours, cargo, cargo_lib] = medians(15, |round| {
        bench.write(&format!("edit/{SOLUTION}"), &edited_search(round));
        let ours = timed(&mut bench.judge("edit", "check"), 0).0;
        let cargo = |edit, arguments| {
            bench.write("package/src/solution.rs", &edited_search(edit));
            timed(&mut bench.command("cargo", "package", arguments), 0).0
        };
        [ours, cargo(round, "test --release"), cargo(100 + round, "test --release --lib")]
    });
    bench.compare("edit to verdict, against `cargo test --release`", [ours, cargo], 0.45);
    println!(
        "    against `cargo test --release --lib`, which skips doc tests: {:.3} ({cargo_lib:.1} ms)",
        ours / cargo_lib
    );
    let [unchanged] = medians(15, |_| [timed(&mut bench.judge("edit", "check"), 0).0]);
    println!("    a check with nothing changed: {unchanged:.1} ms");
}

pub fn solver_speed(bench: &mut Bench) {
    let work = "pub fn work(times: i32) -> i32 { (0..times).map(|_| min_knight_moves(std::hint::black_box(150), 150)).sum() }";
    let source = format!("{}\n{work}", edited_search(0));
    bench.write(
        "solver/problems/p/problem.toml",
        "signature = 'fn work(times: i32) -> i32'\n[limits]\ntime_ms = 60000",
    );
    bench.write(
        "solver/cases/p/main.toml",
        "case = [{ input = { times = 100 }, expected = 10000 }]",
    );
    bench.write("solver/solutions/p.rs", &source);
    bench.write(
        "solver/bare.rs",
        &format!("{source}\nfn main() {{ assert_eq!(work(std::hint::black_box(100)), 10000) }}"),
    );
    timed(&mut bench.command("rustc", "solver", "--edition 2024 -O -C overflow-checks bare.rs"), 0);
    let times = medians(9, |_| {
        let report: Value =
            serde_json::from_str(&timed(&mut bench.judge("solver", "check --format json"), 0).1)
                .unwrap();
        let ours = report["results"][0]["cases"][0]["time_ms"].as_f64().unwrap();
        [ours, timed(&mut bench.command(bench.path("solver/bare"), "solver", ""), 0).0]
    });
    bench.compare("the solver's own speed, against `rustc -O`", times, 1.2);
}

pub fn many_cases(bench: &mut Bench) {
    for count in [1000, 10_000] {
        let cases: String = (0..count)
            .map(|x| format!("[[case]]\ninput = {{ x = {x} }}\nexpected = {}\n", x + 1))
            .collect();
        bench.write(
            &format!("{count}/problems/p/problem.toml"),
            "signature = 'fn next(x: i32) -> i32'",
        );
        bench.write(&format!("{count}/cases/p/main.toml"), &cases);
        bench.write(&format!("{count}/solutions/p.rs"), "fn next(x: i32) -> i32 { x + 1 }");
    }
    let check = |kit| timed(&mut bench.judge(kit, "check"), 0).0;
    let [few, starts, many] =
        medians(5, |_| [check("1000"), 1000.0 * bench.process_start_ms(1000), check("10000")]);
    bench.compare("1,000 cases, against 1,000 process starts", [few, starts], 2.0);
    bench.compare("10,000 cases, against 1,000", [many, few], 12.0);
    let peak = peak_mib(&mut bench.judge("10000", "check --format json"));
    bench.report("MiB that judge uses for 10,000 cases", "with the JSON report", peak, 100.0);
}
