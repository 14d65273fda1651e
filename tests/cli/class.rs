//! Class problems: a type with methods, driven by lists of calls.

use serde_json::json;

use crate::harness::*;

const PROBLEM: &str = r#"kind = "class"
type = "MinStack"
methods = [
  "fn new() -> Self",
  "fn push(&mut self, val: i32)",
  "fn pop(&mut self)",
  "fn get_min(&self) -> i32",
]

[input]
calls = { len = [1, 200] }
push.val = { range = [-9, 9] }
"#;

const REFERENCE: &str = "pub struct MinStack(Vec<i32>);
impl MinStack {
    pub fn new() -> Self { Self(Vec::new()) }
    pub fn push(&mut self, val: i32) { self.0.push(val) }
    pub fn pop(&mut self) { self.0.pop().expect(\"the stack is empty\"); }
    pub fn get_min(&self) -> i32 { *self.0.iter().min().unwrap() }
}
";

/// Its least value outlives the `pop` that removes it.
const FORGETFUL: &str = "struct MinStack(i32);
impl MinStack {
    fn new() -> Self { Self(i32::MAX) }
    fn push(&mut self, val: i32) { self.0 = self.0.min(val) }
    fn pop(&self) {}
    fn get_min(&self) -> i32 { self.0 }
}
";

const GENERATED: &str = "[[generated]]\nsmallest = 20\nboundary = 20\nrandom = 20\nseed = 1\n";
const ONE_CASE: &str = r#"[[case]]
input = { calls = [["new"], ["push", 3], ["get_min"], ["pop"]] }
expected = [{}, {}, 3, {}]
"#;

fn min_stack(cases: &str) -> Kit {
    let kit = Kit::empty();
    kit.write("problems/p/problem.toml", PROBLEM)
        .write("problems/p/reference.rs", REFERENCE)
        .write("cases/p/main.toml", cases);
    kit
}

#[test]
fn a_failure_reads_as_rust_in_every_report() {
    let kit = min_stack(ONE_CASE);
    let code = "let mut s = MinStack::new(); s.push(3); s.get_min() // expected 3, got 0";
    let result = kit.judge(&REFERENCE.replace("*self.0.iter().min().unwrap()", "0"));
    assert_eq!(result["message"], code);
    let case = &result["cases"][0];
    assert_eq!(case["input"], json!({ "calls": [["new"], ["push", 3], ["get_min"], ["pop"]] }));
    assert_eq!(case["expected"], json!([null, null, 3, null]));
    assert_eq!(case["actual"], json!([null, null, 0, null]));
    kit.run("check p").exits(1).says(code).says("// and 1 later call");
    for format in ["junit", "gradescope", "github"] {
        kit.run(&format!("check p --format {format}")).says("s.get_min() // expected 3, got 0");
    }
}

#[test]
fn a_panic_names_its_call_and_its_line() {
    let kit = min_stack(ONE_CASE);
    let result = kit.judge(&REFERENCE.replace("self.0.pop()", "None::<u8>"));
    let message = "s.get_min(); s.pop() // panicked at solutions/p.rs:5: the stack is empty";
    assert_verdict(&result, "RE", message);
    kit.run("check p").says("s.get_min(); // 3 s.pop() // call 4 panicked");
    kit.run("start p --reset").exits(0);
    kit.run("check p").exits(1).says("let mut s = MinStack::new() // call 1 panicked");
}

#[test]
fn calls_are_generated_without_illegal_ones_then_shrunk_and_diagnosed() {
    let kit = min_stack("[[generated]]\nrandom = 20\nseed = 1");
    let pitfall = "[[pitfall]]\nname = \"stale\"\nsays = \"The least value is stale.\"";
    kit.write("problems/p/problem.toml", format!("{PROBLEM}{pitfall}"));
    kit.write("problems/p/pitfalls/stale.rs", FORGETFUL);
    let result = kit.judge(FORGETFUL);
    assert_eq!(result["diagnosis"]["pitfall"], "stale");
    assert_eq!(result["cases"][0]["input"]["calls"].as_array().unwrap().len(), 5, "{result}");
    let found = kit.json("stress p --seed 1 --save", 1);
    assert_verdict(&found, "WA", "s.get_min() // expected");
    assert!(kit.read("cases/p/mine.toml").contains(r#"input = { calls = [["new"], ["push", "#));
    kit.solve(REFERENCE).run("stress p --count 600").exits(0).says("no failure in 600 inputs");
}

#[test]
fn a_generator_records_calls_and_loses_the_illegal_ones() {
    let kit = min_stack("[[generated]]\nrandom = 1");
    let generator = "pub fn generate(_: &mut Rng, _: usize) -> Calls {
        let mut s = Calls::new();
        s.pop();
        s.push(7);
        s.get_min();
        s
    }";
    kit.write("problems/p/generate.rs", generator).run("export out").exits(0);
    let case = r#"calls = [["new"], ["push", 7], ["get_min"]] }, expected = [{}, {}, 7]"#;
    assert!(kit.read("out/cases/p/main.toml").contains(case));
}

#[test]
fn a_written_call_at_which_the_reference_panics_is_the_authors_error() {
    let kit = min_stack("[[case]]\ninput = { calls = [[\"new\"], [\"pop\"]] }");
    let why = "at call 2, `s.pop()`, the reference panicked at problems/p/reference.rs:5: the stack is empty";
    kit.solve(REFERENCE).run("check p").exits(2).says(why).says("cases/p/main.toml:2");
    kit.write("cases/p/main.toml", ONE_CASE.replace("{}, 3", "{}, 4"));
    let why = "for call 3, `s.get_min()`, `expected` is 4, but the reference answers 3";
    kit.run("check p").exits(2).says(why).says("cases/p/main.toml:3");
}

#[test]
fn leetcode_solutions_and_cases_work_unchanged() {
    let kit = Kit::empty();
    let problem = r#"kind = "class"
        type = "WordBag"
        compare = "unordered"
        methods = ["fn new(words: Vec<String>, most: i32) -> Self", "fn add_word(&self, word: &str)",
          "fn min(&mut self) -> Option<&str>", "fn all(&self) -> Vec<String>"]"#;
    let cases = r#"[[case]]
        input = { calls = ["WordBag", "addWord", "min", "all"], args = [[["b"], 2], ["a"], [], []] }
        expected = [{}, {}, "a", ["a", "b"]]
        [[case]]
        input = '''
        ["WordBag","min"]
        [[[],1],[]]'''
        expected = "[null,null]"
        [[case]]
        input = [["WordBag", "min"], [[["c"], 1], []]]
        expected = [{}, "c"]"#;
    kit.write("problems/p/problem.toml", problem).write("cases/p/main.toml", cases);
    let solution = "#[derive(PartialEq, Eq, PartialOrd, Ord)]
        struct WordBag { words: Vec<String> }
        /** A note about `&self`. */
        impl WordBag {
            fn new(words: Vec<String>, _most: i32) -> Self { Self { words } }
            fn add_word(&mut self, word: &str) { self.words.push(word.into()) }
            fn min(&self) -> Option<&str> { self.words.iter().min().map(|word| &**word) }
            fn all(&mut self) -> Vec<String> { self.words.clone() }
        }
        /**
         * Your WordBag object will be made like this:
         * let obj = WordBag::new(words, most);
         */";
    assert_eq!(verdicts(&kit.judge(solution)), "AC AC AC");
    kit.shell(r#"judge run p '["WordBag","addWord","min"]' '[[["z"],1],["y"],[]]'"#)
        .exits(0)
        .says(r#"let mut b = WordBag::new(vec!["z".to_string()], 1); b.add_word("y");"#)
        .says(r#"b.min(); // Some("y")"#);
    let line = r#"{"input": {"calls": ["WordBag", "all"], "args": [[[], 5], []]}, "expected": [null, []]}"#;
    kit.write("new.jsonl", line).run("case add p --from new.jsonl").exits(0);
    let written = "input = { calls = [[\"new\", [], 5], [\"all\"]] }\nexpected = [{}, []]";
    assert!(kit.read("cases/p/extra.toml").contains(written));
}

#[test]
fn a_wrong_or_missing_method_is_named_with_the_header_wanted() {
    let kit = min_stack(ONE_CASE);
    for (old, new, cause, header) in [
        (
            "get_min",
            "getMin",
            "has no method `get_min`; is `getMin`",
            "pub fn get_min(&self) -> i32",
        ),
        (
            "pop(&mut self)",
            "pop(mut self)",
            "`pop` does not have the signature",
            "pub fn pop(&mut self)",
        ),
        (
            "MinStack",
            "MinStak",
            "there is no type `MinStack`; is `MinStak`",
            "pub fn new() -> Self",
        ),
    ] {
        kit.solve(&REFERENCE.replace(old, new));
        kit.run("check p").exits(1).says(cause).says(header).never_says("__judge");
    }
}

#[test]
fn mistakes_in_the_problem_have_their_line_and_cause() {
    let kit = min_stack(ONE_CASE);
    for (old, new, line, cause) in [
        ("\"MinStack\"", "\"Stack<T>\"", 2, "not the plain name of a type"),
        ("new() -> Self", "new(&self)", 4, "the first method must be the constructor"),
        ("pop(&mut self)", "pop(self)", 6, "`pop` must take `&self` or `&mut self`"),
        ("fn pop", "fn push", 6, "two methods are called `push`"),
        ("val: i32", "val: &mut i32", 5, "`val` cannot be `&mut`"),
        (" -> i32", "", 3, "no method returns a value"),
        ("push.val", "psuh.val", 12, "did you mean `push`?"),
        ("push.val", "push.x", 12, "there is no parameter `x`"),
        ("len = [1, 200]", "range = [1, 2]", 11, "`calls` takes only `len"),
        ("\n\n", "\nrequire = []\n", 9, "a class problem has no `require`"),
        ("kind = \"class\"", "", 2, "only a class problem has `type`"),
    ] {
        kit.write("problems/p/problem.toml", PROBLEM.replace(old, new));
        kit.run("verify p").exits(2).says(cause).says(&format!("problem.toml:{line}"));
    }
    kit.write("problems/p/problem.toml", PROBLEM);
    for (old, new, line, cause) in [
        ("[\"new\"], ", "", 2, "in call 1, `push` is not the constructor"),
        ("\"pop\"", "\"new\"", 2, "in call 4, `new` is the constructor"),
        ("\"pop\"", "\"peek\"", 2, "`MinStack` has no method `peek`"),
        ("\", 3]", "\"]", 2, "`push` takes 1 argument, but is given 0"),
        ("\", 3]", "\", true]", 2, "in call 2, `push.val` must be an integer"),
        ("\", 3]", "\", 10]", 2, "in call 2, `push.val` must be from -9 to 9"),
        ("3, {}]", "3]", 3, "`expected` has 3 answers for 4 calls"),
        ("3, {}]", "3, 3]", 3, "for call 4, to `pop`, `expected` must be {}"),
    ] {
        kit.write("cases/p/main.toml", ONE_CASE.replace(old, new));
        kit.run("verify p").exits(2).says(cause).says(&format!("main.toml:{line}"));
    }
    kit.write("cases/p/main.toml", ONE_CASE).write("p.py", "");
    kit.run("case add p --generator long").exits(2).says("a case cannot name a generator");
    kit.run("trace p").exits(2).says("p is a class problem, so it has no trace");
    kit.run("check p --solution p.py").exits(1).says("there is no `MinStack`");
}

#[test]
fn a_new_class_is_verified_handed_out_and_graded() {
    let kit = Kit::empty();
    kit.run("new my-stack --class").exits(0).says("judge case add my-stack 'calls=");
    let secret = r#"'calls=[["new"], ["push", 77], ["pop"]]'"#;
    kit.shell(&format!("judge case add my-stack {secret} --group secret --hidden"))
        .exits(0)
        .says("new(), push(77), pop() gives [null, null, 77]");
    kit.run("verify").exits(0).never_says("warning");
    kit.run("export out").exits(0);
    let reference = kit.read("problems/my-stack/reference.rs");
    kit.write("out/solutions/my_stack.rs", &reference);
    kit.shell("cd out; judge check; judge show my-stack")
        .exits(0)
        .says("pub fn len(&self) -> usize;");
    kit.write("class/one/my_stack.rs", &reference);
    kit.write("class/two/my_stack.rs", reference.replace("push(val)", "push(val % 50)"));
    kit.run("grade class --out marks").exits(0);
    let reports = files_below(&kit.path("marks"));
    let mut reports = reports.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes));
    assert!(reports.any(|text| text.contains("s.pop() // expected 50, got 0")));
    let wrong = "check my-stack --solution class/two/my_stack.rs --format json";
    kit.run(wrong).exits(1).never_says("push(77)").never_says("\"push\",77");
}

#[test]
fn seeds_give_the_same_calls_in_every_release() {
    let kit = min_stack(GENERATED);
    kit.write("problems/p/problem.toml", PROBLEM.replace("200", "12")).run("export out").exits(0);
    let written = kit.read("out/cases/p/main.toml");
    let inputs = written.lines().filter(|line| line.contains("calls = "));
    assert_eq!(Vec::from_iter(inputs), Vec::from_iter(include_str!("pinned_calls.txt").lines()));
}
