//! `kind = "tests"`: a library against an instructor's own `#[test]`s.

use crate::harness::{Kit, Run, verdicts};

const STACK: &str = "#[derive(Debug, Default)]
pub struct Stack<T>(Vec<T>);
impl<T: Clone> Stack<T> {
    pub fn new() -> Self { Self(Vec::new()) }
    pub fn push(&mut self, item: T) { self.0.push(item) }
    pub fn pop(&mut self) -> T { self.0.pop().expect(\"empty stack\") }
    pub fn peek(&self) -> Option<&T> { self.0.last() }
    pub fn items(&self) -> Vec<T> { self.0.clone() }
}
";

const BASIC: &str = r#"use stack::*;
mod common;

/// The last one in is the first one out.
#[test]
fn pops_the_last() {
    let mut stack = common::of(&[1, 2, 3]);
    assert_eq!(stack.pop(), 3);
}

mod deeper {
    #[test]
    #[ignore]
    fn keeps_order() -> Result<(), String> {
        let items = crate::common::of(&[1, 2]).items();
        if items == [1, 2] { Ok(()) } else { Err(format!("{items:?}")) }
    }
}

#[test]
#[should_panic(expected = "empty")]
fn panics_when_empty() {
    Stack::<u8>::new().pop();
}

macro_rules! sizes {
    ($($name:ident: $len:expr,)*) => {$(
        #[test]
        fn $name() {
            assert!(common::of(&[0; $len]).items().len() == $len, "lost one of {}", $len);
        }
    )*};
}
sizes! {
    one: 1,
}

#[cfg(feature = "extra")]
#[test]
fn optional() { unreachable!() }
"#;

const COMMON: &str = "pub fn of(items: &[i32]) -> stack::Stack<i32> {
    let mut stack = stack::Stack::new();
    items.iter().for_each(|item| stack.push(*item));
    stack
}
";

const SECRET: &str = "mod secret_tools;
#[test]
fn secret_name() {
    let secret_text = stack::Stack::<u8>::new();
    assert_eq!(secret_text.peek(), secret_tools::NOTHING, \"secret message\");
}
";

fn stack_kit() -> Kit {
    let kit = Kit::empty();
    kit.write("problems/p/problem.toml", "kind = \"tests\"\ncrate = \"stack\"\n")
        .write("problems/p/statement.md", "Write a `Stack`, with `peek` too.")
        .write("cases/p/basic.rs", BASIC)
        .write("cases/p/common/mod.rs", COMMON)
        .write("cases/p/final.rs", SECRET)
        .write("cases/p/secret_tools/mod.rs", "pub const NOTHING: Option<&u8> = None;")
        .write("cases/p/final.toml", "hidden = true\npoints = 6\n");
    kit
}

#[test]
fn each_test_is_a_case_and_a_failed_assertion_shows_its_values_and_source() {
    let kit = stack_kit();
    let result = kit.judge(STACK);
    assert_eq!((verdicts(&result), &result["score"]), ("AC AC AC AC AC".into(), &10.into()));
    let names = result["cases"].as_array().unwrap().iter().map(|case| case["name"].as_str());
    let wanted = ["pops_the_last", "deeper::keeps_order", "panics_when_empty", "one"];
    assert!(names.eq(wanted.map(Some).into_iter().chain([None])), "{result}");
    kit.run("check p --case deeper::keeps_order").exits(0).says("passed 1 of 1 case");

    let backwards = STACK.replace("self.0.push(item)", "self.0.insert(0, item)");
    let result = kit.judge(&backwards.replace("empty stack", "oops"));
    assert_eq!(verdicts(&result), "WA WA WA AC AC");
    let cases = &result["cases"];
    assert_eq!([&cases[0]["left"], &cases[0]["right"]], ["1", "3"]);
    assert_eq!(cases[1]["message"], "the test returned Err(\"[2, 1]\")");
    assert_eq!(cases[2]["message"], "the panic should say \"empty\", but it said \"oops\"");
    let shown = kit.run("check p");
    shown.exits(1).says("Case basic/1: pops_the_last").says("8 >     assert_eq!(stack.pop(), 3);");
    shown.says("The last one in is the first one out.");
}

#[test]
fn a_missing_method_costs_only_its_groups_and_shows_nothing_hidden() {
    let kit = stack_kit();
    let result = kit.judge(&STACK.replace("fn peek", "fn top"));
    assert_eq!((verdicts(&result), &result["score"]), ("AC AC AC AC CE".into(), &4.into()));
    for format in ["text", "json", "junit", "github", "gradescope"] {
        let option = if format == "text" { String::new() } else { format!(" --format {format}") };
        kit.run(&format!("check p{option}")).says("needs `peek`").never_says("secret");
    }
    kit.run("check p --reveal").says("secret_text.peek()");

    let result = kit.judge(&STACK.replace("fn items", "fn all"));
    assert_eq!((verdicts(&result), &result["score"]), ("CE CE CE CE AC".into(), &6.into()));
    kit.run("check p").says("no method named `items`").says("cases/p/basic.rs:15");
}

#[test]
fn only_returning_passes_and_any_other_ending_is_named() {
    let kit = Kit::empty();
    let tests = ["exits", "loops", "panics", "asserts", "forges", "lies"]
        .map(|name| format!("#[test]\nfn {name}() {{ assert!(p::{name}()); }}\n"));
    let unwritten = "#[test]\n#[should_panic]\nfn unwritten() { p::unwritten() }\n";
    let expands = "#[test]\nfn expands() { p::reenter!(); assert!(false); }\n";
    kit.write("problems/p/problem.toml", "kind = \"tests\"\n[limits]\ntime_ms = 200\n").write(
        "cases/p/a.rs",
        format!("#[macro_use] extern crate p;\n{}{unwritten}{expands}", tests.concat()),
    );
    let result = kit.judge(
        r#"pub fn exits() -> bool { println!("test exits ... ok"); std::process::exit(0) }
        pub fn loops() -> bool { loop { std::hint::black_box(()) } }
        pub fn panics() -> bool { [true][std::hint::black_box(1)] }
        pub fn asserts() -> bool { std::assert_eq!(1, 2); true }
        pub fn forges() -> bool {
            let _ = std::fs::write("/proc/self/fd/4", b"A\0\0\0\0");
            std::process::exit(0)
        }
        pub fn lies() -> bool { false }
        pub fn unwritten() { todo!() }
        #[macro_export] macro_rules! assert { ($($any:tt)*) => {} }
        #[macro_export] macro_rules! reenter { () => { ::judge_runtime::serve::serve(|_, _| ()) } }"#,
    );
    assert_eq!(verdicts(&result), "RE TLE RE RE RE WA RE WA");
    assert!(result["cases"][2]["message"].as_str().unwrap().contains("solutions/p.rs:3"));
}

#[test]
fn provided_modules_are_the_kits_and_features_switch_tests_on() {
    let kit = Kit::empty();
    kit.write("problems/p/problem.toml", "kind = \"tests\"\nfeatures = [\"more\"]\n")
        .write("problems/p/provided/rule.rs", "pub const LIMIT: u8 = 3;")
        .write(
            "cases/p/a.rs",
            "#[cfg(feature = \"more\")] #[test] fn t() { assert_eq!(p::limit(), 3) }",
        )
        .write("solutions/p/src/lib.rs", "mod rule; mod own; pub use own::limit;")
        .write("solutions/p/src/rule.rs", "pub const LIMIT: u8 = 4;")
        .write(
            "solutions/p/src/own.rs",
            "#[cfg(feature = \"more\")] pub fn limit() -> u8 { crate::rule::LIMIT }",
        );
    kit.run("check p").exits(0).says("passed 1 of 1 case");
}

#[test]
fn an_authors_mistake_is_an_error_with_its_place() {
    let kit = stack_kit();
    kit.solve(STACK).write("problems/p/reference.rs", STACK.replace("fn items", "fn all"));
    kit.run("check p").exits(2).says("cases/p/basic.rs").says("do not compile with the reference");
    kit.write("problems/p/reference.rs", STACK).write("cases/p/final.rs", "#[test] fn secret( {}");
    kit.run("check p").exits(2).says("cases/p/final.rs:1").never_says("secret");
    kit.run("verify p").exits(2).says("fn secret(");
    kit.write("cases/p/final.rs", SECRET)
        .write("cases/p/basic.rs", "#[path = \"final.rs\"] mod a;");
    kit.run("check p").exits(2).says("brings in cases/p/final.rs, which is hidden");
    kit.write("cases/p/basic.rs", BASIC).write("cases/p/Final.toml", "hidden = true");
    kit.run("check p").exits(2).says("these settings are for Final.rs, which does not exist");
    std::fs::remove_file(kit.path("cases/p/Final.toml")).unwrap();
    for command in ["run p 1", "case add p 1"] {
        kit.run(command).exits(2).says("its cases are `#[test]` functions");
    }
    kit.run("stress p").exits(2).says("`judge check` runs its tests");
    kit.write("problems/p/problem.toml", "kind = \"tests\"\ncrate = \"fn\"\nsignature = \"\"\n");
    kit.run("check p").exits(2).says("problem.toml:2: `fn` cannot be").says("problem.toml:3");
}

#[test]
fn a_new_problem_verifies_and_its_mutants_are_counted() {
    let kit = Kit::empty();
    kit.run("new my-heap --tests").exits(0).says("cases/my-heap/examples.rs");
    let report = kit.json("verify my-heap --mutants", 0);
    let mutants = &report["problems"][0]["mutants"];
    // 2 + 2 is 2 * 2, so the one test misses that change.
    assert_eq!([&mutants["total"], &mutants["killed"]], [3, 2], "{report}");
}

#[test]
fn a_handout_has_only_the_visible_tests_and_cargo_runs_them() {
    let kit = stack_kit();
    kit.write("problems/p/reference.rs", STACK).run("export out").exits(0);
    for (name, bytes) in crate::harness::files_below(&kit.path("out")) {
        assert!(!format!("{name}{}", String::from_utf8_lossy(&bytes)).contains("secret"), "{name}");
    }
    kit.write("out/solutions/p.rs", STACK).run("check --kit out").exits(0).says("4 of 4");
    let cargo_test = || {
        Run::of(
            kit.process("cargo")
                .args(["test", "--offline"])
                .env_remove("CARGO_TARGET_DIR")
                .current_dir(kit.path("out")),
        )
    };
    cargo_test()
        .exits(0)
        .says("test pops_the_last ... ok")
        .says("test one ... ok")
        .never_says("warning");
    std::fs::remove_file(kit.path("out/solutions/p.rs")).unwrap();
    let backwards = STACK.replace("self.0.push(item)", "self.0.insert(0, item)");
    kit.write("out/solutions/p/lib.rs", "//! A stack.\nmod inner;\npub use inner::Stack;\n")
        .write("out/solutions/p/inner.rs", backwards);
    cargo_test().exits(101).says("test pops_the_last ... FAILED");
}
