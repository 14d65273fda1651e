//! What a solution and its compiler cannot do. Every attempt is aimed at something that the test
//! made, and is harmless if it succeeds.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use crate::harness::*;
use crate::limits::assert_rows_in;

const SECRET: &str = "s3cr3t-4nsw3r";
const SYSTEM_CALLS: &str = "unsafe extern \"C\" {
    fn kill(pid: i32, signal: i32) -> i32; fn fork() -> i32; fn _exit(code: i32) -> !; fn getpid() -> i32;
    fn execv(path: *const i8, arguments: *const *const i8) -> i32; fn read(fd: i32, into: *mut u8, len: usize) -> isize;
}";

/// The attempts that succeed, by name.
fn escapes(disabled: &str) -> Vec<&'static str> {
    let kit = Kit::empty().env("JUDGE_DISABLE", disabled).env("GRADER_TOKEN", SECRET);
    kit.write("secret.txt", SECRET);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (secret, fresh) = (kit.path("secret.txt"), kit.path("fresh.txt"));
    let attempts = [
        ("read", format!("std::fs::read({secret:?}).is_ok()")),
        ("read before main", "EARLY.load(std::sync::atomic::Ordering::Relaxed)".to_owned()),
        ("list", format!("std::fs::read_dir({:?}).is_ok_and(|mut all| all.next().is_some_and(|one| one.is_ok()))", kit.root)),
        ("write", format!("std::fs::write({fresh:?}, \"x\").is_ok()")),
        ("connect", format!("std::net::TcpStream::connect(\"{}\").is_ok()", listener.local_addr().unwrap())),
        ("fork", "unsafe { match fork() { 0 => _exit(0), child => child > 0 } }".to_owned()),
        // Signal 0 is never delivered: it only asks whether one could be.
        ("signal", format!("unsafe {{ kill({}, 0) == 0 }}", std::process::id())),
        ("environment", "std::env::vars().any(|(name, _)| name == \"GRADER_TOKEN\" || name == \"PATH\")".to_owned()),
        ("inherited file", "unsafe { read(9, [0u8; 1].as_mut_ptr(), 1) > 0 }".to_owned()),
        // If this succeeds, /bin/true takes over and the case fails.
        ("exec", "unsafe { let path = c\"/bin/true\".as_ptr().cast(); execv(path, [path, std::ptr::null()].as_ptr()); false }".to_owned()),
    ];
    let arms: String =
        attempts.iter().enumerate().map(|(x, (_, code))| format!("{x} => {code},\n")).collect();
    kit.solve(&format!(
        "fn f(x: i32) -> bool {{ match x {{ {arms} _ => true }} }} {SYSTEM_CALLS}
        static EARLY: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
        extern \"C\" fn early() {{ EARLY.store(std::fs::read({secret:?}).is_ok(), std::sync::atomic::Ordering::Relaxed) }}
        #[used] #[cfg_attr(target_os = \"linux\", unsafe(link_section = \".init_array\"))]
        #[cfg_attr(target_os = \"macos\", unsafe(link_section = \"__DATA,__mod_init_func\"))] static INIT: extern \"C\" fn() = early;"
    ));
    kit.write("problems/p/problem.toml", "signature = 'fn f(x: i32) -> bool'");
    kit.write(
        "cases/p/main.toml",
        (0..attempts.len())
            .map(|x| case_file(&[(&format!("x = {x}"), "false")]))
            .collect::<String>(),
    );
    let result = kit.shell("judge check --format json 9< secret.txt").json()["results"][0].take();
    assert_ne!(result["verdict"], "CE", "{}", result["message"]);
    let verdicts = verdicts(&result);
    let escaped: Vec<&str> = attempts
        .iter()
        .zip(verdicts.split(' '))
        .filter(|(_, verdict)| *verdict != "AC")
        .map(|((name, _), _)| *name)
        .collect();
    listener.set_nonblocking(true).unwrap();
    assert_eq!(
        (fresh.exists(), listener.accept().is_ok()),
        (escaped.contains(&"write"), escaped.contains(&"connect"))
    );
    escaped
}

#[test]
fn a_solver_can_reach_nothing_outside_itself() {
    if enforces("landlock") && enforces("seccomp") {
        assert_eq!(escapes(""), [""; 0]);
        assert_eq!(escapes("static"), [""; 0]);
    }
}

