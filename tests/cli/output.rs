//! What a person sees, and that a solver's text stays text.

use crate::harness::*;

#[test]
fn what_a_solver_prints_is_shown_as_inert_text() {
    let kit = Kit::doubling("");
    let noise = r#"b"\xff\x00\x1b[31m\xc2\x9b]]><script>\n::error::x\r::warning::y\n  ##[error]z""#;
    kit.solve(&format!("fn double(x: i32) -> i32 {{ std::io::Write::write_all(&mut std::io::stdout(), {noise}).unwrap(); panic!(\"\\n::error::p\") }}"));
    let printed = kit.json("check", 1)["results"][0]["cases"][0]["stdout"].take();
    assert_eq!(
        printed,
        "\u{fffd}\0\x1b[31m\u{9b}]]><script>\n::error::x\r::warning::y\n  ##[error]z"
    );
    let mut runs = vec![kit.run("check"), kit.run("check --format json")];
    runs[0].says(r"\u{1b}[31m").says("]]><script>");
    runs.push(kit.solve("compile_error!(\"\\n::error::c ##[error]\\x1b[2J\");").run("check"));
    for run in runs {
        assert!(
            !run.stdout.contains(|c: char| c.is_control() && c != '\n')
                && !run.stdout.contains("##["),
            "{run}"
        );
        assert!(!run.stdout.lines().any(|line| line.trim_start().starts_with("::")), "{run}");
    }
}

#[test]
fn a_closed_pipe_is_no_failure_but_a_full_disk_is() {
    let kit = Kit::doubling("");
    kit.solve(DOUBLES);
    for format in ["human", "json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(kit.command(&["check", "--format", format]).stdout(writer))
            .exits(0)
            .never_says("panicked");
    }
    if cfg!(target_os = "linux") {
        kit.shell("judge check --format json > /dev/full")
            .exits(3)
            .says("could not write the output");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn colour_and_progress_follow_the_terminal() {
    let kit = Kit::doubling("").env("TERM", "xterm");
    kit.solve("fn double(x: i32) -> i32 { std::thread::sleep(std::time::Duration::from_millis(900)); 2 * x }");
    let in_terminal = |variables: &str| {
        kit.shell(&format!("{variables} script -qec '\"$JUDGE\" check' /dev/null"))
    };
    in_terminal("").exits(0).says("\x1b[32m").says("Judging solutions/p.rs: 0 of 2");
    in_terminal("NO_COLOR=1").exits(0).never_says("\x1b[32m");
    kit.run("check").exits(0).never_says("\x1b");
}

#[test]
fn diffs_suit_the_value() {
    let long: Vec<i32> = (0..10_000).collect();
    let kit = Kit::with("fn f() -> Vec<i32>", "", &[("", &format!("{long:?}"))]);
    let run = kit
        .solve(
            "fn f() -> Vec<i32> { (0..10000).map(|n| if n == 9000 { -1 } else { n }).collect() }",
        )
        .run("check");
    run.says("first difference at [9000]: expected 9000, got -1")
        .says("[…, 8997, 8998, 8999, -1, 9001")
        .says("^^");
    assert!(run.stdout.len() < 1500, "{run}");

    let kit = Kit::with("fn f() -> String", "", &[("", "'a'")]);
    kit.solve("fn f() -> String { \"a \".into() }")
        .run("check")
        .says("first difference at character 1: expected \"a\", got \"a \"");

    let kit = Kit::with(
        "fn f(g: Vec<Vec<i32>>) -> Vec<Vec<i32>>",
        "",
        &[("g = [[1, 20], [3, 4]]", "[[1, 20], [300, 4]]")],
    );
    let run = kit.solve("fn f(g: Vec<Vec<i32>>) -> Vec<Vec<i32>> { g }").run("check");
    let grids = "expected  [   1   20 ]\n              [(300)   4 ]\n    actual    [   1   20 ]\n              [  (3)   4 ]";
    assert!(run.says("first difference at [1][0]").stdout.contains(grids), "{run}");

    let kit = Kit::with("fn f() -> Vec<i32>", "compare = 'unordered'", &[("", "[1, 2, 2, 3]")]);
    kit.solve("fn f() -> Vec<i32> { vec![3, 9, 2, 1] }")
        .run("check")
        .says("1 item missing: [2]; 1 item extra: [9]");
}

#[test]
fn wide_characters_are_wrapped_by_columns_and_a_kept_report_ignores_the_terminal() {
    use unicode_width::UnicodeWidthStr;
    let why = "这个测试用来检查很长的中文句子能不能正确换行。".repeat(4);
    let kit = Kit::doubling("");
    kit.write("problems/p/statement.md", format!("{why}\n"));
    kit.write(
        "cases/p/wide.toml",
        format!("[[case]]\ninput = {{ x = 7 }}\nexpected = 14\nwhy = \"{why}\"\n"),
    );
    kit.solve("fn double(x: i32) -> i32 { if x == 7 { 0 } else { 2 * x } }");
    let run = kit.shell("export COLUMNS=50; judge show p; judge check --report human=kept.txt");
    let chinese = |text: &str| -> Vec<String> {
        let lines = text.lines().filter(|line| line.chars().any(|c| why.contains(c)));
        lines.map(str::to_owned).collect()
    };
    let widest = |text: &str| chinese(text).iter().map(|line| line.width()).max();
    assert_eq!(widest(&run.stdout), Some(50), "{run}");
    assert_eq!(widest(&kit.read("kept.txt")), Some(88));
    let joined = chinese(&run.stdout).concat().replace(|c: char| c.is_ascii(), "");
    assert_eq!(joined, why.repeat(2));
}

#[test]
fn help_opens_with_what_judge_does() {
    let run = Kit::empty().run("--help");
    assert!(run.stdout.starts_with("Judges solutions against a problem's cases"), "{run}");
}
