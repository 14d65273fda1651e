//! `judge replay`.

use serde_json::{Value, json};

use crate::harness::*;
use crate::practice::terminal::Terminal;

const TRIANGLE: &str = "\
fn twice(n: i32) -> i32 {
    if n == 0 {
        return 0;
    }
    let rest = twice(n - 1);
    rest + n
}

pub fn double(x: i32) -> i32 {
    twice(x)
}
";

fn steps(replay: &Value) -> impl Iterator<Item = &Value> {
    replay["steps"].as_array().unwrap().iter()
}

/// Every value that a variable was seen to take.
fn values<'a>(replay: &'a Value, name: &str) -> Vec<&'a str> {
    steps(replay).filter_map(|step| step["changed"][name].as_str()).collect()
}

#[test]
fn the_smallest_failure_is_recorded_with_its_calls_conditions_and_changes() {
    let kit = Kit::with(DOUBLE, "", &[("x = 3", "6"), ("x = 2", "4"), ("x = 1", "2")]);
    let replay = kit.solve(TRIANGLE).json("replay p", 1);
    let facts = ["input", "answer", "expected", "case", "truncated"].map(|key| &replay[key]);
    assert_eq!(json!(facts), json!([{"x": 1}, 1, 2, "main/3", false]));
    let keys = ["line", "event", "function", "depth", "changed", "returned"];
    let told = Vec::from_iter(steps(&replay).map(|step| json!(keys.map(|key| &step[key]))));
    let wanted = json!([
        [9, "call", "double", 0, {"x": "1"}, null],
        [10, "line", "double", 0, {}, null],
        [1, "call", "twice", 1, {"n": "1"}, null],
        [2, "false", "twice", 1, {}, null],
        [5, "line", "twice", 1, {}, null],
        [1, "call", "twice", 2, {"n": "0"}, null],
        [2, "true", "twice", 2, {}, null],
        [3, "line", "twice", 2, {}, null],
        [3, "return", "twice", 2, {}, "0"],
        [5, "resume", "twice", 1, {"rest": "0"}, null],
        [6, "line", "twice", 1, {}, null],
        [6, "return", "twice", 1, {}, "1"],
        [10, "return", "double", 0, {}, "1"],
    ]);
    assert_eq!(json!(told), wanted);
    kit.run("replay p --case main/1").exits(0).says("2 | if n == 0 { → true").says("x = 3");

    let short = kit.json("replay p x=3 --steps 4", 0);
    assert_eq!(
        json!([steps(&short).count(), short["truncated"], short["answer"]]),
        json!([4, true, 6])
    );

    let mut terminal = Terminal::start(&kit, &["replay", "p"]);
    terminal.expect("Step 1 of 13");
    terminal.press("\x1b[C\x1b[C").expect("Step 3 of 13");
    terminal.expect("in double:10 > twice:1");
    terminal.expect("* n = 1");
    terminal.press("\x1b[D").expect("Step 2 of 13");
    terminal.press("\x1b[B").expect("Step 13 of 13 (the end)");
    terminal.press("q").expect("wrong answer");
    assert_eq!((terminal.finish(), terminal.is_raw()), (Some(1), false));
}

#[test]
fn awkward_code_is_recorded_and_gives_its_usual_answer() {
    let replay = Kit::doubling("").solve(include_str!("awkward.rs")).json("replay p x=1", 0);
    assert_eq!(replay["answer"], 2);
    let last = |name| values(&replay, name).pop().unwrap_or_default();
    assert_eq!(last("grid"), "[[0, 7], [0, 7]]");
    assert_eq!(last("counts"), "{3: 2}");
    assert_eq!(last("counter"), "Counter { hits: 1, log: [4] }");
    assert_eq!(last("jobs"), "<Vec<Job>>");
    assert_eq!(last("extra"), "[\"é\"]");
    assert_eq!(last("own"), "own 105");
    assert_eq!(last("shared"), "[1, 2]");
    assert_eq!(last("huge[99_999]"), "9");
    assert!(last("ring").ends_with('…') && last("huge").len() < 5000);
    assert_eq!(values(&replay, "best"), ["11"]);
    assert_eq!(values(&replay, "sum"), ["0", "10", "11"]);
    assert!(steps(&replay).all(|step| step["function"] != "fmt"));
}

