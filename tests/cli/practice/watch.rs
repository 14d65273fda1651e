use std::fs;

use rustix::process::{Pid, Signal, kill_process};

use super::terminal::Terminal;
use super::*;

fn answering(number: i32) -> String {
    format!("fn double(_: i32) -> i32 {{ {number} }}")
}

#[test]
fn every_kind_of_save_is_judged() {
    let kit = classroom();
    let (file, draft) = (kit.path("solutions/p.rs"), kit.path("solutions/.p.rs.swp"));
    let mut watch = Terminal::start(kit.solve(&answering(101)), &["watch", "p"]);
    watch.expect("actual    101");
    for number in [102, 103] {
        fs::write(&draft, answering(number)).and_then(|()| fs::rename(&draft, &file)).unwrap();
        watch.expect(&format!("actual    {number}"));
    }
    fs::remove_file(&file).unwrap();
    watch.expect("has no solution yet");
    kit.solve(&answering(104));
    watch.expect("actual    104");
    // No event in solutions/ tells of a change to a file that is only linked there.
    kit.write("elsewhere/p.rs", answering(105))
        .shell("ln -sf ../elsewhere/p.rs solutions/p.rs")
        .exits(0);
    watch.expect("actual    105");
    kit.write("elsewhere/p.rs", answering(106));
    watch.expect("actual    106");
}

#[test]
fn a_save_cancels_the_stale_run() {
    let kit = classroom();
    replace_in(&kit, "problems/p/problem.toml", "[input]", "[limits]\ntime_ms = 200000\n[input]");
    // The nap outlasts the wait below, so only cancelling it lets the next verdict through.
    kit.solve(
        "fn double(x: i32) -> i32 { std::thread::sleep(std::time::Duration::from_secs(150)); x }",
    );
    let mut watch = Terminal::start(&kit, &["watch", "p"]);
    watch.expect("Judging solutions/p.rs");
    watch.press("h").expect("First nudge");
    kit.solve(DOUBLES);
    assert!(!watch.expect("accepted").contains("wrong answer"));
}

#[test]
fn last_times_failing_case_comes_first() {
    let kit = classroom();
    let mut watch =
        Terminal::start(kit.solve("fn double(x: i32) -> i32 { 2 * x.min(2) }"), &["watch", "p"]);
    watch.expect("Case main/3");
    kit.solve("fn double(");
    watch.expect("compile error");
    kit.solve(&answering(77));
    assert!(watch.expect("actual    77").contains("Case main/3"));
    kit.solve(&answering(6));
    watch.expect("Case main/3, which failed last time, now passes");
    watch.expect("Case main/1");
}

#[test]
fn a_failure_that_is_shown_early_is_followed_although_a_save_cancels_its_check() {
    let kit = classroom();
    replace_in(&kit, "problems/p/problem.toml", "[input]", "[limits]\ntime_ms = 200000\n[input]");
    kit.solve(
        "fn double(x: i32) -> i32 { if x == 3 { std::thread::sleep(std::time::Duration::from_secs(150)) } 2 }",
    );
    let mut watch = Terminal::start(&kit, &["watch", "p"]);
    watch.expect("Case main/2");
    kit.solve(&answering(77));
    assert!(watch.expect("actual    77").contains("Case main/2"));
}

#[test]
fn keys_lead_through_the_track() {
    let kit = classroom();
    let mut watch = Terminal::start(&kit, &["watch"]);
    watch.expect("Return twice x.");
    watch.expect("Wrote a starter in solutions/p.rs");
    kit.solve("fn double(x: i32) -> i32 { 2 * x.min(7) }");
    watch.expect("Solved. Press n");
    watch.press("s").expect("x = 8");
    watch.press("l").expect("1 of 2 solved");
    watch.press("p").expect("Return twice x.");
    watch.press("n").expect("Waiting for you to save solutions/q.rs");
    watch.press("r").expect("not yet implemented");
    kit.solve(WRONG);
    watch.expect("That squares it.");
    kit.write("problems/p/problem.toml", "broken");
    watch.press("h").expect("not valid TOML");
    assert_eq!(watch.press("q").finish(), Some(0));
}

