//! The shapes in which a class's files arrive.

use crate::grading::{GRADE, course, solver};
use crate::harness::*;

fn grades(kit: &Kit, submissions: &str) -> (String, Run) {
    let run = kit.run(&format!("{GRADE} {submissions} --out out --fresh"));
    run.exits(0);
    (
        kit.read("out/grades.csv")
            .lines()
            .skip(1)
            .map(|line| line.rsplit_once(',').unwrap().0)
            .collect::<Vec<_>>()
            .join(" | "),
        run,
    )
}

#[test]
fn solutions_are_found_at_any_depth_and_nothing_is_dropped_silently() {
    let kit = course();
    kit.write("class/clone/repo/solutions/p.rs", DOUBLES)
        .write("class/clone/repo/old/p.rs", "")
        .write("class/clone/repo/target/p.rs", "");
    kit.write(
        "class/nested/work.zip",
        zip_of([("inner.zip", zip_of([("a\\P (1).rs.txt", DOUBLES), ("__MACOSX/a/p.rs", "")]))]),
    );
    kit.write("class/zipped.zip", zip_of([("../../p.rs", DOUBLES)]));
    kit.write("class/twice/a/p.rs", DOUBLES).write("class/twice/b/p.rs", solver("0"));
    kit.write("class/misnamed/main.rs", "fn main() {}")
        .write("class/damaged/work.zip", "PK")
        .write("class/stray.pdf", "");
    kit.write("class/inside/real.txt", DOUBLES).shell("cd class; mkdir outside; ln -s real.txt inside/p.rs; ln -s ../../problems/p/reference.rs outside/p.rs; ln -s ../clone outside/all").exits(0);
    let (marks, run) = grades(&kit, "class");
    assert_eq!(
        marks,
        "clone,10 | damaged, | inside,10 | misnamed,0 | nested,10 | outside,0 | twice, | zipped,10"
    );
    run.says("stray.pdf: belongs to no student")
        .says("clone: repo/old/p.rs: not used")
        .says("damaged: work.zip: cannot be read");
    run.says("misnamed: main.rs: matches no problem")
        .says("outside: p.rs: is a link that was not followed")
        .says("a/p.rs and b/p.rs");
    assert!(kit.read("out/feedback/misnamed.html").contains("main.rs: matches no problem"));
    assert!(!kit.path("p.rs").exists() && !kit.path("../p.rs").exists());
    kit.run("check --solutions class/outside").exits(1).says("no solution").says("not followed");
    kit.run("check --solutions class/twice").exits(2).says("a/p.rs and b/p.rs");
}

#[test]
fn downloads_from_canvas_and_moodle_are_understood() {
    let kit = course();
    let canvas = [
        ("leeann_101_9001_p-1.rs", DOUBLES.into()),
        ("leeann_102_9002_p.rs", vec![]),
        ("leeann_102_9004_x_101_assignsubmission_file_p.rs", vec![]),
        ("o_neil_LATE_103_9003_all.zip", zip_of([("p.rs", DOUBLES)])),
    ];
    kit.write("canvas.zip", zip_of(canvas));
    assert_eq!(grades(&kit, "canvas.zip").0, "leeann_101,10 | leeann_102,0 | o_neil,10");
    kit.write(
        "moodle.zip",
        zip_of([
            ("week 3/Ann Lée_7_assignsubmission_file_/p.rs", DOUBLES),
            ("week 3/Bob Ray_8_assignsubmission_file_p.rs", DOUBLES),
        ]),
    );
    assert_eq!(grades(&kit, "moodle.zip").0, "Ann Lée,10 | Bob Ray,10");
    kit.write("unpacked/week 3/Ann Lée_7_assignsubmission_file_/p.rs", DOUBLES)
        .write("unpacked/README.txt", "");
    assert_eq!(grades(&kit, "unpacked").0, "Ann Lée,10");
}

#[test]
fn an_archive_bomb_costs_only_its_owner() {
    let kit = course();
    let nest = (0..60).fold(zip_of([("p.rs", DOUBLES)]), |inner, _| zip_of([("z.zip", inner)]));
    kit.write("class/deep.zip", nest)
        .write("class/huge.zip", zip_of([("p.rs", vec![b' '; 5 << 20])]))
        .write("class/right/p.rs", DOUBLES);
    kit.write(
        "class/wide.zip",
        zip_of((0..60).map(|number| (format!("{number}.zip"), zip_of([("a.txt", "")])))),
    );
    kit.write("class/long.zip", zip_of([("a/".repeat(30_000) + "p.rs", DOUBLES)]));
    kit.write("class/many.zip", zip_of((0..50_001).map(|number| (format!("{number}/"), ""))));
    let (marks, run) = grades(&kit, "class");
    assert_eq!(marks, "deep, | huge,0 | long, | many, | right,10 | wide,");
    run.says("more than 50 archives");
    assert!(kit.read("out/feedback/huge.html").contains("larger than the limit"));
}
