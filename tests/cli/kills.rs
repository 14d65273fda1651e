//! A command that is killed while it writes loses nothing, and running it again finishes the job.

use std::fs;

use crate::harness::*;
use crate::programs::stdio;

/// Where a command that was killed while it moved its files in has left the rest.
const READY: &str = ".judge-draft-killed/ready";

fn drafts(kit: &Kit) -> Vec<String> {
    let entries = walkdir::WalkDir::new(&kit.root).into_iter().map(Result::unwrap);
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    names.filter(|name| name.starts_with(".judge-draft-")).collect()
}

/// With no room for a file, the system kills `judge` at its first write. Then it runs again.
#[track_caller]
fn kill_and_rerun(kit: &Kit, arguments: &str) {
    let killed = kit.shell(&format!("ulimit -c 0; ulimit -f 0; exec \"$JUDGE\" {arguments}"));
    assert!(killed.code.is_none() && !drafts(kit).is_empty(), "{killed}");
    kit.shell(&format!("judge {arguments}")).exits(0);
    assert_eq!(drafts(kit), [""; 0]);
}

fn move_back(kit: &Kit, folder: &str, names: &str) {
    kit.shell(&format!("cd {folder}; mkdir -p {READY}; mv {names} {READY}")).exits(0);
}

#[test]
fn export_and_init_finish_wherever_they_were_killed() {
    let kit = Kit::doubling("");
    for command in ["export", "init"] {
        let [whole, new, empty, partial] =
            ["whole", "new", "empty", "partial"].map(|state| format!("{command}-{state}"));
        kit.run(&format!("{command} {whole}")).exits(0);
        kill_and_rerun(&kit, &format!("{command} {new}"));
        fs::create_dir(kit.path(&empty)).unwrap();
        kill_and_rerun(&kit, &format!("{command} {empty}"));
        kit.run(&format!("{command} {partial}")).exits(0);
        move_back(&kit, &partial, "problems kit.toml");
        kit.run(&format!("{command} {partial}")).exits(0);
        for folder in [new, empty, partial] {
            assert!(files_below(&kit.path(&folder)) == files_below(&kit.path(&whole)), "{folder}");
        }
        assert_eq!(drafts(&kit), [""; 0]);
    }
}

#[test]
fn a_killed_export_of_other_files_is_not_taken_for_this_one() {
    let kit = Kit::doubling("");
    kit.write("problems/p/reference.rs", DOUBLES).run("export out --with-reference").exits(0);
    move_back(&kit, "out", "cases");
    kit.run("export out").exits(2).says("not empty");
}

#[test]
fn new_and_ci_finish_wherever_they_were_killed() {
    let kit = Kit::doubling("");
    let new = "new q --signature 'fn f(x: i32) -> i32'";
    kill_and_rerun(&kit, new);
    let whole = files_below(&kit.root);
    kit.shell(&format!("rm -r problems/q; judge {new}")).exits(0);
    assert_eq!(files_below(&kit.root), whole);
    kit.write("cases/q/examples.toml", "# mine");
    kit.shell(&format!("rm -r problems/q; judge {new}")).exits(2).says("cases/q already exists");
    assert_eq!(kit.read("cases/q/examples.toml"), "# mine");
    kill_and_rerun(&Kit::doubling(""), "ci github --install-from https://example.org/judge.git");
}

#[test]
fn a_killed_start_keeps_the_solution() {
    let kit = Kit::doubling("");
    kill_and_rerun(&kit, "start p");
    kill_and_rerun(kit.solve("// work"), "start p --reset");
    assert_eq!(files_below(&kit.path("backups")), [("1/solutions/p.rs".into(), b"// work".into())]);
    assert!(kit.read("solutions/p.rs").contains("todo!()"));
}

#[test]
fn a_killed_update_keeps_one_copy_of_the_students_group() {
    let kit = Kit::doubling("");
    kit.shell("judge export killed; judge export copied").exits(0);
    kit.write("cases/p/b.toml", case_file(&[("x = 3", "6")])).run("export newer").exits(0);
    let own = case_file(&[("x = 99", "198")]);
    kill_and_rerun(kit.write("killed/cases/p/b.toml", &own), "update newer --kit killed");
    kit.write("copied/cases/p/b.toml", &own).write("copied/cases/p/b-own-1.toml", &own);
    kit.run("update newer --kit copied").exits(0).says("b-own-1.toml");
    kit.write("newer/cases/p/b-own-1.toml", &own);
    for student in ["killed", "copied"] {
        assert_eq!(files_below(&kit.path(student)), files_below(&kit.path("newer")));
    }
}

#[test]
fn an_update_killed_before_its_record_is_completed() {
    let kit = stdio("", &[("1", "1")]);
    kit.write("cases/p/old/1.in", "2").write("cases/p/old/1.ans", "2");
    kit.shell("judge export student; rm -r cases/p/old student/cases/p/old/*; judge export newer")
        .exits(0);
    let record = kit.read("student/kit.toml");
    kit.write(
        "student/kit.toml",
        record.replace("\"editor/lib.rs\" = \"", "\"editor/lib.rs\" = \"0"),
    );
    kit.run("update newer --kit student").exits(0);
    assert_eq!(kit.read("student/kit.toml"), kit.read("newer/kit.toml"));
    assert!(!kit.path("student/cases/p/old").exists());
}

#[test]
fn a_killed_addition_to_a_folder_of_cases_is_completed() {
    let kit = stdio("", &[("1", "1")]);
    kit.write("cases/p/g/1.in", "2").write("cases/p/g/1.ans", "2");
    let lines = [3, 4].map(|n| format!(r#"{{"input": "{n}", "expected": "{n}", "name": "n{n}"}}"#));
    let add = "case add p --group g --from new.jsonl";
    kit.write("new.jsonl", lines.join("\n")).run(add).exits(0);
    let whole = files_below(&kit.path("cases"));
    move_back(&kit, "cases/p/g", "2.ans 3.in group.toml");
    kit.run(add).exits(2).says("already a case: g/2").says("already a case: g/3");
    assert_eq!(files_below(&kit.path("cases")), whole);
    assert_eq!(drafts(&kit), [""; 0]);
}
