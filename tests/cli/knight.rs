//! The flagship problem, as it is shipped.

use serde_json::json;

use crate::harness::*;

fn solver(name: &str) -> String {
    format!("problems/{KNIGHT}/{name}.rs")
}

#[test]
fn the_worked_solution_is_accepted_in_a_few_lines() {
    let kit = Kit::bundled(KNIGHT);
    kit.write(
        "solutions/minimum_knight_moves.rs",
        std::fs::read("solutions/minimum_knight_moves.rs").unwrap(),
    );
    let run = kit.run("check");
    run.exits(0).says("Minimum Knight Moves: accepted").says("Score: 100/100");
    assert_eq!(run.stdout.lines().take_while(|line| !line.is_empty()).count(), 3, "{run}");
}

#[test]
fn every_approach_is_accepted() {
    let kit = Kit::bundled(KNIGHT);
    for name in ["unbounded", "bidirectional", "bounded", "half_bounded", "closed_form"] {
        kit.run(&format!("check {}", solver(&format!("approaches/{name}")))).exits(0);
    }
}

#[test]
fn pruning_at_zero_is_wrong_at_one_one_and_is_named() {
    let (kit, file) = (Kit::bundled(KNIGHT), solver("pitfalls/prune_at_zero"));
    let result = &kit.json(&format!("check knight --solution {file}"), 1)["results"][0];
    let case = &result["cases"][1];
    assert_eq!((&case["id"], &case["verdict"]), (&json!("edge/2"), &json!("WA")));
    assert_eq!(
        [&case["input"], &case["expected"], &case["actual"]],
        [&json!({"x": 1, "y": 1}), &json!(2), &json!(4)]
    );
    assert_eq!(result["diagnosis"]["pitfall"], "prune_at_zero");

    let run = kit.run(&format!("check {file}"));
    run.exits(1)
        .says("input x = 1, y = 1 expected 2 actual 4 the case Two moves are enough")
        .says("of 3 s")
        .says("known mistake");
    let rerun = run.stdout.lines().find_map(|line| line.trim().strip_prefix("rerun")).unwrap();
    kit.shell(rerun).exits(1).says("passed 0 of 1 case");
}

#[test]
fn the_searches_that_never_end_are_stopped() {
    let kit = Kit::bundled(KNIGHT);
    let check = |name: &str| {
        kit.json(&format!("check {} --case limits/1", solver(name)), 1)["results"][0].take()
    };
    assert_verdict(&check("pitfalls/depth_first"), "RE", "stack overflow");
    assert_verdict(&check("pitfalls/no_visited"), "MLE", "256 MiB");
}

#[test]
fn run_shows_the_reference_beside_the_learner() {
    let (kit, file) = (Kit::bundled(KNIGHT), solver("pitfalls/prune_at_zero"));
    kit.run(&format!("run Knight x=5 y=5 --solution {file}")).exits(0).says("expected 4 yours 4");
    kit.run(&format!("run MINIMUM_KNIGHT_MOVES y=-1 x=1 --solution {file}"))
        .exits(1)
        .says("x = 1, y = -1 expected 2 yours 4");
    kit.run(&format!("run knight x=300 y=1 --solution {file}"))
        .exits(2)
        .says("x.abs() + y.abs() <= 300");
    kit.run(&format!("run knight x=301 y=0 --solution {file}"))
        .exits(2)
        .says("must be from -300 to 300");
    kit.run(&format!("run knight x=1 --solution {file}"))
        .exits(2)
        .says("no value is given for `y`");
    kit.run(&format!("run knight 1 2 --solution {file}")).exits(0).says("x = 1, y = 2");
}

#[test]
fn memorising_the_visible_cases_does_not_pass() {
    let (kit, file) = (Kit::bundled(KNIGHT), solver("approaches/closed_form"));
    let cases = kit.json(&format!("check {file}"), 0)["results"][0]["cases"].take();
    let written = cases.as_array().unwrap().iter().filter(|case| case["generated"].is_null());
    let arms: String = written
        .map(|case| {
            format!("({}, {}) => {},", case["input"]["x"], case["input"]["y"], case["expected"])
        })
        .collect();
    kit.write(
        "table.rs",
        format!(
            "fn min_knight_moves(x: i32, y: i32) -> i32 {{ match (x, y) {{ {arms} _ => 3 }} }}"
        ),
    );
    let result = &kit.json("check table.rs", 1)["results"][0];
    assert_eq!((&result["score"], &result["diagnosis"]), (&json!(80), &json!(null)));
}

/// The figures come from one unpruned search over the whole board, made apart from this project.
#[test]
fn the_reference_gives_the_known_totals_over_the_whole_domain() {
    let kit = Kit::with("fn totals() -> (i32, i32, i32)", "", &[("", "[180601, 14200416, 151]")]);
    let totals = "fn totals() -> (i32, i32, i32) {
        let squares = (-300..=300i32).flat_map(|x| (x.abs() - 300..=300 - x.abs()).map(move |y| min_knight_moves(x, y)));
        squares.fold((0, 0, 0), |(count, sum, most), moves| (count + 1, sum + moves, moves.max(most)))
    }";
    assert_verdict(
        &kit.judge(&(std::fs::read_to_string(solver("reference")).unwrap() + totals)),
        "AC",
        "",
    );
}
