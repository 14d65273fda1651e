use super::{MATH, ROOT, write_folder};
use crate::harness::Kit;

#[test]
fn a_problems_own_solvers_may_be_folders() {
    let settings =
        "[input]\nx = { range = [0, 9] }\n[[approach]]\nname = 'sum'\n[[pitfall]]\nname = 'square'";
    let kit = Kit::with(crate::harness::DOUBLE, settings, &[("x = 1", "2")]);
    let solver = |folder: &str, body: &str| {
        let math = MATH.replace("2 * x", body);
        write_folder(
            &kit,
            &format!("problems/p/{folder}"),
            &[("lib.rs", ROOT), ("math.rs", &math)],
        );
    };
    solver("reference", "x << 1");
    solver("approaches/sum", "x + x");
    solver("pitfalls/square", "x * x");
    solver("starter/src", "todo!(");
    kit.write("problems/p/approaches/sum/target/debug/program", [0xff]);
    kit.run("verify").exits(1).says("starter: wanted it to compile").says("starter/src/math.rs");
    solver("starter/src", "2 * x");
    kit.run("verify").exits(1).says("starter: wanted a failure");
    solver("starter/src", "todo!()");

    let revision = || kit.json("list", 0)["kit_revision"].take();
    let before = revision();
    solver("reference", "x + x.abs()");
    assert_ne!(revision(), before);
    kit.write("problems/p/reference/unused.rs", "fn f() -> i32 { 1 + 1 }");
    let mutants = kit.run("verify --mutants");
    mutants.exits(0).says("problems/p/reference/math.rs:2").never_says("unused.rs");

    kit.write("problems/p/lesson.md", "{{code sum}}");
    kit.run("export ../plain").exits(0).never_says("target");
    assert!(kit.path("../plain/problems/p/starter/src/math.rs").exists());
    assert!(!kit.path("../plain/problems/p/reference").exists());
    kit.run("export ../full --with-lessons").exits(0);
    kit.run("start p --kit ../full").exits(0).says("solutions/p");
    kit.run("stress p --kit ../full").exits(1).says("solutions/p/src/math.rs:2");
    kit.run("lesson p --kit ../full --yes").exits(0).says("approaches/sum/math.rs").says("x + x");
}
