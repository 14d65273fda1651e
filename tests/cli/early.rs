//! A person sees the first failure while the check goes on.

use crate::harness::*;
use crate::practice::terminal::Terminal;

/// Wrong for 1. For 2, it outlasts any wait in a test.
const WRONG_THEN_ASLEEP: &str = "fn double(x: i32) -> i32 {
    if x == 2 { std::thread::sleep(std::time::Duration::from_secs(150)) }
    77
}";
const ENDLESS: &str = "fn double(x: i32) -> i32 { loop { std::hint::black_box(x); } }";

#[test]
fn check_and_watch_show_the_first_failure_before_the_last_case_ends() {
    for command in ["check", "watch"] {
        let kit = Kit::doubling("[limits]\ntime_ms = 200000");
        let mut judge = Terminal::start(kit.solve(WRONG_THEN_ASLEEP), &[command, "p"]);
        let shown = judge.expect("actual    77");
        assert!(shown.contains("wrong answer") && shown.contains("Case main/1"), "{shown}");
        assert!(!shown.contains("Score"), "{shown}");
    }
}

#[test]
fn the_totals_follow_without_repeating_the_case_and_a_pipe_gets_one_report() {
    let cases = [("x = 1", "2"), ("x = 2", "4"), ("x = 3", "6"), ("x = 4", "8")];
    let kit = Kit::with(DOUBLE, "[limits]\ntime_ms = 100", &cases);
    let mut judge = Terminal::start(kit.solve(ENDLESS), &["check", "p"]);
    judge.expect("Case main/1");
    let rest = judge.expect("Skipped 1 case");
    assert!(rest.contains("Also failing") && rest.contains("passed 0 of 4"), "{rest}");
    assert!(!rest.contains("Case main") && !rest.contains("P: too slow"), "{rest}");
    assert_eq!(judge.finish(), Some(1));
    let piped = kit.run("check p");
    assert_eq!(piped.exits(1).stdout.matches("Case main/").count(), 1, "{piped}");
}

#[test]
fn a_smaller_failure_and_the_diagnosis_come_last() {
    let settings = "[limits]\ntime_ms = 100\n[[pitfall]]\nname = 'stuck'\nverdict = 'TLE'\nsays = 'It goes round for ever.'";
    let kit =
        Kit::with(DOUBLE, settings, &[("x = 90000", "180000"), ("x = 1", "2"), ("x = 0", "0")]);
    let stuck = "fn double(x: i32) -> i32 { while std::hint::black_box(x) > 0 {} 0 }";
    kit.write("problems/p/pitfalls/stuck.rs", stuck);
    let mut judge = Terminal::start(kit.solve(stuck), &["check", "p"]);
    for part in
        ["x = 90000", "passed 1 of 3", "A smaller input fails too", "x = 1", "round for ever"]
    {
        judge.expect(part);
    }
}

#[test]
fn a_hidden_case_is_never_the_first_failure_shown() {
    let kit = Kit::doubling("[limits]\ntime_ms = 100");
    let secret = "hidden = true\n[[case]]\nname = 'quokka'\ninput = { x = 7703 }\nexpected = 15406";
    kit.write("cases/p/a.toml", secret);
    kit.solve("fn double(x: i32) -> i32 { while std::hint::black_box(x) == 2 {} x.min(9) * 2 }");
    let mut judge = Terminal::start(&kit, &["check", "p"]);
    let shown = judge.expect("passed 1 of 3");
    assert!(shown.contains("Case main/2") && shown.contains("(hidden)"), "{shown}");
    // The hidden case comes first, so it has the last word on the verdict.
    assert!(shown.find("P: too slow") < shown.find("P: wrong answer"), "{shown}");
    assert!(["7703", "15406", "quokka"].iter().all(|secret| !shown.contains(secret)), "{shown}");
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn watch_keeps_its_engine_until_the_cache_is_removed() {
    let kit = Kit::doubling("").with_own_cache();
    let scratch = || {
        let folders = std::fs::read_dir(kit.path("../cache/judge-cache-1/scratch")).unwrap();
        Vec::from_iter(folders.map(|folder| folder.unwrap().file_name()))
    };
    let answering = |number| format!("fn double(_: i32) -> i32 {{ {number} }}");
    let mut watch = Terminal::start(kit.solve(&answering(101)), &["watch", "p"]);
    watch.expect("Waiting for you");
    let first = scratch();
    kit.solve(&answering(102));
    watch.expect("actual    102");
    watch.expect("Waiting for you");
    assert_eq!((first.len(), &first), (1, &scratch()));
    std::fs::remove_dir_all(kit.path("../cache")).unwrap();
    kit.solve(DOUBLES);
    watch.expect("accepted");
}
