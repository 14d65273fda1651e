//! Every form of solution file, and what a file that does not compile is told.

use std::fs;

use crate::harness::*;

#[test]
fn every_form_of_solution_is_accepted() {
    let kit = Kit::doubling("");
    for code in [
        "fn double(x: i32) -> i32 { 2 * x }",
        "impl Solution {\n    pub fn double(mut x: i32) -> i32 { x *= 2; x }\n} // no final newline",
        "struct Solution;\nimpl Solution { fn double(x: i32) -> i32 { double(x, 2) } }\nfn double(x: i32, by: i32) -> i32 { x * by }",
        "pub struct Solution {}\nimpl Solution { fn two() -> i32 { 2 } }\nfn double(x: i32) -> i32 { x * Solution::two() }",
        "//! Docs.\n#![deny(warnings, unused)]\n#![forbid(unsafe_code)]\nfn double(x: i32) -> i32 { let unused = 1; 2 * x }\n\
         fn main() { panic!() }\n#[cfg(test)]\nmod tests { use super::*; #[test] fn t() { assert_eq!(double(1), 3); } }",
        "#!/usr/bin/env rust-script\nfn double(x: i32) -> i32 { 2 * x }",
        "use super::Solution;\nimpl Solution { pub fn double(x: i32) -> i32 { 2 * x } }",
        "impl super::Solution { fn double(x: i32) -> i32 { 2 * x } }",
        "use crate::Solution;\nimpl\nSolution { pub fn double(x: i32) -> i32 { 2 * x } }",
        "fn double(x: i32) -> i32 { let gen = 2; gen * x }",
        "mod own { pub struct Solution; }\nuse own::*;\nimpl Solution { fn double(x: i32) -> i32 { 2 * x } }",
        "fn double(x: i32) -> i32 {\n\u{a0}\u{a0}2\u{a0}* x }",
        "impl Solution { fn double(x: i32) -> i32 { 2 * x } }\n#[cfg(test)]\n// mod tests {}",
        "struct Vec; struct Option; enum Result {} mod std {} mod __judge {} mod runtime {} fn call() {} fn drop() {}\n\
         macro_rules! vec { () => {} }\nfn double(x: i32) -> i32 { 2 * x }",
        "fn double(x: i32) -> i32 { assert!(std::panic::catch_unwind(|| [0][x as usize]).is_err()); 2 * x }",
    ] {
        let result = kit.judge(code);
        assert_eq!(result["verdict"], "AC", "{code}\n{}", result["message"]);
    }
}

#[track_caller]
fn compile_error(kit: &Kit, code: &str) -> String {
    let result = kit.judge(code);
    assert_eq!(
        (result["verdict"].as_str(), result["score"].as_i64(), verdicts(&result).as_str()),
        (Some("CE"), Some(0), "SKIP SKIP")
    );
    let message = result["message"].as_str().unwrap().to_owned();
    for generated in ["__judge", "no_main", "runtime", "supplied", "submitted", "a0"] {
        assert!(!message.contains(generated), "{message}");
    }
    message
}

#[test]
fn a_missing_or_mistyped_function_is_shown_the_signature() {
    let kit = Kit::doubling("");
    for (code, cause) in [
        ("", "the file is empty"),
        ("pub fn duoble(x: i32) -> i32 { x }", "is `duoble` a misspelling"),
        ("\npub fn double(x: i64) -> i64 { x }", "solutions/p.rs:2"),
        ("impl Solution { fn double(&self, x: i32) -> i32 { x } }", "does not have the signature"),
        ("fn double(x: i32) {}", "does not have the signature"),
        ("mod inner { pub fn double(x: i32) -> i32 { x } }", "inside another function"),
    ] {
        let message = compile_error(&kit, code);
        assert!(
            message.contains(cause) && message.contains("pub fn double(x: i32) -> i32"),
            "{message}"
        );
    }
}

#[test]
fn compile_errors_point_at_the_learners_own_lines() {
    let kit = Kit::doubling("");
    for (code, shown) in [
        ("fn double(x: i32) -> i32 { y }", "solutions/p.rs:1:28"),
        (
            "fn double(x: i32) -> i32 {\n    let é: i32 = \"2\";\n    x\n}",
            "2 |     let é: i32 = \"2\";",
        ),
        ("fn double(x: i32) -> i32 {\n    x\n", "unclosed delimiter"),
        ("fn double(x: i32) -> i32 { \"x }", "unterminated"),
        ("fn double(x: i32) -> i32 { x }\nfn", "ends before the code is complete"),
        ("impl Solution { fn double(x: i32) -> i32 { Self::nope(x) } }", "`nope`"),
        (
            "fn double(x: i32) -> i32 { HashSet::from([x]).len() as i32 }",
            "use std::collections::HashSet;",
        ),
        ("fn double(x: i32) -> i32 {\n    println!(\"{}\", vec![x]); x }", "solutions/p.rs:2"),
        ("fn double(x: i32) -> i32 { x }\nimpl Solution", "ends before the code is complete"),
        ("use itertools::Itertools;\nfn double(x: i32) -> i32 { x }", "only the standard library"),
        // This fails in both editions, and the error shown is 2024's.
        ("fn double(x: i32) -> i32 { let gen = 2; nope }", "reserved keyword `gen`"),
        (
            "unsafe extern \"C\" { fn nowhere() -> i32; }\nfn double(x: i32) -> i32 { unsafe { nowhere() } }",
            "link",
        ),
    ] {
        let message = if shown == "link" {
            kit.judge(code)["message"].to_string()
        } else {
            compile_error(&kit, code)
        };
        assert!(message.contains(shown), "{message}");
    }
}