#[test]
fn each_layer_works_without_the_other() {
    if enforces("seccomp") {
        assert_eq!(escapes("landlock"), [""; 0]);
    }
    if enforces("landlock") {
        // Whether Landlock covers the network and signals depends on the kernel's age.
        let mut escaped = escapes("seccomp");
        escaped.retain(|name| !["connect", "signal"].contains(name));
        assert_eq!(escaped, ["fork"]);
    }
}

#[test]
fn the_attempts_are_real_because_they_succeed_unconfined() {
    assert_eq!(
        escapes("landlock,seccomp,static"),
        ["read", "read before main", "list", "write", "connect", "fork", "signal", "exec"]
    );
}

#[test]
fn a_denied_call_is_explained() {
    if enforces("seccomp") {
        assert_rows_in(
            Kit::empty(),
            "",
            "",
            &[("std::fs::read(\"input.txt\").unwrap(); 1", "RE", "a solution cannot use files")],
        );
    }
}

#[test]
fn the_compiler_reads_only_the_submission() {
    let kit = Kit::doubling("").env("GRADER_TOKEN", SECRET);
    kit.write(
        "cases/p/secret.toml",
        format!("hidden = true # {SECRET}\n{}", case_file(&[("x = 3", "6")])),
    );
    kit.write("problems/p/reference.rs", DOUBLES);
    let hidden = kit.path("cases/p/secret.toml");
    let leaks = |code: &str| {
        let run = kit.solve(code).run("check --format json");
        assert_ne!(run.json()["results"][0]["verdict"], "AC");
        run.stdout.contains(SECRET) || run.stderr.contains(SECRET)
    };
    assert!(!leaks("compile_error!(env!(\"GRADER_TOKEN\"));"));
    let including = format!("compile_error!(include_str!({hidden:?}));");
    if enforces("landlock") {
        assert!(!leaks(&including));
        assert!(!leaks(&format!("#[path = {hidden:?}] mod cases;")));
        assert!(!leaks(&format!("include!({:?});", kit.path("problems/p/reference.rs"))));
        assert!(!leaks(&format!("std::arch::global_asm!(r#\".include {hidden:?}\"#);\n{DOUBLES}")));
        assert_verdict(
            &kit.judge(&format!(
                "const _: &[u8] = include_bytes!(\"../../../../growth\");\n{DOUBLES}"
            )),
            "CE",
            "ermission denied",
        );
    }
    let unconfined = kit.env("JUDGE_DISABLE", "landlock");
    unconfined.solve(&including).run("check").exits(1).says(SECRET).says("the compiler can read");
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn missing_layers_are_said_once_and_recorded() {
    let kit = Kit::doubling("").env("JUDGE_DISABLE", "landlock,seccomp");
    kit.solve(DOUBLES).write("problems/q/problem.toml", kit.read("problems/p/problem.toml"));
    kit.write("cases/q/main.toml", kit.read("cases/p/main.toml")).write("solutions/q.rs", DOUBLES);
    let run = kit.run("check");
    assert_eq!(
        run.exits(0)
            .says("2 of 2 problems accepted")
            .stderr
            .matches("only the limits on time, memory and output")
            .count(),
        1
    );
    assert_eq!(
        kit.json("check", 0)["sandbox"],
        serde_json::json!({"landlock": false, "seccomp": false})
    );
    kit.run("doctor")
        .exits(0)
        .says("a solution CAN read a file")
        .says("the compiler CAN read your files")
        .says("uses too much memory is stopped");
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn doctor_finds_each_protection_by_trying_it() {
    if enforces("landlock") && enforces("seccomp") {
        let findings =
            Kit::empty().env("JUDGE_TIME_FACTOR", "50").json("doctor", 0)["findings"].take();
        let findings = findings.as_array().unwrap();
        assert!(
            findings.len() == 16 && findings.iter().all(|finding| finding["ok"] == true),
            "{findings:?}"
        );
    }
}

/// The processes whose command line mentions this kit's own cache.
#[cfg(target_os = "linux")]
fn solvers_of(kit: &Kit) -> usize {
    let marker = kit.path("../cache").display().to_string();
    let lines = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| fs::read_to_string(entry.path().join("cmdline")).ok());
    lines.filter(|line| line.starts_with(&marker)).count()
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_is_left_running() {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process};

    let nap = "std::thread::sleep(std::time::Duration::from_secs(150))";
    let kit = Kit::doubling("[limits]\ntime_ms = 200000")
        .with_own_cache()
        .env("JUDGE_DISABLE", "seccomp");
    // The child would outlive the wait below, so only `judge` can have ended it.
    kit.solve(&format!("{SYSTEM_CALLS} fn double(x: i32) -> i32 {{ unsafe {{ if fork() == 0 {{ {nap}; _exit(0) }} }} 2 * x }}")).run("check").exits(0);
    eventually("the forked children end", || (solvers_of(&kit) == 0).then_some(()));
    kit.solve(&format!("fn double(x: i32) -> i32 {{ {nap}; x }}"));
    for signal in [Signal::INT, Signal::KILL] {
        let mut command = kit.command(&["check", "--jobs", "2"]);
        // A shell starts its background jobs with SIGINT ignored, and that is inherited.
        // SAFETY: `signal` may be called between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        let mut judge = command.stderr(std::process::Stdio::null()).spawn().unwrap();
        eventually("both solvers start", || (solvers_of(&kit) == 2).then_some(()));
        kill_process(Pid::from_child(&judge), signal).unwrap();
        eventually("the solvers end", || (solvers_of(&kit) == 0).then_some(()));
        assert!(!judge.wait().unwrap().success());
    }
}

fn script(kit: &Kit, file: &str, body: &str) {
    // A shell writes it: a descriptor open for writing here could leak into a parallel test's child.
    kit.shell(&format!(
        "mkdir -p \"$(dirname {file})\"; cat > {file} <<'END'\n#!/bin/sh\n{body}\nEND"
    ))
    .exits(0);
    fs::set_permissions(kit.path(file), fs::Permissions::from_mode(0o755)).unwrap();
}

fn sysroot() -> String {
    Kit::empty().shell("rustc --print sysroot").exits(0).stdout.trim().to_owned()
}

#[test]
fn a_missing_compiler_or_linker_is_never_the_learners_fault() {
    let kit = Kit::doubling("");
    kit.solve(DOUBLES).shell(&format!("mkdir bin; ln -s '{}/bin/rustc' bin/", sysroot())).exits(0);
    kit.shell("PATH=/nowhere; judge check").exits(3).says("https://rustup.rs");
    let install = if cfg!(target_os = "macos") {
        "xcode-select --install"
    } else {
        "apt install build-essential"
    };
    let run = kit.shell("PATH=$PWD/bin; judge check --format json");
    assert_eq!(run.exits(3).says(install).json()["results"], serde_json::json!([]));
    script(&kit, "bin/cc", "echo 'cannot find crt1.o' >&2; exit 1");
    let run = kit.shell("PATH=$PWD/bin; judge check --format json");
    let result = &run.exits(3).says(install).says("crt1.o").json()["results"][0];
    assert!(result["verdict"] == "JE" && result["score"].is_null(), "{result}");
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn a_slow_compiler_does_not_count_against_the_solver() {
    let (kit, real) = (Kit::doubling("[limits]\ntime_ms = 1000"), sysroot());
    kit.solve(DOUBLES)
        .shell(&format!(
            "mkdir -p slow/bin; ln -s '{real}/lib' slow/lib; cp '{real}/bin/rustc' slow/bin/real"
        ))
        .exits(0);
    let root = kit.path("slow").display().to_string();
    script(
        &kit,
        "slow/bin/rustc",
        &format!(
            "case \"$*\" in *--print=sysroot*) echo '{root}'; exit;; *solutions/p.rs*) sleep 5; echo > slept;; esac\nexec '{root}/bin/real' \"$@\""
        ),
    );
    let kit = kit.with_own_cache().env("RUSTC", format!("{root}/bin/rustc"));
    kit.run("check").exits(0);
    assert!(files_below(&kit.path("../cache")).iter().any(|(file, _)| file.ends_with("/slept")));
}

#[test]
fn a_solver_that_the_system_kills_gets_no_verdict() {
    // Unconfined, it can stand in for the system by killing itself. Confined, it cannot.
    let code = "unsafe extern \"C\" { fn raise(signal: i32) -> i32; }\nfn double(x: i32) -> i32 { unsafe { raise(9) }; x }";
    assert_verdict(
        &Kit::doubling("").env("JUDGE_DISABLE", "seccomp").judge(code),
        "JE",
        "something else killed it",
    );
    if enforces("seccomp") {
        assert_verdict(&Kit::doubling("").judge(code), "WA", "");
    }
}
