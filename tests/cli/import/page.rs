//! Importing a problem's page, and typing inputs as a page shows them.

use serde_json::json;

use super::column;
use crate::harness::*;

const STARTER: &str = "impl Solution {\n    pub fn odd_cells(grid: Vec<Vec<i32>>, min_value: i32) -> Vec<i32> {\n        \n    }\n}";
const SOLUTION: &str =
    "impl Solution { pub fn odd_cells(grid: Vec<Vec<i32>>, least: i32) -> Vec<i32> {
    grid.concat().into_iter().rev().filter(|n| n % 2 != 0 && *n >= least).collect() } }";
const TEXT: &str = "Description\r\n4001. Odd Cells\r\nEasy\r\nTopics\r\nCompanies\r\n\
    Find the odd cells. Return them in any\u{a0}order.\r\n\r\n\u{a0}\r\n\r\nExample 1:\r\n\r\n\
    Input: grid = [\r\n  [1,2],\r\n  [3,5]\r\n], minValue\u{a0}= 2\r\nOutput: [3,5]\r\nExplanation: 1 is too small.\r\n\
    Example 2:\r\n\r\nInput: grid = [[2]], minValue = 0\r\nOutput: []\r\n\r\nConstraints:\r\n\r\n\
    m == grid.length\r\nn == grid[i].length\r\n1 <= m, n <= 10\r\n0 <= grid[i][j] <= 104\r\nAll cells differ.\r\n\
    Seen this question in a real interview before?\r\nAccepted\r\n1.2M\r\n";
const HTML: &str = r#"<html><head><title>Odd Cells - LeetCode</title><script>let a = "Input: 1";</script></head>
    <body><nav>Problem List</nav><div data-track-load="description_content">
    <p>Find the odd cells. Return them in <strong>any order</strong>.</p>
    <p><strong class="example">Example 1:</strong></p>
    <pre><strong>Input:</strong> grid = [[1,2],[3,5]], minValue&nbsp;= 2
<strong>Output:</strong> [3,5]
<strong>Explanation:</strong> 1 is too small.</pre>
    <p><strong class="example">Example 2:</strong></p><div class="example-block">
    <p><strong>Input:</strong> <span class="example-io">grid = [[2]], minValue = 0</span></p>
    <p><strong>Output:</strong> <span class="example-io">[]</span></p></div>
    <p><strong>Constraints:</strong></p><ul><li><code>0 &lt;= grid[i][j] &lt;= 10<sup>4</sup></code></li></ul>
    </div><div>Discussion</div></body></html>"#;
const IMPORT: &str = "import page.txt --starter starter.rs";

fn pasted(page: &str, starter: &str) -> Kit {
    let kit = Kit::empty();
    kit.write("page.txt", page).write("starter.rs", starter);
    kit
}

#[test]
fn a_copied_page_goes_to_a_verdict_in_three_commands_and_then_to_stress() {
    let kit = pasted(TEXT, STARTER);
    kit.run(IMPORT).exits(0).says("2 examples").says("judge start odd-cells").says("reference.rs");
    kit.run("start odd-cells").exits(0);
    kit.write("solutions/odd_cells.rs", SOLUTION).run("check").exits(0).says("2 of 2");
    let settings = kit.read("problems/odd-cells/problem.toml");
    let bounds = "grid.rectangular = true\ngrid.len = [1, 10]\ngrid.item.len = [1, 10]\n# grid.item.item.range = [0, 10000]\n";
    assert!(settings.ends_with(bounds) && settings.contains("difficulty = \"easy\""), "{settings}");
    kit.run("show").says("1 is too small").never_says("Companies").never_says("1.2M");
    kit.run(IMPORT).exits(2).says("already exists");
    kit.write("problems/odd-cells/reference.rs", STARTER.replace("        \n", "todo!()"));
    kit.run("check").exits(0);
    kit.run("stress odd-cells").exits(2).says("slow but sure");
    kit.write("problems/odd-cells/reference.rs", SOLUTION)
        .run("stress odd-cells --count 50")
        .exits(0);
}

