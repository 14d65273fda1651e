//! `grade --adjust`, and what else the staff are told about a class.

use crate::grading::{GRADE, course, solver};
use crate::harness::*;

const HEADER: &str = "student,problem,action,value,reason\n";

/// Adds `q`, which is worth 10 too.
fn two_problems() -> Kit {
    let kit = course();
    kit.write("problems/q/problem.toml", "points = 10\nsignature = 'fn triple(x: i32) -> i32'")
        .write("cases/q/main.toml", case_file(&[("x = 1", "3")]));
    kit
}

#[test]
fn each_action_gives_the_same_marks_in_shards_and_from_any_spreadsheet() {
    let kit = two_problems();
    for student in ["ann", "bob", "cat", "dan"] {
        kit.write(&format!("class/{student}/p.rs"), DOUBLES);
    }
    kit.write("class/eve/p.rs", solver("0")).write("class/eve/old/answer", DOUBLES);
    kit.write("class/fay/notes.md", "");
    let rows = "ann,q,excuse,,\nbob,P,add,-2.5,=style é\nbob,,percent,50%,\ncat,,excuse,,\n\
        dan,q,set,4,\neve,p,use_file,answer,misnamed\nfay,,same_as,bob,\n";
    let marks = "student,p,q,total\nann,10,EX,20\nbob,7.5,0,3.75\ncat,10,0,EX\ndan,10,4,14\n\
        eve,10,0,10\nfay,7.5,0,3.75\n";
    let plain = format!("{HEADER}{rows}");
    let european = format!("sep=;\r\n{};;;;\r\n", plain.replace(',', ";").replace('.', ","));
    let tabbed = format!("\u{feff}{}", plain.replace(',', "\t"));
    let saved: [Vec<u8>; 3] = [
        european.chars().map(|c| c as u8).collect(),
        tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        plain.into(),
    ];
    for bytes in saved {
        kit.write("adjust.csv", bytes);
        kit.run(&format!("{GRADE} class --out out --adjust adjust.csv")).exits(0);
        assert_eq!(kit.read("out/grades.csv"), marks);
    }
    assert!(kit.read("out/feedback/bob.html").contains("Judged 10; 2.5 taken off: =style é"));
    assert!(!kit.read("out/feedback/fay.html").contains("=style"), "that reason is Bob's own");
    let shards = format!(
        "for k in 1 2 3; do judge {GRADE} class --out s$k --shard $k/3 --adjust adjust.csv; done
        judge merge s1 s2 s3 --out merged && mkdir -p late/gus && cp class/ann/p.rs late/gus"
    );
    kit.shell(&shards).exits(0);
    assert_eq!(kit.read("merged/grades.csv"), marks);
    assert!(kit.read("merged/changes.csv").contains("answer was judged: misnamed"));
    assert_eq!(kit.json(&format!("{GRADE} late --out merged"), 0)["judged"], 2);
    assert_eq!(kit.read("merged/grades.csv"), format!("{marks}gus,10,0,10\n"));
    kit.run("merge s1 s2 s3 --out merged").exits(2).says("gus, who is in no shard");
    kit.write("adjust.csv", HEADER);
    kit.run(&format!("{GRADE} class --out s1 --shard 1/3 --adjust adjust.csv")).exits(0);
    kit.run("merge s1 s2 s3 --out merged").exits(2).says("differ in the adjustments");
}

#[test]
fn a_bad_row_is_named_before_anything_changes() {
    let kit = two_problems();
    kit.write("class/ann/p.rs", DOUBLES).write("class/bob/p.rs", DOUBLES);
    kit.run(&format!("{GRADE} class --out out")).exits(0);
    let before = files_below(&kit.path("out"));
    for (row, cause) in [
        ("anne,,set,1,", "no student or team is called `anne`"),
        (",,set,1,", "no student or team"),
        ("ann,r,set,1,", "no problem called `r`"),
        ("ann,,raise,1,", "`raise` is not an action"),
        ("ann,,set,ten,", "must be a mark of 0 or more"),
        ("ann,,set,7,5,appeal", "more cells than the header"),
        ("ann,,use_file,p.rs,", "needs a problem"),
        ("ann,q,use_file,q.rs,", "the submission has p.rs"),
        ("ann,,same_as,cat,", "`cat`"),
        ("ann,,same_as,bob,\nbob,q,same_as,ann,", "in a circle"),
    ] {
        kit.write("adjust.csv", format!("{HEADER}{row}\n"));
        let run = kit.run(&format!("{GRADE} class --out out --adjust adjust.csv"));
        run.exits(2).says("adjust.csv:2").says(cause);
    }
    kit.write("assignments/a.toml", "problems = ['p']\nlate_penalty = 120");
    kit.run(&format!("{GRADE} class --out out --assignment a")).exits(2).says("a.toml:2");
    assert!(files_below(&kit.path("out")) == before);
}

