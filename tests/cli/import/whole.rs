//! The packages in tests/packages, from import to verdicts, and what an import leaves in a kit.

use include_dir::{Dir, include_dir};

use super::*;

static PACKAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/packages");

fn beside_a_kit(name: &str) -> Kit {
    let (kit, mut folders) = (Kit::empty(), vec![PACKAGES.get_dir(name).unwrap()]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            kit.write(&format!("../{}", file.path().display()), file.contents());
        }
    }
    kit
}

/// Each solver's name and verdict, from a `verify` that has nothing to complain of.
fn verified(kit: &Kit) -> String {
    let report = kit.json("verify", 0)["problems"][0].take();
    let warnings = column(&report["warnings"], "message");
    assert!(!warnings.contains("same input") && !warnings.contains("not "), "{warnings}");
    let solvers = report["solvers"].as_array().unwrap().iter();
    let line = |one: &Value| format!("{} {}", one["name"], one["verdict"]).replace('"', "");
    solvers.filter(|one| one["role"] != "starter").map(line).collect::<Vec<_>>().join(", ")
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn a_legacy_package_imports_and_verifies() {
    if !has_tools(&["python3", "cc"]) {
        return;
    }
    let kit = beside_a_kit("roundtrip");
    kit.run("import ../roundtrip")
        .exits(0)
        .says("Imported Round Trip as problems/roundtrip and cases/roundtrip")
        .says("derived from accepted/")
        .says("Left behind input_validators/")
        .says("judge verify roundtrip")
        .never_says("warning: problems");
    assert_eq!(
        verified(&kit),
        "harmonic.c AC, harmonic.py AC, wrapping AC, dividing.py RE, hoarding.py MLE, \
         counting.py TLE, midpoint.py WA, rounded.py WA"
    );
    let settings: toml::Table = kit.read("problems/roundtrip/problem.toml").parse().unwrap();
    assert_eq!(settings["license"].as_str(), Some("cc0"));
    assert_eq!(settings["source"].as_str(), Some("https://example.org/harbour-cup"));
    assert_eq!(
        settings["credit"].as_str(),
        Some("By First Author. From Sample Contest. Rights held by The Sample Contest jury.")
    );
    let check = "check roundtrip --solution problems/roundtrip/pitfalls/midpoint.py";
    kit.run(check).exits(1).never_says("slow leg");
    kit.run(&format!("{check} --reveal")).says("is not whole. Hint: The slow leg takes longer.");
    kit.run("export ../handout").exits(0);
    assert!(kit.path("../handout/cases/roundtrip/sample").exists());
    assert!(!kit.path("../handout/cases/roundtrip/secret").exists());
}

#[test]
fn a_2025_package_in_a_zip_brings_its_validator() {
    if !has_tools(&["python3", "cc", "c++"]) {
        return;
    }
    let kit = beside_a_kit("anyfactor");
    kit.write("../Any Factor.kpp", zip_of(files_below(&kit.path("../anyfactor"))));
    let imported = kit.shell("judge import '../Any Factor.kpp' --format json").exits(0).json();
    assert_eq!(imported["problem"], "any-factor");
    assert_eq!(imported["package_format"], "2025-09");
    assert_eq!(imported["limits"]["time_ms"], 500);
    assert_eq!(imported["validator"], "output_validator/factor");
    assert_eq!(
        imported["credit"],
        "By First Author and Second Author. Tested by Sample Tester. From Sample Contest."
    );
    assert_eq!(
        verified(&kit),
        "largest.cpp AC, smallest.py AC, few_primes.py RE, downwards.py TLE, itself.py WA"
    );
}

#[test]
fn scoring_packages_keep_their_scores() {
    if !has_tools(&["python3"]) {
        return;
    }
    for (name, verdicts, scores) in [
        (
            "staircase",
            "formula.py AC, even.py WA, narrow.py WA, recursive.py RE, square.py WA",
            &[("even", 40.0), ("narrow", 50.0), ("recursive", 30.0)][..],
        ),
        (
            "shout",
            "upper.py AC, two_words.py RE, first_word.py WA",
            &[("first_word", 60.0), ("two_words", 20.0)],
        ),
    ] {
        let kit = beside_a_kit(name);
        kit.run(&format!("import ../{name}")).exits(0);
        assert_eq!(verified(&kit), verdicts);
        for (pitfall, score) in scores {
            let check = format!("check {name} --solution problems/{name}/pitfalls/{pitfall}.py");
            let result = kit.json(&check, 1)["results"][0].take();
            assert_eq!(
                [&result["score"], &result["max_score"]].map(Value::as_f64),
                [Some(*score), Some(100.0)]
            );
        }
    }
}

#[test]
fn nothing_is_overwritten_and_nothing_else_is_touched() {
    let package = Package::new("name: First");
    let source = files_below(&package.path("../p"));
    package.import();
    let before = files_below(&package.root);
    package.file("problem.yaml", "name: Second");
    for slug in ["p", "P"] {
        let run = package.run(&format!("import ../p --time-limit 1 --slug {slug}"));
        run.exits(2).says("problems/p already exists").says("--slug");
    }
    package.run("import ../p --slug ../q").exits(2).says("cannot be a slug");
    package.write("cases/taken/mine.toml", "");
    package
        .run("import ../p --time-limit 1 --slug taken")
        .exits(2)
        .says("cases/taken already exists");
    std::fs::remove_dir_all(package.path("cases/taken")).unwrap();
    assert_eq!(files_below(&package.root), before);
    // From inside the kit, it is that kit which gets the problem.
    package.file("problem.yaml", "name: First");
    package.shell("cd problems/p && judge import ../../../p --slug q --time-limit 1").exits(0);
    assert_eq!(column(&package.json("list", 0)["problems"], "slug"), "p q");
    assert_eq!(files_below(&package.path("../p")), source);
    assert_eq!(package.path("..").read_dir().unwrap().count(), 2);
}

#[test]
fn a_late_failure_leaves_no_kit_behind() {
    let package = Package::new("validation: custom");
    package.file("output_validators/check.rs", "fn main() { nothing }\n");
    let run = package.run("import ../p --time-limit 1 --kit new/kit");
    run.exits(2).says("../p/output_validators/check.rs:1").never_says("problems/p");
    package.is_untouched();
}

#[test]
fn a_killed_import_adds_no_problem_and_the_next_one_tidies_up() {
    if !has_tools(&["python3"]) {
        return;
    }
    let package = Package::new("");
    package.file("submissions/accepted/slow.py", "import time\ntime.sleep(50)\n");
    let mut command = package.command(&["import", "../p"]);
    let mut child = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    let draft =
        eventually("a draft appears", || package.root.read_dir().unwrap().next()).unwrap().path();
    eventually("it is written", || draft.join("problems/p/problem.toml").exists().then_some(()));
    std::fs::remove_dir_all(package.path("../p/submissions")).unwrap();
    package.run("import ../p --time-limit 1 --slug other").exits(0);
    assert!(draft.exists(), "a draft that is in use must stay");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!package.path("problems/p").exists() && !package.path("cases/p").exists());
    package.write(".judge-import-of-an-earlier-release/file", "");
    package.import();
    assert!(!draft.exists());
    assert!(!package.path(".judge-import-of-an-earlier-release").exists());
}

