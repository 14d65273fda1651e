//! Every type and comparison, through real solvers.

use serde_json::{Value, json};

use crate::harness::*;

const LIST: &str = "Option<Box<ListNode>>";
const TREE: &str = "Option<Rc<RefCell<TreeNode>>>";
const CELLS: &str = "use std::{cell::RefCell, rc::Rc};";

/// Generated inputs go to the reference and to a solver that returns them. What they return is
/// exported as TOML, read back, and compared with the inputs in the JSON of a second run.
#[test]
fn seeded_values_of_every_type_make_the_round_trip() {
    let integers =
        ["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];
    let range = |name: &str| {
        let bits = name[1..].parse().unwrap_or(usize::BITS);
        let most = i128::MAX >> (128 - bits).saturating_sub(u32::from(name.starts_with('u')));
        format!("{{ range = [{}, {most}] }}", if name.starts_with('i') { -most - 1 } else { 0 })
    };
    let numbers = format!("({})", integers.join(", "));
    let text = r#"chars = "\u0000-\u00ff\u2028\u202e\U0001F600""#;
    let params = [
        (numbers.as_str(), format!("fields = [{}]", integers.map(range).join(", "))),
        (
            "(f32, f64, bool)",
            "fields = [{ range = [-1e30, 1e30] }, { range = [-1e300, 1e300] }, {}]".into(),
        ),
        ("char", text.into()),
        ("String", text.into()),
        ("Vec<Vec<Option<String>>>", String::new()),
        ("[(u8, [i16; 2]); 3]", String::new()),
        ("Option<Vec<(char,)>>", String::new()),
        (LIST, String::new()),
        (&format!("Vec<{TREE}>"), String::new()),
    ];
    let each = |part: &dyn Fn(usize, &str, &str) -> String| {
        params.iter().enumerate().map(|(n, (ty, bounds))| part(n, ty, bounds)).collect::<String>()
    };
    let signature = format!(
        "fn echo({}) -> ({})",
        each(&|n, ty, _| format!("p{n}: {ty}, ")),
        each(&|_, ty, _| format!("{ty}, "))
    );
    let kit = Kit::with(
        &signature,
        &format!("[input]\n{}", each(&|n, _, bounds| format!("p{n} = {{ {bounds} }}\n"))),
        &[],
    );
    let echo = format!("{CELLS} {signature} {{ ({}) }}", each(&|n, _, _| format!("p{n}, ")));
    kit.write("problems/p/reference.rs", &echo).write(
        "cases/p/main.toml",
        "[[generated]]\nsmallest = 5\nboundary = 20\nrandom = 100\nseed = 7",
    );
    kit.run("export out").exits(0);
    let rows = kit.read("out/cases/p/main.toml").replace("[[generated]]\nwritten =", "case =");
    kit.write("cases/p/main.toml", rows);
    let result = kit.judge(&echo);
    assert_verdict(&result, "AC", "");
    let cases = result["cases"].as_array().unwrap();
    assert!(cases.len() > 105);
    for case in cases {
        assert_eq!(
            Value::from_iter(case["input"].as_object().unwrap().values().cloned()),
            case["actual"]
        );
    }
}

#[test]
fn a_solver_sees_the_values_that_the_case_wrote() {
    let signature = format!(
        "fn show(a: &str, b: &[u128], c: Vec<&str>, d: Option<i8>, e: &(f32, char), l: {LIST}, t: {TREE}) -> String"
    );
    let input = "a = 'é', b = ['340282366920938463463374607431768211455', 0xff], c = ['x'], d = {}, e = [1, '\"'], l = '[1,2]', t = '[1,null,2,3,null]'";
    let kit = Kit::with(&signature, "", &[(input, "''")]);
    let result =
        kit.judge(&format!("{CELLS} {signature} {{ format!(\"{{:?}}\", (a, b, c, d, e, l, t)) }}"));
    let node = |val, left: &str, right: &str| {
        format!(
            "Some(RefCell {{ value: TreeNode {{ val: {val}, left: {left}, right: {right} }} }})"
        )
    };
    let list = "Some(ListNode { val: 1, next: Some(ListNode { val: 2, next: None }) })";
    let tree = node(1, "None", &node(2, &node(3, "None", "None"), "None"));
    assert_eq!(
        result["cases"][0]["actual"],
        format!("(\"é\", [{}, 255], [\"x\"], None, (1.0, '\"'), {list}, {tree})", u128::MAX)
    );
    assert_eq!(
        [&result["cases"][0]["input"]["t"], &result["cases"][0]["input"]["d"]],
        [&json!([1, null, 2, 3]), &json!(null)]
    );
}

#[test]
fn in_place_and_borrowed_answers_work() {
    let kit = Kit::with(
        "fn rotate(nums: &mut Vec<i32>, k: usize)",
        "",
        &[("nums = [1, 2, 3], k = 1", "[3, 1, 2]")],
    );
    assert_verdict(&kit.judge("impl Solution { pub fn rotate(nums: &mut Vec<i32>, k: usize) { nums.rotate_right(k) } }"), "AC", "");
    assert_eq!(
        kit.judge("fn rotate(nums: &mut [i32], k: usize) {}")["cases"][0]["actual"],
        json!([1, 2, 3])
    );
    let kit = Kit::with(
        "fn words<'a>(text: &'a str) -> Vec<&'a str>",
        "",
        &[("text = 'a b'", "['a', 'b']")],
    );
    assert_verdict(
        &kit.judge("fn words(text: &str) -> Vec<&str> { text.split(' ').collect() }"),
        "AC",
        "",
    );
    kit.shell("judge run p 'text=c d'").exits(0).says("not checked").says("[\"c\", \"d\"]");
}

#[test]
fn node_types_are_supplied_however_the_file_asks_for_them() {
    let kit = Kit::with(
        &format!("fn push(head: {LIST}) -> {LIST}"),
        "",
        &[("head = [1]", "[0, 1]"), ("head = []", "[0]")],
    );
    let solution = format!(
        "impl Solution {{ pub fn push(head: {LIST}) -> {LIST} {{ Some(Box::new(ListNode {{ next: head, ..ListNode::new(0) }})) }} }}"
    );
    let own = "struct ListNode { val: i32, next: Option<Box<ListNode>> }\nimpl ListNode { fn new(val: i32) -> Self { Self { val, next: None } } }";
    let ordered = "impl PartialOrd for ListNode { fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> { self.val.partial_cmp(&other.val) } }";
    for preamble in [
        "// pub struct ListNode { pub val: i32 }",
        "use crate::ListNode;",
        "use super::{ListNode, Solution};",
        "use super::*;",
        own,
        ordered,
    ] {
        let result = kit.judge(&format!("{preamble}\n{solution}"));
        assert_eq!(result["verdict"], "AC", "{preamble}\n{}", result["message"]);
    }
}

#[test]
fn long_lists_and_deep_trees_need_no_deep_stack() {
    let (list, tree) =
        (format!("[{}]", "1,".repeat(100_000)), format!("[{}1]", "1,{},".repeat(99_999)));
    let signature = format!("fn same(list: {LIST}, tree: {TREE}) -> ({LIST}, {TREE})");
    let kit = Kit::with(
        &signature,
        "[limits]\nmemory_mib = 48",
        &[(&format!("list = {list}, tree = {tree}"), &format!("[{list}, {tree}]"))],
    );
    kit.solve(&format!("{CELLS} {signature} {{ (list, tree) }}")).run("check").exits(0);
    kit.solve(&format!("{CELLS} {signature} {{ std::mem::forget(tree); (list, None) }}"))
        .run("check")
        .exits(1)
        .says("first difference at [1][0]");
}

#[test]
fn a_cycle_is_a_wrong_answer_and_a_shared_subtree_is_not() {
    let signature = format!("fn make(cyclic: bool) -> {TREE}");
    let kit = Kit::with(
        &signature,
        "",
        &[("cyclic = false", "[1, 2, 2]"), ("cyclic = true", "[1, 2, 2]")],
    );
    let result = kit.judge(&format!(
        "{CELLS} {signature} {{
            let [root, leaf] = [1, 2].map(|val| Rc::new(RefCell::new(TreeNode::new(val))));
            leaf.borrow_mut().left = cyclic.then(|| root.clone());
            root.borrow_mut().left = Some(leaf.clone());
            root.borrow_mut().right = Some(leaf);
            Some(root)
        }}"
    ));
    assert_eq!(verdicts(&result), "AC WA");
    assert_verdict(&result, "WA", "cycle");
    let kit =
        Kit::with(&format!("fn tie(head: {LIST}) -> {LIST}"), "", &[("head = [1, 2, 3]", "[1]")]);
    let knot = "let first: *mut ListNode = &mut **head.as_mut()?; unsafe { (&raw mut (*first).next.as_mut()?.next).write(Some(Box::from_raw(first))) }; head";
    assert_verdict(
        &kit.judge(&format!("fn tie(mut head: {LIST}) -> {LIST} {{ {knot} }}")),
        "WA",
        "cycle",
    );
}

