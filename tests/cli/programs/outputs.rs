//! Cases as strings and files, the comparison, and what is shown of a difference.

use super::*;

#[test]
fn flags_apply_to_the_problem_a_group_or_a_case() {
    let rows = [("YES", "yes"), ("1.0001", "1"), ("a  b", "a b\n"), ("164", "4")];
    let kit = stdio("flags = ['float_tolerance', '1e-3']", &rows);
    kit.write(
        "cases/p/strict.toml",
        format!(
            "flags = ['case_sensitive']\n{}flags = ['space_change_sensitive']",
            text_cases(&rows[..3])
        ),
    );
    assert_eq!(verdicts(&kit.judge(ECHOES)), "AC AC AC WA WA WA WA");
    kit.write("problems/p/problem.toml", "kind = 'stdio'\ntolerance = 1e-3");
    assert_eq!(verdicts(&kit.judge(ECHOES)), "AC AC AC WA WA AC WA");
}

#[test]
fn a_difference_is_shown_where_it_is() {
    let lines = |odd: &str| {
        (1..=10_000)
            .map(|n| format!("row {}\n", if n == 9000 { odd.into() } else { n.to_string() }))
            .collect::<String>()
    };
    let long = |odd: &str| format!("{}{odd}{}", "a".repeat(5000), "b".repeat(5000));
    let kit = stdio(
        "",
        &[
            (&lines("x"), &lines("9000")),
            (&long("x"), &long("y")),
            ("1\n", "1\n2\n"),
            ("1 2", "1"),
            ("", "1"),
        ],
    );
    kit.write(
        "cases/p/spaces.toml",
        format!("flags = ['space_change_sensitive']\n{}", text_cases(&[("a \n", "a\n")])),
    );
    let result = kit.judge(ECHOES);
    for (case, message) in result["cases"].as_array().unwrap().iter().zip([
        "line 9,000: expected \"9000\", but found \"x\"",
        "line 1, from byte 5,001 of a long token: expected \"ybbb",
        "ends too soon: the answer goes on with \"2\", on its line 2",
        "line 1: found \"2\" after the end of the answer",
        "nothing was printed, but \"1\" was expected",
        "expected \"\\n\", but found \" \\n\"",
    ]) {
        assert_verdict(case, "WA", message);
        assert!(case["input"].as_str().unwrap().len() < 4200);
    }
    kit.run("check p --case main/1")
        .exits(1)
        .says("8999 | row 8999 9000 | row 9000 ^^^^ 9001 | row 9001")
        .says("9000 | row x ^ 9001");
}

#[test]
fn a_folder_is_a_group_with_notes_and_answers_from_the_reference() {
    if !has(&["py"]) {
        return;
    }
    let kit = stdio("", &[("1 1\n", "2")]);
    kit.write("cases/p/main.toml", format!("points = 0\n{}", kit.read("cases/p/main.toml")));
    kit.write("problems/p/reference.py", SUMS);
    for (name, text) in [
        ("10.in", "5 5\n"),
        ("2.in", "-1 -2\n"),
        ("2.ans", "-3\n"),
        ("3.in", "?"),
        ("4.in", ""),
        ("2.in~", "?"),
        ("2.png", "?"),
    ] {
        kit.write(&format!("cases/p/more/{name}"), text);
    }
    kit.write("cases/p/more/group.toml", "points = 30\n[[case]]\nfile = '2'\nwhy = 'Signs matter.'\n[[case]]\nfile = '3'\nwithdrawn = 'a typo'");
    let result = judged(
        &kit,
        "a.py",
        &SUMS.replace("sum(map(int, line.split()))", "abs(sum(map(int, line.split())))"),
    );
    let cases = result["cases"].as_array().unwrap().iter();
    let ids: Vec<String> = cases
        .map(|case| {
            format!("{} {} {}", case["id"], case["name"], case["verdict"]).replace(['"', '\\'], "")
        })
        .collect();
    assert_eq!(ids, ["main/1 1 1 AC", "more/1 10 AC", "more/2 2 WA", "more/4 4 AC"]);
    assert_eq!((&result["score"], &result["max_score"]), (&20.into(), &30.into()));
    assert_eq!(
        (&result["cases"][1]["expected"], &result["cases"][2]["why"]),
        (&"10\n".into(), &"Signs matter.".into())
    );

    let revision = || kit.json("check p --solution a.py", 1)["kit_revision"].take();
    let before = revision();
    kit.write("cases/p/more/10.in", "6 6\n");
    assert_ne!(revision(), before);
    assert_eq!(judged(&kit, "a.py", SUMS)["cases"][1]["expected"], "12\n");
    kit.write("cases/p/more/2.ans", "3\n");
    kit.run("check p --solution a.py")
        .exits(2)
        .says("cases/p/more/2.ans: the reference disagrees with this answer");
}