#[test]
fn one_key_shows_the_faulty_line_and_then_its_edit() {
    let kit = classroom();
    kit.solve("fn double(x: i32) -> i32 {\n    3 * x\n}\n");
    let mut watch = Terminal::start(&kit, &["watch", "p", "--time-factor", "10"]);
    assert!(!watch.expect("wrong answer").contains("Look at line"));
    assert!(!watch.press("e").expect("Press e again").contains("2 * x"));
    watch.press("e").expect("2 + 2 * x");
}

#[test]
fn a_result_taller_than_the_terminal_keeps_its_top() {
    let kit = classroom();
    kit.solve("fn double(x: i32) -> i32 { print!(\"{}\", \"a\\n\".repeat(20)); x }");
    let mut watch = Terminal::start(&kit, &["watch", "p"]);
    watch.expect("P: wrong answer");
    let screen = watch.expect("q quit");
    assert!(screen.lines().count() < 20 && screen.contains("press f for"), "{screen}");
    watch.press("f").expect("passed 0 of 3");
}

#[test]
fn the_terminal_is_restored_however_it_ends() {
    let kit = classroom();
    kit.solve(DOUBLES);
    for ending in [Ok("q"), Ok("\x03"), Err(Signal::TERM), Err(Signal::HUP), Err(Signal::INT)] {
        let mut watch = Terminal::start(&kit, &["watch", "p"]);
        watch.expect("q quit");
        assert!(watch.is_raw());
        match ending {
            Ok(key) => drop(watch.press(key)),
            Err(signal) => kill_process(Pid::from_child(&watch.child), signal).unwrap(),
        }
        assert_eq!((watch.finish(), watch.is_raw()), (Some(0), false), "{ending:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_of_watch_survives_its_sigkill() {
    let kit = classroom().with_own_cache();
    replace_in(&kit, "problems/p/problem.toml", "[input]", "[limits]\ntime_ms = 200000\n[input]");
    // The nap outlasts the waits below, so the run cannot end by itself.
    kit.solve(
        "fn double(x: i32) -> i32 { std::thread::sleep(std::time::Duration::from_secs(150)); x }",
    );
    let processes = || fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let is_solver = |process: &std::path::PathBuf| {
        let line = fs::read_to_string(process.join("cmdline"));
        line.is_ok_and(|line| line.starts_with(kit.path("../cache").to_str().unwrap()))
    };
    let is_in_kit = |process: &std::path::PathBuf| {
        fs::read_link(process.join("cwd")).is_ok_and(|folder| folder == kit.root)
    };
    let mut watch = Terminal::start(&kit, &["watch", "p"]);
    eventually("a solver starts", || processes().find(is_solver));
    kill_process(Pid::from_child(&watch.child), Signal::KILL).unwrap();
    assert_eq!(watch.finish(), None);
    eventually("everything ends", || {
        processes().all(|process| !is_solver(&process) && !is_in_kit(&process)).then_some(())
    });
}

#[test]
fn a_long_lesson_goes_through_the_pager() {
    let kit = classroom().env("PAGER", "sed s/^/paged:/");
    let mut lesson = Terminal::start(&kit, &["lesson", "p"]);
    lesson.expect("[y/N]");
    lesson.press("y\n").expect("paged:Slowly.");
    assert_eq!(lesson.finish(), Some(0));
    let kit = kit.env("PAGER", "cat; echo waiting; read key <&1");
    let mut lesson = Terminal::start(&kit, &["lesson", "p"]);
    lesson.expect("waiting");
    kill_process(Pid::from_child(&lesson.child), Signal::INT).unwrap();
    assert_eq!(lesson.press("\n").finish(), Some(0));
    Terminal::start(&kit.env("PAGER", "no-such-pager"), &["lesson", "p"]).expect("Slowly.");
}
