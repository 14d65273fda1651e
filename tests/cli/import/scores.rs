//! Trees of groups, as a kit's flat ones.

use super::*;

const LEGACY: &str = "type: scoring";
const MODERN: &str = "type: scoring\nproblem_format_version: 2025-09";
/// Gives each case the number that the solution prints, as its score.
const SCORER: &str =
    "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nsys.exit(42)\n";

/// Each folder is its path, its cases and its settings.
fn tree(settings: &str, folders: &[(&str, &str, &str)]) -> Package {
    let package = Package::bare(settings);
    let name = if settings == MODERN { "test_group.yaml" } else { "testdata.yaml" };
    for (path, cases, settings) in folders {
        if !cases.is_empty() {
            package.cases(path, cases);
        }
        if !settings.is_empty() {
            package.file(&format!("data/{path}/{name}"), settings.replace("; ", "\n"));
        }
    }
    package
}

fn score(package: &Package, code: &str) -> f64 {
    package.write("solutions/p.py", code);
    package.run("check p --format json").json()["results"][0]["score"].as_f64().unwrap()
}

/// Each pair is the cases that a solution fails, and the score that it should get.
#[track_caller]
fn assert_scores(package: &Package, wanted: &[(&str, f64)]) {
    package.import();
    for (failing, points) in wanted {
        let code = format!("word = input()\nprint('?' if word in '{failing}'.split() else word)\n");
        assert_eq!(score(package, &code), *points, "failing {failing}");
    }
}

#[test]
fn a_pass_fail_problem_is_all_or_nothing_and_keeps_its_order() {
    let package =
        tree("", &[("sample", "s", ""), ("secret/a", "z", ""), ("secret", "a-b 2 10", "")]);
    let groups = package.import()["groups"].take();
    assert_eq!(
        ["points", "scoring", "hidden"].map(|key| column(&groups, key)),
        ["0.0 100.0", "each all", "false true"]
    );
    let inputs = files_below(&package.path("cases/p/secret"))
        .into_iter()
        .filter(|(name, _)| name.ends_with(".in"));
    assert_eq!(inputs.flat_map(|(_, bytes)| bytes).collect::<Vec<_>>(), b"10\n2\nz\na-b\n");
}

#[test]
fn legacy_sums_averages_and_minimums_nest() {
    if !has_tools(&["python3"]) {
        return;
    }
    let package = tree(
        LEGACY,
        &[
            ("", "", "on_reject: continue"),
            ("sample", "s", ""),
            ("secret/mean", "", "grader_flags: avg"),
            ("secret/mean/one", "a b", "accept_score: 40"),
            ("secret/mean/two", "c", "accept_score: 20"),
            ("secret/least", "", "grader_flags: min"),
            ("secret/least/one", "d e", "accept_score: 9"),
            ("secret/least/two", "f", "accept_score: 7"),
        ],
    );
    assert_scores(&package, &[("", 38.0), ("a s", 27.0), ("c d", 21.0)]);
}

#[test]
fn stopping_at_a_rejected_group_is_kept_by_repeating_its_cases() {
    if !has_tools(&["python3"]) {
        return;
    }
    let package = tree(
        LEGACY,
        &[
            ("sample", "s", "accept_score: 0"),
            ("secret/1", "a b", "grader_flags: min; accept_score: 10"),
            ("secret/2", "c", "grader_flags: min always_accept; accept_score: 20"),
            ("secret/3", "d", "grader_flags: min; accept_score: 40"),
        ],
    );
    assert_scores(&package, &[("s", 0.0), ("b", 0.0), ("c", 50.0), ("d", 30.0)]);
}

#[test]
fn modern_groups_depend_on_each_other_and_share_what_is_left() {
    if !has_tools(&["python3"]) {
        return;
    }
    let package = tree(
        MODERN,
        &[
            ("sample", "s", ""),
            ("secret/1", "a", "max_score: 10; require_pass: sample"),
            ("secret/2", "b", "max_score: 20; require_pass: [secret/1]"),
            ("secret/3", "c d", "scoring: {score: 30, aggregation: sum}"),
            ("secret/4/tidy", "e f", ""),
        ],
    );
    assert_scores(&package, &[("s", 70.0), ("b c", 65.0), ("e", 60.0)]);
    let package = tree(MODERN, &[("secret/x", "a b c", ""), ("secret/y", "d", "")]);
    assert_scores(&package, &[("d", 75.0)]);
}

