use std::os::unix::fs::symlink;

use serde_json::Value;

use super::*;

fn growth(bench: &Value, name: &str) -> f64 {
    let mut solvers = bench["solvers"].as_array().unwrap().iter();
    solvers.find(|solver| solver["name"] == name).unwrap()["growth"].as_f64().unwrap()
}

#[test]
fn the_knights_closed_form_is_flat_and_its_plain_search_is_quadratic() {
    let bench = Kit::bundled(KNIGHT).json("bench knight", 0);
    assert_eq!(bench["fitted_to"], "work");
    assert!(growth(&bench, "closed_form") < 0.3, "{bench}");
    assert!((1.7..2.3).contains(&growth(&bench, "unbounded")), "{bench}");
}

#[test]
fn work_repeats_exactly_and_a_wrong_answer_ends_a_series() {
    let kit = classroom();
    let work =
        || kit.solve(ADDS).json("bench p", 0)["solvers"][0]["sizes"][3]["work"].as_u64().unwrap();
    assert!(work() >= 1000 && work() == work());
    kit.run("bench")
        .exits(0)
        .says("Yours grows like n^1.0. The best approach, “Direct”, does not grow with n.");
    kit.solve("fn double(x: i32) -> i32 { 2 * x.min(100) }")
        .run("bench p")
        .exits(0)
        .says("Yours stopped at n = 1,000: wrong answer");
    assert_eq!(statuses(&kit), "attempted not-started");
    kit.solve("fn double(x: i32) -> i32 { y }").run("bench p").exits(1).says("solutions/p.rs:1");
}

#[test]
fn a_bench_that_cannot_run_says_why() {
    let kit = classroom();
    kit.run("bench q").exits(2).says("q has no bench");
    replace_in(&kit, "problems/p/problem.toml", "1000, 10000]", "1000, 20000]");
    kit.run("verify p").exits(2).says("bench.rs: for n = 20000, illegal input");
    replace_in(&kit, "problems/p/problem.toml", "[10, 100,", "[100, 10,");
    kit.run("bench p").exits(2).says("each larger than the last");
}

#[test]
fn time_stands_in_where_the_toolchain_cannot_count() {
    let kit = classroom();
    // The confined compiler can run only what is in its own sysroot, so the wrapper is given one.
    let real = std::path::PathBuf::from(kit.shell("rustc --print sysroot").stdout.trim());
    let root = kit.path("toolchain").display().to_string();
    let wrapper = format!(
        "#!/bin/sh\ncase \"$*\" in *--print=sysroot*) echo '{root}'; exit;; *sancov*) echo 'unknown pass' >&2; exit 1;; esac\nexec '{root}/bin/real' \"$@\"\n"
    );
    kit.write("toolchain/bin/draft", wrapper);
    symlink(real.join("lib"), kit.path("toolchain/lib")).unwrap();
    kit.shell(&format!(
        "cd toolchain/bin; cp draft rustc; chmod +x rustc; cp '{}/bin/rustc' real",
        real.display()
    ))
    .exits(0);
    let kit = kit.with_own_cache().env("RUSTC", format!("{root}/bin/rustc"));
    let bench = kit.json("bench p", 0);
    let point = &bench["solvers"][0]["sizes"][3];
    assert!(
        bench["fitted_to"] == "time" && point["work"].is_null() && point["time_ms"].is_f64(),
        "{bench}"
    );
    assert!(bench["solvers"][0]["growth"].is_number());
    kit.run("bench p").exits(0).says("cannot count work");
}
