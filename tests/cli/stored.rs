//! Files that earlier releases wrote must still open. stored/README.md says how they were made.

use std::path::Path;

use serde_json::{Value, json};

use crate::grading::GRADE;
use crate::harness::*;

const CLASS: &str = "class --kit kit --assignment week-1 --roster roster.csv";
const STUDENTS: [&str; 4] = ["missing", "not-compiling", "partly-right", "right"];
const MARKS: &str = "student,sum-up,longest-word,total
missing,0,0,0
not-compiling,0,0,0
partly-right,9.67,3,12.67
right,16,10,26
";
const NO_CHANGES: &str = "student,problem,old,new\n";

/// A copy of everything that one commit wrote, with the files under their real names.
fn written_by(commit: &str) -> Kit {
    let copy = Kit::empty();
    for (file, bytes) in files_below(&Path::new("tests/cli/stored").join(commit)) {
        copy.write(&file.replace("/_", "/"), bytes);
    }
    copy
}

fn release() -> Kit {
    written_by("3acf465")
}

fn read_json(copy: &Kit, file: &str) -> Value {
    serde_json::from_str(&copy.read(file)).unwrap()
}

/// What a JSON report says of each problem, without wording or measurements.
fn outcomes(report: &Value) -> Vec<Value> {
    let outcome = |result: &Value| {
        json!({
            "problem": result["problem"],
            "verdict": result["verdict"],
            "score": result["score"],
            "max_score": result["max_score"],
            "cases": verdicts(result),
            "pitfall": result["diagnosis"]["pitfall"],
        })
    };
    report["results"].as_array().unwrap().iter().map(outcome).collect()
}

/// Asserts that a grading folder has the marks and results of the stored one, and no changes.
#[track_caller]
fn assert_graded_as_stored(copy: &Kit, out: &str) {
    let stored = release();
    assert_eq!(copy.read(&format!("{out}/grades.csv")), MARKS);
    assert_eq!(copy.read(&format!("{out}/gradebook.csv")), stored.read("marks/gradebook.csv"));
    assert_eq!(copy.read(&format!("{out}/changes.csv")), NO_CHANGES);
    for student in STUDENTS {
        assert_eq!(
            outcomes(&read_json(copy, &format!("{out}/results/{student}.json"))),
            outcomes(&read_json(&stored, &format!("marks/results/{student}.json"))),
            "{student}"
        );
    }
    let feedback = copy.read(&format!("{out}/feedback/partly-right.html"));
    assert!(feedback.contains("Negative numbers count too."), "{feedback}");
}

#[test]
fn the_kit_verifies_and_gives_the_same_marks() {
    let copy = release();
    assert_eq!(copy.read("marks/grades.csv"), MARKS);
    copy.run("verify --kit kit").exits(0);
    assert_eq!(copy.json(&format!("{GRADE} {CLASS} --out fresh"), 0)["judged"], 8);
    assert_graded_as_stored(&copy, "fresh");
}

/// A handout has every generated input written out.
#[test]
fn the_kit_generates_the_same_inputs() {
    let copy = release();
    copy.run("export fresh --kit kit --assignment week-1").exits(0);
    let generated = |handout: &str| {
        let group = copy.read(&format!("{handout}/cases/sum-up/generated.toml"));
        group.parse::<toml::Table>().unwrap()["generated"].clone()
    };
    assert_eq!(generated("handout")[1]["written"].as_array().unwrap().len(), 11);
    assert_eq!(generated("fresh"), generated("handout"));
}

#[test]
fn the_handout_gives_the_same_marks_for_its_visible_cases() {
    let copy = release();
    let marks = |student: &str, exit: i32| {
        let check = format!("check --kit handout --assignment week-1 --solutions class/{student}");
        let report = copy.json(&check, exit);
        let mark = |result: &Value| format!("{}: {}", result["score"], verdicts(result));
        report["results"].as_array().unwrap().iter().map(mark).collect::<Vec<_>>()
    };
    assert_eq!(marks("right", 0), ["6: AC AC AC AC", "4: AC AC AC AC"]);
    assert_eq!(marks("partly-right", 1), ["3: AC WA AC WA", "3: AC WA AC AC"]);
}

