//! The formats that CI reads, and the set-up files for it.

use serde_json::{Value, json};

use crate::grading::{course, solver};
use crate::harness::*;

const NOISY: &str = r#"std::io::Write::write_all(&mut std::io::stdout(), b"\xff\x00\x1b[31m]]><script>\xef\xbf\xbf\n::error::x\n##[error]y```").unwrap();
    assert!(x != 2, "100% wrong"); 2 * x"#;

/// Each test's name and its outcome's element, if it has one.
fn junit_outcomes(xml: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let tests = document.descendants().filter(|node| node.has_tag_name("testcase"));
    tests
        .map(|test| {
            format!(
                "{} {}",
                test.attribute("name").unwrap(),
                test.first_element_child().map_or("passed", |child| child.tag_name().name())
            )
        })
        .collect()
}

#[test]
fn every_format_parses_and_keeps_a_solvers_text_inert() {
    let kit = course().env("GITHUB_STEP_SUMMARY", "summary.md");
    let run = kit.solve(&solver(NOISY)).run("check --format github --report junit=out/j.xml --report gradescope=g.json --report json=r.json");
    run.exits(1).says("✗ P: runtime error").never_says("##[");
    let commands: Vec<&str> =
        run.stdout.lines().filter(|line| line.trim_start().starts_with("::")).collect();
    assert!(
        commands.len() == 1
            && commands[0]
                .starts_with("::error file=solutions/p.rs,line=2,title=P%3A runtime error::"),
        "{run}"
    );
    assert!(commands[0].contains("100%25 wrong"));
    assert!(kit.read("summary.md").contains("| P | runtime error | 9 / 10 |\n\n````text\n"));
    assert_eq!(
        junit_outcomes(&kit.read("out/j.xml")),
        ["main/1: x = 1 passed", "main/2: x = 2 failure", "secret/1: (hidden) passed"]
    );
    assert!(kit.read("out/j.xml").contains("]]&gt;&lt;script&gt;"));
    let results: Value = serde_json::from_str(&kit.read("g.json")).unwrap();
    assert_eq!(
        [&results["score"], &results["tests"][1]["score"], &results["tests"][2]["max_score"]],
        [9.0, 1.0, 8.0]
    );
    assert_eq!([&results["output_format"], &results["test_output_format"]], ["text", "text"]);
    assert_eq!(
        serde_json::from_str::<Value>(&kit.read("r.json")).unwrap()["results"][0]["score"],
        9
    );
    assert!(
        ["out/j.xml", "g.json", "summary.md"]
            .iter()
            .all(|file| !kit.read(file).contains("quokka") && !kit.read(file).contains('\x1b'))
    );
}

#[test]
fn a_missing_or_broken_solution_is_a_zero_but_our_failure_is_not() {
    let kit = course();
    for code in [None, Some("\n\nfn double(")] {
        code.map(|code| kit.solve(code));
        assert_eq!(
            junit_outcomes(&kit.run("check --format junit").exits(1).stdout)[0],
            "solution failure"
        );
        assert_eq!(kit.run("check --all --format gradescope").exits(1).json()["score"], 0.0);
    }
    kit.run("check --format github").exits(1).says("::error file=solutions/p.rs,line=3,");
    kit.solve(DOUBLES).write("problems/p/reference.rs", "broken");
    assert_eq!(junit_outcomes(&kit.run("check --format junit").exits(2).stdout), ["errors error"]);
    kit.shell("PATH=/nowhere; judge check --report gradescope=g.json").exits(3);
    let results: Value = serde_json::from_str(&kit.read("g.json")).unwrap();
    assert_eq!([&results["score"], &results["tests"]], [&json!(null), &json!(null)]);
}

