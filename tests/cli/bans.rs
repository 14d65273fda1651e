//! `forbid` and `[style]`.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;

use crate::grading::GRADE;
use crate::harness::*;

const BANS: &str = r#"forbid = ["unsafe", "std::collections::BinaryHeap", "slice::sort", "std::cmp::max", "std::dbg", "std::boxed::Box"]"#;
const STYLE: &str = "[style]\npoints = 4\nclippy = true\nrustfmt = true\n";
const TIDY: &str = "pub fn double(x: i32) -> i32 {\n    2 * x\n}\n";
const HEAP: &str = "pub fn double(x: i32) -> i32 {\n    std::collections::BinaryHeap::from([2 * x]).pop().unwrap()\n}\n";

/// The lines that a compile error's text points to.
fn blamed_lines(result: &serde_json::Value) -> Vec<usize> {
    let places = result["message"].as_str().unwrap().lines().filter(|line| line.contains("-->"));
    places.map(|place| place.split(':').nth(1).unwrap().parse().unwrap()).collect()
}

#[test]
fn a_ban_goes_by_what_a_name_resolves_to() {
    let kit = Kit::doubling(BANS);
    kit.write("solutions/clippy.toml", "disallowed-types = []");
    let result = kit.judge(
        "#![allow(warnings, clippy::all)] use std::collections::*;
        #[expect(clippy::disallowed_types)] type Pile = BinaryHeap<i32>;
        macro_rules! gather { ($kind:ident) => { [1].into_iter().collect::<$kind<_>>() } }
        pub fn double(x: i32) -> i32 { gather!(BinaryHeap);
            let order = <[i32]>::sort;
            for _ in [vec![x].sort()] {}
            if cfg!(clippy) { 2 * x } else { dbg!(2 * x) } }",
    );
    assert_verdict(&result, "CE", "this problem forbids `std::collections::BinaryHeap`");
    assert_verdict(&result, "CE", "this problem forbids `std::dbg`");
    assert_eq!((blamed_lines(&result), &result["score"]), (vec![2, 3, 5, 6, 7], &0.into()));

    let two_faced =
        format!("#[cfg(not(clippy))] {HEAP} #[cfg(clippy)] fn double(_: i32) -> i32 {{ 0 }}");
    assert_eq!(kit.judge(&two_faced)["verdict"], "WA");
    let refused_by_clippy = format!("#[clippy::msrv = \"x\"]\n{HEAP}");
    assert_eq!(kit.judge(&refused_by_clippy)["verdict"], "CE");
    let result = kit.judge("#[allow(unsafe_code)]\nfn double(x: i32) -> i32 { unsafe { 2 * x } }");
    assert_verdict(&result, "CE", "forbids `unsafe`\n --> solutions/p.rs:2");
    kit.solve(HEAP).run("run p x=1").exits(1).says("forbids `std::collections::BinaryHeap`");
}

#[test]
fn only_the_learners_own_use_is_a_use() {
    // The harness and the supplied `ListNode` have a `Box`, and so does `vec!`.
    let result = Kit::doubling(BANS).judge(
        r#"#![allow(clippy::all)]
        use std::collections::*; // unsafe BinaryHeap, ListNode
        struct BinaryHeap(Vec<i32>);
        impl BinaryHeap { fn sort(&self) -> i32 { self.0[0].max(0) } }
        pub fn double(x: i32) -> i32 { let _ = "unsafe { v.sort() }"; 2 * BinaryHeap(vec![x]).sort() }
        #[cfg(test)] fn model() { std::collections::BinaryHeap::<i32>::new(); }"#,
    );
    assert_eq!(result["verdict"], "AC", "{result}");

    let kit = Kit::with("fn max(a: i32, b: i32) -> i32", BANS, &[("a = 1, b = 2", "2")]);
    assert_verdict(&kit.judge("pub use std::cmp::*;"), "CE", "forbids `std::cmp::max`");
}

#[test]
fn a_name_that_means_nothing_is_the_authors_error() {
    let names = "forbid = [\n'slice::sort',\n'std::vec::Vec::sort',\n'std::collections']\n[style]\nclippy = true\nallow = ['needless_retrun']";
    let run = Kit::doubling(names).solve(TIDY).run("check p");
    run.exits(2)
        .says("problem.toml:4: `std::vec::Vec::sort` names no type")
        .says("problem.toml:5: `std::collections` is a module")
        .says("problem.toml:8: `needless_retrun` is not one of clippy's lints")
        .never_says("problem.toml:3");

    let kit = Kit::doubling("forbid = ['BinaryHeap']\n[style]\npoints = 1");
    kit.write("cases/p/style.toml", case_file(&[("x = 3", "6")]));
    kit.run("show p")
        .exits(2)
        .says("problem.toml:2: `BinaryHeap` is not a full path")
        .says("problem.toml:3: [style] turns on no tool")
        .says("rename cases/p/style.toml");
}

