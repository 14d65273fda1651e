//! Nothing from a hidden case reaches a student: not in an error, and not by way of another run.

use crate::harness::*;
use crate::programs::{ECHOES, has, stdio, text_cases};

const FORMATS: [&str; 5] = ["human", "json", "junit", "github", "gradescope"];

#[track_caller]
fn assert_concealed(kit: &Kit, exit: i32) {
    for format in FORMATS {
        let run = kit.run(&format!("check --format {format}"));
        run.exits(exit).says("hidden").never_says("QUOKKA");
    }
    kit.run("check --reveal").exits(exit).says("QUOKKA");
}

#[test]
fn a_checker_that_fails_on_a_hidden_case_does_not_quote_it() {
    let kit = Kit::with("fn f(s: String) -> usize", "compare = 'checker'", &[("s = 'a'", "1")]);
    kit.write(
        "cases/p/secret.toml",
        format!("hidden = true\n{}", case_file(&[("s = 'QUOKKA'", "6")])),
    );
    kit.solve("fn f(_: String) -> usize { 1 }")
        .write("class/student/p.rs", kit.read("solutions/p.rs"));
    // The first fails while the cases are prepared, and the second on the solution's answer.
    for condition in ["s.len() < 5", "expected == actual"] {
        let checker = format!(
            "pub fn check(s: String, expected: usize, actual: usize) -> Result<(), String> {{ assert!({condition}, \"{{s}}\"); Ok(()) }}"
        );
        kit.write("problems/p/checker.rs", checker);
        assert_concealed(&kit, 3);
        assert_eq!(kit.json("check", 3)["results"][0]["max_score"], 2);
    }
    kit.run("grade class --out marks --reveal").exits(3).says("QUOKKA");
    for file in ["feedback/student.html", "results/student.json"] {
        assert!(!kit.read(&format!("marks/{file}")).contains("QUOKKA"), "{file}");
    }
}

#[test]
fn an_error_about_a_hidden_file_does_not_name_it() {
    let kit = stdio("", &[("1", "1")]);
    kit.solve(ECHOES).write("cases/p/secret/group.toml", "hidden = true");
    kit.write("cases/p/secret/QUOKKA.in", "1");
    assert_concealed(&kit, 2);
    kit.write("cases/p/secret/QUOKKA.ans", "2").write("problems/p/reference.rs", ECHOES);
    assert_concealed(&kit, 2);
}

#[test]
fn a_withdrawn_hidden_case_keeps_its_reason() {
    let kit = Kit::doubling("");
    kit.solve(DOUBLES)
        .write("cases/p/secret.toml", "hidden = true\ncase = [{ withdrawn = 'QUOKKA' }]");
    kit.run("check --case secret/1").exits(2).never_says("QUOKKA");
}

#[test]
fn every_shown_run_ends_before_the_first_hidden_one() {
    // Unconfined, a solver can keep a diary of its inputs, which stands in for any mark that it leaves.
    let kit = Kit::empty().env("JUDGE_DISABLE", "landlock,seccomp");
    let diary = kit.path("diary");
    let code = format!(
        "use std::io::Write;\nfn double(x: i32) -> i32 {{ let mut diary = std::fs::File::options().create(true).append(true).open({diary:?}).unwrap(); diary.write_all(if x > 1000 {{ b\"H\" }} else {{ b\"s\" }}).unwrap(); if x > 40 {{ 0 }} else {{ 2 * x }} }}"
    );
    for slug in ["p", "q"] {
        let settings = format!("signature = '{DOUBLE}'\n[input]\nx = {{ range = [0, 9999] }}");
        kit.write(&format!("problems/{slug}/problem.toml"), settings);
        kit.write(&format!("problems/{slug}/reference.rs"), DOUBLES);
        kit.write(
            &format!("cases/{slug}/a.toml"),
            format!("hidden = true\n{}", case_file(&[("x = 7777", "")])),
        );
        kit.write(&format!("cases/{slug}/b.toml"), "[[generated]]\nsmallest = 60");
        kit.write(&format!("solutions/{slug}.rs"), &code)
            .write(&format!("class/student/{slug}.rs"), &code);
    }
    for (command, exit) in [("check", 1), ("grade class --out marks --allow-unsandboxed", 0)] {
        kit.write("diary", "").run(command).exits(exit);
        let runs = kit.read("diary");
        assert!(runs.len() > 120 && runs.trim_start_matches('s') == "HH", "{command}: {runs}");
    }
}

#[test]
fn what_a_checker_tells_staff_stays_out_of_an_error_in_the_kit() {
    if has(&["py"]) {
        let kit = stdio("compare = 'checker'", &[]);
        let checker =
            "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('QUOKKA')\nsys.exit(43)";
        kit.write("cases/p/main.toml", text_cases(&[("1", "1")]))
            .write("problems/p/checker.py", checker);
        kit.solve(ECHOES).write("problems/p/reference.rs", ECHOES);
        kit.run("check").exits(2).says("the checker refuses").never_says("QUOKKA");
        kit.run("verify").exits(2).says("for staff: QUOKKA");
    }
}