#[test]
fn tolerance_covers_floats_and_nothing_else() {
    let rows = [
        ("1.0000009, 5", "[1.0, 5]"),
        ("1.00001, 5", "[1.0, 5]"),
        ("nan, 5", "[1.0, 5]"),
        ("inf, 5", "[1.0, 5]"),
        ("1, 1000001", "[1.0, 1000000]"),
        ("1000000.5, 5", "[1e6, 5]"),
    ];
    let kit = Kit::with("fn same(v: (f64, i32)) -> (f64, i32)", "", &[]);
    kit.write(
        "cases/p/main.toml",
        rows.map(|(input, expected)| case_file(&[(&format!("v = [{input}]"), expected)])).concat(),
    );
    let result = kit.judge("fn same(v: (f64, i32)) -> (f64, i32) { v }");
    assert_eq!(verdicts(&result), "AC WA WA WA WA AC");
    assert_eq!(
        [&result["cases"][2]["actual"][0], &result["cases"][3]["actual"][0]],
        ["NaN", "inf"]
    );
    kit.write("problems/p/problem.toml", kit.read("problems/p/problem.toml") + "tolerance = 1e-3");
    assert_eq!(verdicts(&kit.json("check", 1)["results"][0]), "AC AC WA WA WA AC");
    let kit = Kit::with("fn half(x: f64) -> f64", "", &[("x = 40", "20")]);
    kit.solve("fn half(x: f64) -> f64 { x / 2.0 + 0.003 }")
        .run("check")
        .exits(1)
        .says("off by 3.0e-3, where 2.0e-5 is allowed");
}

