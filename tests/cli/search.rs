//! Generation, `stress`, shrinking and diagnosis.

use serde_json::{Value, json};

use crate::harness::*;

fn knight_with(change: &str) -> Kit {
    let kit = Kit::bundled(KNIGHT);
    let right = kit
        .read(&format!("problems/{KNIGHT}/approaches/closed_form.rs"))
        .replace("min_knight_moves", "right");
    kit.write(
        "solutions/minimum_knight_moves.rs",
        format!("{right}\nfn min_knight_moves(x: i32, y: i32) -> i32 {{ {change} }}"),
    );
    kit
}

/// A kit whose reference answers 0 to everything.
fn zeros(params: &str, settings: &str) -> Kit {
    let kit = Kit::with(&format!("fn f({params}) -> i32"), settings, &[]);
    kit.write("problems/p/reference.rs", zero_unless(params, "false"));
    kit
}

fn zero_unless(params: &str, fault: &str) -> String {
    format!("use std::{{cell::RefCell, rc::Rc}};\nfn f({params}) -> i32 {{ ({fault}) as i32 }}")
}

#[test]
fn stress_finds_the_knights_mistake_in_a_solver_written_another_way() {
    let kit = knight_with(
        "let (x, y) = (x.unsigned_abs() as usize, y.unsigned_abs() as usize);
        let mut steps = vec![vec![-1; y + 5]; x + 5];
        steps[0][0] = 0;
        let mut queue = std::collections::VecDeque::from([(0usize, 0usize)]);
        while let Some((a, b)) = queue.pop_front() {
            for (c, d) in [(3, 4), (4, 3), (1, 4), (4, 1), (0, 3), (3, 0), (0, 1), (1, 0)] {
                let (Some(c), Some(d)) = ((a + c).checked_sub(2), (b + d).checked_sub(2)) else { continue };
                if c < x + 5 && d < y + 5 && steps[c][d] < 0 { steps[c][d] = steps[a][b] + 1; queue.push_back((c, d)); }
            }
        }
        steps[x][y]",
    );
    let report = kit.json("stress knight --seed 5", 1);
    assert_eq!(
        [&report["counterexample"]["input"], &report["tried"], &report["seed"]],
        [&json!({"x": 1, "y": 1}), &json!(8), &json!(5)]
    );
    assert_eq!(report["diagnosis"]["pitfall"], "prune_at_zero");
    assert_eq!(kit.json("check", 1)["results"][0]["diagnosis"]["pitfall"], "prune_at_zero");
    kit.run("stress knight --save").exits(1).says("already the case edge/2");
}

#[test]
fn diagnosis_says_nothing_when_unsure() {
    // The first is right where the pitfall is wrong; the last is wrong there, but in another way.
    for change in [
        "4",
        "todo!()",
        "if x.abs() == 1 && y.abs() == 1 { 3 } else { right(x, y) }",
        "if x == 1 && y == 1 { 4 } else { right(x, y) }",
    ] {
        knight_with(change).run("check").exits(1).never_says("known mistake");
    }
    let spinner = knight_with("while x != 0 || y != 0 { std::hint::black_box(x); } 0");
    spinner.run("check --time-factor 0.05").exits(1).says("too slow").never_says("match those");
}

#[test]
fn one_wrong_square_is_caught_by_an_exhaustive_search_and_can_be_saved() {
    let kit = knight_with("right(x, y) + ((x, y) == (-137, 92)) as i32");
    kit.run("stress knight --seed 1")
        .exits(0)
        .says("no failure in 1,000 inputs")
        .says("--seed 1 --count 1000");
    kit.run("stress knight --exhaustive --save").exits(1).says("x = -137, y = 92").says("mine/1");
    kit.run("check").exits(1).says("Case mine/1").says("Score: 100/100");
}

#[test]
fn an_exhaustive_search_counts_every_legal_input_or_refuses_at_once() {
    let params = "s: String, g: Vec<Vec<bool>>";
    let kit = zeros(
        params,
        "require = ['s != \"ab\"']\n[input]\ns = { len = [0, 2], chars = 'ab' }\ng = { len = [1, 2], square = true }",
    );
    kit.solve(&zero_unless(params, "false"))
        .run("stress p --exhaustive")
        .exits(0)
        .says("correct on all 108 inputs");
    zeros("x: i64", "")
        .solve("does not compile")
        .run("stress p --exhaustive")
        .exits(2)
        .says("--count");
}

