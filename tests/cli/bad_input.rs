//! Mistakes in a kit or on the command line: exit 2, with the file, the line and the likely fix.

use serde_json::json;

use crate::harness::*;

#[test]
fn mistakes_in_a_case_file_name_their_line_and_fix() {
    let kit = Kit::doubling("[input]\nx = { range = [-9, 9] }");
    kit.solve(DOUBLES);
    let deep = format!("input = {{ x = {} }}", "[".repeat(100_000));
    for (line, cause) in [
        ("expcted = 2\ninput = { x = 1 }", "did you mean `expected`?"),
        ("input = { x = \"1\" }\nexpected = 2", "write 1 without quotes"),
        ("input = { x = 3000000000 }\nexpected = 2", "does not fit in i32"),
        ("input = { x = 1.0 }\nexpected = 2", "write 1"),
        ("input = {}\nexpected = 2", "no value is given for `x`"),
        ("input = { x = 1, y = 2 }\nexpected = 2", "there is no parameter `y`"),
        ("input = { x = 10 }\nexpected = 2", "`x` must be from -9 to 9, but it is 10"),
        ("input = 1\nexpected = 2", "must be a table"),
        ("name = “one”", "curly quotes"),
        ("expected = null", "TOML has no null"),
        ("expected = −2", "plain minus sign"),
        ("name = 7\ninput = { x = 1 }\nexpected = 2", "`name` must be a string"),
        (&deep, "not valid TOML"),
    ] {
        kit.write("cases/p/main.toml", format!("# A comment.\n[[case]]\n{line}\n"));
        kit.run("check").exits(2).says("cases/p/main.toml:3: ").says(cause);
    }
    for (text, cause) in [
        (&b"format = 2\nnew_key = 1"[..], "upgrade judge"),
        (b"scoring = 'al'", "did you mean `all`?"),
        (b"points = -1", "`points` must be from 0"),
        (b"points = nan", "`points` must be from 0"),
        (b"hidden = 'yes'", "must be true or false"),
        (b"[case]\ninput = { x = 1 }", "two brackets"),
        (b"[[case]]\ninput = { x = 1 }", "no `expected`, and the problem has no reference"),
        (b"[[generated]]\nrandom = 1", "need a reference"),
        (b"# Ren\xe9", "save it as UTF-8"),
    ] {
        kit.write("cases/p/main.toml", text)
            .run("check")
            .exits(2)
            .says("cases/p/main.toml:1: ")
            .says(cause);
    }
}

#[test]
fn mistakes_in_a_problem_name_their_line_and_fix() {
    let kit = Kit::doubling("");
    kit.solve(DOUBLES);
    for (settings, line, cause) in [
        ("titel = 'x'", 2, "did you mean `title`?"),
        ("compare = 'unordered'", 2, "only an answer that is a list"),
        ("compare = 'checker'", 2, "needs problems/p/checker.rs"),
        ("require = [\n  'x > 0',\n  'y > 0',\n]", 4, "cannot find value `y`"),
        ("require = ['x + 1']", 2, "mismatched types"),
        ("require = ['x > 0', \n'(x > 0']", 3, "does not compile"),
        ("[limits]\ntime_ms = 0", 3, "must be from 1"),
        ("[limits]\ntime = 5", 3, "did you mean `time_ms`?"),
        ("[input]\ny = { range = [0, 1] }", 3, "there is no parameter `y`"),
        ("[input]\nx = { len = [0, 1] }", 3, "this type takes range"),
        ("[input]\nx = { range = [5, 1] }", 3, "[least, greatest]"),
        ("[[pitfall]]\nname = 'absent'", 3, "problems/p/pitfalls/absent.rs does not exist"),
        ("[[approach]]\nname = '../reference'", 3, "must be that of a file in approaches/"),
    ] {
        kit.write("problems/p/problem.toml", format!("signature = '{DOUBLE}'\n{settings}"));
        kit.run("check").exits(2).says(&format!("problems/p/problem.toml:{line}: ")).says(cause);
    }
    let deep = format!("fn f(x: {}i32) -> i32", "&".repeat(900));
    for (signature, cause) in [
        ("fn f(x: BinaryHeap<i32>) -> i32", "the type `BinaryHeap<i32>` is not supported"),
        ("fn f(x: i32)", "no answer to check"),
        ("fn f<T>(x: T) -> T", "cannot be generic"),
        ("fn f(&self) -> i32", "cannot take `self`"),
        ("def f(x)", "not a Rust function header"),
        (&deep, "nested more than"),
    ] {
        kit.write("problems/p/problem.toml", format!("\nsignature = '{signature}'"));
        kit.run("check").exits(2).says("problems/p/problem.toml:2: ").says(cause);
    }
}