#[test]
fn a_panic_keeps_its_steps_and_an_endless_run_names_what_repeats() {
    let kit = Kit::doubling("[limits]\ntime_ms = 100\nmemory_mib = 32");
    kit.solve(
        "fn sink(x: i32, depth: u64) -> i32 { std::hint::black_box(sink(x, depth + 1)) }
        pub fn double(x: i32) -> i32 {
            let (mut low, high, mut turns) = (0, x, 0u64);
            while low < high {
                low = (low + high) / 2;
                turns = std::hint::black_box(turns + 1);
            }
            if x < 0 { return sink(x, 0); }
            [1][low as usize + 1]
        }",
    );
    let panicked = kit.json("replay p x=0", 1);
    assert_verdict(&panicked, "RE", "index out of bounds");
    assert_eq!(steps(&panicked).last().unwrap()["line"], 9);
    let stuck = kit.run("replay p x=1");
    stuck.exits(1).says("still repeating these lines 4 | while low < high { 5 | low =");
    stuck.says("Never changed meanwhile: `low = 0` and `high = 1`. Changed meanwhile: `turns`.");
    let sunk = kit.json("replay p x=-1", 1);
    assert_eq!(sunk["repeats"]["recursion"], "sink");
    assert_eq!(
        (&sunk["repeats"]["unchanged"], &sunk["truncated"]),
        (&json!({"x": "-1"}), &json!(true))
    );
}

#[test]
fn a_debug_that_changes_the_answer_is_not_used() {
    let replay = Kit::doubling("")
        .solve(
            "struct Shy(std::cell::Cell<i32>);
            impl std::fmt::Debug for Shy {
                fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { Ok(self.0.set(0)) }
            }
            pub fn double(x: i32) -> i32 {
                let shy = Shy(x.into());
                2 * shy.0.get()
            }",
        )
        .json("replay p x=2", 0);
    assert_eq!((&replay["answer"], steps(&replay).count()), (&json!(4), 4));
}

#[test]
fn a_whole_program_of_several_files_is_recorded() {
    let kit = Kit::empty();
    kit.write("problems/p/problem.toml", "kind = \"stdio\"\n")
        .write("cases/p/main.toml", "[[case]]\ninput = \"1 2\\n\"\nexpected = \"3\\n\"\n")
        .write("solutions/p/sum.rs", "pub fn of(all: Vec<i32>) -> i32 {\nall.into_iter().sum()\n}")
        .write(
            "solutions/p/main.rs",
            "mod sum;
            fn main() {
                let text = std::io::read_to_string(std::io::stdin()).unwrap();
                let all = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
                println!(\"{}\", sum::of(all));
            }",
        );
    let replay = kit.json("replay p", 0);
    assert_eq!(
        (&replay["answer"], values(&replay, "word")),
        (&json!("3\n"), vec!["\"1\"", "\"2\""])
    );
    let inner = steps(&replay).find(|step| step["function"] == "of").unwrap();
    assert_eq!(
        json!([inner["file"], inner["changed"]]),
        json!(["solutions/p/sum.rs", {"all": "[1, 2]"}])
    );
    kit.write("other.py", "print(3)");
    kit.run("replay p --solution other.py").exits(2).says("only Rust can be recorded");
}

#[test]
fn a_tests_problem_is_refused_with_the_reason() {
    let kit = Kit::empty();
    kit.run("new p --tests").exits(0);
    kit.solve("").run("replay p").exits(2).says("its cases are `#[test]`s").says("debugger");
}

#[test]
fn a_hidden_case_is_never_replayed() {
    let kit = Kit::doubling("");
    kit.write(
        "cases/p/secret.toml",
        format!("hidden = true\n{}", case_file(&[("x = 777", "1554")])),
    );
    kit.solve("pub fn double(x: i32) -> i32 { 2 * (x % 100) }");
    kit.run("replay p").exits(0).says("no visible case fails").never_says("777");
    kit.run("replay p --case secret/1").exits(2).says("is hidden").never_says("777");
}

#[test]
fn trees_and_grids_are_drawn() {
    let signature = "fn f(root: Option<Rc<RefCell<TreeNode>>>) -> i32";
    let kit = Kit::with(signature, "", &[("root = [1, 2, 3]", "1")]);
    kit.solve(&format!(
        "use std::{{cell::RefCell, rc::Rc}};
        pub {signature} {{
            let mut seen = [[0; 2]; 2];
            seen[1][0] = root.unwrap().borrow().val;
            seen[0][0]
        }}"
    ));
    kit.run("check p").exits(1).says("root = [1, 2, 3] ┌─1─┐ 2 3");
    kit.run("replay p").exits(1).says("root = tree [1, 2, 3] | ┌─1─┐ | 2 3").says("1 │(1) 0");
}
