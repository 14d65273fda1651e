//! The table of languages: allowances, a kit's changes, and toolchains that are missing or broken.

use super::*;

const ABSENT: &str = "[language.python]\nruntime = ['no-such-python']\n";

#[test]
fn a_missing_toolchain_is_never_the_learners_failure() {
    let kit = stdio("[[approach]]\nname = 'sums'", &[("1", "1")]);
    kit.write("languages.toml", ABSENT).write("solutions/p.py", SUMS);
    kit.write("problems/p/approaches/sums.py", SUMS).write("problems/p/reference.py", SUMS);
    kit.run("check")
        .exits(3)
        .says("Python needs `no-such-python`")
        .says("apt install python3")
        .says("not your solution's fault");
    assert!(kit.json("check", 3)["results"][0]["score"].is_null());
    // The cases state their answers, so the reference is not needed.
    assert_verdict(&judged(&kit, "a.rs", ECHOES), "AC", "");
    kit.run("verify")
        .exits(0)
        .says("but for 2 skipped solvers")
        .says("approaches/sums.py: this was not verified");
    kit.env("CI", "true").run("verify").exits(3).says("reference.py: this was not verified");
}

#[test]
fn a_broken_toolchain_is_never_the_learners_failure() {
    if has(&["py", "c"]) {
        let kit = stdio("", &[("1", "1")]);
        kit.write("languages.toml", "[language.python]\nrun = ['{runtime}', '--no-such-option']\n[language.c]\ncompiler_readable = []");
        assert_verdict(&judged(&kit, "a.py", SUMS), "JE", "cannot run a correct Python program");
        let fussy = "[language.python]\nrun = ['{runtime}', '-c', 'exit({memory_mib} > 999)']";
        let large = stdio("[limits]\nmemory_mib = 1000", &[("1", "1")]);
        let result = judged(large.write("languages.toml", fussy), "a.py", SUMS);
        assert_verdict(&result, "JE", "under a memory limit of 1,032 MiB");
        if enforces("landlock") {
            assert_verdict(
                &judged(&kit, "a.c", "#include <stdio.h>\nint main() {}"),
                "JE",
                "cannot build a correct C program",
            );
        }
    }
}

#[test]
fn a_compile_error_names_the_learners_file_and_line() {
    let kit = stdio("", &[("1", "1")]);
    for (extension, code) in [
        ("rs", "\nfn main() { x }"),
        ("c", "\nint main() { x; }"),
        ("py", "\nprint("),
        ("js", "\nlet let"),
        ("java", "\nclass A { x }"),
    ] {
        if has(&[extension]) {
            let file = format!("mine.{extension}");
            assert_verdict(&judged(&kit, &file, code), "CE", &file);
            kit.run(&format!("check p --solution {file} --format github"))
                .says(&format!("file={file},line=2"));
        }
    }
    assert_verdict(&judged(&kit, "a.rs", "fn helper() {}"), "CE", "`main` function not found");
}

#[test]
fn a_compiler_that_does_not_finish_is_a_compile_error() {
    if has(&["cpp"]) {
        let kit = stdio("[limits]\ncompile_ms = 1000", &[("1", "1")]);
        let endless = "constexpr long f(long n) { long s = 0; for (int i = 0; i < 200000; i++) s += i % n; return s; }
            template <int A, int B> struct S { static const long v = f(A * 500 + B + 1) + S<A, B - 1>::v + S<A - 1, B>::v * 0; };
            template <int A> struct S<A, 0> { static const long v = 0; }; template <int B> struct S<0, B> { static const long v = 0; };
            int main() { return S<20, 20>::v; }";
        assert_verdict(&judged(&kit, "a.cpp", endless), "CE", "compile time limit of 1 s");
    }
}

#[test]
fn the_time_allowance_can_be_changed_or_switched_off() {
    if has(&["py"]) {
        let kit = stdio("[limits]\ntime_ms = 2000", &[("1", "1")]);
        kit.write("solutions/p.py", SUMS).run("check").exits(0).says("of 6.2 s").says("of 288 MiB");
        kit.write("languages.toml", "[language.python]\ntime_factor = 5\nextra_ms = 0")
            .run("check")
            .exits(0)
            .says("of 10 s");
        kit.write(
            "problems/p/problem.toml",
            "kind = 'stdio'\n[limits]\ntime_ms = 2000\ntime_allowance = false",
        );
        kit.run("check").exits(0).says("of 2 s");
    }
}

#[test]
fn the_manuals_own_language_works_and_is_handed_out() {
    let manual = std::fs::read_to_string("docs/languages.md").unwrap();
    let table = manual.split("```toml\n").find(|block| block.contains("[language.perl]")).unwrap();
    let kit = stdio("", &[("1 2\n", "3")]);
    kit.write("languages.toml", table.split("```").next().unwrap());
    kit.run("export ../handout").exits(0);
    kit.write("../handout/solutions/p.pl", "my ($a, $b) = split ' ', <STDIN>; print $a + $b;");
    let run = kit.run("check --kit ../handout");
    if !run.stderr.contains("Perl needs `perl`") || skip("no Perl") {
        run.exits(0).says("solutions/p.pl passed 1 of 1");
    }
}

#[test]
fn doctor_lists_what_is_there_and_what_to_install() {
    let kit = stdio("", &[]);
    let others = ["c", "cpp", "java", "javascript", "kotlin"]
        .map(|id| format!("[language.{id}]\nruntime = ['absent']\n"));
    let is_installed = has(&["py"]);
    let report = kit.write("languages.toml", others.concat()).json("doctor", 0);
    let language = |id: &str| {
        report["languages"].as_array().unwrap().iter().find(|one| one["id"] == id).unwrap()
    };
    assert_eq!(
        language("python")["detail"].as_str().unwrap().starts_with("Python 3"),
        is_installed
    );
    assert!(
        language("java")["ok"] == false
            && language("java")["help"].as_str().unwrap().contains("jdk")
    );
}

#[test]
fn a_kit_cannot_have_a_command_run_unconfined() {
    let kit = stdio("", &[("1", "1")]);
    let (script, mark) = (kit.path("runtime.sh"), kit.path("ran"));
    kit.write("runtime.sh", format!("#!/bin/sh\necho > {mark:?}\n"))
        .shell("chmod +x runtime.sh")
        .exits(0);
    kit.write("solutions/p.py", SUMS)
        .write("languages.toml", format!("[language.python]\nlocate = [{script:?}]"));
    kit.run("check").exits(2).says("languages.toml:2: a kit cannot set `locate`");
    if enforces("landlock") {
        kit.write("languages.toml", format!("[language.python]\nruntime = [{script:?}]"))
            .run("check")
            .exits(3);
    }
    assert!(!mark.exists());
}
