//! Generators by name, and handouts that carry digests in place of large inputs and answers.

use crate::harness::{Kit, assert_verdict, files_below, verdicts};

const NUMBERS: &str = "pub fn generate(rng: &mut Rng, size: usize) -> Vec<i32> {
    (0..size).map(|_| rng.between(0, 999)).collect()
}";
const SORTS: &str = "pub fn f(mut nums: Vec<i32>) -> Vec<i32> { nums.sort(); nums }";
const LARGE: &str = "[[generated]]\ngenerator = 'numbers'\nsize = 20000\nrandom = 2\n";

const LINES: &str = "pub fn generate(rng: &mut Rng, size: usize) -> String {
    assert!(size >= 2);
    (0..size).map(|_| format!(\"{}\\n\", rng.between(0, 999))).collect()
}";
const DOUBLES_LINES: &str = "fn main() {
    for line in std::io::stdin().lines() {
        let n: i32 = line.unwrap().parse().unwrap();
        let twice = n + n;
        println!(\"Is {}\", twice);
    }
}";

fn sorting(settings: &str) -> Kit {
    let bounds = "input.nums = { len = [1, 20000], item = { range = [0, 999] } }";
    let kit = Kit::with("fn f(nums: Vec<i32>) -> Vec<i32>", &format!("{settings}\n{bounds}"), &[]);
    kit.write("problems/p/reference.rs", SORTS).write("problems/p/generators/numbers.rs", NUMBERS);
    kit.write("cases/p/main.toml", LARGE).solve(SORTS);
    kit
}

fn doubling_lines() -> Kit {
    let kit = Kit::empty();
    kit.write("problems/p/problem.toml", "kind = 'stdio'\nlimits.time_ms = 10000");
    kit.write("problems/p/reference.rs", DOUBLES_LINES).solve(DOUBLES_LINES);
    kit.write("problems/p/generators/numbers.rs", LINES).write("cases/p/main.toml", LARGE);
    kit
}

fn exported(kit: &Kit, flags: &str) -> Kit {
    let handout = Kit::empty();
    kit.run(format!("export {} {flags}", handout.root.display()).trim()).exits(0);
    handout
}

#[test]
fn a_handout_has_the_generator_and_digests_and_judges_as_the_kit_does() {
    let kit = sorting("");
    kit.write("problems/p/generators/secret.rs", format!("// TOPSECRET\n{NUMBERS}"));
    kit.write("cases/p/z.toml", "hidden = true\n[[generated]]\ngenerator = 'secret'\nsize = 77");
    let handout = exported(&kit, "");
    assert_eq!(handout.read("problems/p/generators/numbers.rs"), NUMBERS);
    assert!(handout.read("cases/p/main.toml").len() < 2000);
    for copy in [&handout, &exported(&kit, "--with-reference")] {
        for (file, bytes) in files_below(&copy.root) {
            let text = file + &String::from_utf8_lossy(&bytes);
            assert!(!text.to_lowercase().contains("secret"), "{text}");
        }
    }
    assert_eq!(verdicts(&kit.judge(SORTS)), "AC AC");
    assert_eq!(verdicts(&handout.judge(SORTS)), "AC");

    let wrong = SORTS.replace("nums }", "if nums.len() == 20000 { nums[15000] = -1 } nums }");
    let result = kit.judge(&wrong);
    assert_verdict(&result, "WA", "first difference at [15000]: expected 7");
    assert_eq!(result["cases"][0]["made_by"]["size"], 20000);
    assert!(result.to_string().len() < 4000, "large values are not written out");
    let told = "it starts with 15,000 right items, and first differs among the next 625";
    assert_verdict(&handout.judge(&wrong), "WA", told);
    let text = handout.run("check");
    text.exits(1).says("made by problems/p/generators/numbers.rs, at size 20,000");
    text.says("expected [0, 0, ").says("… (20,000 items)").says("only a digest");
    handout.run("check --format junit").exits(1).says(told);

    handout.solve(SORTS).write("problems/p/generators/numbers.rs", NUMBERS.replace("999", "998"));
    let changed = handout.run("check");
    changed.exits(2).says("cases/p/main.toml:3").says("no longer makes the inputs");
    changed.says("not your solution's fault").never_says("wrong answer");
}

#[test]
fn a_failure_on_a_large_input_is_shrunk_by_size_and_then_by_value() {
    let result = sorting("").judge(&SORTS.replace("nums }", "nums.truncate(2); nums }"));
    assert_eq!(result["cases"][0]["input"]["nums"], serde_json::json!([0, 0, 0]));
}

#[test]
fn only_an_exact_comparison_gets_a_digest() {
    let handout = exported(&sorting("compare = 'unordered'"), "");
    assert!(handout.read("cases/p/main.toml").contains("sha256"));
    assert_eq!(verdicts(&handout.judge("pub fn f(nums: Vec<i32>) -> Vec<i32> { nums }")), "AC");

    let kit = doubling_lines();
    kit.write("cases/p/main.toml", format!("flags = ['float_tolerance', '0.1']\n{LARGE}"));
    kit.run("export ../out").exits(0).says("are written out in full");
    kit.write("../out/solutions/p.rs", DOUBLES_LINES.replace("Is {}", "Is {}.01"));
    kit.run("check --kit ../out").exits(0);
}

#[test]
fn a_bad_generator_or_entry_is_the_kits_error_with_its_place() {
    let kit = sorting("require = ['nums.len() != 7']");
    for (keys, wanted) in [
        (
            "generator = 'number'",
            "main.toml:2: there is no generator problems/p/generators/number.rs",
        ),
        ("generator = '../reference'", "there is no generator"),
        ("size = 5", "there is no generator problems/p/generate.rs"),
        ("generator = 'numbers'\nsmallest = 3", "main.toml:3: `smallest` cannot be used with"),
        ("generator = 'numbers'\nrandom = 0", "`random` is from 1 to 10,000"),
        ("generator = 'numbers'\nsize = -1", "`size` must be a whole number"),
        ("generator = 'numbers'\ndigests = [{ input = 'x' }]", "must be a SHA-256 digest"),
        ("generator = 'numbers'\nsize = 0", "illegal input: `nums` must have at least 1 item"),
        ("generator = 'numbers'\nsize = 7", "it breaks the condition `nums.len() != 7`"),
    ] {
        kit.write("cases/p/main.toml", format!("[[generated]]\n{keys}"));
        kit.run("check").exits(2).says(wanted);
    }
    let unsteady = "pub fn generate(_: &mut Rng, size: usize) -> Vec<i32> {
        assert!(size > 1, \"TOPSECRET\");
        (0..size as i32).collect::<std::collections::HashSet<_>>().into_iter().collect()
    }";
    kit.write("problems/p/generators/numbers.rs", unsteady);
    kit.write("cases/p/main.toml", "[[generated]]\ngenerator = 'numbers'\nsize = 500");
    kit.run("export ../out").exits(2).says("two different inputs from one seed");
    kit.write("cases/p/main.toml", "hidden = true\n[[generated]]\ngenerator = 'numbers'\nsize = 1");
    kit.run("check").exits(2).says("a hidden group").never_says("TOPSECRET").never_says("numbers");
    kit.run("verify").exits(2).says("generators/numbers.rs:2: at size 1, the generator failed");
}

#[test]
fn case_add_appends_a_generated_case_and_export_warns_of_a_shared_generator() {
    let kit = sorting("");
    kit.run("case add p --generator numbers --size 20000 --random 2").exits(2).says("main/1");
    kit.run("case add p --generator numbers --size 0").exits(2).says("illegal input");
    assert!(!kit.path("cases/p/extra.toml").exists());
    kit.run("case add p --generator numbers --size 9 --seed 4 --group z --hidden").exits(0);
    let entry = "[[generated]]\ngenerator = \"numbers\"\nsize = 9\nrandom = 1\nseed = 4\n";
    assert!(kit.read("cases/p/z.toml").ends_with(entry));
    kit.run("export ../out").exits(0).says("a hidden group uses it too");
}

#[test]
fn a_whole_program_has_generated_cases_and_can_be_stressed() {
    let kit = doubling_lines();
    let handout = exported(&kit, "");
    assert!(handout.read("cases/p/main.toml").len() < 2000);
    let respelt = DOUBLES_LINES.replace("Is {}", "iS   {}");
    assert_eq!(verdicts(&handout.judge(&respelt)), "AC");
    let stops = DOUBLES_LINES.replace("lines()", "lines().take(12)");
    assert_verdict(
        &handout.judge(&stops),
        "WA",
        "the answer has 24 tokens, but should have 40,000",
    );

    assert_eq!(kit.json("stress p --count 20", 0)["tried"], 20);
    kit.run("stress p --exhaustive").exits(2).says("leave out `--exhaustive`");
    let found = kit.solve(&stops).json("stress p --count 5 --seed 1 --save", 1);
    assert_eq!(found["counterexample"]["input"].as_str().unwrap().lines().count(), 13);
    assert_eq!((&found["minimal"], &found["saved"]), (&false.into(), &"mine/1".into()));
}

#[test]
fn mutants_of_a_whole_program_are_tried_on_its_generators_inputs() {
    let kit = doubling_lines();
    kit.write("cases/p/main.toml", "[[case]]\ninput = \"0\\n\"");
    let run = kit.run("verify --mutants");
    run.exits(1).says("`n + n` → `n - n`").says("judge case add p 'input=");
}
