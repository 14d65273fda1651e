//! Importing a Cargo exercise.

use serde_json::json;

use super::{Package, column};
use crate::harness::*;

const MANIFEST: &str = "[package]\nname = \"twice-over\"\nedition = \"2021\"\n";
const STARTER: &str = "pub fn double(x: i32) -> i32 { todo!(\"{x}\") }\n";
const TEST: &str = "#[test]\nfn two() { assert_eq!(twice_over::double(2), 4); }\n";

/// `more` goes at the end of its Cargo.toml.
fn exercise(more: &str) -> Package {
    let package = Package(Kit::empty());
    package.file("Cargo.toml", format!("{MANIFEST}{more}")).file("README.md", "Double it.\n");
    package.file("src/lib.rs", STARTER).file("tests/basic.rs", TEST);
    package
}

fn warnings(result: &serde_json::Value) -> String {
    column(&result["warnings"], "message")
}

#[test]
fn an_exercism_exercise_becomes_a_problem_that_can_be_solved() {
    let package = exercise(
        "[lib]\nname = \"twice\"\n[dev-dependencies]\ncriterion = \"0.5\"\n\
         [features]\ndefault = [\"signed\"]\nsigned = []\nwide = [\"long\"]\nlong = []\n",
    );
    let tests = r#"mod common;
        #[test] fn two() { assert_eq!(twice::double(2), common::four()); }
        #[test] #[ignore] #[cfg(feature = "signed")] fn below() { assert_eq!(twice::double(-1), -2); }
        #[cfg(feature = "wide")] mod wide { #[test] fn large() { twice::double_wide(1); } }"#;
    let config = json!({
        "authors": ["one"], "contributors": ["two", "three"], "source": "A book",
        "source_url": "https://example.com/twice", "files": { "solution": ["src/lib.rs"] },
    });
    let example =
        "mod factor;\npub fn double(x: i32) -> i32 { unsafe { x.unchecked_mul(factor::TWO) } }";
    package
        .file("tests/basic.rs", tests)
        .file(
            "tests/common/mod.rs",
            "pub fn four() -> i32 { include_str!(\"4.txt\").len() as i32 }",
        )
        .file("tests/common/4.txt", "four")
        .file("src/lib.rs", format!("mod factor;\n{STARTER}"))
        .file("src/factor.rs", "pub const TWO: i32 = 2;\n")
        .file("benches/speed.rs", "use criterion::Criterion;\n")
        .file("target/debug/left.rs", "")
        .file(".meta/config.json", config.to_string())
        .file(".meta/example.rs", example)
        .file(".docs/introduction.md", "# Introduction\r\n\r\nA story.\r\n")
        .file(
            ".docs/instructions.md",
            "# Instructions\n\n![plan](plan.svg) [no](../.meta/example.rs)\n",
        )
        .file(".docs/instructions.append.md", "# Instructions append\n\nUse `i32`.\n")
        .file(".docs/plan.svg", "<svg/>")
        .file(".docs/hints.md", "# Hints\n\n## General\n\n- Add it to itself.\n- Or \"shift\".\n");
    let result = package.json("import ../p", 0);
    assert_eq!((&result["crate"], &result["features"]), (&json!("twice"), &json!(["signed"])));
    assert_eq!(result["credit"], "By one. With contributions from two and three. From A book.");
    assert_eq!(result["limits"]["time_ms"], 1000);
    assert_eq!(
        (column(&result["groups"], "name"), column(&result["groups"], "cases")),
        ("basic".into(), "2".into())
    );
    assert_eq!(column(&result["solvers"], "wanted"), r#"["AC"] ["RE"]"#);
    assert_eq!(result["provided"], json!(["problems/p/provided/factor.rs"]));
    let setting = r#"features = ["long", "signed", "wide"]"#;
    let optional =
        json!([{ "feature": "wide", "tests": ["basic/wide::large"], "setting": setting }]);
    assert_eq!(result["optional_tests"], optional);
    assert_eq!(column(&result["left_behind"], "path"), "README.md benches/");
    assert!(warnings(&result).contains("`forbid = []`"), "{result}");
    assert!(warnings(&result).contains("links to ../.meta/example.rs"), "{result}");
    let statement = "# P\n\nA story.\n\n## Instructions\n\n![plan](plan.svg) [no](../.meta/example.rs)\n\nUse `i32`.\n";
    assert_eq!(package.read("problems/p/statement.md"), statement);
    assert_eq!(package.read("problems/p/plan.svg"), "<svg/>");
    package.run("hint p --number 2").exits(0).says("Add it to itself.").says("shift");
    assert_eq!(verdicts(&package.judge("pub fn double(x: i32) -> i32 { 2 * x.abs() }")), "AC WA");
    package.run("import ../p").exits(2).says("problems/p already exists");
}

#[test]
fn a_named_reference_borrows_the_starters_modules_and_sets_the_time_limit() {
    let package = exercise("license = \"MIT\"\nauthors = [\"Staff <staff@example.com>\"]\n");
    let top = "#![doc = include_str!(\"../README.md\")]\nmod factor;\n";
    // It spins until it has had 0.3 s of CPU time, however busy the machine is.
    let slow = "pub fn double(x: i32) -> i32 {
        unsafe extern \"C\" { safe fn clock() -> i64; }
        while clock() < 300_000 {}
        factor::TWO * x
    }";
    package
        .file("README.md", "# Twice `over`\n\nDouble it.\n")
        .file("src/lib.rs", format!("{top}{STARTER}"))
        .file("src/factor/mod.rs", "pub const TWO: i32 = 2;\n")
        .file("src/main.rs", "fn main() {}\n")
        .write("../solved.rs", format!("{top}{slow}"));
    let run = package.run("import ../p/Cargo.toml --slug twice --reference ../solved.rs");
    run.exits(0).says("Imported Twice over").says("derived from ../solved.rs").says("By Staff.");
    run.says("src/main.rs").never_says("example.com");
    assert!(!package.read("problems/twice/problem.toml").contains("time_ms = 1000\n"));
    for role in ["starter", "reference"] {
        assert!(package.path(&format!("problems/twice/{role}/src/factor/mod.rs")).exists());
    }
    package.run("verify twice").exits(0);
}

