//! What a failure is shown with: the case's `why`, warnings, a shrunk input, and help to debug it.

use serde_json::json;

use crate::harness::*;

const SPINS: &str = "pub fn double(x: i32) -> i32 { loop { std::hint::black_box(x); } }";

#[test]
fn why_is_left_out_where_it_would_point_the_wrong_way() {
    let kit = Kit::doubling("[limits]\ntime_ms = 100\n[input]\nx.range = [0, 9000]");
    kit.write("problems/p/reference.rs", DOUBLES);
    let case = "[[case]]\ninput.x = 1\nwhy = 'One is odd.'\n";
    kit.write("cases/p/main.toml", case).solve("pub fn double(x: i32) -> i32 { x }");
    kit.run("check").exits(1).says("the case One is odd.");
    kit.solve(SPINS).run("check").exits(1).never_says("odd").says("probably never ends");
    kit.write("cases/p/main.toml", format!("{case}about_limits = true"));
    kit.run("check").exits(1).says("One is odd.").never_says("never ends");
    kit.shell("judge export out; cat out/cases/p/main.toml").says("about_limits = true");
    kit.write("cases/p/main.toml", case.replace("= 1", "= 9000"));
    kit.run("check").exits(1).never_says("never ends");
    kit.write("cases/p/main.toml", "[[generated]]\nrandom = 50\nwhy = 'These are large.'");
    kit.solve("pub fn double(x: i32) -> i32 { 2 * x.min(500) }");
    kit.run("check").exits(1).says("x = 501").never_says("large");
}

#[test]
fn a_failure_has_the_warnings_that_suggest_a_bug_and_no_others() {
    let code = "use std::fmt;
        pub fn double(X: i32) -> i32 {
            let mut unchanged = X as usize;
            X.checked_mul(2);
            if (unchanged >= 0) { X } else { 0 }
        }";
    let kit = Kit::doubling("");
    // The second run takes the program from the cache.
    for _ in 0..2 {
        let warnings = kit.judge(code)["compiler_warnings"].take();
        assert_eq!(
            json!([warnings[0]["line"], warnings[1]["line"], warnings[2]]),
            json!([5, 4, null])
        );
    }
    kit.run("check").says("solutions/p.rs:5: comparison is useless").never_says("snake");
    kit.solve(&code.replace("{ X }", "{ 2 * X }")).run("check").exits(0).never_says("useless");
    assert_eq!(
        kit.judge("pub fn double(x: i32) -> i32 { todo!() }")["compiler_warnings"],
        json!([])
    );
}

#[test]
fn verify_warns_of_two_pitfalls_that_a_diagnosis_cannot_tell_apart() {
    let entry = |name| format!("[[pitfall]]\nname = '{name}'\nsays = 'Too low.'\n");
    let kit = Kit::doubling(&["same", "adds_zero", "other"].map(entry).concat());
    kit.write("problems/p/reference.rs", DOUBLES);
    for (name, body) in [("same", "x"), ("adds_zero", "x + 0"), ("other", "3 * x")] {
        kit.write(&format!("problems/p/pitfalls/{name}.rs"), DOUBLES.replace("2 * x", body));
    }
    kit.run("verify").exits(0).says("`same` and `adds_zero` behave alike").never_says("`other`");
}

#[test]
fn a_long_path_shrinks_to_the_fewest_nodes_that_fail() {
    let slug = "network-delay-time";
    let kit = Kit::bundled(slug);
    kit.shell(&format!("rm cases/{slug}/*")).exits(0);
    let links = (1..40).map(|node| format!("[{}, {node}, 26]", node + 1));
    let input = format!("times = [{}], n = 40, k = 40", Vec::from_iter(links).join(", "));
    let case = format!("[[generated]]\nwritten = [{{ input = {{ {input} }} }}]");
    kit.write(&format!("cases/{slug}/main.toml"), case).write(
        "solutions/network_delay_time.rs",
        "pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
            let mut best = vec![1000; n as usize + 1];
            best[k as usize] = 0;
            for link in (0..n).flat_map(|_| &times) {
                best[link[1] as usize] = best[link[1] as usize].min(best[link[0] as usize] + link[2]);
            }
            best.into_iter().skip(1).max().filter(|time| *time < 1000).unwrap_or(-1)
        }",
    );
    let shrunk = kit.json("check", 1)["results"][0]["cases"][0]["input"].take();
    assert_eq!((&shrunk["n"], shrunk["times"].as_array().unwrap().len()), (&json!(11), 10));
}

#[test]
fn a_shrunk_tree_has_distinct_values_and_is_drawn() {
    let signature = "fn size(root: Option<Rc<RefCell<TreeNode>>>) -> i32";
    let counting = |join: &str| {
        format!(
            "use std::{{cell::RefCell, rc::Rc}}; {signature} {{ root.map_or(0, |node| {{
            let node = node.borrow(); 1 + size(node.left.clone()){join}(size(node.right.clone())) }}) }}"
        )
    };
    let kit = Kit::with(signature, "", &[]);
    kit.write("problems/p/reference.rs", counting(" + "));
    kit.write("cases/p/main.toml", "[[generated]]\nrandom = 50").solve(&counting(".max"));
    kit.run("check").exits(1).says("root = [1, 2, 3] ┌─1─┐ 2 3");
}

#[test]
fn one_case_comes_whole_and_with_a_test_that_fails_in_the_same_way() {
    let signature = "fn rank(names: &mut Vec<String>, by: HashMap<char, (u8, bool)>)";
    let names = |count: usize| format!("{:?}", Vec::from_iter((0..count).map(|n| n.to_string())));
    let inputs = [2, 500].map(|count| format!("names = {}, by.a = [1, true]", names(count)));
    let kit = Kit::with(signature, "", &[(&inputs[0], "['1', '0']"), (&inputs[1], "[]")]);
    let code = |body: &str| format!("use std::collections::HashMap;\n{signature} {{ {body} }}\n");
    let shown = kit.solve(&code("")).run("check --case main/1");
    shown.exits(1).never_says("whole input");
    let test = &shown.stdout[shown.stdout.find("#[test]").unwrap()..];
    let run_test = |body: &str, test: &str| {
        kit.write("debug.rs", code(body) + test).shell("rustc --test debug.rs; ./debug")
    };
    run_test("", test).exits(101).says("case_main_1 ... FAILED");
    run_test("names.reverse()", test).exits(0);
    kit.run("check --case main/2").says("It is in .judge/cases/p/main-2.toml").says("main-2.rs");
    assert!(
        kit.read(".judge/cases/p/main-2.toml").starts_with(&format!("names = {}\n", names(500)))
    );
    run_test("names.clear()", &kit.read(".judge/cases/p/main-2.rs")).exits(0).says("1 passed");
}