#[test]
fn a_packages_text_stays_text() {
    let text = "x\"\n[limits]\ntime_ms = 1 # ''' \\ \u{1b}[2J";
    let yaml = serde_json::to_string(text).unwrap();
    let package = Package::new(&format!(
        "name: {yaml}\nlicense: {yaml}\nauthor: 1.10\nkeywords: [{yaml}, No, 1e3]"
    ));
    package.file("data/secret/a.hint", text).cases("secret", "we\"ird'$(x)");
    package.run("import ../p --time-limit 2").exits(0).never_says("\u{1b}");
    let settings: toml::Table = package.read("problems/p/problem.toml").parse().unwrap();
    assert_eq!(settings["license"].as_str(), Some(text));
    assert_eq!(settings["credit"].as_str(), Some("By 1.10."));
    assert_eq!(settings["tags"], toml::Value::from(vec![text, "No", "1e3"]));
    assert_eq!(settings["limits"]["time_ms"].as_integer(), Some(2000));
    let group: toml::Table = package.read("cases/p/secret/group.toml").parse().unwrap();
    assert_eq!(group["case"][0]["why"].as_str(), Some(text));
    assert!(package.path("cases/p/secret/we-ird---x-.in").exists());
}

#[test]
fn mixtures_of_the_versions_are_read() {
    let package = Package::new(
        "\u{feff}problem_format_version: 2025-09\r\ntype: pass-fail\r\nsource: Cup\r\nsource_url: https://example.org\r\n\
         languages: python3 cpp haskell\r\nshort-name: p\r\nlimits: {memory: 64, output: 2, code: 10}\r\n",
    );
    package
        .file(".timelimit", "2.5\n")
        .file("domjudge-problem.ini", "name='Old Name'\ntimelimit='9'\n");
    package.file("data/invalid_input/x.in", "").file("data/secret/a.png", "").file("README.md", "");
    let imported = package.json("import ../p/problem.yaml", 0);
    assert_eq!(imported["title"], "Old Name");
    assert_eq!(
        imported["limits"],
        serde_json::json!({ "time_ms": 2500, "memory_mib": 64, "output_kib": 2048 })
    );
    let left = &imported["left_behind"];
    assert_eq!(
        column(left, "path"),
        "README.md data/invalid_input/ data/secret/a.png problem.yaml problem.yaml problem.yaml"
    );
    assert!(
        ["`short-name`", "no haskell", "`code`"]
            .iter()
            .all(|name| column(left, "reason").contains(name)),
        "{left}"
    );
    assert!(package.read("problems/p/problem.toml").contains("languages = [\"python\", \"cpp\"]"));
}

#[test]
fn an_import_killed_between_its_two_folders_is_finished_by_a_rerun() {
    let package = Package::new("name: First");
    package.import();
    let whole = files_below(&package.root);
    // The cases are moved in first, so this is what the kill leaves.
    std::fs::remove_dir_all(package.path("problems/p")).unwrap();
    let half = files_below(&package.root);

    package.file("data/secret/a.ans", "another answer\n");
    package.run("import ../p --time-limit 1").exits(2).says("cases/p already exists");
    assert_eq!(files_below(&package.root), half);

    package.cases("secret", "a").import();
    assert_eq!(files_below(&package.root), whole);
}
