use std::fs;

use super::{MATH, ROOT, write_folder};
use crate::harness::{DOUBLES, Kit, assert_verdict};

#[test]
fn a_cargo_project_is_judged_and_each_failure_names_its_file() {
    let kit = Kit::doubling("");
    let root = format!("#![doc = include_str!(\"../README.md\")]\n{ROOT}");
    let project = [
        ("Cargo.toml", "not TOML"),
        ("README.md", "Doubles."),
        ("build.rs", "not Rust"),
        ("src/lib.rs", &root),
        ("src/main.rs", "fn main() { println!(\"{}\", my_crate::double(2)); }"),
        ("src/math.rs", "\u{feff}mod state;\r\npub use state::twice;\r\n"),
        ("src/math/state/mod.rs", MATH),
    ];
    write_folder(&kit, "solutions/p", &project);
    assert_eq!(kit.json("check", 0)["results"][0]["solution"], "solutions/p");
    assert_eq!(kit.json("list", 0)["problems"][0]["status"], "solved");
    kit.run("run p x=4").exits(0).says("8");

    let inner = "solutions/p/src/math/state/mod.rs";
    kit.write(inner, "pub fn twice(x: i32) -> i32 {\n    \"two\"\n}\n");
    kit.run("check --format github").exits(1).says(&format!("file={inner},line=2,"));
    kit.write(inner, "\npub fn twice(x: i32, y: i32) -> i32 { x + y }\n");
    kit.run("check").exits(1).says("solutions/p/src/lib.rs:4").says(&format!("{inner}:2"));
    kit.write(inner, "pub fn twice(x: i32) -> i32 {\n\n    [x, i32::MAX].iter().sum()\n}\n");
    kit.run("check solutions/p/")
        .exits(1)
        .says(&format!("{inner}:3"))
        .says("--solution solutions/p");
    fs::remove_file(kit.path(inner)).unwrap();
    kit.run("check").exits(1).says("solutions/p/src/math.rs:1").never_says("project/");
}

#[test]
fn main_rs_may_use_lib_rs_under_any_name() {
    let kit = Kit::empty();
    kit.write("problems/p/problem.toml", "kind = 'stdio'");
    kit.write("cases/p/main.toml", "[[case]]\ninput = '2'\nexpected = '4'");
    let main = "use week_2::double;\nfn main() {\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    println!(\"{}\", double(text.trim().parse().unwrap()));\n}\n";
    write_folder(&kit, "v1.0/src", &[("main.rs", main), ("lib.rs", ROOT), ("math.rs", MATH)]);
    kit.run("check p --solution v1.0").exits(0);
    kit.write("v1.0/src/math.rs", "pub fn twice(_: i32) -> i32 {\n    todo!()\n}\n");
    kit.run("check p --solution v1.0").exits(1).says("at v1.0/src/math.rs:2");
    kit.write("v1.0/src/main.rs", "use rand::Rng;\nfn main() {}");
    kit.run("check p --solution v1.0").exits(1).says("can use only the standard library");

    let kit = Kit::doubling("");
    let main = "fn double(x: i32) -> i32 { mine::twice(x) }\nfn main() {}";
    write_folder(&kit, "solutions/p", &[("main.rs", main), ("lib.rs", MATH)]);
    kit.run("check").exits(0);
}

#[test]
fn a_root_that_says_super_still_finds_its_modules() {
    let kit = Kit::doubling("");
    let root = "use super::Solution;\nmod math;\nimpl Solution { pub fn double(x: i32) -> i32 { math::twice(x) } }";
    let math = "pub fn twice(x: i32) -> i32 {\n    2 / (2 - x)\n}";
    write_folder(&kit, "solutions/p", &[("mod.rs", root), ("math.rs", math)]);
    kit.run("check").exits(1).says("passed 1 of 2").says("solutions/p/math.rs:2");
}

#[test]
fn modules_are_followed_only_inside_the_folder() {
    let kit = Kit::doubling("");
    kit.write("solutions/math.rs", MATH);
    assert_verdict(&kit.judge(ROOT), "CE", "a solution of several files is a folder");
    kit.write("solutions/p/lib.rs", ROOT);
    kit.run("check p").exits(2).says("more than one solution: solutions/p and solutions/p.rs");
    fs::remove_file(kit.path("solutions/p.rs")).unwrap();
    std::os::unix::fs::symlink("../math.rs", kit.path("solutions/p/math.rs")).unwrap();
    kit.run("check p").exits(1).says("file not found for module `math`");
    kit.write("solutions/p/lib.rs", format!("#[path = \"../math.rs\"]\n{ROOT}"));
    kit.run("check p").exits(1).says("couldn't read");

    write_folder(&kit, "solutions/p", &[("lib.rs", "mod inner;"), ("inner.rs", DOUBLES)]);
    kit.run("check p").exits(1).says("pub use inner::double;");
    fs::remove_file(kit.path("solutions/p/lib.rs")).unwrap();
    kit.run("check p").exits(2).says("this folder has no lib.rs, main.rs or mod.rs");
    kit.run("check p --solution solutions/p").exits(2).says("this folder has no lib.rs");
}

#[test]
fn start_writes_the_problems_own_starter_and_keeps_earlier_work() {
    let kit = Kit::doubling("");
    let starter = "// Yours.\npub fn double(x: i32) -> i32 { x }\n";
    kit.write("problems/p/starter.rs", starter).run("start p").exits(0);
    assert_eq!(kit.read("solutions/p.rs"), starter);

    let project = [("Cargo.toml", "[package]"), ("src/lib.rs", ROOT), ("target/debug/x", "")];
    write_folder(&kit, "problems/p/starter", &project);
    kit.run("start p").exits(2).says("there is also a folder problems/p/starter/");
    fs::remove_file(kit.path("problems/p/starter.rs")).unwrap();
    assert_eq!(kit.json("start p", 0)["written"], false);
    assert_eq!(kit.json("start p --reset", 0)["solution"], "solutions/p");
    assert_eq!(kit.read("backups/1/solutions/p.rs"), starter);
    assert_eq!(kit.read("solutions/p/Cargo.toml"), "[package]");
    assert!(!kit.path("solutions/p/target").exists());
    assert!(kit.json("start p --reset", 0)["backup"].is_null());
    kit.write("solutions/p/src/math.rs", MATH).run("start p --reset").exits(0);
    assert_eq!(kit.read("backups/1/solutions/p/src/math.rs"), MATH);
    assert!(!kit.path("solutions/p/src/math.rs").exists());
}
