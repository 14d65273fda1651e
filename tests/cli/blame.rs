//! Whose fault a failure is: never the learner's if the machine is to blame, nor the reverse.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::harness::*;
use crate::programs::{ECHOES, has, judged, stdio};

#[cfg(target_os = "linux")]
const THREADS: &str = "fn double(x: i32) -> i32 {
    let gate = std::sync::Barrier::new(401);
    std::thread::scope(|s| {
        for _ in 0..400 { std::thread::Builder::new().spawn_scoped(s, || { gate.wait(); }).ok().unwrap_or_else(|| std::process::abort()); }
        gate.wait();
    });
    2 * x
}";

#[test]
#[ignore = "slow; .ci/run includes it"]
fn an_inherited_limit_gives_a_judge_error_that_names_it() {
    let big =
        "fn double(x: i32) -> i32 { x + x * std::hint::black_box(vec![1u8; 200 << 20])[5] as i32 }";
    let panics = "fn double(x: i32) -> i32 { (0..40).map(|_| std::thread::Builder::new().spawn(|| ()).ok().unwrap()).collect::<Vec<_>>(); 2 * x }";
    let prints = "fn double(x: i32) -> i32 { print!(\"{:1$}\", 0, 60_000); for _ in 0..90 { print!(\"{:1$}\", 0, 60_000) } 2 * x }";
    for (limit, code) in [("-d 150000", big), ("-v 3900000", panics), ("-f 4096", prints)] {
        let kit = Kit::doubling("[limits]\noutput_kib = 8192");
        kit.solve(code).run("check").exits(0);
        let flag = format!("`ulimit {}`", &limit[..2]);
        kit.shell(&format!("ulimit {limit}; judge check")).exits(3).says(&flag);
        kit.shell(&format!("ulimit -S {limit}; judge check")).exits(0);
    }
    Kit::empty()
        .shell("ulimit -s 4096; judge doctor")
        .exits(0)
        .says("limits the stack to 4,096 KiB");
}

