//! Class lists from Canvas and Moodle, and the gradebook that goes back.

use crate::grading::{GRADE, course};
use crate::harness::*;

fn grade(kit: &Kit, roster: impl AsRef<[u8]>) -> Run {
    kit.write("roster.csv", roster)
        .run(&format!("{GRADE} class --out out --roster roster.csv --column Week3"))
}

#[test]
fn a_canvas_roster_gives_the_same_gradebook_however_it_was_saved() {
    let kit = course();
    kit.write("class/leeann_101_9001_p.rs", DOUBLES)
        .write("class/bray/p.rs", DOUBLES)
        .write("class/visitor/notes.txt", "");
    let roster = "Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (55),Final Score\n\
        \x20   Points Possible,,,,,10.00,(read only)\n\"Lée, Ann\",101,007,alee,A,,0\n\"Ray, Bob\",102,008,bray,A,,0\n\
        =Cat,103,009,cat,B,,0\n\"Student, Test\",999,,abc,A,,0\n";
    let separated = |by: &str| roster.replace(", ", "\0").replace(',', by).replace('\0', ", ");
    let saved: [Vec<u8>; 6] = [
        roster.into(),
        format!("\u{feff}{}", roster.replace('\n', "\r\n")).into(),
        format!("sep=;\nGrades for week 3;;\n\n{};;;\n", separated(";")).into(),
        format!("\u{feff}{}", separated("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        roster.chars().map(|c| c as u8).collect(),
        roster
            .replace(",101,007,", ", 101.0 ,'007,")
            .replace("SIS Login ID", "sis login id ")
            .into(),
    ];
    let gradebook = "Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (55)\nPoints Possible,,,,,10\n\
        \"Lée, Ann\",101,007,alee,A,10\n\"Ray, Bob\",102,008,bray,A,10\n\"'=Cat\",103,009,\"cat\",\"B\",0\n";
    for roster in saved {
        grade(&kit, roster).exits(0).says("visitor: is not on the roster");
        assert_eq!(kit.read("out/gradebook.csv"), gradebook);
    }
    assert_eq!(
        kit.read("out/grades.csv"),
        "student,p,total\nbray,10,10\ncat,0,0\nleeann,10,10\nvisitor,0,0\n"
    );
    grade(&kit, roster.replace(",102,", ",1.02E+2,"))
        .exits(2)
        .says("roster.csv:4")
        .says("reformatted");
    grade(&kit, roster.replace(",bray,", ",=bray,")).exits(2).says("formula");
    grade(&kit, roster.replace("Final Score", "Week 3 (60)"))
        .exits(2)
        .says("Week 3 (55) or Week 3 (60)");
    grade(&kit, "Email address\nnobody@example.org")
        .exits(2)
        .says("no submission matches the roster");
    grade(&kit, "name,mark\nAnn,1").exits(2).says("header of a Canvas or Moodle export");
}

#[test]
fn a_moodle_roster_never_guesses_between_namesakes() {
    let kit = course();
    kit.write("class/Ann Lee_7_assignsubmission_file/p.rs", DOUBLES)
        .write("class/Bob Ray_8_assignsubmission_file/p.rs", DOUBLES);
    let roster = "First name,Last name,ID number,Email address\nAnn,Lee,,a1@example.org\nAnn,Lee,,a2@example.org\nBob,Ray,,b@example.org\nCat,Fox,,c@example.org\n";
    grade(&kit, roster).exits(0).says("Ann Lee: could be a1@example.org or a2@example.org");
    assert_eq!(
        kit.read("out/gradebook.csv"),
        "Email address,Week3\nb@example.org,10\nc@example.org,0\n"
    );
    let worksheet = "Identifier,Full name,Email address\nParticipant 6,Ann Lee,a1@example.org\nParticipant 7,Ann Lee,a2@example.org\nParticipant 8,Bob Ray,b@example.org\n";
    grade(&kit, worksheet).exits(0);
    let whole = kit.read("out/gradebook.csv");
    assert_eq!(
        whole,
        "Email address,Week3\na1@example.org,0\na2@example.org,10\nb@example.org,10\n"
    );
    kit.shell(&format!("for k in 1 2; do judge {GRADE} class --out s$k --shard $k/2 --roster roster.csv --column Week3; done; judge merge s1 s2 --out merged")).exits(0);
    assert_eq!(kit.read("merged/gradebook.csv"), whole);
}
