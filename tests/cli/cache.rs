//! The cache under concurrency, damage and its size cap.

use std::fs;
use std::process::Stdio;

use crate::harness::*;

#[test]
#[ignore = "slow; .ci/run includes it"]
fn concurrent_runs_kills_and_damage_never_change_a_verdict() {
    let kit =
        Kit::with(DOUBLE, "require = ['x > 0']", &[("x = 1", ""), ("x = 2", "")]).with_own_cache();
    kit.solve(DOUBLES)
        .write("problems/p/reference.rs", DOUBLES)
        .write("wrong.rs", DOUBLES.replace('2', "3").replace("i33", "i32"));
    let start = |file| kit.command(&["check", file]).stdout(Stdio::null()).spawn().unwrap();
    let mut killed = start("p");
    let _ = eventually("a build starts", || {
        fs::read_dir(kit.path("../cache/judge-cache-1/workspaces")).ok()?.next()
    });
    killed.kill().unwrap();
    killed.wait().unwrap();
    let codes = ["p", "wrong.rs", "p"].map(start).map(|mut run| run.wait().unwrap().code());
    assert_eq!(codes, [Some(0), Some(1), Some(0)]);

    let damages: [fn(&mut Vec<u8>); 2] = [
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.iter_mut().skip(8).take(4000).for_each(|byte| *byte ^= 1),
    ];
    for damage in damages {
        for (file, mut bytes) in files_below(&kit.path("../cache"))
            .into_iter()
            .filter(|(file, _)| !file.contains("scratch"))
        {
            damage(&mut bytes);
            kit.write(&format!("../cache/{file}"), bytes);
        }
        kit.run("check p").exits(0);
        kit.run("check wrong.rs").exits(1).says("expected 2 actual 3");
    }
}

#[test]
fn answers_are_cached_by_content() {
    let kit = Kit::with(DOUBLE, "", &[("x = 1", "")]).env("JUDGE_DISABLE", "landlock,seccomp");
    let log = kit.path("calls");
    let reference = |factor| {
        format!(
            "fn double(x: i32) -> i32 {{ std::fs::write({log:?}, \"\").unwrap(); {factor} * x }}"
        )
    };
    kit.solve(DOUBLES).write("problems/p/reference.rs", reference(2)).run("check").exits(0);
    fs::remove_file(&log).unwrap();
    kit.run("check").exits(0);
    assert!(!log.exists(), "the reference ran again");
    kit.write("problems/p/reference.rs", reference(3)).run("check").exits(1).says("expected 3");
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn the_cache_keeps_to_its_cap_and_touches_nothing_else() {
    let kit = Kit::doubling("").with_own_cache().env("JUDGE_CACHE_MIB", "6");
    kit.write("../cache/notes.txt", "mine");
    for edit in 0..6 {
        assert_verdict(
            &kit.judge(&format!(
                "{DOUBLES}#[used] static EDIT: [u8; 1 << 20] = [{edit} + 1; 1 << 20];"
            )),
            "AC",
            "",
        );
    }
    let size: usize = files_below(&kit.path("../cache")).iter().map(|(_, bytes)| bytes.len()).sum();
    assert!(size <= 6 << 20, "{size} bytes");
    assert_eq!(kit.read("../cache/notes.txt"), "mine");
}

#[test]
fn a_cache_that_cannot_be_made_is_the_judges_error() {
    let kit = Kit::doubling("");
    let inside_a_file = kit.path("solutions/p.rs/cache");
    kit.solve(DOUBLES);
    kit.env("JUDGE_CACHE_DIR", inside_a_file).run("check").exits(3).says("set JUDGE_CACHE_DIR");
}