#[test]
fn unordered_floats_pass_in_any_pairing_and_at_any_size() {
    // The first floats reverse the sort order, and each second one is close to its neighbours too.
    let rows = |shift: &str| {
        format!(
            "fn f(n: i32) -> Vec<Vec<f64>> {{
                (0..n).map(|i| vec![-0.5 - f64::from(i) * 1e-10 * {shift}, 0.1 + (f64::from(i) + {shift}) * 6e-7]).collect()
            }}"
        )
    };
    for mode in ["unordered", "unordered-deep"] {
        let settings = format!("compare = '{mode}'");
        let cases = [("n = 3", ""), ("n = 4000", "")];
        let kit = Kit::with("fn f(n: i32) -> Vec<Vec<f64>>", &settings, &cases);
        kit.write("problems/p/reference.rs", rows("0.0"));
        assert_eq!(verdicts(&kit.judge(&rows("1.0"))), "AC AC");
        assert_eq!(verdicts(&kit.judge(&rows("2.0"))), "WA WA");
    }
}

#[test]
fn unordered_comparisons_reach_as_deep_as_they_say() {
    let answers = ["[[3], [1, 2]]", "[[2, 1], [3]]", "[[1, 2], [3], [3]]"]
        .map(|expected| ("v = [[1, 2], [3]]", expected));
    for (mode, wanted) in
        [("exact", "WA WA WA"), ("unordered", "AC WA WA"), ("unordered-deep", "AC AC WA")]
    {
        let kit = Kit::with(
            "fn same(v: Vec<Vec<i32>>) -> Vec<Vec<i32>>",
            &format!("compare = '{mode}'"),
            &answers,
        );
        assert_eq!(
            verdicts(&kit.judge("fn same(v: Vec<Vec<i32>>) -> Vec<Vec<i32>> { v }")),
            wanted
        );
    }
}

