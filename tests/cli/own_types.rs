//! `Result`, maps, sets, borrowed forms and the types of types.rs, through real solvers.

use serde_json::{Value, json};

use crate::harness::*;

const TYPES: &str = "//! The problem's types.
#[derive(Debug)]
pub enum Expr {
    Number(i32),
    Minus(Box<Expr>),
    Divide { top: Box<Expr>, bottom: Box<Expr> },
}

pub struct Point { pub x: i32, pub y: i32 }

impl Point {
    pub fn steps(&self) -> i32 { self.x.abs() + self.y.abs() }
}

pub struct Word<'a>(pub &'a str, pub Option<Point>);
pub struct Marker;
";
const EVALUATE: &str = "fn evaluate(expr: &Expr) -> Result<i32, String>";
const EVALUATES: &str = "pub fn evaluate(expr: &Expr) -> Result<i32, String> {
    match expr {
        Expr::Number(n) => Ok(*n),
        Expr::Minus(inner) => Ok(-evaluate(inner)?),
        Expr::Divide { top, bottom } => {
            evaluate(top)?.checked_div(evaluate(bottom)?).ok_or(\"zero\".to_owned())
        }
    }
}";
const IMPORTS: &str = "use std::{borrow::Cow, cmp::Ordering, collections::*};";

fn with_types(signature: &str, settings: &str, cases: &[(&str, &str)]) -> Kit {
    let kit = Kit::with(signature, settings, cases);
    kit.write("problems/p/types.rs", TYPES);
    kit
}

fn evaluating(settings: &str) -> Kit {
    let bounds = "[input]\nexpr = { len = [1, 30], variants.Number = { range = [-9, 9] } }";
    let kit = with_types(EVALUATE, &format!("{settings}\n{bounds}"), &[]);
    kit.write("problems/p/reference.rs", EVALUATES);
    kit.write("cases/p/main.toml", "[[generated]]\nboundary = 10\nrandom = 100");
    kit
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn generated_values_of_each_type_make_the_round_trip_through_a_handout() {
    let types = [
        "Result<Vec<u8>, ()>",
        "HashMap<String, Vec<i8>>",
        "Option<BTreeMap<(u8, bool), HashSet<char>>>",
        "(BTreeSet<i64>, VecDeque<String>, Ordering, Box<[u8]>)",
        "Vec<&'a str>",
        "&'static str",
        "Cow<'a, str>",
        "Vec<Word<'a>>",
        "(Expr, Marker)",
    ];
    let params: String = types.iter().enumerate().map(|(n, ty)| format!("p{n}: {ty}, ")).collect();
    let names: String = (0..types.len()).map(|n| format!("p{n}, ")).collect();
    let signature = format!("fn echo<'a>({params}) -> ({})", types.join(", "));
    let echo = format!("{IMPORTS} {signature} {{ ({names}) }}");
    let kit = with_types(&signature, "require = [\"p7.len() < 99\"]", &[]);
    kit.write("problems/p/reference.rs", &echo);
    kit.write("cases/p/main.toml", "[[generated]]\nsmallest = 5\nboundary = 20\nrandom = 60");
    kit.run("export out").exits(0);
    assert_eq!(kit.read("out/problems/p/types.rs"), TYPES);
    let rows = kit.read("out/cases/p/main.toml").replace("[[generated]]\nwritten =", "case =");
    let result = kit.write("cases/p/main.toml", rows).judge(&echo);
    assert_verdict(&result, "AC", "");
    let cases = result["cases"].as_array().unwrap();
    assert!(cases.len() > 65);
    for case in cases {
        let input = Value::from_iter(case["input"].as_object().unwrap().values().cloned());
        assert_eq!(input, case["actual"]);
    }
}

#[test]
fn a_recursive_input_is_shrunk_and_shown_as_rust() {
    let kit = evaluating("");
    kit.solve(&EVALUATES.replace("Ok(-eval", "Ok(eval"));
    kit.run("check").exits(1).says("expr = Minus(Number(1))").says("expected Ok(-1)").says("Ok(1)");
    let case = &kit.json("check", 1)["results"][0]["cases"][0];
    assert_eq!(case["input"], json!({"expr": {"Minus": {"Number": 1}}}));
    assert_eq!(case["expected"], json!({"Ok": -1}));
}

#[test]
fn an_error_is_compared_unless_any_will_do() {
    let reworded = EVALUATES.replace("zero", "no");
    assert_verdict(&evaluating("").judge(&reworded), "WA", "Err(\"zero\")");
    let lenient = evaluating("errors = \"any\"");
    assert_verdict(&lenient.judge(&reworded), "AC", "");
    let never_fails = EVALUATES.replace("ok_or(\"zero\".to_owned())", "map_or(Ok(0), Ok)");
    assert_verdict(&lenient.judge(&never_fails), "WA", "got Ok(0)");
    Kit::doubling("errors = \"any\"").run("verify").exits(2).says("no answer holds a `Result`");
}

#[test]
fn a_map_is_compared_by_its_keys() {
    let signature = "fn count(words: &[&str]) -> HashMap<String, usize>";
    let kit = Kit::with(signature, "", &[("words = ['b', 'a', 'b']", "{ b = 2, a = 1 }")]);
    let counting = |words: &str, step: u8| {
        format!(
            "{IMPORTS} {signature} {{ let mut all = HashMap::new();
            for word in {words} {{ *all.entry(word.to_string()).or_insert(0) += {step}; }} all }}"
        )
    };
    assert_verdict(&kit.judge(&counting("words", 1)), "AC", "");
    assert_verdict(&kit.judge(&counting("words", 2)), "WA", "at [\"a\"]: expected 1, got 2");
    assert_verdict(&kit.judge(&counting("&words[2..]", 2)), "WA", "1 key missing: {\"a\": 1}");
    kit.run("check").says("expected {\"a\": 1, \"b\": 2} ^^^^^^");
}