#[test]
fn a_crate_stops_only_the_code_that_uses_it() {
    let package =
        exercise("[dependencies]\nrand = \"0.9\"\n[dev-dependencies]\nproptest = \"1\"\n");
    package.file("src/lib.rs", "use rand::Rng;\n").file("tests/more.rs", "proptest::proptest! {}");
    let run = package.is_refused("../p/src/lib.rs needs the crate `rand`");
    run.says("Cargo.toml:5").says("../p/tests/more.rs needs the crate `proptest`");

    let package = exercise("[dependencies]\ntime = \"0.3\"\n");
    package
        .file("src/lib.rs", "use std::time::Instant;\npub fn double(x: ???) {}\n")
        .file(".meta/Cargo-example.toml", format!("{MANIFEST}[dependencies]\nnum-traits = \"1\"\n"))
        .file(".meta/example.rs", "use num_traits::One;\n");
    let result = package.import();
    assert!(column(&result["left_behind"], "reason").contains("the crate `num-traits`"));
    assert!(!package.path("problems/p/reference.rs").exists());
    for warning in ["cannot use the crate `time`", "no reference", "starter does not compile"] {
        assert!(warnings(&result).contains(warning), "{result}");
    }
}

/// Things that the tests of Exercism's track do.
#[test]
fn tests_may_count_allocations_start_threads_and_hide_std() {
    let library = |body: &str| {
        format!(
            "#![no_std]\n#![deny(missing_docs)]\n//! Twice.\n
            /// Doubles.\npub fn double(x: i32) -> i32 {{ {body} }}
            /// Doubles too.\n#[macro_export] macro_rules! twice {{ ($x:expr) => {{ $crate::double($x) }} }}
            /// Shares its name with the attribute.\npub fn test() {{}}"
        )
    };
    let shapes = r#"#![deny(warnings)]
        #[macro_use] extern crate twice_over;
        use twice_over::*;
        macro_rules! cases { ($($name:ident: $x:expr,)*) => { $(#[test] #[ignore = "later"] fn $name() { assert_eq!(twice!($x), $x + $x); })* } }
        cases! { one: 1, r#loop: 2, }
        mod test { #[test] fn by_path() { super::test(); assert_eq!(twice_over::twice!(0), 0); } }
        #[test] fn hides_std() { mod std {} assert!(double(1) == 2, "{}", 1); }
        #[test] fn gives_a_result() -> Result<(), Box<dyn std::error::Error>> { assert_ne!(double("1".parse()?), 1); Ok(()) }
        #[test] #[should_panic(expected = "overflow")] fn overflows() { double(i32::MAX); }
        #[test] fn in_threads() {
            let threads: Vec<_> = (0..8).map(|x| std::thread::spawn(move || double(x))).collect();
            assert_eq!(threads.into_iter().map(|one| one.join().unwrap()).sum::<i32>(), 56);
        }"#;
    let counting = "use std::alloc::*; use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
        static LIVE: AtomicUsize = AtomicUsize::new(0);
        struct Counting;
        unsafe impl GlobalAlloc for Counting {
            unsafe fn alloc(&self, of: Layout) -> *mut u8 { LIVE.fetch_add(1, SeqCst); System.alloc(of) }
            unsafe fn dealloc(&self, at: *mut u8, of: Layout) { LIVE.fetch_sub(1, SeqCst); System.dealloc(at, of) }
        }
        #[global_allocator] static COUNTING: Counting = Counting;
        #[test] fn leaks_nothing() {
            let before = LIVE.load(SeqCst);
            drop(vec![twice_over::double(1)]);
            assert_eq!(LIVE.load(SeqCst), before);
        }";
    let package = exercise("");
    package
        .file("src/lib.rs", library("todo!(\"{x}\")"))
        .file(".meta/example.rs", library("x * 2"));
    package.file("tests/twice-over.rs", shapes).file("tests/step_4_leaks.rs", counting);
    let result = package.import();
    assert_eq!(column(&result["groups"], "cases"), "1 1 7");
    assert_eq!(column(&result["solvers"], "wanted"), r#"["AC"] ["RE"]"#);
}

#[test]
fn a_failing_reference_or_a_solved_starter_is_refused() {
    let package = exercise("");
    package.file(".meta/example.rs", "pub fn double(x: i32) -> i32 { x }\n");
    package.is_refused("for two, the reference failed").says("../p/tests/basic.rs:2");
    package.file(".meta/example.rs", DOUBLES).file("src/lib.rs", DOUBLES);
    package.is_refused("the starter passes every test").says("../p/src/lib.rs");
    package.file(".meta/example.rs", "pub fn double() { 1 + }\n");
    package.run("import ../p").exits(2).says("../p/.meta/example.rs:1: this file does not compile");
    package.is_untouched();
}

#[test]
fn what_is_not_a_library_with_tests_is_refused() {
    let refused = |path: &str, content: &str, because: &str| {
        exercise("").file(path, content).is_refused(because);
    };
    refused("Cargo.toml", "[package\n", "not a valid Cargo.toml");
    refused("Cargo.toml", "[package]\nname = 1\n", "Cargo.toml:2");
    refused("Cargo.toml", "[workspace]\n", "this has no [package]");
    refused("Cargo.toml", &format!("{MANIFEST}[lib]\npath = \"../x.rs\""), "has no ../x.rs");
    refused(".meta/config.json", "{\n\"authors\": 1}", "config.json:2");
    refused("tests/basic/main.rs", TEST, "would be the same group");
    let no_harness = "[[test]]\nname = \"basic\"\nharness = false\n";
    exercise(no_harness).is_refused("the exercise has no tests/*.rs");
    let package = exercise("");
    package.run("import ../p --reference ../none.rs").exits(2).says("../none.rs");
    package.is_untouched();
    Package::new("").run("import ../p --reference x.rs").exits(2).says("for a Cargo exercise");
}

#[test]
fn a_zip_of_an_exercise_imports_too() {
    let kit = Kit::empty();
    let files = [("Cargo.toml", MANIFEST), ("src/lib.rs", STARTER), ("tests/mine/main.rs", TEST)];
    kit.write("../x.zip", zip_of(files.map(|(name, text)| (format!("twice/{name}"), text))));
    let result = kit.json("import ../x.zip", 0);
    assert_eq!(result["problem"], "twice");
    assert_eq!(column(&result["groups"], "name"), "mine_tests");
    assert!(warnings(&result).contains("no README.md"), "{result}");
}
