//! Mistakes in a stdio problem's files, and commands that cannot work for one.

use super::*;

#[test]
fn each_mistake_is_named_with_its_place() {
    let (problem, group, languages) =
        ("problems/p/problem.toml", "cases/p/g/group.toml", "languages.toml");
    for (file, text, wanted) in [
        (
            problem,
            "kind = 'stdio'\nsignature = 'fn f() -> i32'",
            "problem.toml:2: a stdio problem has no `signature`",
        ),
        (problem, "kind = 'stdin'", "did you mean `stdio`?"),
        (problem, "kind = 'stdio'\nflags = ['case_sensitiv']", "did you mean `case_sensitive`?"),
        (
            problem,
            "kind = 'stdio'\nflags = ['float_tolerance 1e-6']",
            "\"float_tolerance\", \"1e-6\"",
        ),
        (problem, "kind = 'stdio'\ncompare = 'exact'", "is \"tokens\" or \"checker\""),
        (
            problem,
            "kind = 'stdio'\ncompare = 'checker'",
            "needs a program such as problems/p/checker.py",
        ),
        (
            problem,
            "kind = 'stdio'\nlanguages = ['pyton']",
            "problem.toml:2: no language is called `pyton`",
        ),
        (problem, "kind = 'stdio'\nlanguages = []", "`languages` is empty"),
        (
            problem,
            "signature = 'fn f() -> i32'\nflags = []",
            "only a stdio problem compares tokens",
        ),
        (
            "cases/p/main.toml",
            "[[case]]\ninput = '1'\nexpected = 1",
            "main.toml:3: in a stdio problem, `expected` must be a string",
        ),
        (
            "cases/p/main.toml",
            "[[case]]\ninput = '1'",
            "no `expected`, and the problem has no reference",
        ),
        (
            "cases/p/main.toml",
            "[[generated]]\nrandom = 3",
            "there is no generator problems/p/generate.rs",
        ),
        ("cases/p/g.toml", "", "two groups called g"),
        ("cases/p/2.in", "", "2.in: this file is in no group"),
        ("cases/p/g/2.in", "", "add 2.ans"),
        ("cases/p/g/2.ans", "", "2.ans: this answer has no input"),
        ("cases/p/g/2.in.txt", "", "rename it to 2.in"),
        ("cases/p/g/deeper/1.in", "", "groups do not nest"),
        ("cases/p/g/groups.toml", "hidden = true", "rename it to group.toml"),
        (group, "[[case]]\nfile = '7'", "group.toml:2: cases/p/g/7.in does not exist"),
        (group, "flags = ['float_tolerance']", "must be followed by a number"),
        (languages, "[language.go]\nextensions = ['go']", "the language `go` has no `run`"),
        (
            languages,
            "[language.c]\nrun = ['{foldr}/program']",
            "languages.toml:2: `{foldr}` has no value",
        ),
        (languages, "[language.c]\ncompile = ['gcc']", "must start with the path of a program"),
        (languages, "[language.c]\ntime_facter = 2", "did you mean `time_factor`?"),
        (languages, "[language.c]\ntime_factor = nan", "must be from 0.1 to 100"),
    ] {
        let kit = stdio("", &[("1", "1")]);
        kit.write("cases/p/g/1.in", "1").write("cases/p/g/1.ans", "1").solve(ECHOES);
        kit.write(file, text).run("check p").exits(2).says(wanted);
    }
}

#[test]
fn a_command_that_cannot_work_says_why() {
    let kit = stdio("", &[("1", "1")]);
    kit.solve(ECHOES).write("a.go", "");
    kit.run("stress p").exits(2).says("p is a stdio problem, so it has no bounds");
    kit.run("verify --mutants").exits(2).says("leave out `--mutants`");
    kit.run("run p").exits(2).says("no input is given");
    kit.run("run p x=1").exits(2).says("--input FILE");
    kit.run("run p --input absent").exits(2).says("absent: this file does not exist");
    kit.run("check p --solution a.go").exits(2).says("no language has this file's extension");
    Kit::doubling("").solve(DOUBLES).run("run p --input a").exits(2).says("write x=VALUE");
    stdio("", &[]).solve(ECHOES).run("check").exits(2).says("has no cases");
}

#[test]
fn an_error_in_a_hidden_case_does_not_quote_it() {
    let kit = stdio("", &[("1", "1")]);
    kit.write("problems/p/reference.rs", ECHOES).solve(ECHOES);
    kit.write("cases/p/secret/group.toml", "hidden = true");
    kit.write("cases/p/secret/1.in", "TOPSECRET").write("cases/p/secret/1.ans", "other");
    kit.run("check").exits(2).says("a hidden group of cases has an error").never_says("TOPSECRET");
    kit.run("verify").exits(2).says("TOPSECRET");
}