#[test]
fn spreading_diagonally_shrinks_to_a_tiny_grid() {
    let kit = Kit::bundled("rotting-oranges");
    let solver = "problems/rotting-oranges/pitfalls/diagonal_spread.rs";
    kit.shell("rm cases/rotting-oranges/*").exits(0);
    kit.write(
        "cases/rotting-oranges/large.toml",
        "[[generated]]\nrandom = 2\nseed = 3\n[[generated]]\nrandom = 3\nseed = 4",
    );
    let checked = kit.json(&format!("check {solver}"), 1)["results"][0]["cases"].take();
    let failed = checked.as_array().unwrap().iter().filter(|case| case["verdict"] == "WA").cloned();
    for case in
        failed
            .chain([kit.json(&format!("stress oranges --solution {solver}"), 1)["counterexample"]
                .take()])
    {
        let grid = case["input"]["grid"].as_array().unwrap();
        assert!(grid.len() <= 2 && grid[0].as_array().unwrap().len() <= 2, "{case}");
    }
}

/// The input that `check` reports after shrinking a large random one.
fn shrunk(params: &str, settings: &str, fault: &str) -> Value {
    let kit = zeros(params, settings);
    kit.write("cases/p/main.toml", "[[generated]]\nrandom = 8\nseed = 2")
        .judge(&zero_unless(params, fault))["cases"][0]["input"]
        .take()
}

#[test]
fn every_type_shrinks_within_its_bounds_and_conditions() {
    let numbers = "require = ['v.len() == n']\n[input]\nn = { range = [2, 30] }\nv = { len = [2, 30], item = { range = [-999, 999] } }";
    assert_eq!(
        shrunk("n: usize, v: Vec<i64>", numbers, "v[v.len() - 1] < -20 || v[v.len() - 1] > 30"),
        json!({"n": 2, "v": [0, -21]})
    );
    let words = "require = ['a.len() == b.len()']\n[input]\na = { len = [1, 9], chars = 'a-z' }\nb = { len = [1, 9], chars = 'c-z' }";
    assert_eq!(
        shrunk("a: String, b: &str", words, "a.chars().any(|c| c > 'e')"),
        json!({"a": "f", "b": "c"})
    );
    let mixed = shrunk(
        "p: (f64, bool, char), o: Option<u8>, a: [i8; 2]",
        "",
        "p.0.abs() >= 3.0 && o.is_some()",
    );
    assert_eq!(mixed, json!({"p": [3.0, false, "a"], "o": 0, "a": [0, 0]}));
    let nodes = shrunk(
        "l: Option<Box<ListNode>>, t: Option<Rc<RefCell<TreeNode>>>",
        "",
        "l.is_some_and(|l| l.next.is_some()) && t.is_some_and(|t| t.borrow().right.is_some())",
    );
    assert_eq!(nodes, json!({"l": [0, 0], "t": [1, null, 2]}));
}

#[test]
fn stress_finds_crashes_and_limits_inside_a_batch() {
    let kit = zeros(
        "x: i32",
        "[limits]\ntime_ms = 400\nmemory_mib = 16\noutput_kib = 1\n[input]\nx = { range = [0, 400] }",
    );
    for (fault, verdict) in [
        ("panic!()", "RE"),
        ("loop { std::hint::black_box(x); }", "TLE"),
        ("std::hint::black_box(vec![1u8; 17 << 20]);", "MLE"),
        ("print!(\"{:1025}\", 0);", "OLE"),
    ] {
        // Every input prints a little, which adds up to far more than one input may.
        kit.solve(&format!("fn f(x: i32) -> i32 {{ if x == 321 {{ {fault} }} else {{ println!(\"{{x:20}}\"); }} 0 }}"));
        let case = &kit.json("stress p", 1)["counterexample"];
        assert_eq!([&case["verdict"], &case["input"]["x"]], [&json!(verdict), &json!(321)]);
    }
}

#[test]
fn state_kept_between_calls_is_reported_but_fails_nothing() {
    let kit = zeros("x: i32", "[input]\nx = { range = [0, 50] }");
    kit.write("cases/p/main.toml", "[[generated]]\nsmallest = 20");
    for effect in ["calls", "{ assert!(calls < 5); 0 }"] {
        let count =
            "static CALLS: std::sync::atomic::AtomicI32 = std::sync::atomic::AtomicI32::new(0);";
        let code = format!(
            "{count} fn f(x: i32) -> i32 {{ let calls = CALLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed); {effect} }}"
        );
        assert_verdict(&kit.judge(&code), "AC", "");
        kit.run("stress p").exits(0).says("keeps state between calls");
    }
}

#[test]
fn a_failure_that_comes_and_goes_stands() {
    let kit = zeros("x: i32", "[input]\nx = { range = [0, 100000] }");
    kit.write("cases/p/main.toml", "[[generated]]\nrandom = 600");
    for (slip, verdict) in [("-1", "WA"), ("panic!()", "RE"), ("std::process::exit(0)", "RE")] {
        // The 200th call in a process fails, by a count that no `static` of its own holds.
        let code = format!(
            "fn f(_: i32) -> i32 {{ let id = std::thread::spawn(|| ()); let number = format!(\"{{:?}}\", id.thread().id()); id.join().unwrap(); if number == \"ThreadId(200)\" {{ {slip} }} else {{ 0 }} }}"
        );
        assert_verdict(&kit.judge(&code), verdict, "varies between runs");
        kit.run("check").exits(1).says("varies between runs");
        kit.run("stress p --count 20000")
            .exits(1)
            .says("varies between runs")
            .never_says("`static`");
    }
}