#[test]
fn a_small_stack_excuses_only_the_crashes_that_it_could_cause() {
    let deep = "fn deep(n: u64) -> u64 { if n == 0 { 0 } else { std::hint::black_box(deep(std::hint::black_box(n - 1))) + 1 } }
        fn main() { println!(\"{}\", deep(2_000_000)) }";
    let kit = stdio("", &[("", "2000000")]);
    kit.solve(deep).run("check").exits(0);
    kit.shell("ulimit -s 8192; judge check").exits(3).says("`ulimit -s`");
    kit.solve("fn main() { todo!() }").shell("ulimit -s 8192; judge check").exits(1);
}

#[test]
fn a_plain_panic_is_the_learners_under_any_limit() {
    let kit = Kit::doubling("");
    kit.solve("fn double(_: i32) -> i32 { panic!(\"Cannot allocate memory\") }")
        .run("check")
        .exits(1);
    kit.shell("ulimit -v 3900000; judge check").exits(1).says("panicked at solutions/p.rs:1");
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_room_for_threads_is_a_judge_error() {
    // The limit does not bind root.
    if rustix::process::getuid().is_root() {
        return;
    }
    let kit = Kit::doubling("");
    kit.solve(THREADS).run("check").exits(0);
    let limit = "$(( $(ps -L -u $(id -u) --no-headers | wc -l) + 150 ))";
    kit.shell(&format!("prlimit --nproc={limit} \"$JUDGE\" check")).exits(3).says("`ulimit -u`");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow; .ci/run includes it"]
fn a_solver_that_is_stopped_from_outside_is_not_too_slow() {
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let kit = Kit::with(DOUBLE, "[limits]\ntime_ms = 100", &[("x = 1", "2")]).with_own_cache();
    kit.solve("fn double(x: i32) -> i32 { for _ in 0..12 { std::thread::sleep(std::time::Duration::from_millis(50)) } 2 * x }");
    kit.run("check").exits(0);
    let mut judge = kit.command(&["check"]).stdout(Stdio::null()).spawn().unwrap();
    let cache = kit.path("../cache").display().to_string();
    let solver = eventually("a solver starts", || {
        fs::read_dir("/proc").unwrap().flatten().find_map(|process| {
            fs::read_to_string(process.path().join("cmdline"))
                .ok()
                .filter(|line| line.starts_with(&cache))?;
            Pid::from_raw(process.file_name().to_str()?.parse().ok()?)
        })
    });
    kill_process(solver, Signal::STOP).unwrap();
    // Twice as long as a solver may sleep.
    std::thread::sleep(std::time::Duration::from_millis(2500));
    let _ = kill_process(solver, Signal::CONT);
    assert!(judge.wait().unwrap().success());
}

#[test]
fn no_text_in_a_solution_makes_its_failure_the_judges() {
    let kit = stdio("", &[("1", "1")]);
    let linker_echo = "unsafe extern \"C\" { #[link_name = \"No space left on device, terminated with signal 9\"] fn f(); }\nfn main() { unsafe { f() } }";
    assert_verdict(&judged(&kit, "a.rs", linker_echo), "CE", "");
    assert_verdict(&judged(&kit, "b.rs", &format!("#![crate_type = \"lib\"]\n{ECHOES}")), "AC", "");
    assert_verdict(
        &judged(&kit, "c.rs", "fn main() { std::process::exit(127) }"),
        "RE",
        "code 127",
    );
    if has(&["c"]) {
        for text in ["\"No space left\" \" on device\"", "\"Killed signal\" \" terminated\""] {
            assert_verdict(&judged(&kit, "a.c", &format!("_Static_assert(0, {text});")), "CE", "");
        }
    }
    if cfg!(target_os = "linux") && has(&["c"]) {
        let no_loader = "const char loader[] __attribute__((section(\".interp\"))) = \"/absent\";\nint main() {}";
        assert_ne!(judged(&kit, "b.c", no_loader)["verdict"], "JE");
    }
}

#[test]
fn a_checker_rules_by_its_exit_code_whatever_it_prints() {
    if has(&["py"]) {
        let kit =
            stdio("compare = 'checker'", &[("42\nMemoryError", ""), ("43\nRecursionError", "")]);
        let echo = "import sys\ngot = sys.stdin.read()\nprint(got, file=sys.stderr)\nsys.exit(int(got[:2]))";
        assert_eq!(verdicts(&kit.write("problems/p/checker.py", echo).judge(ECHOES)), "AC WA");
    }
}

/// A kit with a language whose compiler starts `child`, and waits for it.
#[cfg(target_os = "linux")]
fn compiled_by(child: &str) -> serde_json::Value {
    let kit = stdio("[limits]\ncompile_ms = 20000", &[("", "")]);
    let table = format!(
        "[language.odd]\nextensions = ['odd']\nstarter = ' '\nrun = ['/bin/true']\ncompile = ['/bin/sh', '-c', '''grep -q big {{source}} || exit 0; {child}; exit 1''']"
    );
    judged(kit.write("languages.toml", table), "a.odd", "big")
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow; .ci/run includes it"]
fn a_compilers_children_count_towards_its_limits() {
    // Each `tail` holds its whole input, as it has no line ending, and none is over the limit alone.
    let hoard = "(yes | head -c 800M | tr '\\n' x; sleep 60) | tail -n 1 > /dev/null &";
    assert_verdict(
        &compiled_by(&format!("{hoard} {hoard} {hoard} wait")),
        "CE",
        "memory limit of 2048 MiB",
    );
    assert_verdict(&compiled_by("yes | head -c 20M; sleep 60"), "CE", "output limit of 16 MiB");
}

#[test]
fn a_compiler_cache_on_the_path_is_passed_over() {
    let kit = Kit::doubling("");
    kit.shell("mkdir tools; printf '#!/bin/sh\\nexit 1\\n' > tools/ccache; ln -s ccache tools/cc")
        .exits(0);
    fs::set_permissions(kit.path("tools/ccache"), fs::Permissions::from_mode(0o755)).unwrap();
    kit.solve(DOUBLES).shell("PATH=$PWD/tools:$PATH judge check").exits(0);
}

#[test]
fn java_needs_a_main_and_names_a_cache_path_that_it_cannot_use() {
    if has(&["java"]) {
        let kit = stdio("", &[("", "")]);
        assert_verdict(
            &judged(&kit, "a.java", "class Main { /* void main( */ }"),
            "CE",
            "no `main`",
        );
        let cache = kit.path("../a:b");
        let kit = kit.env("JUDGE_CACHE_DIR", cache);
        kit.write("solutions/p.java", "class Main { public static void main(String[] a) {} }");
        kit.run("check").exits(3).says("holds `:`").never_says("apt install");
    }
}

#[test]
#[ignore = "Kotlin compiles slowly"]
fn kotlin_needs_a_main() {
    if has(&["kt"]) {
        assert_verdict(
            &judged(&stdio("", &[("", "")]), "a.kt", "fun mane() {}"),
            "CE",
            "no `main`",
        );
    }
}

#[test]
fn a_failure_is_pinned_to_the_function_and_not_to_one_with_a_longer_name() {
    let kit = Kit::doubling("");
    kit.solve("fn doubled() {}\nfn double(x: i32) -> i32 { x }");
    kit.run("check --format github").exits(1).says("file=solutions/p.rs,line=2,");
}
