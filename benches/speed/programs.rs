//! The speed of `judge check` on a stdio problem, against `bt run` from PyPI's bapctools, and in Java.

use serde_json::Value;

use crate::bench::{Bench, KNIGHT, edited_search, medians, timed};
use crate::check::{SOLUTION, forty_cases};

const MAIN: &str = "
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse().unwrap());
    println!(\"{}\", min_knight_moves(numbers.next().unwrap(), numbers.next().unwrap()));
}
";
const PACKAGE: &str = "problem_format_version: 2025-09
name: Knight
uuid: 8ee7605a-26db-897d-15b5-b72d4e1bfcbb
limits:
  time_limit: 3
";

/// Without PyPy, `bt` warns and then exits with 1, even though no Python is run.
const LANGUAGES: &str = "python3:
  compile: python3 -m py_compile {files}
  run: python3 {mainfile}
";

pub fn edit_to_verdict(bench: &mut Bench) {
    if bench.command("bt", "", "--help").output().is_err() {
        bench.all_met = false;
        return println!("stdio: NOT RUN, as there is no `bt`; run `pip install bapctools`");
    }
    forty_cases(bench, "function", "unused");
    bench.write(&format!("function/{SOLUTION}"), &edited_search(0));
    let report = timed(&mut bench.judge("function", "check --format json"), 0).1;
    let report: Value = serde_json::from_str(&report).unwrap();
    for (index, case) in report["results"][0]["cases"].as_array().unwrap().iter().enumerate() {
        for folder in ["stdio/cases/knight/secret", "knight/data/secret"] {
            let input = format!("{} {}\n", case["input"]["x"], case["input"]["y"]);
            bench.write(&format!("{folder}/{index:02}.in"), &input);
            bench.write(&format!("{folder}/{index:02}.ans"), &format!("{}\n", case["expected"]));
        }
    }
    bench.write("stdio/problems/knight/problem.toml", "kind = 'stdio'\n[limits]\ntime_ms = 3000");
    bench.write("knight/problem.yaml", PACKAGE);
    bench.write("knight/statement/problem.en.tex", "\\problemname{Knight}\n");
    bench.write("languages.yaml", LANGUAGES);
    let submission = "submissions/accepted/knight.rs";
    let times = medians(9, |round| {
        for file in ["stdio/solutions/knight.rs", &format!("knight/{submission}")] {
            bench.write(file, &(edited_search(round) + MAIN));
        }
        let (ours, printed) = timed(&mut bench.judge("stdio", "check"), 0);
        assert!(printed.contains("passed 40 of 40"), "{printed}");
        // With no generators to run and as many jobs as ours, it does only what `check` does.
        let arguments = format!("run --no-generate --no-bar --jobs {} {submission}", bench.cores);
        let mut theirs = bench.command("bt", "knight", &arguments);
        [ours, timed(theirs.env("TMPDIR", bench.path("")), 0).0]
    });
    bench.compare("edit to verdict for a stdio problem, against `bt run`", times, 0.333);
}

pub fn java_batches(bench: &mut Bench) {
    const INPUTS: usize = 420;
    let written = (0..20).map(|x| format!("[[case]]\ninput = {{ x = {x}, y = 7 }}\n"));
    let cases = String::from_iter(written) + "[[generated]]\nsmallest = 400\n";
    bench.copy_problem("java", KNIGHT, false);
    bench.write(&format!("java/cases/{KNIGHT}/all.toml"), &cases);
    bench.write("jvm/Empty.java", "class Empty { public static void main(String[] words) {} }");
    timed(&mut bench.command("javac", "jvm", "Empty.java"), 0);
    let check = format!("check {KNIGHT} --solution problems/{KNIGHT}/approaches/half_bounded.java");
    let times = medians(3, |_| {
        let ours = timed(&mut bench.judge("java", &check), 0).0;
        let start = || bench.command("java", "jvm", "-XX:+UseSerialGC Empty");
        [ours, bench.start_ms(INPUTS, start) * INPUTS as f64]
    });
    bench.compare("420 inputs in Java, against starting the JVM for each", times, 0.3);
}
