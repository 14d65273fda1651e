//! `show`, `lesson` and `quiz`.

use super::*;

#[test]
fn markdown_is_laid_out_and_stays_text() {
    let kit = classroom();
    let long = "word ".repeat(30);
    kit.write("problems/p/statement.md", format!(
        "#\u{a0}Title\n\nSome **bold** `code`, a [link](https://example.com) and <b>\x1b[2J.\n\n\
        1. one\n   - inner\n2. {long}\n\n> quoted\n\n| a | 日本 | c |\n|---|---|---|\n| xyz | y | {long} |\n\n```\n  kept   as is\n```\n"
    ));
    let run = kit.run("show p");
    let laid_out = [
        "Title\n═════\n\nSome bold code, a link (https://example.com) and <b>\\u{1b}[2J.\n\n",
        "1. one\n   • inner\n2. word",
        "word\n   word",
        "\n\n│ quoted\n\na    日本  c\n───  ────  ──",
        "xyz  y     word",
        "word\n           word",
        "\n\n      kept   as is\n",
    ];
    assert!(laid_out.iter().all(|part| run.exits(0).stdout.contains(part)), "{run}");
    assert!(run.stdout.lines().all(|line| line.chars().count() <= 88), "{run}");
    replace_in(&kit, "problems/p/problem.toml", "That squares it.", &long);
    let narrow = kit.solve(WRONG).shell("export COLUMNS=70; judge show p; judge check");
    assert!(
        narrow.stdout.lines().all(|line| line.chars().count() <= 70 && !line.ends_with(' ')),
        "{narrow}"
    );
}

#[test]
fn a_lesson_asks_before_it_spoils() {
    let kit = classroom();
    kit.run("lesson p").exits(2).says("--yes").never_says("Slowly");
    kit.run("lesson p --format json").exits(2).never_says("Slowly");
    kit.shell("echo | judge lesson p").exits(0).says("Read it anyway?").never_says("Slowly");
    kit.shell("echo Y | judge lesson p").exits(0).says("Slowly");
    kit.run("lesson p").exits(0).never_says("anyway");
}

#[test]
fn a_lesson_takes_its_code_and_table_from_the_problem() {
    let kit = classroom();
    replace_in(&kit, "problems/p/approaches/adds.rs", "total", "renamed");
    kit.run("lesson p --yes")
        .exits(0)
        .says("1. Adding | up (adds) Count in twos. Slowly.")
        .says("let mut renamed = 0;")
        .says("Adding | up O(x * x * 1) |x| Direct")
        .says("• Q (q)");
    kit.write(
        "problems/p/lesson.md",
        "```\n{{shown}}\n```\n{{code ads}}\n\n{{comparsion}}\n`{{end}}`, shown\n{{end}\n",
    );
    for command in ["lesson p --yes", "verify p"] {
        kit.run(command)
            .exits(2)
            .says("lesson.md:4: no approach or pitfall is called `ads`")
            .says("did you mean `comparison`?")
            .says("lesson.md:8: a directive stands alone")
            .never_says("shown");
    }
    kit.solve(DOUBLES).run("check").exits(0);
}

#[test]
fn a_quiz_asks_marks_and_explains() {
    let kit = classroom();
    kit.shell("printf 'z\\nA\\n' | judge quiz p")
        .exits(0)
        .says("Not a: the answer is b That adds one. Two and two.")
        .says("no score");
    kit.run("list").never_says("quiz");
    kit.shell("printf 'b\\r\\n1\\r\\n' | judge quiz p").exits(0).says("2 of 2 right");
    let marked = kit.json("quiz p --answers a,a", 0);
    assert_eq!([0, 1].map(|index| &marked["questions"][index]["right"]), [false, true]);
    kit.run("list").says("quiz 2/2");
    assert!(kit.json("quiz p", 0)["questions"][0]["answer"].is_null());
    kit.run("quiz p --answers a").exits(2).says("has 2 questions");
    kit.run("quiz p --answers a,c").exits(2).says("question 2 has no choice `c`");
}

#[test]
fn a_bad_quiz_is_named_by_its_line_and_decides_no_mark() {
    let kit = classroom();
    let revision = || kit.json("list", 0)["kit_revision"].take();
    let before = revision();
    let faults = [
        ("\"Two\" }", "\"Two\", correct = true }", "quiz.toml:9: a question needs"),
        ("\"Four\", correct", "\"Four\", corect", "did you mean `correct`?"),
        ("why = \"Two and two.\"", "", "`why` is missing"),
        (QUIZ, "format = 2", "upgrade judge"),
    ];
    for (old, new, message) in faults {
        kit.write("problems/p/quiz.toml", QUIZ.replace(old, new))
            .run("quiz p")
            .exits(2)
            .says(message);
    }
    assert_eq!(revision(), before);
}

#[test]
fn the_knights_lesson_has_its_code_in_other_languages() {
    let kit = Kit::bundled(KNIGHT);
    let lesson = |language: &str| kit.run(&format!("lesson knight --yes --language {language}"));
    for (name, extension) in [
        ("C++", "cpp"),
        ("python", "py"),
        ("Java", "java"),
        ("js", "js"),
        ("kotlin", "kt"),
        ("rust", "rs"),
    ] {
        let code = kit.read(&format!("problems/{KNIGHT}/approaches/half_bounded.{extension}"));
        lesson(name).exits(0).says(&code).says("closed_form.rs");
    }
    lesson("cpp").says("unbounded.cpp").says("bidirectional.cpp").says("/bounded.cpp");
    lesson("c").exits(2).says("no code in C");
    lesson("pyton").exits(2).says("did you mean `python`?");
}