#[test]
fn threads_that_earlier_inputs_leaked_fail_nothing() {
    let kit = zeros("x: i32", "[input]\nx = { range = [0, 100000] }");
    kit.write("cases/p/main.toml", "[[generated]]\nrandom = 1500");
    let code = "fn f(_: i32) -> i32 { std::mem::forget(std::thread::spawn(|| ())); 0 }";
    assert_verdict(&kit.judge(code), "AC", "");
}

#[test]
fn a_condition_that_almost_nothing_meets_ends_in_a_message() {
    let kit =
        zeros("x: i32", "require = ['x == 123456789']\n[input]\nx = { range = [0, 2000000000] }");
    kit.solve(&zero_unless("x: i32", "false"))
        .write("cases/p/main.toml", "[[generated]]\nrandom = 30");
    kit.run("check")
        .exits(2)
        .says("problems/p/problem.toml:2")
        .says("almost nothing satisfies")
        .says("generate.rs");
}

/// Kits store only seeds and counts, so these inputs must be the same in every later release.
#[test]
fn a_seed_gives_the_same_inputs_for_ever() {
    let params = "n: i64, s: String, g: Vec<Vec<u8>>, o: Option<(f32, bool, char)>, d: Vec<i16>, t: Option<Rc<RefCell<TreeNode>>>";
    let bounds = "require = ['n % 3 != 1']\n[input]\nn = { range = [-5000000000, 9000000000] }\ns = { len = [1, 6], chars = 'a-f' }\n\
        g = { len = [1, 3], rectangular = true, item = { len = [1, 3], item = { range = [0, 2] } } }\nd = { len = [0, 6], distinct = true, sorted = true }";
    let kit = zeros(params, bounds);
    kit.write(
        "cases/p/main.toml",
        "[[generated]]\nsmallest = 12\nboundary = 6\nrandom = 20\nseed = 42",
    );
    kit.write(
        "problems/q/problem.toml",
        "signature = 'fn f(v: Vec<u32>) -> i32'\nrequire = ['v[0] % 2 == 0']",
    );
    kit.write("problems/q/reference.rs", zero_unless("v: Vec<u32>", "false"))
        .write("cases/q/main.toml", "[[generated]]\nrandom = 5\nseed = 9");
    kit.write(
        "problems/q/generate.rs",
        "pub fn generate(rng: &mut Rng, size: usize) -> Vec<u32> {
            let mut v = vec![size as u32, rng.between(0, 99), *rng.pick(&[7, 8]), rng.chance(50) as u32, (rng.fraction() * 10.0) as u32];
            rng.shuffle(&mut v);
            v
        }",
    );
    kit.run("export out").exits(0);
    let made = kit.read("out/cases/p/main.toml") + &kit.read("out/cases/q/main.toml");
    assert_eq!(made, include_str!("pinned_inputs.txt"));
}

#[test]
fn a_reference_that_keeps_state_still_gives_each_input_its_own_answer() {
    let kit =
        Kit::with(DOUBLE, "[input]\nx = { range = [0, 999] }", &[("x = 1", ""), ("x = 2", "")]);
    let remembers = "static FIRST: std::sync::OnceLock<i32> = std::sync::OnceLock::new();\nfn double(x: i32) -> i32 { *FIRST.get_or_init(|| 2 * x) }";
    kit.write("problems/p/reference.rs", remembers)
        .write("cases/p/many.toml", "[[generated]]\nsmallest = 150");
    assert_verdict(&kit.judge(DOUBLES), "AC", "");
}

#[test]
fn a_batch_lets_no_wrong_solver_through() {
    let kit = Kit::with(DOUBLE, "[input]\nx = { range = [0, 100] }", &[]);
    kit.write("problems/p/reference.rs", DOUBLES)
        .write("cases/p/main.toml", "[[generated]]\nsmallest = 50");
    let counts_calls = "use std::sync::atomic::*; static CALLS: AtomicI32 = AtomicI32::new(0);\nfn double(_: i32) -> i32 { CALLS.fetch_add(2, Ordering::Relaxed) }";
    assert_verdict(&kit.judge(counts_calls), "WA", "expected 2, got 0");
    let prints_just_too_much = "fn double(x: i32) -> i32 { if x == 7 { for n in 0..10_500 { println!(\"{n:>99}\"); } } 2 * x }";
    assert_verdict(&kit.judge(prints_just_too_much), "OLE", "");
}
