//! `export` and `update`.

use crate::harness::*;

/// A kit in which everything that must stay behind says PRIVATE.
fn course() -> Kit {
    let settings = "# PRIVATE\nhints = ['A hint.']\nrequire = [\n  'x > 0', # PRIVATE\n]\n[input]\nx = { range = [0, 99] }\n\
        [extra]\nnote = 'PRIVATE'\n[[pitfall]]\nname = 'bad'\nsays = 'PRIVATE'\n[[approach]]\nname = 'good'\nidea = 'PRIVATE'";
    let kit = Kit::with(DOUBLE, settings, &[]);
    for file in [
        "reference.rs",
        "trace.rs",
        "lesson.md",
        "quiz.toml",
        "notes.txt",
        "pitfalls/bad.rs",
        "approaches/good.rs",
    ] {
        kit.write(&format!("problems/p/{file}"), format!("// PRIVATE\n{DOUBLES}"));
    }
    let cases = "points = 9 # PRIVATE\n[[case]]\nname = 'PRIVATE'\nwithdrawn = 'a typo'\n[[generated]]\nsmallest = 5\nrandom = 5\n[[case]]\ninput = { x = 50 }\nwhy = 'Because.'";
    kit.write("problems/p/statement.md", "Double it.").write("cases/p/main.toml", cases);
    kit.write(
        "cases/p/secret.toml",
        "hidden = true\n[[case]]\nname = 'PRIVATE'\ninput = { x = 77 }",
    );
    kit.write("cases/p/mine.toml", "[[case]]\nname = 'PRIVATE'\ninput = { x = 78 }")
        .solve(&format!("// PRIVATE\n{DOUBLES}"));
    kit.write("problems/later/problem.toml", format!("signature = '{DOUBLE}'"))
        .write("cases/later/main.toml", case_file(&[("x = 1", "2")]));
    kit.write("assignments/week3.toml", "problems = ['p'] # PRIVATE")
        .write("assignments/week9.toml", "problems = ['later']");
    kit
}

#[test]
fn a_handout_holds_only_what_is_allowed_and_scores_the_same() {
    let kit = course();
    kit.run("export out --assignment week3")
        .exits(0)
        .says("Left behind")
        .says("reference.rs")
        .says("the cases in secret.toml");
    let files = files_below(&kit.path("out"));
    let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(
        names,
        [
            ".gitignore",
            "Cargo.toml",
            "assignments/week3.toml",
            "cases/p/main.toml",
            "editor/build.rs",
            "editor/lib.rs",
            "editor/nodes.rs",
            "kit.toml",
            "problems/p/problem.toml",
            "problems/p/statement.md",
            "solutions/.gitkeep"
        ]
    );
    assert!(files.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("PRIVATE")));
    assert!(kit.read("out/problems/p/problem.toml").contains("A hint."));

    kit.write("wrong.rs", DOUBLES.replace("2 * x", "if x == 4 { 0 } else { 2 * x }"));
    let (theirs, ours) = (
        kit.json("check wrong.rs --kit out", 1),
        kit.json("check p --solution wrong.rs --case main", 1),
    );
    for key in [
        "/score",
        "/max_score",
        "/cases/0/id",
        "/cases/0/input",
        "/cases/0/generated",
        "/cases/1/why",
    ] {
        assert_eq!(
            theirs["results"][0].pointer(key).unwrap(),
            ours["results"][0].pointer(key).unwrap()
        );
    }
    assert!(kit.read("out/kit.toml").contains(theirs["kit_revision"].as_str().unwrap()));
    kit.run("stress p --kit out --solution wrong.rs").exits(2).says("--with-reference");
    kit.run("export out").exits(2).says("already exists");
    kit.run("export practice --with-reference").exits(0).says("for practice");
    kit.run("stress p --kit practice --solution wrong.rs").exits(1).says("x = 4");
}

#[test]
fn update_brings_corrections_and_loses_no_work() {
    let kit = course();
    kit.write("cases/p/old.toml", case_file(&[("x = 8", "")])).run("export student").exits(0);
    kit.write("student/solutions/p.rs", DOUBLES)
        .write("student/.judge/progress", "mine")
        .write("student/problems/p/statement.md", "My notes.");
    kit.run("case add p x=9 --expected 18 --kit student").exits(0).says("mine/1");
    kit.run("case add p x=11 --expected 22 --group new --kit student").exits(0);
    // Line endings changed by git are not the student's edit.
    kit.write(
        "student/cases/p/main.toml",
        kit.read("student/cases/p/main.toml").replace('\n', "\r\n"),
    );
    let own = |files: Vec<(String, Vec<u8>)>| {
        files
            .into_iter()
            .filter(|(name, _)| {
                ["solutions/", ".judge/", "mine", "later"].iter().any(|part| name.contains(part))
            })
            .collect::<Vec<_>>()
    };
    let before = own(files_below(&kit.path("student")));

    std::fs::remove_file(kit.path("cases/p/old.toml")).unwrap();
    kit.shell("judge case add p x=60 --group main; judge case add p x=61 --group new; judge export newer --assignment week3").exits(0);
    kit.write(
        "newer.zip",
        zip_of(
            files_below(&kit.path("newer"))
                .into_iter()
                .map(|(name, bytes)| (format!("week 3/{name}"), bytes)),
        ),
    );
    let run = kit.run("update newer.zip --kit student");
    run.exits(0)
        .says("changed cases/p/main.toml")
        .says("removed cases/p/old.toml")
        .never_says("version of cases/p/main.toml");
    assert_eq!(own(files_below(&kit.path("student"))), before);
    assert_eq!(
        [
            kit.read("student/problems/p/statement.md"),
            kit.read("student/backups/1/problems/p/statement.md")
        ],
        ["Double it.", "My notes."]
    );
    let checked = kit.run("check --kit student --format json");
    checked.exits(0).says("x = 60").says("x = 61").says("x = 11").says("x = 9").never_says("x = 8");
    kit.run("update newer --kit student").exits(0).says("Already up to date");
}

#[test]
fn a_bad_handout_changes_nothing() {
    let kit = course();
    kit.run("export student").exits(0);
    let before = files_below(&kit.path("student"));
    for file in [
        "solutions/p.rs",
        "problems/p/../../solutions/p.rs",
        "cases/p/mine.toml",
        "problems/p/absent.md",
    ] {
        let manifest = format!("[files]\n'cases/a/a.toml' = ''\n'{file}' = ''");
        let entries = [
            ("kit.toml", manifest.as_str()),
            ("cases/a/a.toml", ""),
            (&file.replace("absent", "other"), ""),
        ];
        kit.write("bad.zip", zip_of(entries));
        kit.run("update bad.zip --kit student").exits(2).says(file);
    }
    kit.run("update solutions/p.rs --kit student").exits(2).says("not a handout");
    assert_eq!(files_below(&kit.path("student")), before);
    kit.run("update student").exits(2).says("no kit.toml");
}

#[test]
fn exporting_into_the_current_folder_leaves_it_usable() {
    course()
        .shell(
            "mkdir here; cd here; judge export . --kit ..; judge check --all --format json || ls",
        )
        .exits(0)
        .says("MISSING")
        .says("kit.toml");
}
