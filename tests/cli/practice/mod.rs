//! The practice kit, in the terminal and in the browser.

mod bench;
mod kits;
mod progress;
mod reading;
mod serve;
pub mod terminal;
mod trace;
mod watch;

use crate::harness::*;

const WRONG: &str = "pub fn double(x: i32) -> i32 { x * x }\n";
const ADDS: &str = "pub fn double(x: i32) -> i32 {\n    let mut total = 0;\n    for _ in 0..x {\n        total = std::hint::black_box(total + 2);\n    }\n    total\n}\n";

const SETTINGS: &str = r#"order = 1
related = ["q"]
hints = ["First *nudge*", "Second nudge"]
[input]
x = { range = [0, 10000] }
[[approach]]
name = "adds"
title = "Adding | up"
idea = "Count in twos."
time = "O(x * x * 1)"
space = "`|x|`"
[[approach]]
name = "direct"
[[pitfall]]
name = "squares"
says = "That squares it."
[bench]
size = "x"
sizes = [10, 100, 1000, 10000]
[trace]
solvers = ["adds"]
presets = [{ x = 3 }]
"#;

const TRACE: &str = r#"pub fn trace(trace: &mut Trace, _: &str, x: i32) -> i32 {
    let step = Step { line: "total + 2", says: "Reach {}." };
    trace.start((0, 0), 0, step);
    for n in 0..x.min(100) {
        trace.visit((n, 0), step);
        trace.frontier((n + 1, 0), (n, 0), n as usize + 1, step);
    }
    let route = trace.route_to((x.min(100), 0));
    trace.path(&route, step);
    2 * x
}
"#;

const QUIZ: &str = r#"[[question]]
ask = "Twice two?"
why = "Two and two."
choices = [{ text = "Three", why = "That adds one." }, { text = "Four", correct = true }]

[[question]]
ask = "Twice nothing?"
why = "Nothing stays nothing."
choices = [{ text = "Nothing", correct = true }, { text = "Two" }]
"#;

/// A kit whose problem `p` has every kind of teaching material, followed by a bare problem `q`.
fn classroom() -> Kit {
    let kit = Kit::with(DOUBLE, SETTINGS, &[("x = 1", "2"), ("x = 2", "4"), ("x = 3", "6")]);
    let files = [
        ("statement.md", "# Doubling\n\nReturn twice `x`.\n"),
        (
            "lesson.md",
            "# Lesson\n\n{{approach adds}}\nSlowly.\n\n{{code adds}}\n{{end}}\n\n{{comparison}}\n\n{{related}}\n",
        ),
        ("quiz.toml", QUIZ),
        ("reference.rs", DOUBLES),
        ("approaches/adds.rs", ADDS),
        ("approaches/direct.rs", DOUBLES),
        ("pitfalls/squares.rs", WRONG),
        ("bench.rs", "pub fn input(_: &mut Rng, n: usize) -> i32 { n as i32 }"),
        ("trace.rs", TRACE),
    ];
    for (file, text) in files {
        kit.write(&format!("problems/p/{file}"), text);
    }
    kit.write("problems/q/problem.toml", format!("signature = '{DOUBLE}'"));
    kit.write("cases/q/main.toml", case_file(&[("x = 5", "10")]));
    kit
}

fn replace_in(kit: &Kit, file: &str, old: &str, new: &str) {
    let text = kit.read(file);
    assert!(text.contains(old), "no `{old}` in {file}");
    kit.write(file, text.replace(old, new));
}

fn statuses(kit: &Kit) -> String {
    let list = kit.json("list", 0);
    let all = list["problems"].as_array().unwrap().iter();
    all.map(|problem| problem["status"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}
