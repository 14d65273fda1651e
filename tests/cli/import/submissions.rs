//! Example submissions, and the time limit that they give.

use super::*;

const MODERN: &str = "problem_format_version: 2025-09\n";

/// Uses this much CPU time, on any machine.
fn busy(seconds: f64) -> String {
    format!("import time\nwhile time.process_time() < {seconds}:\n    pass\n")
}

#[test]
fn a_missing_time_limit_is_derived_by_each_versions_rule() {
    if !has_tools(&["python3"]) {
        return;
    }
    for (settings, slowest, multiplier, step) in [
        ("", "accepted/a.py", 5.0, 1000.0),
        ("limits: {time_multiplier: 20}", "accepted/a.py", 20.0, 1000.0),
        (&format!("{MODERN}limits: {{time_resolution: 0.1}}"), "wrong_answer/b.py", 2.0, 100.0),
    ] {
        let package = Package::new(settings);
        package.file("submissions/accepted/a.py", busy(0.21) + ECHO);
        package.file("submissions/wrong_answer/b.py", busy(0.4));
        let imported = package.json("import ../p", 0);
        assert_eq!(imported["derived_from"]["submission"], format!("submissions/{slowest}"));
        let took = imported["derived_from"]["time_ms"].as_f64().unwrap();
        assert!(took > 200.0, "{took}");
        assert_eq!(
            imported["limits"]["time_ms"].as_f64(),
            Some((took * multiplier / step).ceil() * step)
        );
    }
}

#[test]
fn a_limit_that_cannot_be_derived_is_asked_for() {
    let package = Package::new("");
    package.run("import ../p").exits(2).says("no accepted submission").says("--time-limit");
    package.file("submissions/accepted/a.rs", "fn main() {}\n");
    package.run("import ../p").exits(2).says("submissions/accepted/a.rs fails secret/1");
    package.run("import ../p --time-limit 0").exits(2).says("from 0.001 to 3600");
    package.is_untouched();
}

#[test]
fn a_kits_own_language_is_used_and_a_missing_toolchain_is_named() {
    let package = Package::new("");
    package.write(
        "languages.toml",
        "[language.rare]\nextensions = [\"rare\"]\nruntime = [\"no-such-runtime\"]\n\
         run = [\"{runtime}\"]\nstarter = \"nothing\"\ninstall = \"ask for a copy\"\n",
    );
    package.file("submissions/accepted/a.rare", "echo");
    package.run("import ../p").exits(3).says("ask for a copy").says("--time-limit");
    package.run("import ../p --time-limit 1").exits(0).says("a.rare: this was not run");
    assert_eq!(package.read("problems/p/approaches/a.rare"), "echo");
}

#[test]
fn folders_and_rules_give_each_submission_its_part() {
    if !has_tools(&["python3"]) {
        return;
    }
    let package = Package::new(&format!("{MODERN}constants: {{times: 1}}"));
    for (path, code) in [
        ("accepted/a.b.py", "print(input() * {{times}})\n"),
        ("accepted/a_b.py3", ECHO),
        ("accepted/broken.py", "print 'x'\n"),
        ("accepted/old.py", "#!/usr/bin/env python2\n"),
        ("accepted/other.hs", ""),
        ("accepted/two/main.py", ""),
        ("accepted/two/more.py", ""),
        ("brute_force/x.py", "1 / 0\n"),
        ("maybe/either.py", ECHO),
        ("maybe/good.txt", ECHO),
        ("maybe/x.py", "print()\n"),
        ("rejected/x.py", "print()\n"),
        (
            "submissions.yaml",
            "maybe/good*: {permitted: [AC], language: python3}\n'*/{x,y}.py': {permitted: [AC, WA, RTE]}\nmaybe/x.py: {secret: {required: [WA]}}\n",
        ),
    ] {
        package.file(&format!("submissions/{path}"), code);
    }
    let imported = package.import();
    assert_eq!(
        column(&imported["solvers"], "file").replace("problems/p/", ""),
        "approaches/a_b.py approaches/a_b_2.py approaches/good.py pitfalls/x.py pitfalls/x_2.py pitfalls/x_3.py"
    );
    assert_eq!(
        column(&imported["solvers"], "wanted").replace('"', ""),
        "[AC] [AC] [AC] [RE,MLE] [WA] [WA,RE,MLE]"
    );
    assert_eq!(
        column(&imported["left_behind"], "path").replace("submissions/", ""),
        "accepted/broken.py accepted/old.py accepted/other.hs accepted/two maybe/either.py submissions.yaml"
    );
    package.run("verify").exits(0);
}

#[test]
fn an_earlier_failure_that_the_package_permits_is_allowed() {
    if !has_tools(&["python3"]) {
        return;
    }
    // Only the legacy format lets a submission that crashes give wrong answers too.
    for (settings, exit) in [("", 0), (MODERN, 1)] {
        let package = Package::new(settings);
        package
            .cases("secret", "b")
            .file("submissions/run_time_error/x.py", "assert input() == 'a'\n");
        let warnings = column(&package.import()["warnings"], "message");
        assert_eq!(warnings.contains("this fails secret/1"), exit == 1, "{warnings}");
        package.run("verify").exits(exit);
    }
}

#[test]
fn a_submission_that_belies_its_folder_is_kept_so_that_verify_fails() {
    if !has_tools(&["python3"]) {
        return;
    }
    let package = Package::new(&format!(
        "{MODERN}limits: {{time_resolution: 0.5, time_multipliers: {{time_limit_to_tle: 9}}}}"
    ));
    package
        .file("submissions/accepted/good.py", ECHO)
        .file("submissions/accepted/bad.py", "print(1)\n");
    package.file("submissions/wrong_answer/right.py", ECHO);
    package.file("submissions/time_limit_exceeded/close.py", busy(0.7) + ECHO);
    package
        .run("import ../p")
        .exits(0)
        .says("approaches/bad.py: this fails secret/1")
        .says("pitfalls/right.py: this passes every case, but the package says: wrong answer")
        .says("pitfalls/close.py: this is too slow by less than the package's safety margin");
    assert_eq!(
        column(&package.json("verify", 1)["problems"][0]["solvers"], "ok"),
        "false true true false true"
    );
}

#[test]
fn a_legacy_validator_is_used_only_when_it_is_asked_for() {
    let package = Package::new("");
    package.file("output_validators/check/check.py", "");
    let imported = package.import();
    assert!(imported["validator"].is_null());
    assert_eq!(column(&imported["left_behind"], "path"), "output_validators/");
}

#[test]
fn endless_output_counts_as_the_failure_that_the_package_names() {
    if !has_tools(&["python3"]) {
        return;
    }
    let flood = "while True:\n    print('x' * 9999)\n";
    for version in ["", MODERN] {
        let package = Package::new(version);
        package.file("submissions/accepted/a.py", ECHO);
        for folder in ["time_limit_exceeded", "run_time_error", "wrong_answer"] {
            package.file(&format!("submissions/{folder}/{folder}.py"), flood);
        }
        package.run("import ../p --time-limit 10").exits(0).never_says("the package says");
        package.run("verify").exits(0);
    }
    let package = Package::new("");
    package.file("submissions/accepted/a.py", flood);
    package.run("import ../p --time-limit 10").exits(0).says("the package says: accepted");
}
