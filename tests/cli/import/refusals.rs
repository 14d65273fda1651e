//! Packages whose verdicts or scores would be wrong in a kit, and packages with mistakes.

use super::*;

#[test]
fn settings_that_cannot_be_honoured_are_refused_with_their_line() {
    for (settings, because) in [
        ("name: x\ntype: interactive", "problem.yaml:2: an interactive problem"),
        ("validation: custom interactive", "an interactive problem"),
        ("validation: {interactive: true}", "an interactive problem"),
        ("type: scoring multi-pass", "a multi-pass problem"),
        ("type: [submit-answer]", "a submit-answer problem"),
        ("type: quiz", "`type` cannot be `quiz`"),
        ("problem_format_version: 2031-01", "cannot be `2031-01`"),
        ("validaton: custom", "did you mean `validation`?"),
        ("validation: custom", "the package has no output validator"),
        ("limits:\n  memroy: 64", "problem.yaml:2: unknown key `memroy`"),
        ("limits:\n  memory: 64 MB", "`memory` must be a number"),
        ("limits:\n  time_limit: .inf", "`time_limit` must be a number"),
        ("limits: 5", "`limits` must hold keys"),
        ("validator_flags: float_tolerence 1", "problem.yaml:1: unknown flag `float_tolerence`"),
        ("languages: [cobol]", "none of the languages"),
        ("allow_file_writing: true", "cannot write files"),
        ("type: scoring\ngrading:\n  objective: min", "problem.yaml:3: judge does not support"),
        ("name: a\nname: b", "problem.yaml:2: not valid YAML"),
        ("name: [", "not valid YAML"),
        ("just words", "this file has no keys"),
        (&format!("name: {}", "[".repeat(100_000)), "not valid YAML"),
    ] {
        Package::new(settings).is_refused(because);
    }
}

#[test]
fn parts_that_decide_verdicts_are_refused() {
    let (group, scoring) = ("data/secret/testdata.yaml", "type: scoring");
    for (settings, file, content, because) in [
        ("", "include/cpp/driver.cpp", "", "files cannot be added to solutions"),
        ("", "static_validator/lint.py", "", "source cannot be checked"),
        ("", "data/secret/a.files/table.txt", "", "a.files: a case cannot bring files"),
        (
            "",
            "data/secret/a.yaml",
            "args: [--fast]",
            "a.yaml:1: a solution cannot be given arguments",
        ),
        ("", "data/secret/b.in", "", "b.in: this case has no answer"),
        ("", "data/secret/b.ans", "", "b.ans: this answer has no input"),
        ("", group, "grading: custom", "a custom grader cannot be imported"),
        ("", group, "grader_flags: always_accept", "accepts a solution that fails"),
        ("", group, "output_validator_flag: x", "did you mean `output_validator_flags`?"),
        ("", "domjudge-problem.ini", "special_compare=float", "on the contest's server"),
        ("", ".timelimit", "soon", "`soon` cannot be a time limit"),
        ("", "output_validator/run", "", "own scripts cannot be run"),
        ("", "output_validator/check.hs", "", "no language for the output validator"),
        (scoring, group, "reject_score: -1", "a failed case is always worth 0"),
        (scoring, group, "max_score: unbounded", "no upper bound"),
        (scoring, group, "max_score: 5\naccept_score: 5", "different ways of scoring"),
        (scoring, group, "require_pass: secret/none", "no earlier group is called"),
    ] {
        Package::new(settings).file(file, content).is_refused(because);
    }
    let two = Package::new("validation: custom");
    two.file("output_validators/a.py", "").file("output_validators/b/b.py", "");
    two.is_refused("a problem has one checker, and this package has a.py and b");
    Package::bare("").cases("sample", "a").is_refused("no secret cases");
}

#[test]
fn every_reason_is_given_at_once_and_in_json() {
    let package = Package::new("name: x\ntype: interactive");
    package.file("include/c/a.h", "");
    let errors = package.json("import ../p", 2)["errors"].take();
    assert_eq!(column(&errors, "file"), "../p/problem.yaml ../p/include");
    assert_eq!(column(&errors, "line"), "2 null");
}
