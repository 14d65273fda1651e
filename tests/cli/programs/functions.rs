//! Whole programs that solve a function problem, on JSON lines.

use super::*;

const DOUBLES_IN_PYTHON: &str = "print(2 * int(input()))\n";

#[test]
fn values_travel_as_json_lines() {
    if !has(&["py"]) {
        return;
    }
    let kit = Kit::with(
        "fn f(words: Vec<String>, n: u128, root: Option<Rc<RefCell<TreeNode>>>) -> (Vec<String>, u128, Option<Rc<RefCell<TreeNode>>>)",
        "",
        &[(
            r#"words = ["é\n", ""], n = "99999999999999999999", root = [1, {}, 2]"#,
            r#"[["é\n", ""], "99999999999999999999", [1, {}, 2]]"#,
        )],
    );
    let echoes = "import json, sys\nprint('debug', file=sys.stderr)\nprint(json.dumps([json.loads(line) for line in sys.stdin], indent=1))";
    assert_verdict(&judged(&kit, "a.py", echoes), "AC", "");
    let kit = Kit::doubling("");
    for (code, verdict, text) in [
        ("print(3)", "WA", "2"),
        ("print('trying'); print(2)", "WA", "not one JSON value"),
        ("print(2.0)", "WA", "must be an integer"),
        ("input()", "WA", "nothing was printed"),
        ("print(2); exit(1)", "RE", "exited with code 1"),
        ("while True: print('1' * 99999)", "OLE", "larger than 32 MiB"),
    ] {
        assert_verdict(&judged(&kit, "a.py", code), verdict, text);
    }
}

#[test]
fn only_a_listed_language_is_found_in_solutions() {
    if has(&["py"]) {
        let kit = Kit::doubling("");
        kit.write("solutions/p.py", DOUBLES_IN_PYTHON);
        kit.run("check").exits(2).says("is in Python, but p takes only Rust");
        kit.run("check solutions/p.py").exits(0);
        kit.write(
            "problems/p/problem.toml",
            format!("signature = '{DOUBLE}'\nlanguages = ['rust', 'Python']"),
        );
        kit.run("check").exits(0).says("solutions/p.py passed 2 of 2");
        kit.solve(DOUBLES).run("check").exits(2).says("solutions/p.py and solutions/p.rs");
    }
}

#[test]
fn stress_shrinks_a_failure_in_another_language() {
    if has(&["c"]) {
        let kit = Kit::doubling("[input]\nx = { range = [0, 1000] }");
        kit.write("problems/p/reference.rs", DOUBLES);
        kit.write("a.c", "#include <stdio.h>\nint main() { int x; scanf(\"%d\", &x); printf(\"%d\", x < 700 ? 2 * x : 0); }");
        assert_eq!(
            kit.json("stress p --solution a.c --seed 1", 1)["counterexample"]["input"]["x"],
            700
        );
    }
}

#[test]
fn verify_judges_each_translation() {
    if has(&["py", "js"]) {
        let kit = Kit::doubling("[[approach]]\nname = 'twice'");
        kit.write("problems/p/approaches/twice.rs", DOUBLES)
            .write("problems/p/approaches/twice.py", DOUBLES_IN_PYTHON);
        kit.write("problems/p/approaches/twice.js", "console.log(2)");
        kit.run("verify")
            .exits(1)
            .says("✓ twice.py approach pass")
            .says("twice.js: wanted accepted, but got wrong answer");
        kit.run("verify --language rust --language py")
            .exits(0)
            .says("twice.py")
            .never_says("twice.js");
    }
}
