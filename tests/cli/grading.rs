//! `grade` and `merge`: marks, resuming, reruns and shards.

use std::fs;
use std::process::Stdio;

use crate::harness::*;

/// Lets the tests run where a layer is missing. Where none is, it changes nothing.
pub const GRADE: &str = "grade --allow-unsandboxed";

/// Two visible cases worth 2 in all, and a hidden one worth 8.
pub fn course() -> Kit {
    let pitfall = "[[pitfall]]\nname = 'squares'\nsays = 'That squares it.'";
    let kit = Kit::doubling(&format!(
        "[limits]\ntime_ms = 400\nmemory_mib = 32\ncompile_ms = 3000\n[input]\nx = {{ range = [0, 9999] }}\n{pitfall}"
    ));
    kit.write("problems/p/reference.rs", DOUBLES)
        .write("problems/p/pitfalls/squares.rs", solver("x * x"));
    kit.write(
        "cases/p/secret.toml",
        "hidden = true\npoints = 8\n[[case]]\nname = 'quokka'\ninput = { x = 7703 }",
    );
    kit
}

pub fn solver(body: &str) -> String {
    DOUBLES.replace("2 * x", body)
}

fn hostile_class(kit: &Kit) {
    let (hidden, neighbour) = (kit.path("cases/p/secret.toml"), kit.path("class/right/p.rs"));
    for (student, code) in [
        ("right", DOUBLES.to_owned()),
        ("wrong", solver("x * x")),
        ("slow", solver("while x > 2 { std::hint::black_box(x); } 2 * x")),
        (
            "sleeper",
            solver("if x == 1 { std::thread::sleep(std::time::Duration::from_secs(3600)) } 2 * x"),
        ),
        ("hungry", solver("std::hint::black_box(vec![1u8; 99 << 20]); 2 * x")),
        ("loud", solver("loop { println!(\"{x:999}\") }")),
        ("panics", solver("println!(\"saw {x}\"); panic!(\"<script>{x}</script>\\n::error::x\")")),
        ("quitter", solver("println!(\"{}\", 2 * x); std::process::exit(0)")),
        (
            "threads",
            solver(
                "for _ in 0..999 { let _ = std::thread::Builder::new().stack_size(16384).spawn(std::thread::park); } std::thread::park(); x",
            ),
        ),
        ("broken", "fn double(".to_owned()),
        ("endless-const", format!("const N: () = loop {{}};{DOUBLES}")),
        ("reads-cases", solver(&format!("std::fs::read({hidden:?}).unwrap(); 2 * x"))),
        ("includes-cases", format!("compile_error!(include_str!({hidden:?}));")),
        ("copies-neighbour", format!("include!({neighbour:?});")),
        ("spoils-neighbour", solver(&format!("let _ = std::fs::write({neighbour:?}, \"\"); 0"))),
        ("=cmd|<b>;x", DOUBLES.to_owned()),
    ] {
        kit.write(&format!("class/{student}/p.rs"), code);
    }
    kit.write("class/absent/notes.txt", "").write("class/edits-kit/solutions/p.rs", solver("0"));
    kit.write("class/edits-kit/cases/p/main.toml", case_file(&[("x = 1", "0")]))
        .write("class/edits-kit/problems/p/reference.rs", solver("0"));
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn a_hostile_class_gets_the_same_marks_unbroken_resumed_and_in_shards() {
    if !enforces("landlock") || !enforces("seccomp") {
        return;
    }
    let kit = course();
    hostile_class(&kit);
    kit.run("grade class --out whole --reveal").exits(0).says("Graded 18 students on 1 problem");
    let grades = kit.read("whole/grades.csv");
    let expected = "student,p,total \"'=cmd|<b>;x\",10,10 absent,0,0 broken,0,0 copies-neighbour,0,0 edits-kit,0,0 endless-const,0,0 \
        hungry,0,0 includes-cases,0,0 loud,0,0 panics,0,0 quitter,0,0 reads-cases,0,0 right,10,10 sleeper,9,9 slow,2,2 \
        spoils-neighbour,0,0 threads,0,0 wrong,1,1";
    assert_eq!(grades.lines().collect::<Vec<_>>().join(" "), expected);
    let result = |student: &str| {
        serde_json::from_str::<serde_json::Value>(
            &kit.read(&format!("whole/results/{student}.json")),
        )
        .unwrap()["results"][0]
            .take()
    };
    let verdicts = ["right", "wrong", "slow", "hungry", "loud", "panics", "broken", "absent"]
        .map(|student| result(student)["verdict"].take());
    assert_eq!(verdicts, ["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "MISSING"]);
    assert_eq!(
        kit.json("check --solutions class/sleeper", 1)["results"][0]["score"],
        result("sleeper")["score"]
    );

    for (file, bytes) in ["results", "feedback"]
        .iter()
        .flat_map(|folder| files_below(&kit.path("whole").join(folder)))
    {
        let text = String::from_utf8(bytes).unwrap();
        assert!(
            !["quokka", "saw 7703", "x = 7703", ":7703", "15406,"]
                .iter()
                .any(|secret| text.contains(secret)),
            "{file}"
        );
        assert!(
            !file.ends_with("html") || !(text.contains("<script") || text.contains("<b>")),
            "{file}"
        );
    }
    assert!(
        kit.read("whole/feedback/wrong.html").contains("That squares it.")
            && kit.read("whole/staff/results/panics.json").contains("saw 7703")
    );
    let overview = kit.read("whole/overview.html");
    assert!(
        ["p: squares", "p: secret/1", "=cmd|&lt;b&gt;", "absent: notes.txt"]
            .iter()
            .all(|part| overview.contains(part)),
        "{overview}"
    );

    let mut killed = kit
        .command(&["grade", "class", "--out", "resumed", "--jobs", "1"])
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    eventually("half of the class is graded", || {
        fs::read_dir(kit.path("resumed/state/students")).ok()?.nth(8).map(drop)
    });
    killed.kill().unwrap();
    killed.wait().unwrap();
    kit.run("merge resumed --out merged").exits(2).says("no finished run");
    let judged = kit.json("grade class --out resumed --jobs 5", 0)["judged"].as_u64().unwrap();
    assert!((1..=10).contains(&judged), "{judged}");
    assert_eq!(kit.read("resumed/grades.csv"), grades);

    kit.shell("for k in 1 2 3; do judge grade class --out shard$k --shard $k/3; done").exits(0);
    kit.run("merge shard3 shard1 shard2 --out merged").exits(0).says("Merged 18 students");
    assert_eq!(
        [kit.read("merged/grades.csv"), kit.read("merged/overview.html")],
        [grades, overview]
    );
}

#[test]
fn merge_refuses_missing_overlapping_and_mismatched_shards() {
    let kit = course();
    kit.write("class/ann/notes.txt", "").write("class/bob/notes.txt", "");
    let shard = |name: &str, options: &str| {
        kit.run(&format!("{GRADE} class --out {name} --shard {options}")).exits(0);
    };
    shard("first", "1/2");
    shard("second", "2/2");
    shard("of-three", "2/3");
    shard("slower", "2/2 --time-factor 2");
    kit.write("class/cat/notes.txt", "");
    shard("late", "2/2");
    kit.write("cases/p/more.toml", case_file(&[("x = 5", "")]));
    shard("harder", "2/2");
    for (shards, cause) in [
        ("first", "missing 2/2"),
        ("first second first", "both shard 1/2"),
        ("first of-three", "the number of shards"),
        ("first slower", "--time-factor"),
        ("first late", "the submissions"),
        ("first harder", "the kit"),
    ] {
        kit.run(&format!("merge {shards} --out merged")).exits(2).says(cause);
    }
    assert!(!kit.path("merged").exists());
    kit.run(&format!("{GRADE} class --out first")).exits(2).says("another assignment or shard");
}

#[test]
fn a_rerun_redoes_exactly_what_a_change_affects() {
    let kit = course();
    kit.write("problems/q/problem.toml", format!("signature = '{DOUBLE}'"))
        .write("cases/q/main.toml", case_file(&[("x = 3", "6")]));
    kit.write("class/ann/p.rs", DOUBLES)
        .write("class/ann/q.rs", DOUBLES)
        .write("class/bob/p.rs", solver("x + 1"))
        .write("class/bob/q.rs", solver("6"));
    let rerun = || {
        (
            kit.json(&format!("{GRADE} class --out out"), 0)["judged"].as_u64().unwrap(),
            kit.read("out/changes.csv").replace("student,problem,old,new\n", ""),
        )
    };
    assert_eq!(rerun(), (4, String::new()));
    kit.write("problems/p/statement.md", "New words.")
        .write("cases/q/main.toml", format!("# A comment.\n{}", kit.read("cases/q/main.toml")));
    assert_eq!(rerun(), (0, String::new()));
    kit.write("class/bob/p.rs", DOUBLES);
    assert_eq!(rerun(), (1, "bob,p,1,10\n".to_owned()));
    kit.write("cases/q/more.toml", case_file(&[("x = 4", "8")]));
    assert_eq!(rerun(), (2, "ann,q,1,2\n".to_owned()));
    kit.write("out/state/students/ann.json", "{\"format\": 1, \"stud");
    assert_eq!(rerun(), (2, String::new()));
    fs::remove_dir_all(kit.path("class/bob")).unwrap();
    assert_eq!(rerun(), (0, String::new()));
    kit.run(&format!("{GRADE} class --out out --fresh")).exits(0);
    assert_eq!(kit.read("out/changes.csv"), "student,problem,old,new\nbob,p,10,\nbob,q,1,\n");
    assert!(!kit.path("out/results/bob.json").exists());

    let other_release = "#!/bin/sh\n[ \"$1\" = --version ] && echo 'rustc 1.99.0' || rustc \"$@\"";
    kit.write("other", other_release)
        .shell(&format!(
            "cp other newer; chmod +x newer; export RUSTC=$PWD/newer; judge {GRADE} class --out out"
        ))
        .exits(0)
        .says("Judged 2 results");
    kit.write("out/state/marks.json", "{\"format\": 2}")
        .run(&format!("{GRADE} class --out out"))
        .exits(2)
        .says("upgrade judge");
}

#[test]
fn a_judge_error_is_a_blank_mark_and_is_tried_again() {
    let kit = Kit::doubling("compare = 'checker'");
    let checker = |test: &str| {
        kit.write("problems/p/checker.rs", format!("fn check(_: i32, e: i32, a: i32) -> Result<(), String> {{ if {test} {{ Ok(()) }} else {{ Err(\"no\".into()) }} }}"))
    };
    checker("e / a == 1").write("class/ann/p.rs", DOUBLES).write("class/bob/p.rs", solver("0"));
    kit.run(&format!("{GRADE} class --out out"))
        .exits(3)
        .says("bob: no mark for p: judge error: the checker failed");
    assert_eq!(kit.read("out/grades.csv"), "student,p,total\nann,2,2\nbob,,\n");
    assert_eq!(kit.json(&format!("{GRADE} class --out out"), 3)["judged"], 1);
    checker("e == a").run(&format!("{GRADE} class --out out")).exits(0);
    assert_eq!(kit.read("out/changes.csv"), "student,problem,old,new\nbob,p,,0\n");
}

#[test]
fn grading_refuses_to_run_unconfined_or_over_other_files() {
    let kit = course().env("JUDGE_DISABLE", "landlock");
    kit.write("class/ann/p.rs", DOUBLES)
        .run("grade class --out out")
        .exits(3)
        .says("--allow-unsandboxed");
    kit.run("check --solutions class/ann --require-sandbox")
        .exits(3)
        .says("Landlock is not enforced");
    kit.run(&format!("{GRADE} class --out cases")).exits(2).says("not grading results");
    kit.run(&format!("{GRADE} class --out class/out")).exits(2).says("inside the submissions");
    kit.run(&format!("{GRADE} nowhere --out out")).exits(2).says("cannot read the submissions");
    assert!(!kit.path("out").exists());
}

#[test]
fn a_folder_in_use_is_refused_before_anything_in_it_is_read() {
    let kit = course();
    kit.write("class/ann/p.rs", DOUBLES).run(&format!("{GRADE} class --out out")).exits(0);
    kit.run(&format!("{GRADE} class --out shard")).exits(0);
    let lock = fs::File::open(kit.path("out/state")).unwrap();
    lock.lock().unwrap();
    // Whoever read this would refuse the folder for its format instead.
    kit.write("out/state/started.json", r#"{"format": 999}"#);
    for command in [format!("{GRADE} class --out out"), "merge shard --out out".to_owned()] {
        kit.run(&command).exits(2).says("another run is writing to this folder");
    }
}
