//! A whole term on Canvas and on Moodle, as docs/grading.md tells it.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::grading::{GRADE, course, solver};
use crate::harness::*;

/// Right on the visible cases, and on a hidden one below 100. Worth 2 until the case is corrected.
const SMALL_ONLY: &str = "if x < 100 { 2 * x } else { 0 }";
const OPTIONS: &str = "--out marks --assignment lab --roster roster.csv";

struct Term {
    kit: Kit,
    adjustments: String,
}

impl Term {
    fn new(roster: &str) -> Self {
        let kit = course();
        kit.write("assignments/lab.toml", "problems = ['p']\nlate_penalty = 20")
            .write("assignments/other.toml", "problems = ['q']")
            .write("problems/q/problem.toml", "signature = 'fn triple(x: i32) -> i32'")
            .write("cases/q/main.toml", case_file(&[("x = 1", "3")]))
            .write("roster.csv", roster);
        Self { kit, adjustments: "student,problem,action,value,reason\n".to_owned() }
    }

    /// `marks` has the last cell of each student's row, or `-` if it is left out.
    #[track_caller]
    fn grade(&self, arguments: &str, marks: &str) -> Run {
        let run = self.kit.run(&format!("{GRADE} {arguments} {OPTIONS}"));
        run.exits(0);
        let book = self.kit.read("marks/gradebook.csv");
        let mark = |login: &str| {
            let row = book.lines().find(|row| row.contains(login));
            row.map_or("-", |row| row.rsplit(',').next().unwrap())
        };
        let found = ["ann@", "bob@", "cat@", "dan@", "eve@", "fay@"].map(mark);
        assert_eq!(found.join(" "), marks, "{book}{}", run.stderr);
        run
    }

    #[track_caller]
    fn adjust(&mut self, row: &str, submissions: &str, marks: &str) -> Run {
        self.adjustments += &format!("{row}\n");
        self.kit.write("adjust.csv", &self.adjustments);
        self.grade(&format!("{submissions} --adjust adjust.csv"), marks)
    }

    fn correct_the_case(&self) {
        let secret = self.kit.read("cases/p/secret.toml");
        self.kit.write("cases/p/secret.toml", secret.replace("7703", "77"));
    }

    /// Starts grading a solution that sleeps, and kills the run.
    fn kill(&self, file: &str) {
        self.kit.write(&format!("stuck/{file}"), solver("loop { std::thread::park() }"));
        let line = format!("{GRADE} stuck {OPTIONS}");
        let mut command = self.kit.command(&Vec::from_iter(line.split(' ')));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let is_under_way = || !self.kit.path("marks/state/run.json").exists();
        eventually("the run to start", || is_under_way().then_some(()));
        child.kill().unwrap();
        child.wait().unwrap();
        let other = format!("{GRADE} stuck --out marks --assignment other");
        self.kit.run(&other).exits(2).says("another assignment");
    }

    fn standing(&self, student: &str) -> Value {
        let file = self.kit.read(&format!("marks/results/{student}.json"));
        let found: Value = serde_json::from_str(&file).unwrap();
        json!([found["total"], found["judged_total"], found["late"], found["adjusted"]])
    }
}

