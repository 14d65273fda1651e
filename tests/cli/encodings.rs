//! Files that are not UTF-8 are read by a guess, and each is named once.

use crate::grading::GRADE;
use crate::harness::*;

const WARNING: &str = "this file is not valid UTF-8";

fn with_a_latin_1_comment(code: &str) -> Vec<u8> {
    [code.as_bytes(), b"// by Ren\xe9\n"].concat()
}

#[track_caller]
fn assert_names_once(run: &Run, file: &str) {
    run.exits(0).says(&format!("{file}: {WARNING}"));
    assert_eq!(run.stderr.matches("valid UTF-8").count(), 1, "{run}");
}

#[test]
fn a_solution_is_named_by_each_command_that_judges_it() {
    let kit = Kit::doubling("[input]\nx = { range = [0, 9] }");
    kit.write("problems/p/reference.rs", DOUBLES);
    kit.solve(DOUBLES).run("check").exits(0).never_says("UTF-8");
    kit.write("solutions/p.rs", with_a_latin_1_comment(DOUBLES));
    for command in ["check", "check solutions/p.rs", "run p x=1", "stress p"] {
        assert_names_once(&kit.run(command), "solutions/p.rs:2");
    }
    kit.write("class/ann/p.rs", with_a_latin_1_comment(DOUBLES));
    assert_names_once(&kit.run("check --solutions class/ann"), "p.rs");
    assert_names_once(&kit.run(&format!("{GRADE} class --out out")), "ann: p.rs");
    assert!(kit.read("out/feedback/ann.html").contains(WARNING));
}

#[test]
fn a_stray_byte_that_changes_an_answer_is_pointed_to() {
    let kit = Kit::with("fn f(n: i32) -> String", "", &[("n = 1", "'ü'")]);
    kit.write(
        "solutions/p.rs",
        with_a_latin_1_comment("fn f(_: i32) -> String { \"ü\".into() }\n"),
    );
    let report = kit.json("check", 1);
    let warning = report["warnings"].as_array().unwrap().last().unwrap();
    assert!(warning["file"] == "solutions/p.rs" && warning["line"] == 2, "{warning}");
}

#[test]
fn a_kits_source_is_named() {
    let kit = Kit::doubling("");
    kit.solve(DOUBLES).write("problems/p/reference.rs", with_a_latin_1_comment(DOUBLES));
    for command in ["check", "verify", "export ../handout"] {
        assert_names_once(&kit.run(command), "problems/p/reference.rs:2");
    }
    assert!(kit.json("verify", 0)["warnings"].to_string().contains(WARNING));
}

#[test]
fn a_roster_is_named() {
    let kit = Kit::doubling("");
    kit.write("class/Søren Muñoz_7_assignsubmission_file/p.rs", DOUBLES);
    kit.write(
        "roster.csv",
        b"First name,Last name,Email address\nS\xf8ren,Mu\xf1oz,s@example.org\n",
    );
    let run = kit.run(&format!("{GRADE} class --out out --roster roster.csv"));
    assert_names_once(&run, "roster.csv:2");
    assert!(kit.read("out/gradebook.csv").contains("s@example.org"));
}
