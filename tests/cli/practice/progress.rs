//! `start`, `list`, `hint`, and the file that remembers them.

use super::*;

const FILE: &str = ".judge/progress.json";

#[test]
fn the_status_follows_whole_checks_of_the_learners_own_file() {
    let kit = classroom();
    kit.write("problems/a/problem.toml", "order = 2\nnot toml")
        .write("problems/z/problem.toml", "order = 0");
    let list = kit.json("list", 0);
    assert_eq!([0, 1, 2, 3].map(|index| &list["problems"][index]["slug"]), ["z", "p", "a", "q"]);
    kit.shell("rm -r problems/a problems/z").exits(0);
    kit.run("start").exits(0).says("solutions/p.rs");
    kit.run("check p --solution problems/p/reference.rs").exits(0);
    kit.solve(WRONG).run("check p --case main/2").exits(0);
    assert_eq!(statuses(&kit), "attempted not-started");
    kit.solve(DOUBLES).run("check solutions/p.rs").exits(0).says("judge start q");
    assert_eq!(
        ["2", "solutions/q.rs"].map(|name| kit.json(&format!("show {name}"), 0)["problem"].take()),
        ["q", "q"]
    );
    kit.run("show 3").exits(2).says("no problem is called `3`");
    assert_eq!(statuses(&kit), "solved not-started");
    kit.solve(WRONG).run("check").exits(1);
    assert_eq!(statuses(&kit), "attempted not-started");
    kit.run("lesson p").exits(0).says("Slowly");
}

#[test]
fn start_never_loses_a_solution() {
    let kit = classroom();
    kit.write("solutions/P.rs", "first").run("start p").exits(0).says("left as it is");
    assert_eq!(files_below(&kit.path("solutions")), [("P.rs".to_owned(), b"first".to_vec())]);
    kit.run("start --reset").exits(2);
    kit.run("start p --reset").exits(0).says("backups/1/solutions/P.rs");
    assert!(kit.read("solutions/P.rs").contains("todo!()"));
    kit.write("solutions/P.rs", b"second \xff").run("start p --reset").exits(0);
    assert_eq!(kit.read("backups/1/solutions/P.rs"), "first");
    assert_eq!(std::fs::read(kit.path("backups/2/solutions/P.rs")).unwrap(), b"second \xff");
}

#[test]
fn each_hint_reveals_one_more_even_when_asked_for_at_once() {
    let kit = classroom();
    kit.run("hint p").exits(0).says("First nudge").never_says("Second");
    kit.run("hint p").exits(0).says("Second nudge").says("judge lesson p");
    assert_eq!(kit.json("hint p", 0)["hints"].as_array().unwrap().len(), 2);
    kit.run("hint q").exits(0).says("has no hints");
    kit.write(
        "problems/q/problem.toml",
        format!("signature = '{DOUBLE}'\nhints = {:?}", ["h"; 20]),
    );
    kit.shell("for n in 1 2 3 4 5 6 7 8; do judge hint q & done; wait").exits(0);
    assert_eq!(kit.json("list", 0)["problems"][1]["hints_seen"], 8);
}

#[test]
fn progress_in_format_1_opens_whole() {
    let kit = classroom();
    let stored = r#"{ "format": 1, "current": "p", "problems": { "p": { "solved": true, "ever_solved": true,
        "failing": null, "hints": 1, "lesson_read": true, "quiz": { "right": 1, "questions": 2 } },
        "gone": { "solved": false, "failing": "edge/2", "hints": 3 } } }"#;
    kit.solve(DOUBLES).write(FILE, format!("\u{feff}{}", stored.replace('\n', "\r\n")));
    kit.run("list").exits(0).says("p ✓ solved quiz 1/2").never_says("warning");
    kit.run("hint").exits(0).says("Hint 2 of 2");
    assert!(kit.read(FILE).contains("edge/2"));
}

#[test]
fn damaged_progress_never_blocks_judging_and_is_never_lost() {
    let kit = classroom();
    kit.solve(DOUBLES);
    let damages: [&[u8]; 4] =
        [b"", b"{\"format\": 1, \"prob", b"\xff\xfe\x00", b"{\"format\": 1, \"problems\": 7}"];
    for (damage, number) in damages.into_iter().zip(1..) {
        kit.write(FILE, damage).run("list").exits(0).says("your progress cannot be read");
        kit.run("check").exits(0).says("accepted").says("starts from nothing");
        assert_eq!(
            std::fs::read(kit.path(&format!(".judge/progress.damaged-{number}.json"))).unwrap(),
            damage
        );
        assert_eq!(statuses(&kit), "solved not-started");
    }
    let newer = r#"{"format": 2, "problems": []}"#;
    kit.write(FILE, newer).run("check").exits(0).says("upgrade judge");
    assert_eq!(kit.read(FILE), newer);
    kit.shell("rm -r .judge; echo > .judge; judge check").exits(0).says("progress was not saved");
    kit.run("hint p").exits(0).says("judge hint p --number 2");
    kit.run("hint p --number 2").exits(0).says("Second nudge");
}

#[test]
fn a_stdio_problem_is_started_in_any_language_that_it_takes() {
    let kit = classroom();
    kit.write(
        "problems/q/problem.toml",
        "kind = 'stdio'\nlanguages = ['rust', 'python']\ncredit = 'A contest'",
    );
    kit.write("cases/q/main.toml", "[[case]]\ninput = '5'\nexpected = '10'");
    kit.run("show q").exits(0).says("standard input, in Rust or Python").says("A contest");
    kit.run("start q --language java").exits(2).says("takes only Rust or Python");
    kit.run("start q --language python").exits(0).says("solutions/q.py");
    kit.write("solutions/q.py", "# work")
        .run("start q --language rust")
        .exits(0)
        .says("q.py is there already");
    kit.run("start q --language rust --reset").exits(0).says("solutions/q.rs");
    assert!(
        kit.read("backups/1/solutions/q.py") == "# work" && !kit.path("solutions/q.py").exists()
    );
    kit.write("solutions/q.rs", "fn main() { print!(\"10\") }").run("check").exits(0);
    assert_eq!(statuses(&kit), "not-started solved");
    for command in ["bench q", "trace q"] {
        kit.run(command).exits(2).says("is a stdio problem");
    }
    replace_in(&kit, "problems/p/problem.toml", "order = 1", "languages = ['rust', 'python']");
    kit.run("start p --language python").exits(0);
    assert!(kit.read("solutions/p.py").contains("class Solution:"));
    kit.run("bench p").exits(2).says("only Rust");
}
