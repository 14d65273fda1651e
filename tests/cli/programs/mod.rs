//! Whole programs: stdio problems, the other languages, and JSON lines.

mod authoring;
mod bad_input;
mod called;
mod checkers;
mod functions;
mod grading;
mod habits;
mod languages;
mod outputs;
mod runtimes;

use std::sync::LazyLock;

use serde_json::Value;

use crate::harness::*;

pub const SUMS: &str =
    "import sys\nfor line in sys.stdin:\n    print(sum(map(int, line.split())))\n";
pub const ECHOES: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// Whether this machine has each language. Tests of a missing one say so and end; CI must have all.
pub fn has(extensions: &[&str]) -> bool {
    static CACHE: LazyLock<std::sync::Mutex<Vec<(String, bool)>>> = LazyLock::new(Default::default);
    extensions.iter().all(|extension| {
        let mut known = CACHE.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        if known.iter().all(|(other, _)| other != extension) {
            let kit = stdio("[[approach]]\nname = 'a'", &[("", "x")]);
            kit.write(&format!("problems/p/approaches/a.{extension}"), "");
            let skipped = kit.run("verify --format json").json()["problems"][0]["skipped"].take();
            known.push(((*extension).to_owned(), skipped == serde_json::json!([])));
        }
        let is_here = known.contains(&((*extension).to_owned(), true));
        drop(known);
        is_here || skip(&format!("no toolchain for .{extension}"))
    })
}

/// A kit with one stdio problem, `p`, whose group `main` has a case for each input and answer.
pub fn stdio(settings: &str, cases: &[(&str, &str)]) -> Kit {
    let kit = Kit::empty();
    kit.write("problems/p/problem.toml", format!("kind = 'stdio'\n{settings}\n"));
    kit.write("cases/p/main.toml", text_cases(cases));
    kit
}

pub fn text_cases(cases: &[(&str, &str)]) -> String {
    let case = |(input, expected): &(&str, &str)| {
        format!(
            "[[case]]\ninput = {}\nexpected = {}\n",
            Value::from(*input),
            Value::from(*expected)
        )
    };
    cases.iter().map(case).collect()
}

/// The result of judging `code`, kept in `file`, as the solution to `p`.
pub fn judged(kit: &Kit, file: &str, code: &str) -> Value {
    let run = kit.write(file, code).run(&format!("check p --solution {file} --format json"));
    let result = run.json()["results"][0].take();
    assert!(result.is_object(), "{run}");
    result
}
