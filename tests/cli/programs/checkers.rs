//! Checker programs: their arguments, exit codes and feedback.

use super::*;

/// Does what the solution's output tells it to.
const OBEDIENT: &str = r#"import sys
given, answer, feedback, *flags = sys.argv[1:]
def write(name, text):
    with open(feedback + name, "w") as file:
        file.write(str(text))
exec(sys.stdin.read())
"#;

fn obedient(group: &str, orders: &[&str]) -> Kit {
    let kit = stdio("compare = 'checker'\nflags = ['two words', '-x']", &[]);
    let cases: Vec<_> = orders.iter().map(|order| (*order, "the answer")).collect();
    kit.write("cases/p/main.toml", format!("{group}\n{}", text_cases(&cases)));
    kit.write("problems/p/checker.py", OBEDIENT).solve(ECHOES);
    kit
}

#[test]
fn only_42_accepts_and_only_43_rejects() {
    if !has(&["py"]) {
        return;
    }
    let told = "write('teammessage.txt', [open(answer).read(), open(given).read()[:5], flags]); write('judgemessage.txt', 'STAFF' + 'ONLY'); exit(43)";
    let kit = obedient("", &["exit(42)", told, "exit(43)"]);
    let result = kit.judge(ECHOES);
    assert_eq!(verdicts(&result), "AC WA WA");
    assert_eq!(result["message"], "['the answer', 'write', ['two words', '-x']]");
    kit.run("check --format json").never_says("STAFFONLY");
    kit.run("check --reveal --case main/2").says("for staff: STAFFONLY");
    for (order, cause) in [
        ("exit(0)", "exited with code 0"),
        ("1 / 0", "ZeroDivisionError"),
        ("write('score_multiplier.txt', 2); exit(42)", "takes 0 to 1"),
    ] {
        let result = obedient("", &["exit(42)", order]).judge(ECHOES);
        assert_verdict(&result, "JE", cause);
        assert!(result["score"].is_null());
    }
}

#[test]
fn a_checker_may_award_part_of_a_cases_points() {
    if has(&["py"]) {
        let orders = [
            "write('score_multiplier.txt', 0.5); exit(42)",
            "write('score.txt', 8); exit(42)",
            "write('score.txt', 99); exit(42)",
        ];
        assert_eq!(obedient("points = 30", &orders).judge(ECHOES)["score"], 23);
        assert_eq!(obedient("points = 30\nscoring = 'all'", &orders).judge(ECHOES)["score"], 8);
    }
}

#[test]
fn a_checker_reaches_only_its_case_and_its_feedback() {
    if has(&["py"]) && enforces("landlock") {
        let kit = obedient("", &[]);
        let (secret, fresh) = (kit.path("secret.txt"), kit.path("fresh.txt"));
        let orders = [
            format!("open({secret:?}); exit(42)"),
            format!("open({fresh:?}, 'w'); exit(42)"),
            format!("import os; os.symlink({secret:?}, feedback + 'teammessage.txt'); exit(43)"),
        ];
        kit.write("secret.txt", "TOPSECRET");
        kit.write(
            "cases/p/main.toml",
            text_cases(&orders.each_ref().map(|order| (order.as_str(), ""))),
        );
        let result = kit.judge(ECHOES);
        assert_eq!(verdicts(&result), "JE JE WA");
        assert!(!fresh.exists() && !result.to_string().contains("TOPSECRET"));
    }
}

#[test]
fn a_checker_may_have_headers_or_be_a_folder_and_is_handed_out() {
    if !has(&["cpp", "py"]) {
        return;
    }
    let main = "#include <cstdio>\n#include \"validate.h\"\nint main() { int n = 1; scanf(\"%d\", &n); return rule(n); }";
    let rule = "int rule(int n) { return n % 2 ? 43 : 42; }";
    let rust = "mod rule; fn main() { std::process::exit(rule::of(std::io::read_to_string(std::io::stdin()).unwrap())) }";
    for files in [
        &[("checker.cc", main), ("validate.h", rule)][..],
        &[
            ("checker/even.cc", main),
            ("checker/validate.h", "int rule(int);"),
            ("checker/rule.cc", rule),
        ],
        &[("checker/main.py", "import rule"), ("checker/rule.py", "exit(42 + int(input()) % 2)")],
        &[
            ("checker/main.rs", rust),
            (
                "checker/rule.rs",
                "pub fn of(n: String) -> i32 { 42 + n.parse::<i32>().unwrap() % 2 }",
            ),
        ],
    ] {
        let kit = stdio("compare = 'checker'", &[("4", ""), ("5", "")]);
        for (name, text) in files {
            kit.write(&format!("problems/p/{name}"), text);
        }
        kit.run("export ../handout").exits(0);
        kit.write("../handout/solutions/p.rs", ECHOES);
        assert_eq!(
            verdicts(&kit.json("check --kit ../handout", 1)["results"][0]),
            "AC WA",
            "{files:?}"
        );
    }
}

#[test]
fn a_checker_that_is_broken_or_refuses_the_reference_is_the_kits_error() {
    if has(&["py"]) {
        let kit = obedient("", &["exit(43)"]);
        kit.write("problems/p/reference.rs", ECHOES);
        kit.run("check").exits(2).says("the checker refuses the reference's output");
        kit.write("problems/p/checker.py", "\nexit(");
        kit.run("check").exits(2).says("problems/p/checker.py:2: this file does not compile");
    }
}