#[test]
fn a_term_on_canvas() {
    let mut term = Term::new(
        "Student,ID,SIS Login ID,Section,Lab (55)\nPoints Possible,,,,10\n\
         \"Lee, Ann\",101,ann@x,A,\n\"Ray, Bob\",102,bob@x,A,\n\"Fox, Cat\",103,cat@x,A,EX\n\
         \"Orr, Dan\",104,dan@x,A,9.00\n\"Kim, Eve\",105,eve@x,A,\n\"Day, Fay\",106,fay@x,A,6.50\n",
    );
    term.kit
        .write("class/teamred_101_9001_hw1_final.rs", DOUBLES)
        .write("class/orrdan_104_9002_p.rs", solver("0"))
        .write("class/orrdan_104_9003_p-1-2.rs", solver(SMALL_ONLY))
        .write("late/kimeve_LATE_105_9004_p.rs", DOUBLES);
    let first = term.grade("class", "10 0 EX 2 0 6.5");
    first.says("teamred: is nobody's name").says("p.rs: not used, as p-1-2.rs was uploaded later");
    assert!(
        first.stderr.starts_with("warning: orrdan: importing would lower their mark from 9 to 2")
    );

    term.adjust("bob@x,,same_as,Team Red,partners", "class", "10 10 EX 2 0 6.5");
    assert!(term.kit.read("marks/feedback/bob@x.html").contains("hw1_final.rs passed 3 of 3"));

    term.grade("late", "10 10 EX 2 8 6.5").says("2 students kept from an earlier run");
    assert_eq!(term.standing("kimeve"), json!([8.0, 10.0, true, false]));
    assert!(term.kit.read("marks/feedback/kimeve.html").contains("20% taken off: late"));
    assert!(term.kit.read("marks/overview.html").contains("<small>late</small>"));

    term.adjust("Dan Orr,p,set,7,the appeal was upheld", "late", "10 10 EX 7 8 6.5");
    assert_eq!(
        term.kit.read("marks/changes.csv"),
        "student,problem,old,new,reason\n\"orrdan\",\"p\",2,7,\"judged 2; set to 7: the appeal was upheld\"\n"
    );
    term.correct_the_case();
    let stale = "adjust.csv:3: orrdan: p was judged 2 when it was adjusted, and is now judged 10";
    term.grade("late", "10 10 EX 7 8 6.5").says(stale);
    term.adjustments = term.adjustments.replace("Dan Orr,p,set,7,the appeal was upheld\n", "");
    term.adjust("105,,on_time,,an extension", "late", "10 10 EX 10 10 6.5")
        .never_says("was judged");

    term.kill("dayfay_106_9005_p.rs");
    term.grade("class", "10 10 EX 10 10 0").says("from 6.5 to 0");
    term.adjustments = term.adjustments.replace("105,,on_time,,an extension\n", "");
    term.adjust("", "class --fresh", "10 10 EX 10 0 6.5");
    assert!(!term.kit.path("marks/sources/p/kimeve").exists());
    assert_eq!(term.kit.read("marks/sources/p/teamred/p.rs"), DOUBLES);
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn a_term_on_moodle() {
    let mut term = Term::new(
        "Identifier,Full name,Email address,Status,Group,Grade\n\
         Participant 1,Ann Lee,ann@x,Submitted for grading -  - ,Red,\n\
         Participant 2,Bob Ray,bob@x,Submitted for grading -  - ,Red,\n\
         Participant 3,Cat Fox,cat@x,No submission - Assignment is overdue by: 2 days,Green,\n\
         Participant 4,Dan Orr,dan@x,Submitted for grading -  - ,Blue,\n\
         Participant 5,Eve Kim,eve@x,Submitted for grading - 2 hours late -  - ,Gold,\n\
         Participant 6,Fay Day,fay@x,No submission,Grey,\"6,50\"\n",
    );
    // Each team's number is that of a student in another.
    term.kit
        .write("class/Red_4_assignsubmission_file/p.rs", DOUBLES)
        .write("class/Blue_1_assignsubmission_file/p.rs", solver(SMALL_ONLY))
        .write("late/Gold_2_assignsubmission_file/p.rs", DOUBLES);
    term.grade("class", "10 10 0 2 0 6.5");
    term.adjust("cat@x,,excuse,,illness", "class", "10 10 - 2 0 6.5");
    term.grade("late", "10 10 - 2 8 6.5");
    assert_eq!(term.standing("eve@x"), json!([8.0, 10.0, true, false]));
    term.correct_the_case();
    term.grade("late", "10 10 - 10 8 6.5");
    assert!(term.kit.read("marks/changes.csv").contains("\"dan@x\",\"p\",2,10"));
    term.adjust("Gold,,add,1,an appeal", "late", "10 10 - 10 9 6.5");
    assert!(term.kit.read("marks/feedback/eve@x.html").contains("1 added: an appeal"));
    term.kill("Green_5_assignsubmission_file/p.rs");
    term.grade("late", "10 10 - 10 9 6.5");

    // With no column of teams, a number whose name disagrees gives nobody a mark.
    term.kit.write("roster.csv", term.kit.read("roster.csv").replace(",Group,", ",Notes,"));
    term.adjustments = "student,problem,action,value,reason\n".to_owned();
    term.adjust("ann@x,,same_as,Red,", "class --fresh", "10 0 0 - 0 6.5")
        .says("Red: has the number of dan@x but another name");
}