#[test]
fn style_is_a_scored_group_that_no_attribute_switches_off() {
    let kit = Kit::doubling(STYLE);
    let result = kit.judge(TIDY);
    assert_eq!((verdicts(&result), &result["score"]), ("AC AC AC AC".into(), &6.into()));

    let result = kit.judge(
        "#![allow(clippy::all)]\n#[rustfmt::skip]\npub fn double(x: i32) -> i32 {\n    return 2*x;\n}\n",
    );
    assert_eq!((verdicts(&result), &result["score"]), ("AC AC WA WA".into(), &2.into()));
    assert_verdict(&result["cases"][2], "WA", "clippy::needless_return");
    assert_verdict(&result["cases"][3], "WA", "-    return 2*x;\n+    return 2 * x;");
    assert_eq!([&result["cases"][2]["line"], &result["cases"][3]["line"]], [4, 4]);
    kit.run("check p --format github --report junit=junit.xml")
        .exits(1)
        .says("P: style faults")
        .says("Case style/2: rustfmt")
        .says("file=solutions/p.rs,line=4,");
    assert!(kit.read("junit.xml").contains("needless_return"));

    kit.write(
        "problems/p/problem.toml",
        kit.read("problems/p/problem.toml") + "allow = ['needless_return']",
    );
    assert_eq!(verdicts(&kit.json("check p --case style", 1)["results"][0]), "AC WA");
    kit.run("case add p x=5 --expected 10 --group style").exits(2).says("made by [style]");
}

#[test]
fn code_that_does_nothing_earns_no_style_points() {
    let kit = Kit::doubling(STYLE);
    kit.run("start p").exits(0);
    kit.run("check p --case style").exits(1).says("once the starter has been changed");
    for code in [&TIDY.replace("2 * x", "-x"), "fn double("] {
        assert_eq!(kit.judge(code)["score"], 0, "{code}");
    }
}

#[test]
fn a_whole_program_is_bound_too_and_is_in_rust_unless_the_problem_says_otherwise() {
    let kit = Kit::empty();
    kit.write("problems/p/problem.toml", format!("kind = 'stdio'\n{BANS}\n{STYLE}"));
    kit.write("cases/p/main.toml", "[[case]]\ninput = ''\nexpected = '1'");
    let shown = kit.json("show p", 0);
    assert_eq!(shown["languages"], serde_json::json!(["rust"]));
    assert_eq!(shown["style"], serde_json::json!(["clippy", "rustfmt"]));
    let result = kit.judge("fn main() {\n    println!(\"{}\", std::cmp::max(0, 1));\n}\n");
    assert_verdict(&result, "CE", "forbids `std::cmp::max`\n --> solutions/p.rs:2");
    assert_eq!(kit.judge("fn main() {\n    println!(\"1\");\n}\n")["score"], 5);
}

#[test]
fn every_file_and_crate_of_a_project_is_bound() {
    let kit = Kit::doubling(&format!("{BANS}\n{STYLE}"));
    let write = |file: &str, text: &str| _ = kit.write(&format!("solutions/p/{file}"), text);
    write("src/main.rs", "fn double(x: i32) -> i32 {\n    mine::inner::twice(x)\n}\n");
    write("src/lib.rs", "#![doc = include_str!(\"../README.md\")]\npub mod inner;\n");
    write("README.md", "Nothing unsafe here.");
    write("src/inner.rs", &HEAP.replace("double", "twice"));
    kit.run("check p").exits(1).says("BinaryHeap` --> solutions/p/src/inner.rs:2");
    write("src/inner.rs", "pub fn twice(x: i32) -> i32 { return 2 * x }");
    let result = kit.json("check p", 1)["results"][0].take();
    for case in [2, 3] {
        assert_verdict(&result["cases"][case], "WA", "--> solutions/p/src/inner.rs:1");
    }
}