#[test]
fn how_a_case_file_was_saved_makes_no_difference() {
    let kit = stdio("flags = ['case_sensitive', 'space_change_sensitive']", &[]);
    let text = format!("{}é 2\n\n3\n", "x".repeat(65_534));
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let forms = [
        text.replace('\n', "\r").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into_bytes(),
        marked.into_bytes(),
    ];
    for (index, form) in forms.iter().enumerate() {
        kit.write(&format!("cases/p/g/i{index}.in"), form)
            .write(&format!("cases/p/g/i{index}.ans"), &text);
        kit.write(&format!("cases/p/g/o{index}.in"), &text)
            .write(&format!("cases/p/g/o{index}.ans"), form);
    }
    kit.write("cases/p/g/z.in", b"\xff\0\r\n").write("cases/p/g/z.ans", b"\xff\0\n");
    assert_eq!(verdicts(&kit.judge(ECHOES)), "AC ".repeat(10) + "WA");
}

#[test]
#[cfg(target_os = "linux")]
fn a_hundred_mebibytes_are_streamed() {
    use std::io::Write;

    let kit = stdio("[limits]\ntime_ms = 20000", &[]).with_own_cache();
    kit.write("problems/p/reference.rs", ECHOES).write("cases/p/big/1.in", "");
    let mut file = std::fs::File::create(kit.path("cases/p/big/1.in")).unwrap();
    let line = "x".repeat((1 << 20) - 1) + "\n";
    (0..100).for_each(|_| file.write_all(line.as_bytes()).unwrap());
    kit.solve(&ECHOES.replace("unwrap();", "unwrap(); println!(\"more\");"));
    let report = std::fs::File::create(kit.path("report.json")).unwrap();
    let mut child = kit.command(&["check", "--format", "json"]).stdout(report).spawn().unwrap();
    let mut peak_kib = 0;
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let figure = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak_kib = figure.unwrap_or(peak_kib);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let report = kit.read("report.json");
    let result = &serde_json::from_str::<Value>(&report).unwrap()["results"][0];
    assert_verdict(result, "WA", "line 101: found \"more\" after the end");
    assert!((1..50 << 10).contains(&peak_kib) && report.len() < 30_000, "{peak_kib} KiB");
}

#[test]
fn an_output_limit_that_is_set_is_exact() {
    let full = "x".repeat(1024);
    let kit = stdio("[limits]\noutput_kib = 1", &[(&full, &full), (&format!("{full} "), &full)]);
    assert_eq!(verdicts(&kit.judge(ECHOES)), "AC OLE");
    kit.write("cases/p/main.toml", text_cases(&[("", &format!("{full}x"))]));
    kit.run("check")
        .exits(2)
        .says("cases/p/main.toml:3: this answer is larger than the output limit");
}

#[test]
fn every_report_keeps_hidden_cases_out_and_hostile_output_inert() {
    let kit = stdio("", &[("\u{1b}[31m ]]> <script> \0\n::error::x\n", "fine")]);
    kit.write(
        "cases/p/secret/group.toml",
        "hidden = true\n[[case]]\nfile = 'TOPSECRET'\nwhy = 'TOPSECRET'",
    );
    kit.write("cases/p/secret/TOPSECRET.in", "TOPSECRET")
        .write("cases/p/secret/TOPSECRET.ans", "TOPSECRET 2");
    kit.solve(ECHOES);
    for format in ["human", "json", "junit", "github", "gradescope"] {
        let run = kit.run(&format!("check --format {format}"));
        run.exits(1).says("fine").never_says("TOPSECRET").never_says("\u{1b}").never_says("\0");
        assert!(
            !run.stdout.lines().any(|line| line.trim_start().starts_with("::error::x")),
            "{run}"
        );
        match format {
            "junit" => drop(roxmltree::Document::parse(&run.stdout).unwrap()),
            "json" | "gradescope" => drop(run.json()),
            _ => {}
        }
    }
    kit.run("check --reveal --case secret/1").exits(1).says("TOPSECRET");
}

#[test]
fn a_program_that_prints_what_a_pitfall_does_is_told_why() {
    if has(&["py", "c"]) {
        let kit = stdio(
            "[[pitfall]]\nname = 'narrow'\nsays = 'Use 64 bits.'",
            &[("1 2\n", "3"), ("2 2\n", "4"), ("4294967296 7\n", "4294967303")],
        );
        kit.write(
            "problems/p/pitfalls/narrow.py",
            SUMS.replace("split())))", "split())) % 2**32)"),
        );
        let narrow = "#include <stdio.h>\nint main() { long long a, b; scanf(\"%lld %lld\", &a, &b); printf(\"%d\", (int)(a + b)); }";
        assert_eq!(judged(&kit, "a.c", narrow)["diagnosis"]["says"], "Use 64 bits.");
        let other =
            judged(&kit, "a.c", &narrow.replace("(int)(a + b)", "a > 9 ? 0 : (int)(a + b)"));
        assert_eq!((&other["verdict"], &other["diagnosis"]), (&"WA".into(), &Value::Null));
    }
}