#[test]
fn a_checker_decides_and_its_crash_is_the_judges_error() {
    let kit = Kit::with(
        "fn divisor(n: i32) -> i32",
        "compare = 'checker'",
        &[("n = 6", "2"), ("n = 10", "2")],
    );
    let check = "pub fn check(n: i32, _expected: i32, actual: i32) -> Result<(), String> {\n    if n % actual == 0 { Ok(()) } else { Err(format!(\"{actual} does not divide {n}\")) }\n}";
    let result = kit.write("problems/p/checker.rs", check).judge("fn divisor(_: i32) -> i32 { 3 }");
    assert_eq!(verdicts(&result), "AC WA");
    assert_verdict(&result, "WA", "3 does not divide 10");
    let result = kit.judge("fn divisor(n: i32) -> i32 { if n == 6 { 5 } else { 0 } }");
    assert_eq!((verdicts(&result).as_str(), &result["score"]), ("WA JE", &json!(null)));
    kit.run("check").exits(3).says("problems/p/checker.rs:2").says("not your solution's fault");
    kit.write("cases/p/main.toml", case_file(&[("n = 6", "4")]))
        .run("check")
        .exits(2)
        .says("the checker refuses `expected`");
}

#[test]
fn bounds_are_checked_at_every_level() {
    let bounds = "[input]\nword = { len = [1, 3], chars = 'a-c' }\nids = { distinct = true, sorted = true }\n\
        grid = { len = [1, 2], rectangular = true, item = { item = { range = [0, 2] } } }";
    let cases = [
        (
            "word = 'abcd', ids = [], grid = [[0]]",
            "`word` may have at most 3 characters, but it has 4",
        ),
        ("word = 'z', ids = [], grid = [[0]]", "but it has 'z'"),
        ("word = 'a', ids = [2, 1], grid = [[0]]", "`ids[1]` is less than the item before it"),
        ("word = 'a', ids = [1, 1], grid = [[0]]", "`ids[1]` repeats item 0"),
        (
            "word = 'a', ids = [], grid = [[0], [1, 2]]",
            "`grid[1]` has length 2, but every row must have the first row's length, 1",
        ),
        (
            "word = 'a', ids = [], grid = [[0], [3]]",
            "`grid[1][0]` must be from 0 to 2, but it is 3",
        ),
    ];
    let kit = Kit::with(
        "fn f(word: String, ids: Vec<u8>, grid: Vec<Vec<i32>>) -> i32",
        bounds,
        &cases.map(|(input, _)| (input, "0")),
    );
    let run = kit.solve("").run("check");
    for (_, cause) in cases {
        run.exits(2).says(cause);
    }
}

#[test]
fn a_changed_parameter_can_be_the_answer_or_part_of_it() {
    let kit = Kit::with(
        "fn merge(a: &mut Vec<i32>, b: &mut Vec<i32>)",
        "",
        &[("a = [1], b = [2]", "[1, 2]")],
    );
    assert_verdict(
        &kit.judge("fn merge(a: &mut Vec<i32>, b: &mut Vec<i32>) { a.append(b) }"),
        "AC",
        "",
    );
    let signature = "fn dedup(nums: &mut Vec<i32>) -> usize";
    Kit::with(signature, "", &[("nums = [1, 1]", "1")])
        .run("verify")
        .exits(0)
        .says("also_check = \"nums\"");
    let kit = Kit::with(signature, "also_check = 'nums'", &[("nums = [1, 1]", "[1, [1]]")]);
    assert_verdict(&kit.judge(&format!("{signature} {{ nums.dedup(); nums.len() }}")), "AC", "");
    assert_verdict(&kit.judge(&format!("{signature} {{ 1 }}")), "WA", "[1][1]");
}

#[test]
fn a_string_argument_means_what_was_typed() {
    let kit = Kit::with("fn same(s: String) -> String", "", &[]);
    kit.solve("fn same(s: String) -> String { s }");
    for argument in ["s=abc", "'s = abc'", "'s = \"abc\"'"] {
        kit.shell(&format!("judge run p {argument}")).exits(0).says("yours \"abc\"");
    }
    kit.run("run p s=“abc”").exits(2).says("curly quotes");
}
