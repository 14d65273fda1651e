use super::{MATH, ROOT, write_folder};
use crate::grading::GRADE;
use crate::harness::{DOUBLES, Kit, zip_of};

const PROJECT: [(&str, &str); 6] = [
    ("Cargo.toml", "[package]\nname = 'homework'"),
    ("src/lib.rs", ROOT),
    ("src/math.rs", "mod target;\npub use target::twice;"),
    ("src/math/target/mod.rs", MATH),
    ("target/debug/p.rs", ""),
    ("tests/p.rs", "#[test] fn works() {}"),
];

fn marks(kit: &Kit) -> String {
    let grades = kit.read("out/grades.csv");
    let rows = grades.lines().skip(1).map(|line| line.rsplit_once(',').unwrap().0);
    rows.collect::<Vec<_>>().join(" | ")
}

#[test]
fn cargo_projects_are_graded_however_they_are_handed_in() {
    let kit = Kit::doubling("");
    write_folder(&kit, "class/bare", &PROJECT);
    write_folder(&kit, "class/both/old", &[("src/main.rs", "fn main() {}")]);
    write_folder(&kit, "class/both/v2", &PROJECT);
    write_folder(&kit, "class/inner", &[("src/lib.rs", "mod p;"), ("src/p.rs", DOUBLES)]);
    write_folder(&kit, "class/kit", &[("editor/lib.rs", ""), ("solutions/p.rs", DOUBLES)]);
    kit.write("class/kit/backups/1/solutions/p.rs", "");
    write_folder(&kit, "class/kit/problems/p/starter", &PROJECT);
    write_folder(&kit, "class/twice/a", &PROJECT);
    write_folder(&kit, "class/twice/b", &[("src/lib.rs", DOUBLES)]);
    kit.write("class/again_1_10_lib-1.rs", ROOT).write("class/again_1_11_math-1.rs", MATH);
    kit.write("class/zipped.zip", zip_of(PROJECT.map(|(name, text)| (format!("hw/{name}"), text))));
    kit.write("class/clash.zip", zip_of([("lib.rs", ""), ("a.rs", ""), ("a.rs/b.rs", "")]));
    let grade = || kit.run(&format!("{GRADE} class --out out"));
    let first = grade();
    first.exits(0).says("both: old: not used").says("to p: a and b").never_says("tests/p.rs");
    assert_eq!(
        marks(&kit),
        "again,2 | bare,2 | both,2 | clash, | inner,2 | kit,2 | twice, | zipped,2"
    );

    kit.write("class/bare/src/math/target/mod.rs", MATH.replace("2 * x", "x * x"));
    grade().exits(0);
    assert_eq!(kit.read("out/changes.csv").lines().nth(1), Some("bare,p,2,1"));
    kit.write("class/bare/src/math.rs", "\nnot Rust");
    let annotated = kit.run("check --solutions class/bare --format github");
    annotated.exits(1).says("file=class/bare/src/math.rs,line=2,");
}

#[test]
fn among_several_problems_a_project_needs_a_name_or_the_function() {
    let kit = Kit::doubling("");
    kit.write("problems/echo/problem.toml", "kind = 'stdio'");
    kit.write("cases/echo/main.toml", "[[case]]\ninput = ''\nexpected = ''");
    let program = |name: &str| format!("[package]\nname = '{name}'");
    for (folder, package) in
        [("ann/Echo (1)", "x"), ("bob/x", "echo"), ("cy/hw2-echo", "x"), ("di/x", "x")]
    {
        let files = [("Cargo.toml", &*program(package)), ("src/main.rs", "fn main() {}")];
        write_folder(&kit, &format!("class/{folder}"), &files);
    }
    write_folder(&kit, "class/ann/week1", &PROJECT);
    kit.run(&format!("{GRADE} class --out out")).exits(0).says("di: x: matches no problem");
    assert_eq!(marks(&kit), "ann,1,2 | bob,1,0 | cy,1,0 | di,0,0");
}
