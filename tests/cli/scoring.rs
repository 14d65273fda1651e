//! Groups, points, hidden and withdrawn cases, assignments, and the JSON that carries them.

use serde_json::{Value, json};

use crate::harness::*;

const WRONG_AT_THREE: &str =
    "fn double(x: i32) -> i32 { println!(\"saw {x}\"); if x % 1000 == 3 { -4242 } else { 2 * x } }";

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().map(String::as_str).collect::<Vec<_>>().join(" ")
}

#[test]
fn groups_share_or_pool_their_points_and_scale_to_the_total() {
    let kit = Kit::doubling("");
    let three = case_file(&[("x = 3", "6"), ("x = 4", "8"), ("x = 5", "10")]);
    kit.write("cases/p/each.toml", format!("points = 10\n{three}"))
        .write("cases/p/pool.toml", format!("points = 8\nscoring = 'all'\n{three}"));
    kit.write("cases/p/mine.toml", format!("points = 50\n{}", case_file(&[("x = 6", "12")])));
    let result = kit.judge(WRONG_AT_THREE);
    let group = |name, score: Value, most| json!({"name": name, "score": score, "max_score": most});
    assert_eq!(
        result["groups"],
        json!([
            group("each", json!(6.67), 10),
            group("main", json!(2), 2),
            group("mine", json!(0), 0),
            group("pool", json!(0), 8)
        ])
    );
    assert_eq!([&result["score"], &result["max_score"]], [&json!(8.67), &json!(20)]);
    kit.write(
        "problems/p/problem.toml",
        format!("signature = '{DOUBLE}'\npoints = 100\n[extra]\nweek = 3"),
    );
    kit.run("check").exits(1).says("Score: 43.33/100");
}

#[test]
fn the_json_keeps_its_keys() {
    let report = Kit::doubling("").solve(DOUBLES).json("check", 0);
    assert_eq!(
        keys(&report),
        "errors format judge kit_revision results rustc sandbox time_factor warnings"
    );
    let result = &report["results"][0];
    assert_eq!(
        keys(result),
        "cases compiler_warnings diagnosis groups guess hidden_points max_score message problem score solution verdict"
    );
    assert_eq!(
        keys(&result["cases"][0]),
        "actual expected generated group hidden id input line memory_kib message name stderr stdout time_ms verdict why"
    );
    assert_eq!([&result["solution"], &result["cases"][0]["name"]], ["solutions/p.rs", "x = 1"]);
}

#[test]
fn a_hidden_case_shows_only_its_verdict() {
    let kit = Kit::doubling("");
    kit.write("cases/p/secret.toml", "hidden = true\n[[case]]\nname = 'quokka'\nwhy = 'quokka'\ninput = { x = 77003 }\nexpected = 154006");
    let result = kit.judge(WRONG_AT_THREE);
    let mut case = result["cases"][2].clone();
    assert_eq!(keys(&case), keys(&result["cases"][0]));
    case.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    assert_eq!(case, json!({"id": "secret/1", "group": "secret", "verdict": "WA", "hidden": true}));
    for arguments in ["check", "check --format json", "check --case secret/1"] {
        kit.run(arguments)
            .exits(1)
            .says("secret/1")
            .never_says("77003")
            .never_says("154006")
            .never_says("quokka")
            .never_says("-4242");
    }
    kit.run("check --case quokka").exits(2);
    kit.run("check --reveal")
        .exits(1)
        .says("x = 77003")
        .says("quokka")
        .says("--case secret/1 --reveal");
}

#[test]
fn a_withdrawn_case_keeps_its_place_but_is_neither_run_nor_scored() {
    let kit = Kit::doubling("");
    kit.write(
        "cases/p/main.toml",
        format!(
            "points = 6\n{}withdrawn = 'a typo'\n{}",
            case_file(&[("x = 3", "'bad'")]),
            case_file(&[("x = 4", "8")])
        ),
    );
    let result = kit.judge(WRONG_AT_THREE);
    assert_eq!(
        [&result["cases"][0]["id"], &result["score"], &result["max_score"]],
        [&json!("main/2"), &json!(6), &json!(6)]
    );
    kit.run("check --case main/1").exits(2).says("withdrawn: a typo");
}

#[test]
fn an_assignment_scores_its_own_problems_and_counts_a_missing_one() {
    let kit = Kit::doubling("");
    for slug in ["week-three", "week-nine"] {
        kit.write(&format!("problems/{slug}/problem.toml"), kit.read("problems/p/problem.toml"));
        kit.write(&format!("cases/{slug}/main.toml"), kit.read("cases/p/main.toml"));
    }
    kit.solve(DOUBLES).write("assignments/week3.toml", "problems = ['p', 'Week_Three']");
    let summary = |arguments, exit| {
        let results = kit.json(arguments, exit)["results"].take();
        results
            .as_array()
            .unwrap()
            .iter()
            .map(|r| {
                format!("{} {} {}/{}", r["problem"], r["verdict"], r["score"], r["max_score"])
                    .replace('"', "")
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(summary("check", 0), ["p AC 2/2"]);
    assert_eq!(summary("check --assignment week3", 1), ["p AC 2/2", "week-three MISSING 0/2"]);
    assert_eq!(summary("check --all", 1).len(), 3);
    kit.run("check week").exits(2).says("week-nine or week-three");
    kit.run("check --assignment week4").exits(2).says("this kit has week3");
    kit.write("assignments/week3.toml", "\nproblems = ['week-thre']")
        .run("check --assignment week3")
        .exits(2)
        .says("week3.toml:2")
        .says("did you mean");
}

#[test]
fn an_error_in_a_hidden_group_does_not_quote_it_to_a_student() {
    let kit = Kit::doubling("");
    kit.solve(DOUBLES)
        .write("problems/p/reference.rs", DOUBLES.replace("2 * x", "assert!(x < 99); 2 * x"));
    for case in [("x = 77003", ""), ("x = '77003'", "")] {
        kit.write("cases/p/secret.toml", format!("hidden = true\n{}", case_file(&[case])));
        kit.run("check").exits(2).says("a hidden group").never_says("77003");
        kit.run("verify").exits(2).says("77003");
    }
}

#[test]
fn a_file_that_is_named_twice_is_judged_once() {
    assert_eq!(
        Kit::doubling("").solve(DOUBLES).json("check p P solutions/p.rs", 0)["results"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}