#[test]
fn the_handout_updates_and_keeps_the_students_work() {
    let copy = release();
    let own_files = [
        ("handout/solutions/sum_up.rs", copy.read("class/right/sum_up.rs")),
        ("handout/cases/sum-up/mine.toml", case_file(&[("nums = [8]", "8")])),
        ("handout/.judge/progress.json", copy.read("progress.json")),
    ];
    for (file, text) in &own_files {
        copy.write(file, text);
    }
    copy.write("handout/problems/sum-up/statement.md", "My notes.");
    copy.shell(
        "judge case add sum-up 'nums=[5, 6]' --group examples --kit kit
        echo 'a bc' > kit/cases/longest-word/files/3-new.in
        rm kit/cases/longest-word/files/2-single.*
        judge export newer --kit kit --assignment week-1",
    )
    .exits(0);

    // Only the edited file is backed up, so the stored hashes of the others were understood.
    let update = copy.json("update newer --kit handout", 0);
    let backup = "backups/1/problems/sum-up/statement.md";
    assert_eq!(update["kept"], json!([{"file": "problems/sum-up/statement.md", "copy": backup}]));
    assert_eq!(copy.read(&format!("handout/{backup}")), "My notes.");
    for folder in ["problems", "cases/longest-word", "assignments", "editor"] {
        let files = |handout: &str| files_below(&copy.path(handout).join(folder));
        assert_eq!(files("handout"), files("newer"), "{folder}");
    }
    for (file, text) in &own_files {
        assert_eq!(&copy.read(file), text);
    }
    copy.run("check --kit handout").exits(0).says("passed 6 of 6 cases");
}

#[test]
fn the_progress_file_shows_the_same_progress_and_loses_nothing_when_saved() {
    let copy = release();
    copy.write("kit/.judge/progress.json", copy.read("progress.json"))
        .write("kit/solutions/longest_word.rs", copy.read("class/right/longest_word.rs"))
        .write("kit/solutions/sum_up.rs", copy.read("class/partly-right/sum_up.rs"));
    let list = copy.json("list --kit kit", 0);
    let shown = |problem: &Value| {
        json!([problem["slug"], problem["status"], problem["hints_seen"], problem["quiz"]])
    };
    assert_eq!(
        list["problems"].as_array().unwrap().iter().map(shown).collect::<Vec<_>>(),
        [
            json!(["longest-word", "solved", 0, null]),
            json!(["sum-up", "attempted", 1, {"right": 1, "questions": 2}]),
        ]
    );
    copy.run("--kit kit").exits(0).says("You are working on Sum Up.");

    copy.run("hint sum-up --kit kit").exits(0).says("Start it at zero.");
    let mut expected = read_json(&copy, "progress.json");
    expected["problems"]["sum-up"]["hints"] = 2.into();
    let saved = read_json(&copy, "kit/.judge/progress.json");
    assert_eq!(saved["current"], expected["current"]);
    for (slug, record) in expected["problems"].as_object().unwrap() {
        for (key, value) in record.as_object().unwrap() {
            assert_eq!(&saved["problems"][slug][key], value, "{key} of {slug}");
        }
    }
}

#[test]
fn the_shards_merge_to_the_same_marks() {
    let copy = release();
    copy.run("merge shard-1 shard-2 --out merged").exits(0);
    assert_graded_as_stored(&copy, "merged");
}

#[test]
fn grading_again_into_the_folder_changes_no_mark() {
    let copy = release();
    copy.run(&format!("{GRADE} {CLASS} --out marks")).exits(0);
    assert_graded_as_stored(&copy, "marks");
}

/// A folder that could not be read would also give no changes, so this shows that it is read.
#[test]
fn grading_again_into_the_folder_lists_a_mark_that_did_change() {
    let copy = release();
    copy.write("class/partly-right/sum_up.rs", copy.read("class/right/sum_up.rs"));
    copy.run(&format!("{GRADE} {CLASS} --out marks")).exits(0);
    assert_eq!(
        copy.read("marks/changes.csv"),
        format!("{NO_CHANGES}partly-right,sum-up,9.67,16\n")
    );
}

#[test]
fn a_late_file_added_to_the_folder_keeps_every_mark() {
    let copy = release();
    copy.write("late/missing/sum_up.rs", copy.read("class/right/sum_up.rs"));
    for _ in 0..2 {
        let run = copy.run(&format!("{GRADE} {} --out marks", CLASS.replace("class", "late")));
        run.exits(0).says("grade their submissions again");
        assert_eq!(
            copy.read("marks/grades.csv"),
            MARKS.replace("missing,0,0,0", "missing,16,0,16")
        );
    }
}

#[test]
fn results_with_a_staff_copy_and_a_moodle_roster_still_open() {
    let copy = written_by("af631a3");
    copy.write("new/state/students/.keep", "")
        .write("new/state/marks.json", r#"{"format":1,"marks":{"ann":{"p":2.0}}}"#);
    copy.run("merge marks --out new").exits(0);
    assert_eq!(copy.read("new/gradebook.csv"), "Email address,judge\nann@example.org,1\n");
    assert_eq!(copy.read("new/changes.csv"), "student,problem,old,new\nann,p,2,1\n");
    assert!(copy.read("new/staff/feedback/ann.html").contains("wrong answer"));
}
