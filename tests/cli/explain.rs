//! `judge explain`.

use serde_json::{Value, json};

use crate::harness::*;

/// The search has a time limit, which a busy machine must not reach.
const EXPLAIN: &str = "explain p --time-factor 10";
const SUM: &str = "fn sum_to(n: i32) -> i32";
const BOUNDS: &str = "[input]\nn = { range = [0, 1000] }";
const REFERENCE: &str = "pub fn sum_to(n: i32) -> i32 { n * (n + 1) / 2 }";
const ONE_SHORT: &str = "pub fn sum_to(n: i32) -> i32 {
    let mut total = 0;
    for i in 1..n { // é
        total += i;
    }
    total
}
";

fn summing(settings: &str) -> Kit {
    let kit = Kit::with(SUM, &format!("{settings}\n{BOUNDS}"), &[("n = 0", "0"), ("n = 3", "6")]);
    kit.write("problems/p/reference.rs", REFERENCE);
    kit
}

fn with_fix(kit: &Kit) -> Value {
    kit.json(&format!("{EXPLAIN} --fix"), 1)
}

#[test]
fn the_line_comes_first_and_the_edit_only_when_asked_for() {
    let kit = summing("");
    let saved = format!("\u{feff}{}", ONE_SHORT.replace('\n', "\r\n"));
    kit.solve(&saved).run("check p").exits(1).says("judge explain p").never_says("Look at line");
    kit.run(EXPLAIN)
        .exits(1)
        .says("n = 3")
        .says("Look at line 3 of solutions/p.rs")
        .says("where the range starts and ends")
        .says("judge explain p --fix")
        .never_says("..=");
    let taught = kit.json(EXPLAIN, 1);
    assert_eq!((&taught["verdict"], &taught["repair"]["line"]), (&json!("WA"), &json!(3)));
    assert_eq!(taught["counterexample"]["input"], json!({ "n": 3 }));
    assert!(taught["repair"]["before"].is_null() && taught["repair"]["after"].is_null());
    let told = &with_fix(&kit)["repair"];
    assert_eq!(told["before"], "    for i in 1..n { // é");
    assert_eq!(told["after"], "    for i in 1..=n { // é");
    assert!(told["fresh_inputs"].as_u64().unwrap() > 100);
    assert_eq!(kit.read("solutions/p.rs"), saved);

    kit.solve(REFERENCE).run(EXPLAIN).exits(0).says("nothing to explain");
    let broken = kit.solve("fn sum_to(").json(EXPLAIN, 1);
    assert!(broken["verdict"] == "CE" && broken["repair"].is_null());
}

#[test]
fn an_edit_that_only_fits_the_cases_is_never_shown() {
    // `2 * n` passes both cases.
    let kit = summing("");
    kit.solve("pub fn sum_to(n: i32) -> i32 { 3 * n }");
    kit.run(&format!("{EXPLAIN} --fix")).exits(1).says("No small edit").never_says("Look at");
    std::fs::remove_file(kit.path("problems/p/reference.rs")).unwrap();
    let unproved = with_fix(&kit);
    assert!(unproved["repair"].is_null());
    assert!(unproved["no_repair"].as_str().unwrap().contains("too few cases"));
    kit.run("check p").exits(1).never_says("judge explain");
}

#[test]
fn a_handout_uses_its_generated_cases_unless_repair_is_turned_off() {
    let in_a_handout = |settings| {
        let kit = summing(settings);
        kit.write("cases/p/many.toml", "[[generated]]\nsmallest = 150\n")
            .run("export ../out")
            .exits(0);
        kit.write("../out/solutions/p.rs", ONE_SHORT).run(&format!("{EXPLAIN} --fix --kit ../out"))
    };
    in_a_handout("")
        .exits(1)
        .says("1..=n")
        .says("with 150 inputs in all. This kit cannot make new");
    in_a_handout("repair = false").exits(1).says("n = ").says("turned off").never_says("1..");
}

#[test]
fn hidden_cases_and_style_play_no_part() {
    let kit = summing("[style]\npoints = 1\nrustfmt = true");
    // No right solution passes this case, and preparing it would be an error.
    let secret = format!("hidden = true\n{}", case_file(&[("n = 777", "-1")]));
    kit.write("cases/p/secret.toml", secret).solve(ONE_SHORT);
    kit.run(EXPLAIN).exits(1).says("Look at line 3").says("2 visible cases").never_says("777");
    // It passes the visible cases, so the failing input is a generated one.
    let found = with_fix(kit.solve("pub fn sum_to(n: i32) -> i32 { (0..=n.min(50)).sum() }"));
    assert_eq!(found["counterexample"]["input"], json!({ "n": 51 }));
    assert_eq!(found["repair"]["line"], 1);
}

#[test]
fn an_endless_loop_in_a_second_file_is_repaired() {
    let kit = summing("[limits]\ntime_ms = 30");
    kit.write("solutions/p/lib.rs", "mod count;\npub fn sum_to(n: i32) -> i32 { count::up(n) }\n");
    kit.write(
        "solutions/p/count.rs",
        "const STEP: i32 = 0;
        pub fn up(n: i32) -> i32 {
            let (mut i, mut total) = (0, 0);
            while std::hint::black_box(i) < n {
                i += STEP;
                total += i;
            }
            total
        }",
    );
    let found = with_fix(&kit);
    assert_eq!(found["verdict"], "TLE");
    assert_eq!(found["repair"]["file"], "solutions/p/count.rs");
    assert_eq!(found["repair"]["after"], "const STEP: i32 = 1;");
}

#[test]
fn an_edit_that_breaks_a_ban_is_not_shown() {
    let larger = |settings| {
        let kit = Kit::with("fn f(a: u8, b: u8) -> u8", settings, &[("a = 1, b = 2", "2")]);
        kit.write("problems/p/reference.rs", "pub fn f(a: u8, b: u8) -> u8 { a.max(b) }");
        with_fix(kit.solve("pub fn f(a: u8, b: u8) -> u8 {\nstd::cmp::min(a, b)\n}"))["repair"]
            .take()
    };
    assert_eq!(larger("")["after"], "std::cmp::max(a, b)");
    assert_eq!(larger("forbid = ['std::cmp::max']"), Value::Null);
}