#[test]
fn scores_that_cannot_be_kept_are_refused() {
    let two = |settings, top, each| {
        tree(settings, &[("secret", "", top), ("secret/1", "a b", each), ("secret/2", "c d", each)])
    };
    tree(LEGACY, &[("secret", "a b", "")])
        .is_refused("set `on_reject: continue` in data/secret/testdata.yaml");
    two(LEGACY, "", "on_reject: continue").is_refused("stops scoring at the first failure");
    two(LEGACY, "grader_flags: avg", "grader_flags: min").is_refused("stops scoring");
    two(LEGACY, "grader_flags: max", "grader_flags: min").is_refused("`max` cannot be imported");
    two(LEGACY, "grader_flags: min; on_reject: continue", "grader_flags: sum")
        .is_refused("`min` over groups");
    two(LEGACY, "grader_flags: min", "grader_flags: sum; on_reject: continue")
        .file("data/secret/2/testdata.yaml", "accept_score: 0")
        .is_refused("`min` over groups");
    two(MODERN, "score_aggregation: min", "score_aggregation: sum").is_refused("`min` over groups");
    two(MODERN, "", "max_score: 60").is_refused("120 points, which is more than the 100");
    two(MODERN, "", "max_score: 50").cases("secret", "e").is_refused("both groups and cases");
    two(MODERN, "", "score_aggregation: sum; require_pass: sample")
        .cases("sample", "s")
        .is_refused("cannot depend on another");
}

#[test]
fn a_validators_scores_are_kept_within_their_range() {
    if !has_tools(&["python3"]) {
        return;
    }
    let scored = |group: &str| {
        let package = tree("type: scoring\nvalidation: custom score", &[("secret", "2 8", group)]);
        package
            .file("output_validators/score.py", SCORER)
            .file("submissions/accepted/echo.py", ECHO);
        package
    };
    for (group, wanted) in [
        ("grader_flags: avg; range: 0 10", 5.0),
        ("range: 0 20", 10.0),
        ("grader_flags: min; range: 0 10", 2.0),
    ] {
        let package = scored(&format!("on_reject: continue; {group}"));
        package.file("submissions/partially_accepted/low.py", "print(1)\n");
        assert_eq!(
            column(&package.import()["left_behind"], "path"),
            "submissions/partially_accepted/low.py"
        );
        assert_eq!(score(&package, ECHO), wanted, "{group}");
    }
    scored("on_reject: continue").is_refused("no upper bound");
    scored("on_reject: continue; range: 0 10").is_refused("8 points on secret/2, which is worth 5");
}

#[test]
fn flags_reach_the_cases_that_they_are_for() {
    if !has_tools(&["python3"]) {
        return;
    }
    let package = tree(
        "validator_flags: float_tolerance 0.5",
        &[
            ("sample", "1", ""),
            ("secret", "2 3", "output_validator_flags: float_tolerance 0.01"),
            ("secret/deeper", "4", ""),
        ],
    );
    package
        .file("data/secret/3.yaml", "output_validator_args: [float_absolute_tolerance, 1e0]")
        .import();
    package.write("solutions/p.py", "print(int(input()) + 0.25)\n");
    assert_eq!(verdicts(&package.json("check p", 1)["results"][0]), "AC WA AC WA");
}

#[test]
fn a_score_that_the_package_would_not_use_is_refused() {
    if has_tools(&["python3"]) {
        for settings in ["validation: custom", "validation: custom\ntype: scoring"] {
            let package = Package::new(settings);
            package
                .file("data/testdata.yaml", "on_reject: continue")
                .file("output_validators/v.py", SCORER);
            package
                .file("submissions/accepted/a.py", "print(1)\n")
                .is_refused("does not use its scores");
        }
    }
}
