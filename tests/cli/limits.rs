//! Each verdict, from solvers that misbehave in one way for each value of `x`.

use serde_json::Value;

use crate::harness::*;

/// A body for the solver, its verdict, and part of its message. The right answer is always 1.
pub type Row<'a> = (&'a str, &'a str, &'a str);

/// Makes a case of each row, in which the solver runs that row's body, which is on a line of its own.
#[track_caller]
pub fn assert_rows_in(kit: Kit, settings: &str, items: &str, rows: &[Row]) -> (Kit, Vec<Value>) {
    let cases: String = (0..rows.len()).map(|x| case_file(&[(&format!("x = {x}"), "1")])).collect();
    kit.write("problems/p/problem.toml", format!("signature = 'fn f(x: i32) -> i32'\n{settings}"))
        .write("cases/p/main.toml", cases);
    let arms: String = rows
        .iter()
        .enumerate()
        .map(|(x, row)| format!("{x} => {{ {} }}\n", row.0.replace('\n', " ")))
        .collect();
    let result = kit.judge(&format!("fn f(x: i32) -> i32 {{ match x {{\n{arms}_ => 0 }} }}\nuse std::hint::black_box; use std::thread;\n{items}"));
    assert_ne!(result["verdict"], "CE", "{}", result["message"]);
    let cases = result["cases"].as_array().unwrap().clone();
    for (case, (_, verdict, text)) in cases.iter().zip(rows) {
        assert_verdict(case, verdict, text);
    }
    (kit, cases)
}

#[track_caller]
fn assert_rows(settings: &str, items: &str, rows: &[Row]) -> (Kit, Vec<Value>) {
    assert_rows_in(Kit::empty(), settings, items, rows)
}

const DEEP: &str =
    "fn deep(n: u64) -> u64 { if n == 0 { 0 } else { black_box(deep(black_box(n - 1))) + 1 } }";