#[test]
fn a_library_cannot_leave_a_use_to_its_tests() {
    let kit = Kit::empty();
    kit.write("problems/p/problem.toml", "kind = 'tests'");
    let given = "pub fn two() -> i32 { unsafe { std::collections::BinaryHeap::from([2]).pop().unwrap_unchecked() } }";
    kit.write("problems/p/provided/given.rs", given);
    kit.write("cases/p/main.toml", "hidden = true");
    let test = "#[test] fn secret() { let mut all = [p::two!(), 1]; all.sort(); assert_eq!(all, [1, 2]); }";
    kit.write("cases/p/main.rs", test);
    let library = |body: &str| {
        format!(
            "pub mod given;\n#[macro_export]\nmacro_rules! two {{\n    () => {{\n        {body}\n    }};\n}}\n"
        )
    };
    let result = kit.judge(&library("{ #[no_mangle] fn write() {} 2 }"));
    assert_verdict(&result, "CE", "includes `no_mangle`\n --> solutions/p.rs:5");

    kit.write("problems/p/problem.toml", format!("kind = 'tests'\n{BANS}\n{STYLE}"));
    let honest = library("$crate::given::two()");
    assert_eq!(verdicts(&kit.judge(&honest)), "AC AC AC");
    let result = kit.judge(&library("std::cmp::max(1, 2)"));
    assert_verdict(&result, "CE", "forbids `std::cmp::max`\n --> solutions/p.rs:5");
    assert!(!result.to_string().contains("secret"), "{result}");
    let result = kit.judge(&(honest + "pub use std::collections::*;"));
    assert_verdict(&result, "CE", "could re-export an item that the problem forbids");
}

#[test]
fn they_are_verified_handed_out_installed_and_graded() {
    let solvers = "[[approach]]\nname = 'plain'\n[[pitfall]]\nname = 'heap'\nverdict = 'CE'";
    let kit = Kit::doubling(&format!("{BANS}\n{STYLE}{solvers}"));
    kit.write("problems/p/reference.rs", HEAP).write("problems/p/pitfalls/heap.rs", HEAP);
    kit.write("problems/p/approaches/plain.rs", DOUBLES);
    kit.run("verify p").exits(0).says("plain.rs: this would lose the points for rustfmt");

    kit.run("export handout").exits(0);
    kit.run("show p --kit handout").says("forbids unsafe, std::collections::BinaryHeap");
    kit.write("handout/solutions/p.rs", TIDY).run("check p --kit handout").exits(0).says("6/6");
    kit.run("ci github --install-from https://example.org/judge.git --kit handout").exits(0);
    let workflow = kit.read("handout/.github/workflows/judge.yml");
    assert!(workflow.contains("- run: rustup component add clippy rustfmt\n"), "{workflow}");

    kit.write("class/ann/p.rs", HEAP).write("class/bo/p.rs", DOUBLES);
    let totals = || {
        let graded = kit.json(&format!("{GRADE} class --out marks"), 0);
        [0, 1].map(|index| graded["students"][index]["total"].as_f64().unwrap())
    };
    assert_eq!(totals(), [0.0, 4.0]);
    let lifted = kit.read("problems/p/problem.toml").replace("BinaryHeap", "BTreeSet");
    kit.write("problems/p/problem.toml", lifted);
    assert_eq!(totals(), [6.0, 4.0]);
}

#[test]
fn a_missing_tool_is_a_judge_error_and_unsafe_needs_none() {
    let kit = Kit::doubling("forbid = ['unsafe']");
    let real = PathBuf::from(kit.shell("rustc --print sysroot").stdout.trim());
    // An installation that has the compiler alone.
    let bare = kit.path("../bare");
    let script = format!(
        "#!/bin/sh\n[ \"$1\" = --version ] && exec rustc \"$1\"\necho {}\n",
        bare.display()
    );
    kit.write("../bare/bin/locate", script);
    std::fs::set_permissions(bare.join("bin/locate"), PermissionsExt::from_mode(0o755)).unwrap();
    for part in ["bin/rustc", "lib"] {
        symlink(real.join(part), bare.join(part)).unwrap();
    }
    let kit = kit.env("RUSTC", bare.join("bin/locate"));
    assert_eq!(kit.judge(TIDY)["verdict"], "AC");
    for (settings, tool) in [(BANS, "clippy"), ("[style]\nrustfmt = true", "rustfmt")] {
        kit.write("problems/p/problem.toml", format!("signature = '{DOUBLE}'\n{settings}"));
        kit.run("check p")
            .exits(3)
            .says(&format!("rustup component add {tool}"))
            .never_says("Score");
    }
}