#[test]
fn a_report_makes_every_case_run_and_never_lands_on_a_solution() {
    let kit = Kit::with(
        DOUBLE,
        "[limits]\ntime_ms = 30",
        &[("x = 1", "2"), ("x = 2", "4"), ("x = 3", "6"), ("x = 4", "8")],
    );
    kit.solve(&solver("while x < 4 { std::hint::black_box(x); } 8"))
        .run("check --report junit=j.xml")
        .exits(1)
        .says("passed 1 of 4")
        .never_says("Skipped");
    kit.run("check --report junit=solutions/p.rs").exits(2).says("could overwrite");
    kit.run("check --report xml=j.xml").exits(2).says("the formats are");
    kit.run("verify --format junit").exits(2).says("only `check`");
}

#[test]
fn ci_files_pin_their_versions_and_never_overwrite() {
    let kit = course();
    kit.write("assignments/week3.toml", "problems = ['p']").run("export handout").exits(0);
    let rust = kit.json("check --all", 1)["rustc"].as_str().unwrap().to_owned();
    let install = "--install-from https://example.org/judge.git --rev v1 --assignment week3";
    for (service, file) in [("github", ".github/workflows/judge.yml"), ("gitlab", ".gitlab-ci.yml")]
    {
        kit.run(&format!("ci {service} {install} --kit handout")).exits(0).never_says("warning");
        let text = kit.read(&format!("handout/{file}"));
        let pinned = format!(
            "--git https://example.org/judge.git --rev v1 --version ={}",
            env!("CARGO_PKG_VERSION")
        );
        assert!(
            [&pinned, &rust, "advisory", "check --assignment week3"]
                .iter()
                .all(|part| text.contains(part)),
            "{text}"
        );
        kit.run(&format!("ci {service} {install} --kit handout")).exits(2).says("already exists");
    }
    kit.run("ci github --install-from https://example.org/$(id)")
        .exits(2)
        .says("cannot go in a script");
    kit.run("ci gradescope --install-from cases").exits(2).says("does not hold the source");
    kit.run(&format!("ci github {install}")).exits(0).says("not a handout");
    kit.solve(DOUBLES).run(&format!("ci gradescope {install}")).exits(0);
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(kit.path("autograder.zip")).unwrap()).unwrap();
    assert_eq!(
        archive.by_name("run_autograder").unwrap().unix_mode().map(|mode| mode & 0o777),
        Some(0o755)
    );
    assert!(
        archive.by_name("kit/cases/p/secret.toml").is_ok()
            && archive.by_name("kit/solutions/p.rs").is_err()
    );
}

#[test]
fn ci_files_never_pin_a_rust_that_cannot_build_judge() {
    let oldest = env!("CARGO_PKG_RUST_VERSION");
    for (local, pinned) in [("1.85.0", oldest), ("1.200.1", "1.200.1")] {
        let kit = Kit::doubling("").with_own_cache().env("RUSTC", "./rustc");
        let compiler = format!(
            "#!/bin/sh\ncase $1 in --version) echo rustc {local};; *) exec rustc \"$@\";; esac\n"
        );
        kit.write("rustc", compiler).shell("chmod +x rustc").exits(0);
        for service in ["github", "gitlab", "gradescope"] {
            let source = "--install-from https://example.org/judge.git --rev v1";
            let run = kit.run(&format!("ci {service} {source} --out {service}"));
            run.exits(0).says(&format!("and Rust {pinned}"));
            assert_eq!(run.stderr.contains("cannot build judge"), local != pinned, "{run}");
        }
        let zip = std::fs::File::open(kit.path("gradescope")).unwrap();
        let mut archive = zip::ZipArchive::new(zip).unwrap();
        let setup = std::io::read_to_string(archive.by_name("setup.sh").unwrap()).unwrap();
        for text in [kit.read("github"), kit.read("gitlab"), setup] {
            assert!(text.contains(pinned) && !text.contains("1.85"), "{text}");
        }
        let binary = format!("https://example.org/judge --sha256 {}", "0".repeat(64));
        kit.run(&format!("ci gitlab --install-from {binary}")).says(&format!("and Rust {local}"));
    }
}