#[test]
fn an_edit_that_keeps_the_size_and_the_time_never_runs_the_old_binary() {
    let kit = Kit::doubling("");
    assert_verdict(&kit.judge(DOUBLES), "AC", "");
    let path = kit.path("solutions/p.rs");
    let modified = path.metadata().unwrap().modified().unwrap();
    for (edit, verdict) in [("2 * y", "CE"), ("3 * x", "WA")] {
        kit.solve(&DOUBLES.replace("2 * x", edit));
        fs::File::open(&path).unwrap().set_modified(modified).unwrap();
        assert_eq!(kit.json("check", 1)["results"][0]["verdict"], verdict);
    }
}

#[test]
fn solutions_are_found_however_they_are_named_and_litter_is_ignored() {
    let kit = Kit::empty_in("my course (é)/week 1");
    kit.write("problems/two-times/problem.toml", format!("signature = '{DOUBLE}'"));
    kit.write("cases/two-times/main.toml", case_file(&[("x = 1", "2")]));
    for litter in [
        "main.toml~",
        ".main.toml.swp",
        ".DS_Store",
        "._main.toml",
        "main copy.toml",
        "#main.toml#",
    ] {
        kit.write(&format!("cases/two-times/{litter}"), [0xff, 0, b'=']);
    }
    kit.write("problems/.DS_Store", "")
        .write("solutions/two_times copy.rs", "")
        .write("solutions/._two_times.rs", "");
    kit.write("solutions/Two_Times.rs", DOUBLES);
    let run = kit.run("check");
    run.exits(0).says("Two Times: accepted").says("1 of 1 case");
    assert_eq!(run.stderr.contains("warning"), !enforces("landlock") || !enforces("seccomp"));
    kit.shell("cd cases/two-times && judge check").exits(0).says("solutions/Two_Times.rs passed");

    kit.write("solutions/two_tiems.rs", DOUBLES);
    kit.run("check")
        .exits(0)
        .says("solutions/two_tiems.rs: this file matches no problem")
        .says("did you mean `two-times`?");
    kit.write("solutions/two-times.rs", DOUBLES);
    kit.run("check").exits(2).says("solutions/Two_Times.rs and solutions/two-times.rs");
}

#[test]
fn a_read_only_kit_is_judged_and_left_as_it_was() {
    let kit = Kit::doubling("");
    let before = files_below(&kit.solve(DOUBLES).root);
    let run = kit.shell("chmod -R a-w . && cd / && judge check --kit \"$OLDPWD\"");
    kit.shell("chmod -R u+w .").exits(0);
    run.exits(0);
    // Permissions do not stop root from saving the learner's progress.
    let mut after = files_below(&kit.root);
    after.retain(|(name, _)| !name.starts_with(".judge/"));
    assert_eq!(after, before);
}

#[test]
fn files_give_the_same_result_however_they_were_saved() {
    let kit = Kit::with(
        "fn echo(s: String) -> String",
        "title = 'Écho'",
        &[("s = '''\né\n'''", "\"é\\n!\\n\"")],
    );
    kit.solve("fn echo(s: String) -> String {\n    s + \"!\n\"\n}\n");
    let clean = files_below(&kit.root);
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    type Saver<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let savers: [Saver; 7] = [
        &|text| text.into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| format!("\u{feff}{text}\u{1a}").into(),
        &|text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
        &|text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        &|text| utf16(text, u16::to_le_bytes),
    ];
    let mut revisions = Vec::new();
    for save in savers {
        for (file, bytes) in &clean {
            kit.write(file, save(std::str::from_utf8(bytes).unwrap()));
        }
        revisions.push(kit.json("check", 0)["kit_revision"].take());
    }
    assert!(revisions.iter().all(|revision| revision.is_string() && *revision == revisions[0]));
    kit.write("solutions/p.rs", b"// by Ren\xe9\nfn echo(s: String) -> String { s + \"!\\n\" }")
        .run("check")
        .exits(0)
        .says("Écho");
}
