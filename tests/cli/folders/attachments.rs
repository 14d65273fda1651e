use std::fs;
use std::os::unix::fs::symlink;

use crate::harness::{DOUBLES, Kit, Run, files_below, zip_of};

const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n\0\xff";
/// Valid text, whose line endings are part of its data.
const TABLE: &[u8] = b"a,b\r\n1,2\r";

#[test]
fn pictures_and_attachments_reach_a_handout_and_its_updates_unchanged() {
    let kit = Kit::doubling("handout = ['data/*.csv']");
    let statement =
        "![plot](figures/a%20b.png)\n\n[mine](reference.rs)\n[gone](../../cases/p/main.toml)";
    kit.write("problems/p/statement.md", statement).write("problems/p/reference.rs", DOUBLES);
    kit.write("problems/p/figures/a b.png", PICTURE).write("problems/p/figures/key.png", PICTURE);
    kit.write("problems/p/data/t.csv", TABLE).write("problems/p/starter.rs", "// Yours.");
    let export = kit.run("export ../week1");
    export.exits(0).says("statement.md:3").says("reference.rs gives the answer away");
    export.says("statement.md:4").says("is not a file in the problem's folder");
    let files = files_below(&kit.path("../week1/problems/p"));
    let names = files.iter().map(|(name, _)| name);
    assert!(names.eq([
        "data/t.csv",
        "figures/a b.png",
        "problem.toml",
        "starter.rs",
        "statement.md"
    ]));
    assert_eq!([&files[0].1, &files[1].1], [TABLE, PICTURE]);
    kit.run("show p --kit ../week1").exits(0).says("problems/p/data/t.csv");

    let redrawn = [PICTURE, b"\r\xfe"].concat();
    kit.write("problems/p/figures/a b.png", &redrawn).run("export ../week2").exits(0);
    kit.write("../week2.zip", zip_of(files_below(&kit.path("../week2"))));
    let update = kit.json("update ../week2.zip --kit ../week1", 0);
    assert_eq!(update["changed"], serde_json::json!(["problems/p/figures/a b.png"]));
    assert_eq!(update["kept"], serde_json::json!([]));
    assert_eq!(fs::read(kit.path("../week1/problems/p/figures/a b.png")).unwrap(), redrawn);
}

#[test]
fn a_pattern_that_matches_nothing_or_an_answer_is_refused() {
    let refused = |pattern: &str, command: &str| -> Run {
        let kit = Kit::doubling(&format!("handout = ['{pattern}']"));
        kit.write("problems/p/reference.rs", DOUBLES).write("problems/p/approaches/a/lib.rs", "");
        symlink("reference.rs", kit.path("problems/p/inner.txt")).unwrap();
        symlink("../../cases/p", kit.path("problems/p/outer")).unwrap();
        let run = kit.run(command);
        run.exits(2).says("problems/p/problem.toml:2");
        assert!(!kit.path("out").exists());
        run
    };
    refused("*.rs", "export out").says("would hand out reference.rs");
    refused("**/lib.rs", "verify").says("would hand out approaches/a/lib.rs");
    refused("*.txt", "export out").says("inner.txt, which gives the answer away");
    refused("outer/*", "export out").says("leads out of the problem's folder");
    refused("../../cases/p/*", "export out").says("matches no file");
    refused("figures/*", "verify").says("matches no file in problems/p/");
}