#[test]
fn a_saved_page_gives_the_same_cases_and_keeps_its_powers() {
    let from_text = pasted(TEXT, STARTER);
    let left = from_text.json(IMPORT, 0)["left_behind"].take();
    assert_eq!(column(&left, "path"), "0 <= grid[i][j] <= 104 All cells differ.");
    let inside = &HTML[HTML.find("<p>").unwrap()..HTML.rfind("</div><div>").unwrap()];
    let data =
        json!({"props": [{"question": {"content": inside}}]}).to_string().replace('<', "\\u003c");
    let unrendered = format!(
        "<html><title>Odd Cells - LeetCode</title><script id='__NEXT_DATA__'>{data}</script></html>"
    );
    for html in [HTML, &unrendered] {
        let kit = pasted(html, STARTER);
        assert_eq!(kit.json(IMPORT, 0)["left_behind"], json!([]));
        let cases = "cases/odd-cells/examples.toml";
        assert_eq!(kit.read(cases), from_text.read(cases));
        assert!(
            kit.read("problems/odd-cells/problem.toml")
                .contains("\ngrid.item.item.range = [0, 10000]")
        );
        kit.run("show odd").says("10^4").never_says("Problem List").never_says("Discussion");
    }
}

#[test]
fn a_design_problem_has_its_two_arrays_and_a_tree_its_nulls() {
    let page = "Keep a tally. If there are several, return any of them.\nExample 1:\nInput\n[\"Tally\", \"addTree\",\n \"total\"]\n[[], [[1,null,2]], []]\nOutput\n[null, null, 1]\n\nExplanation\nTally t = new Tally();\n";
    let starter = "struct Tally {\n\n}\n/** Note */\nimpl Tally {\n fn new() -> Self {\n}\n fn add_tree(&self, root: Option<Rc<RefCell<TreeNode>>>) {\n}\n fn total(&self) -> i32 {\n}\n}\n/**\n * let obj = Tally::new();\n */";
    let kit = pasted(page, starter);
    kit.run(IMPORT).exits(0).says("several answers may be right");
    let solution = "use std::{cell::RefCell, rc::Rc}; struct Tally(i32); impl Tally { fn new() -> Self { Self(0) }
        fn add_tree(&mut self, root: Option<Rc<RefCell<TreeNode>>>) { self.0 += root.unwrap().borrow().val }
        fn total(&self) -> i32 { self.0 } }";
    kit.write("solutions/tally.rs", solution).run("check").exits(0);
    kit.shell("judge new again --signature \"$(cat starter.rs)\"; judge show again")
        .exits(0)
        .says("pub fn add_tree");
}

#[test]
fn what_cannot_be_read_is_named_and_nothing_is_written() {
    let deep = format!("{}</div>", "<div>".repeat(2000));
    for (page, starter, cause) in [
        (&*TEXT.replace("[[2]]", "[[2"), STARTER, "page.txt: in example 2"),
        (&TEXT.replace("Output: []", "Output: none"), STARTER, "in example 2, cannot read `Output"),
        ("Just a story.", STARTER, "page.txt: this page has no example"),
        (&deep, STARTER, "nested more than 200 deep"),
        (TEXT, "class Solution: pass", "starter.rs: the signature is not a Rust function header"),
    ] {
        let kit = pasted(page, starter);
        kit.run(IMPORT).exits(2).says(cause).says("help:");
        assert_eq!(std::fs::read_dir(&kit.root).unwrap().count(), 2);
    }
    let kit = Kit::doubling("");
    for command in
        ["import page.txt", "start https://leetcode.com/problems/two-sum/", "start two-sum"]
    {
        kit.run(command).exits(2).says("judge import PAGE --starter FILE");
    }
}

#[test]
fn an_input_is_taken_as_a_page_or_a_report_shows_it() {
    let bounds = "[input]\ngrid = { len = [1, 2], rectangular = true }";
    let kit = Kit::with(
        "fn f(grid: Vec<Vec<char>>, top_k: i32) -> i32",
        bounds,
        &[("grid = [['a']], top_k = 0", "0")],
    );
    kit.solve("fn f(_: Vec<Vec<char>>, top_k: i32) -> i32 { top_k }");
    for typed in [
        r#"'grid = [["1"]], top_k = -7'"#,
        r#"'Input: grid = [["1"]], topK = -7'"#,
        r#"'[["1"]]' -7"#,
        r#"'[["1"]], -7'"#,
        r#"grid = '[["1"]],' top_k = -7"#,
    ] {
        kit.shell(&format!("judge run p {typed}")).exits(0).says("yours -7");
    }
    kit.run("run p [[1,0]] 1").exits(2).says("the quotes are missing");
    kit.run(r#"run p [["a"],["b"],["c"]] 1"#).exits(2).says("`grid` may have at most 2 rows");
    kit.run("run p 1").exits(2).says("write 'grid = VALUE, top_k = VALUE'");
}