#[test]
fn the_overview_lists_copies_and_mistakes_that_only_hidden_cases_show() {
    let kit = course();
    let long =
        "let mut sum = 0;\nfor step in 0..x { if step >= 0 { sum += 2; } else { sum -= 1; } }\nsum";
    let disguised = long.replace("sum", "total").replace('\n', " // mine\n\n").replace(" = ", "=");
    let large_only = solver("if x < 100 { 2 * x } else { x }");
    kit.write("class/ann/p.rs", solver(long))
        .write("class/bob/p.rs", solver(&disguised))
        .write("class/cat/p.rs", solver(&long.replace(">= 0", "> -1")))
        .write("class/dan/p.rs", DOUBLES)
        .write("class/eve/p.rs", DOUBLES)
        .write("class/fay/p.rs", &large_only)
        .write("problems/p/pitfalls/squares.rs", &large_only)
        .write("cases/p/secret.toml", kit.read("cases/p/secret.toml") + "\nwhy = 'It is large.'\n");
    kit.run(&format!("{GRADE} class --out out")).exits(0).says("1 group of alike solutions");
    let overview = kit.read("out/overview.html");
    assert!(overview.contains("<ul><li>p: ann and bob</li></ul>"), "{overview}");
    assert!(overview.contains("p: squares"), "{overview}");
    let told = || kit.read("out/feedback/fay.html") + &kit.read("out/results/fay.json");
    assert!(!["squares", "quokka", "It is large"].iter().any(|secret| told().contains(secret)));
    assert_eq!(kit.json(&format!("{GRADE} class --out out --release-hidden"), 0)["judged"], 0);
    assert!(
        told().contains("secret/1, quokka: wrong answer. It is large.") && !told().contains("7703")
    );
}

#[test]
fn work_is_found_under_any_name_and_in_any_download() {
    let kit = two_problems();
    let uuid = "3f2b8c1e-0a4d-4b6e-9c7f-0123456789ab";
    kit.write("class/ann/solutions/p.rs", solver("todo!()"))
        .write("class/ann/mine.rs", DOUBLES)
        .write("class/bob/src/p.rs", DOUBLES)
        .write("class/bob/tests/p.rs", "#[test] fn six() { assert_eq!(hw::double(3), 6); }")
        .write("class/cat/one.rs", DOUBLES)
        .write("class/cat/two.rs", solver("x + x"))
        .write(&format!("class/dan_4_90_p-1-{uuid}.rs"), DOUBLES)
        .write("class/dan_4_89_p-7.rs", solver("0"))
        .write("class/eve_5_91_lib.rs", solver("0"))
        .write("class/eve_5_92_lib-1.rs", DOUBLES)
        .write("class/fay_LATE_6_text.html", DOUBLES)
        .write("class/LATE_anon_Tm7pa_93_p.rs", DOUBLES);
    let run = kit.run(&format!("{GRADE} class --out out"));
    run.exits(0).says("solutions/p.rs: not used, as it is the untouched starter");
    assert_eq!(
        kit.read("out/grades.csv"),
        "student,p,q,total\nann,10,0,10\nanon_Tm7pa,10,0,10\nbob,10,0,10\ncat,,0,\ndan,10,0,10\n\
         eve,10,0,10\nfay,,,\n"
    );
    assert!(kit.read("out/feedback/ann.html").contains("mine.rs: taken as the solution to p"));
    kit.run("check p --solutions class/ann").exits(0).says("mine.rs passed");

    kit.write("more/ann/q.rs", "pub fn triple(x: i32) -> i32 { 3 * x }");
    kit.write("roster.csv", "LastName,FirstName,ID,SIS Login ID,Section\nLee,Ann,1,ann,A\n");
    kit.run(&format!("{GRADE} more --out out --roster roster.csv")).exits(0).says("earlier work");
    assert_eq!(
        kit.read("out/gradebook.csv"),
        "LastName,FirstName,ID,SIS Login ID,Section,judge\nPoints Possible,,,,,20\nLee,Ann,1,ann,A,20\n"
    );
}

#[test]
fn a_handout_says_how_many_points_are_hidden_in_every_report() {
    let kit = course();
    let settings = kit.read("problems/p/problem.toml");
    kit.write("problems/p/problem.toml", format!("points = 20\n{settings}"));
    kit.run("export handout").exits(0);
    kit.write("handout/solutions/p.rs", DOUBLES);
    for format in ["human", "junit", "github", "gradescope"] {
        let run = kit.run(&format!("check --kit handout --format {format}"));
        run.exits(0).says("16 more points are for hidden cases");
    }
    let result = &kit.json("check --kit handout", 0)["results"][0];
    assert_eq!([&result["score"], &result["max_score"], &result["hidden_points"]], [4, 4, 16]);
    assert_eq!(kit.judge(DOUBLES)["hidden_points"], 0);
}