#[test]
fn a_solution_may_use_the_supplied_types_or_a_true_copy() {
    let signature = "fn steps(to: Point) -> i32";
    let kit = with_types(signature, "", &[("to = { x = 1, y = -2 }", "3")]);
    let own = format!("struct Point {{ x: i32, y: i32 }} {signature} {{ to.x - to.y }}");
    assert_verdict(&kit.judge(&format!("{signature} {{ to.steps() }}")), "AC", "");
    assert_verdict(&kit.judge(&own), "AC", "");
    let different = own.replace("y: i32", "y: i32, z: u8");
    assert_verdict(&kit.judge(&different), "CE", "defined here too, and differently");
}

#[test]
fn a_new_problem_goes_from_its_types_to_a_handout_that_cargo_checks() {
    let kit = Kit::empty();
    kit.write("given.rs", TYPES);
    kit.shell(&format!("judge new p --signature '{EVALUATE}'")).exits(2).says("--types FILE");
    kit.shell(&format!("judge new p --signature '{EVALUATE}' --types given.rs")).exits(0);
    kit.write("problems/p/reference.rs", EVALUATES);
    kit.shell("judge case add p 'expr={ Minus = { Number = 3 } }'").exits(0);
    assert!(kit.read("cases/p/extra.toml").contains("expected = { Ok = -3 }"));
    kit.shell("judge export out; cd out; judge show p; judge start p; cargo check --offline")
        .exits(0)
        .says("pub enum Expr");
    assert!(kit.read("out/solutions/p.rs").contains("use super::Expr;"));
    kit.shell("cd out; judge check").exits(1).says("not yet implemented");
}

#[test]
fn a_class_takes_these_types_too() {
    let kit = Kit::empty();
    let methods = "['fn new() -> Self', 'fn add(&mut self, to: Point) -> Result<(), String>']";
    kit.write(
        "problems/p/problem.toml",
        format!("kind = 'class'\ntype = 'Walk'\nmethods = {methods}"),
    );
    kit.write("problems/p/types.rs", TYPES)
        .write("cases/p/main.toml", "[[generated]]\nrandom = 30");
    let walk = "pub struct Walk; impl Walk { pub fn new() -> Self { Walk }
        pub fn add(&mut self, to: Point) -> Result<(), String> {
            if to.steps() > 2 { Err(\"far\".into()) } else { Ok(()) } } }";
    kit.write("problems/p/reference.rs", walk);
    assert_verdict(&kit.judge(walk), "AC", "");
    kit.solve(&walk.replace("to.steps()", "to.x.abs()"));
    kit.run("check").exits(1).says("w.add(Point { x: 0, y: 3 })").says("got Ok(())");
}

#[test]
fn a_mistake_in_types_rs_is_the_authors_and_has_its_line() {
    let kit = with_types("fn steps(to: Point) -> i32", "", &[("to = { x = 1, y = -2 }", "3")]);
    kit.solve("fn steps(to: Point) -> i32 { to.steps() }");
    kit.write("problems/p/types.rs", TYPES.replace("self.y.abs()", "self.z"));
    kit.run("check").exits(2).says("problems/p/types.rs:12").says("no field `z`");
    kit.write("problems/p/types.rs", TYPES.replace("pub y: i32", "pub y i32"));
    kit.run("check").exits(2).says("problems/p/types.rs:9").says("cannot be parsed");
    kit.write("problems/p/types.rs", format!("\u{feff}{}", TYPES.replace('\n', "\r\n")));
    kit.run("check").exits(0);
}

#[test]
fn a_bad_value_or_bound_is_named_with_its_place() {
    let signature = "fn f(to: Point, expr: Expr, seen: HashSet<u8>) -> bool";
    let good = "to = { x = 1, y = 2 }, expr = { Number = 1 }, seen = [1]";
    for (old, new, bounds, message) in [
        (", y = 2", "", "", "`to` has no value for `y`"),
        ("y = 2", "y = 'a'", "", "`to.y` must be an integer"),
        ("Number", "Numbr", "", "did you mean `Number`?"),
        ("[1]", "[1, 1]", "", "`seen` has the item 1 twice"),
        ("", "", "to.fields.y.range = [5, 6]", "`to.y` must be from 5 to 6"),
        ("", "", "expr.variants.Number.range = [5, 6]", "`expr.Number` must be from 5 to 6"),
        ("", "", "to.fields.z.range = [5, 6]", "`z` is not a field of `Point`"),
        ("", "", "expr.variants.Plus.range = [5, 6]", "`Plus` is not a variant of `Expr`"),
        ("", "", "expr.variants.Minus.len = [5, 6]", "the same bounds at every level"),
        ("", "", "expr.variants.Divide.top.len = [5, 6]", "it takes `fields`"),
        ("", "", "seen.key.range = [5, 6]", "`key` is not a bound"),
    ] {
        let input = good.replacen(old, new, 1);
        let kit = with_types(signature, &format!("[input]\n{bounds}"), &[(&input, "true")]);
        kit.run("verify").exits(2).says(message).says(".toml:");
    }
}