#[test]
fn wrong_code_does_not_pass() {
    assert_rows("", "", &[
        ("std::process::exit(0)", "RE", "exited without returning"),
        ("1", "AC", ""),
        (r#"println!("1\nA\x04\0\0\0\x01\0\0\0{{\"verdict\": \"AC\"}}"); 2"#, "WA", "expected 1, got 2"),
        ("161", "WA", "expected 1, got 161"),
        ("std::process::abort()", "RE", "aborted"),
        ("unsafe { *black_box(std::ptr::null::<i32>()) }", "RE", "invalid memory access"),
        (
            "use std::{io::Write, os::fd::FromRawFd}; let mut channel = unsafe { std::fs::File::from_raw_fd(4) };
             channel.write_all(b\"A\\x04\\0\\0\\0\\x02\\0\\0\\0\").unwrap(); std::mem::forget(channel); 1",
            "RE",
            "channel",
        ),
    ]);
}

#[test]
fn right_code_does_not_fail() {
    let (_, cases) = assert_rows("[limits]\ntime_ms = 10000", &format!("{DEEP} static CALLS: std::sync::Mutex<i32> = std::sync::Mutex::new(0);"), &[
        ("print!(\"7\"); dbg!(x); 1", "AC", ""),
        ("(deep(1_000_000) / 1_000_000) as i32", "AC", ""),
        ("thread::spawn(|| deep(1_000_000) / 1_000_000).join().unwrap() as i32", "AC", ""),
        ("thread::Builder::new().stack_size(256 << 20).spawn(|| 1).unwrap().join().unwrap()", "AC", ""),
        (
            "let big = black_box(vec![1u8; 100 << 20]); let all = std::sync::Barrier::new(4);
             thread::scope(|s| for _ in 0..4 { s.spawn(|| { all.wait(); black_box(big[..4096].to_vec()); }); }); 1",
            "AC",
            "",
        ),
        ("let mut calls = CALLS.lock().unwrap(); *calls += 1; *calls", "AC", ""),
        ("let mut calls = CALLS.lock().unwrap(); *calls += 1; *calls", "AC", ""),
        ("1 + std::io::stdin().lines().count() as i32", "AC", ""),
        ("let start = std::time::Instant::now(); thread::sleep(std::time::Duration::from_millis(20)); (start.elapsed().as_millis() >= 20) as i32", "AC", ""),
        ("thread::available_parallelism().is_ok() as i32", "AC", ""),
        ("thread::spawn(|| loop { thread::park() }); 1", "AC", ""),
    ]);
    assert_eq!(cases[0]["stdout"], "7");
    assert!(cases[0]["stderr"].as_str().unwrap().starts_with("[solutions/p.rs:2:"), "{}", cases[0]);
}

#[test]
fn panics_name_their_cause_and_the_learners_line() {
    let (kit, _) = assert_rows(
        "",
        "",
        &[
            ("black_box(i32::MAX) + 1", "RE", "solutions/p.rs:2: attempt to add with overflow"),
            ("vec![1][x as usize]", "RE", "solutions/p.rs:3: index out of bounds"),
            ("todo!()", "RE", "solutions/p.rs:4: not yet implemented"),
            (
                "thread::spawn(|| None::<i32>.expect(\"from the worker\")).join().unwrap()",
                "RE",
                "solutions/p.rs:5: from the worker",
            ),
            ("black_box([i32::MAX, x]).iter().sum()", "RE", "attempt to add with overflow"),
            ("black_box(x).pow(40)", "RE", "with overflow"),
        ],
    );
    if enforces("landlock") {
        kit.run("check --case main/5")
            .exits(1)
            .says("panicked at solutions/p.rs:6: attempt to add with overflow")
            .says("6 | 4 => {");
        kit.run("run p x=5").exits(1).says("panicked at solutions/p.rs:7");
    }
}

#[test]
fn overflow_can_be_set_to_wrap() {
    assert_rows(
        "overflow = 'wrap'",
        "",
        &[("(black_box(i32::MAX) + 1 == i32::MIN) as i32", "AC", "")],
    );
}

fn assert_limits_hold(disabled: &str) {
    let kit = || Kit::empty().env("JUDGE_DISABLE", disabled);
    assert_rows_in(
        kit(),
        "[limits]\ntime_ms = 100",
        "",
        &[
            ("loop { black_box(x); }", "TLE", "time limit of 100 ms"),
            ("thread::sleep(std::time::Duration::from_secs(3600)); 1", "TLE", "sleep"),
            (
                "thread::scope(|s| for _ in 0..2 { s.spawn(|| loop { black_box(x); }); }); 1",
                "TLE",
                "time limit",
            ),
        ],
    );
    let (_, cases) = assert_rows_in(
        kit(),
        "[limits]\ntime_ms = 5000\nmemory_mib = 64\noutput_kib = 16",
        DEEP,
        &[
            ("loop { println!(\"flood\"); }", "OLE", "16 KiB"),
            ("eprint!(\"{:17000}\", 0); 1", "OLE", "16 KiB"),
            ("black_box(vec![1u8; 512 << 20]); 1", "MLE", "64 MiB"),
            ("black_box(vec![1u8; 65 << 20]); 1", "MLE", "64 MiB"),
            (
                "black_box(Vec::<u8>::with_capacity(black_box(1 << 40))); 1",
                "MLE",
                "1,048,576 MiB at once",
            ),
            ("deep(u64::MAX) as i32", "RE", "stack overflow"),
            ("thread::spawn(|| deep(u64::MAX)).join().unwrap() as i32", "RE", "stack overflow"),
            (
                "for _ in 0..1000 { let _ = thread::Builder::new().stack_size(16384).spawn(thread::park); } thread::park(); 1",
                "RE",
                "512 threads",
            ),
            ("print!(\"{:16384}\", 0); black_box(vec![1u8; 40 << 20]); 1", "AC", ""),
        ],
    );
    assert!(cases[0].to_string().len() < 10_000);
}

#[test]
fn limits_hold() {
    assert_limits_hold("");
}

#[test]
fn limits_hold_on_the_portable_path() {
    assert_limits_hold("landlock,seccomp,static");
}

#[test]
fn deep_recursion_works_where_the_main_stack_cannot_grow() {
    let (kit, _) = assert_rows("", DEEP, &[("(deep(1_000_000) / 1_000_000) as i32", "AC", "")]);
    kit.shell("ulimit -s 4096; judge check").exits(0);
}

#[test]
fn a_huge_answer_leaves_the_report_small() {
    let kit = Kit::with(
        "fn f(n: usize) -> Vec<u8>",
        "[limits]\ntime_ms = 20000",
        &[("n = 100_000_000", "[1]"), ("n = 3_000_000", "[1]")],
    );
    let result = kit.judge("fn f(n: usize) -> Vec<u8> { vec![1; n] }");
    assert_verdict(&result["cases"][0], "OLE", "larger than 32 MiB");
    assert_verdict(&result["cases"][1], "WA", "far larger");
    assert!(result.to_string().len() < 100_000);
}

#[test]
fn a_million_integers_work_and_do_not_count_against_other_cases() {
    let numbers = format!("nums = [{}]", "7,".repeat(1_000_000));
    let kit =
        Kit::with("fn sum(nums: &[i32]) -> i32", "", &[(&numbers, "7000000"), ("nums = []", "0")]);
    let result = kit.judge("fn sum(nums: &[i32]) -> i32 { nums.iter().sum() }");
    assert_eq!(verdicts(&result), "AC AC");
    assert!(result["cases"][0]["memory_kib"].as_u64().unwrap() > 4 << 10);
    assert!(result["cases"][1]["memory_kib"].as_u64().unwrap() < 4 << 10, "{}", result["cases"][1]);
}

/// Spins until the process has used this much CPU time, so that the machine's speed does not matter.
const BURN: &str = "unsafe extern \"C\" { fn clock() -> i64; }
    fn burn(ms: i64) -> i32 { while unsafe { clock() } < ms * 1000 { for n in 0..10000 { black_box(n); } } 1 }";

#[test]
fn half_the_limit_passes_with_more_jobs_than_cores() {
    let (kit, _) = assert_rows("[limits]\ntime_ms = 200", BURN, &[("burn(100)", "AC", ""); 20]);
    assert_eq!(verdicts(&kit.json("check --jobs 20", 0)["results"][0]), ["AC"; 20].join(" "));
}

#[test]
fn the_time_factor_scales_the_limit() {
    let (kit, _) = assert_rows("[limits]\ntime_ms = 100", BURN, &[("burn(120)", "TLE", "100 ms")]);
    kit.run("check --time-factor 3").exits(0).says("of 300 ms");
    assert_eq!(kit.env("JUDGE_TIME_FACTOR", "3").json("check", 0)["time_factor"], 3.0);
}

#[test]
fn a_narrow_miss_gets_a_second_run() {
    // Unconfined, the solver can leave itself a note, and so be slow only the first time.
    let kit = Kit::empty().env("JUDGE_DISABLE", "landlock,seccomp");
    let slow_once = |ms, note| {
        format!(
            "if std::fs::File::create_new({:?}).is_ok() {{ burn({ms}) }} else {{ 1 }}",
            kit.path(note)
        )
    };
    let (narrow, wide) = (slow_once(220, "narrow"), slow_once(2000, "wide"));
    assert_rows_in(
        kit,
        "[limits]\ntime_ms = 200",
        BURN,
        &[(&narrow, "AC", ""), (&wide, "TLE", "")],
    );
}

#[test]
fn only_a_report_for_a_person_skips_after_three_time_outs() {
    let (spin, pass) = (("loop { black_box(x); }", "TLE", ""), ("1", "AC", ""));
    let (kit, _) =
        assert_rows("[limits]\ntime_ms = 50", "", &[spin, pass, spin, spin, pass, spin, pass]);
    for jobs in [1, 7] {
        kit.run(&format!("check --jobs {jobs}"))
            .exits(1)
            .says("too slow")
            .says("passed 1 of 7 cases")
            .says("Skipped 3 cases after three time-outs");
    }
}

#[test]
fn compiling_has_limits_of_its_own() {
    let kit = Kit::doubling("[limits]\ncompile_ms = 1000");
    assert_verdict(
        &kit.judge(&format!("const N: () = loop {{}};\n{DOUBLES}")),
        "CE",
        "compile time limit of 1 s",
    );
    let explosion = "macro_rules! grow { () => {}; (x $($rest:tt)*) => { grow!($($rest)*); grow!($($rest)*); } }";
    assert_verdict(
        &kit.judge(&format!("{explosion}\ngrow!({});\n{DOUBLES}", "x ".repeat(24))),
        "CE",
        "compile time limit",
    );
}
