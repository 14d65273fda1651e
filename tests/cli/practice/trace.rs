use serde_json::json;

use super::terminal::Terminal;
use super::*;

#[test]
fn the_knights_traces_end_in_legal_paths() {
    let kit = Kit::bundled(KNIGHT);
    let plain = kit.json("trace knight x=5 y=5", 0);
    assert_eq!(plain["levels"], json!([1, 8, 32, 68, 96]));
    let targets = [
        ("unbounded", 300, 0, 150),
        ("bidirectional", -5, 5, 4),
        ("bounded", -1, -1, 2),
        ("half_bounded", 0, -2, 2),
        ("prune_at_zero", 1, 1, 4),
    ];
    for (approach, x, y, moves) in targets {
        let trace = kit.json(&format!("trace knight x={x} y={y} --approach {approach}"), 0);
        let path: Vec<(i32, i32)> = serde_json::from_value(trace["path"].clone()).unwrap();
        assert_eq!(
            (&trace["answer"], path[0], &path[moves..]),
            (&json!(moves), (0, 0), &[(x, y)][..])
        );
        assert!(
            path.windows(2)
                .all(|pair| ((pair[0].0 - pair[1].0) * (pair[0].1 - pair[1].1)).abs() == 2)
        );
    }
    kit.run("trace knight x=200 y=200").exits(2).says("illegal input");
    kit.run("trace knight --approach closed_form").exits(2).says("choose unbounded");
}

#[test]
fn a_trace_is_printed_level_by_level_and_played_in_a_terminal() {
    let kit = classroom();
    kit.run("trace p")
        .exits(0)
        .says("Level 2: 1 square found, 3 so far S o @ ·")
        .says("The path 0 1 2 3 answer 6");
    assert_eq!(kit.json("trace x=7", 0)["answer"], 14);
    kit.run("trace q").exits(2).says("q has no trace");
    let mut terminal = Terminal::start(&kit, &["trace", "p", "x=1"]);
    for text in ["Level 0", "\x1b[3A", "Level 1", "(0, 0) → (1, 0)"] {
        terminal.expect(text);
    }
    assert_eq!(terminal.finish(), Some(0));
}

#[test]
fn verify_refuses_a_trace_that_would_mislead() {
    let kit = classroom();
    kit.run("verify p").exits(0).says("Also checked: the lesson, quiz, bench and trace.");
    let faults = [
        ("2 * x", "3 * x", "the trace of adds answers 9, but the reference answers 6"),
        ("total + 2", "total", "`total` is in 3 lines of problems/p/approaches/adds.rs"),
        ("trace.start((0, 0), 0,", "trace.start((0, 0), 2,", "levels must count up"),
        ("trace.start(", "trace.grid(2, 2); trace.start(", "(2, 0) is off the board"),
        (
            "2 * x",
            "for _ in 0..2_000_000 { trace.note((0, 0), step) } 0",
            "more than 1000000 events",
        ),
        ("_: &str, ", "", "pub fn trace(trace: &mut Trace, solver: &str, x: i32) -> i32"),
    ];
    for (old, new, message) in faults {
        kit.write("problems/p/trace.rs", TRACE.replace(old, new))
            .run("verify p")
            .exits(2)
            .says(message);
    }
    replace_in(&kit, "problems/p/problem.toml", "[\"adds\"]", "[\"adds\", \"squares\"]");
    kit.write("problems/p/trace.rs", TRACE.replace("total + 2", "fn double"));
    kit.run("verify p").exits(2).says("the trace of squares answers 6, but that pitfall answers 9");
}

#[test]
fn a_trace_is_confined_like_a_solver() {
    if enforces("seccomp") {
        let kit = classroom();
        let write = format!("std::fs::write({:?}, \"x\").unwrap(); 2 * x", kit.path("escaped"));
        kit.write("problems/p/trace.rs", TRACE.replace("2 * x", &write))
            .run("trace p")
            .exits(2)
            .says("cannot use files");
        assert!(!kit.path("escaped").exists());
    }
}