#[test]
fn a_kit_that_contradicts_itself_is_not_the_learners_fault() {
    let kit = Kit::with(
        DOUBLE,
        "require = ['x != 7']",
        &[("x = 1", "3"), ("x = 7", "14"), ("x = 2", "4")],
    );
    kit.write("cases/p/other.toml", case_file(&[("x = 9", "")]));
    kit.solve(DOUBLES).write(
        "problems/p/reference.rs",
        "fn double(x: i32) -> i32 {\n    assert!(x != 9);\n    2 * x\n}",
    );
    let report = kit.json("check", 2);
    let places: Vec<_> = report["errors"]
        .as_array()
        .unwrap()
        .iter()
        .map(|error| json!([error["file"], error["line"]]))
        .collect();
    assert_eq!(
        places,
        [
            json!(["cases/p/main.toml", 5]),
            json!(["cases/p/main.toml", 3]),
            json!(["problems/p/reference.rs", 2])
        ]
    );
    assert_eq!(report["results"], json!([]));
    kit.run("check")
        .says("`expected` is 3, but the reference answers 2")
        .says("breaks the condition `x != 7`");
    kit.write("problems/p/reference.rs", "\nfn double(")
        .run("check")
        .exits(2)
        .says("problems/p/reference.rs:2: this file does not compile");
}

#[test]
fn all_errors_come_in_one_run_and_other_problems_are_still_judged() {
    let kit = Kit::doubling("");
    kit.solve(DOUBLES).write("solutions/broken.rs", DOUBLES);
    kit.write(
        "problems/broken/problem.toml",
        format!("signature = '{DOUBLE}'\ntag = []\nhint = []"),
    );
    kit.write("cases/broken/a.toml", case_file(&[("x = true", "2"), ("x = 1", "'2'")]))
        .write("cases/broken/b.toml", "= 1");
    let report = kit.json("check", 2);
    assert_eq!(report["errors"].as_array().unwrap().len(), 5, "{report}");
    assert_eq!([&report["results"][0]["problem"], &report["results"][0]["verdict"]], ["p", "AC"]);
}

#[test]
fn nothing_judged_is_never_a_pass() {
    Kit::empty().run("check").exits(2).says("no kit found");
    let kit = Kit::doubling("");
    kit.run("check").exits(2).says("nothing to judge").says("solutions/p.rs");
    kit.run("check p").exits(2).says("`judge start p` writes a starter in solutions/p.rs");
    kit.run("check absent.rs").exits(2).says("absent.rs: this file does not exist");
    kit.solve(DOUBLES).run("check --case main/3").exits(2).says("has no case `main/3`");
    kit.run("check zzz").exits(2).says("no problem is called `zzz`");
    kit.write("cases/p/main.toml", "").run("check").exits(2).says("has no cases");
    kit.write("cases/p/more.toml.txt", "").run("check").exits(2).says("rename it to more.toml");
}

#[test]
fn wrong_usage_still_prints_json() {
    let kit = Kit::doubling("");
    for arguments in ["check --bogus", "check --jobs 0", "check --time-factor nan", "run"] {
        let report = kit.json(arguments, 2);
        assert!(
            report["format"] == 1
                && report["errors"][0]["message"].is_string()
                && report["errors"][0]["file"].is_null(),
            "{report}"
        );
    }
}

#[test]
fn oversized_and_special_files_are_refused() {
    let kit = Kit::doubling("");
    assert_verdict(&kit.judge(&" ".repeat(5 << 20)), "CE", "larger than the limit of 4 MiB");
    kit.solve(DOUBLES)
        .shell("mkfifo cases/p/pipe.toml; judge check")
        .exits(2)
        .says("not an ordinary file");
    std::fs::remove_file(kit.path("cases/p/pipe.toml")).unwrap();
    std::fs::File::create(kit.path("cases/p/main.toml")).unwrap().set_len(1 << 30).unwrap();
    kit.run("check").exits(2).says("larger than the limit of 64 MiB");
    kit.write("cases/p/main.toml", "[[case]]\n".repeat(100_001))
        .run("check")
        .exits(2)
        .says("at most 100,000 cases");
}
