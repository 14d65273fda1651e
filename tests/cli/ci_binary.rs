//! `judge ci --install-from` with a binary. .ci/check-services runs the autograder with a real release.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;

use serde_json::Value;

use crate::harness::*;

const FILES: [(&str, &str); 2] =
    [("github", ".github/workflows/judge.yml"), ("gitlab", ".gitlab-ci.yml")];

/// A kit with `tools/judge`, a small static program that starts the real one, and its checksum.
fn with_binary() -> (Kit, String) {
    let kit = Kit::doubling("");
    let code = format!(
        "use std::os::unix::process::CommandExt;
        fn main() {{ panic!(\"{{}}\", std::process::Command::new({:?}).args(std::env::args().skip(1)).exec()) }}",
        *BINARY
    );
    let build = "rustc -Ctarget-feature=+crt-static -Cstrip=symbols tools/judge.rs -o tools/judge";
    kit.solve(DOUBLES).write("tools/judge.rs", code).shell(build).exits(0);
    // Git on Windows would not have kept the mode.
    let checksum = kit.shell("chmod -x tools/judge; sha256sum tools/judge").stdout[..64].to_owned();
    (kit, checksum)
}

/// The URL of these bytes, on this machine.
fn served(bytes: Vec<u8>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/v1/judge-1-x86_64-linux", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
            write!(stream, "HTTP/1.0 200 OK\r\nContent-Length: {}\r\n\r\n", bytes.len()).unwrap();
            stream.write_all(&bytes).unwrap();
        }
    });
    url
}

/// Writes a service's file afresh, and runs its commands, apart from the one that installs Rust.
fn run_job(kit: &Kit, (service, file): (&str, &str), source: &str) -> Run {
    kit.shell(&format!("rm -rf {file} home .judge-tools")).exits(0);
    kit.run(&format!("ci {service} --install-from {source}")).exits(0).never_says("not static");
    let yaml: Value = serde_saphyr::from_str(&kit.read(file)).unwrap();
    let commands: Vec<&Value> = match yaml["jobs"]["judge"]["steps"].as_array() {
        Some(steps) => steps.iter().map(|step| &step["run"]).collect(),
        None => yaml["judge (advisory)"]["script"].as_array().unwrap().iter().collect(),
    };
    let commands = commands.into_iter().filter_map(Value::as_str);
    let script = Vec::from_iter(commands.filter(|line| !line.starts_with("rustup"))).join("\n");
    assert!(!script.contains("cargo install"), "{script}");
    let machine = "export RUSTC=$(rustc --print sysroot)/bin/rustc GITHUB_STEP_SUMMARY=summary.md
        export HOME=$PWD/home PATH=$PWD/home/.cargo/bin:/usr/bin:/bin";
    Run::of(kit.process("bash").args(["-ec", &format!("{machine}\n{script}")]))
}

#[test]
fn a_workflow_judges_with_a_binary_from_its_repository_or_a_url() {
    let (kit, checksum) = with_binary();
    let url = served(std::fs::read(kit.path("tools/judge")).unwrap());
    for service in FILES {
        for source in ["tools/judge", &format!("{url} --sha256 {}", checksum.to_uppercase())] {
            run_job(&kit, service, source).exits(0).says("accepted");
        }
    }
    kit.run("ci gradescope --install-from tools/judge").exits(0);
    let zip = std::fs::File::open(kit.path("autograder.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(zip).unwrap();
    let mut zipped = Vec::new();
    archive.by_name("judge-binary").unwrap().read_to_end(&mut zipped).unwrap();
    assert!(zipped == std::fs::read(kit.path("tools/judge")).unwrap());
    let setup = std::io::read_to_string(archive.by_name("setup.sh").unwrap()).unwrap();
    assert!(setup.contains(&checksum) && !setup.contains("cargo install"), "{setup}");
}

#[test]
fn a_download_that_is_not_the_pinned_judge_is_never_installed() {
    let kit = Kit::doubling("");
    let other = "#!/bin/sh\ntouch started; echo judge 0.0.1\n";
    let checksum = kit.write("other", other).shell("sha256sum other").stdout[..64].to_owned();
    let url = served(other.into());
    for service in FILES {
        let changed = run_job(&kit, service, &format!("{url} --sha256 {}", "0".repeat(64)));
        changed.exits(1).says("does not match its checksum");
        assert!(!kit.path("started").exists());
        let older = run_job(&kit, service, &format!("{url} --sha256 {checksum}"));
        older.exits(1).says(concat!("is not judge ", env!("CARGO_PKG_VERSION")));
        let installed = ["home/.cargo/bin/judge", ".judge-tools/bin/judge"];
        assert!(installed.iter().all(|file| !kit.path(file).exists()));
        std::fs::remove_file(kit.path("started")).unwrap();
    }
}

#[test]
fn a_binary_that_cannot_serve_is_refused() {
    let (kit, checksum) = with_binary();
    let mut for_arm = std::fs::read(kit.path("tools/judge")).unwrap();
    kit.write("../outside", &for_arm).write("tools/$(id)", &for_arm);
    for_arm[18] = 183;
    kit.write("tools/arm", for_arm).write("tools/empty", "");
    let url = "http://127.0.0.1/judge-0.1.0";
    for (source, message) in [
        (format!("{url}-x86_64-linux"), "needs its checksum"),
        (format!("{url}-x86_64-linux --sha256 abc"), "64 hex digits"),
        (format!("{url}-aarch64-macos --sha256 {checksum}"), "not a program for Linux"),
        (format!("{url} --sha256 {checksum} --rev v1"), "cannot be used with"),
        (format!("{url};id --sha256 {checksum}"), "cannot go in a script"),
        (format!("ssh://127.0.0.1/judge --sha256 {checksum}"), "give an https:// URL"),
        (format!("tools/judge --sha256 {}", "0".repeat(64)), &format!("checksum is {checksum}")),
        ("tools/judge --rev v1".into(), "goes with a git URL"),
        ("tools/arm".into(), "not a program for Linux"),
        ("tools/empty".into(), "not a program for Linux"),
        ("tools/absent".into(), "is not a binary"),
        ("tools/$(id)".into(), "cannot go in a script"),
        ("../outside".into(), "inside its own repository"),
    ] {
        kit.run(&format!("ci gitlab --install-from {source}")).exits(2).says(message);
        assert!(!kit.path(".gitlab-ci.yml").exists());
    }
    kit.shell("rustc -Ctarget-feature=-crt-static tools/judge.rs -o tools/dynamic").exits(0);
    kit.run("ci gitlab --install-from tools/dynamic").exits(0).says("not static");
}
