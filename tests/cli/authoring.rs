//! `new`, `case add` and `verify`.

use serde_json::json;

use crate::harness::*;

fn with_reference(settings: &str) -> Kit {
    let kit = Kit::doubling(settings);
    kit.write("problems/p/reference.rs", DOUBLES).write("problems/p/statement.md", "Double it.");
    kit
}

#[test]
fn new_makes_a_problem_whose_commented_lines_all_work_and_never_overwrites() {
    let kit = Kit::empty();
    let signature = "fn f(n: u8, s: &str, g: Vec<Vec<char>>, p: (f64, bool), t: Option<Rc<RefCell<TreeNode>>>) -> Option<i32>";
    let run = kit.shell(&format!("judge new my-task --signature '{signature}'"));
    let add = run.exits(0).stdout.lines().find_map(|line| line.split_once("Add cases:")).unwrap().1;
    kit.shell(add).exits(2).says("has no reference");
    let uncomment = |file: &str, starts: &[&str]| {
        let text = kit.read(file);
        kit.write(
            file,
            starts.iter().fold(text, |text, start| text.replace(&format!("# {start}"), start)),
        );
    };
    uncomment(
        "problems/my-task/problem.toml",
        &["n =", "s =", "g =", "p =", "t =", "points =", "hints =", "tags =", "difficulty ="],
    );
    uncomment(
        "cases/my-task/examples.toml",
        &["[[", "name =", "input =", "expected =", "why =", "smallest =", "random =", "seed ="],
    );
    kit.write(
        "problems/my-task/reference.rs",
        kit.read("problems/my-task/reference.rs").replace("todo!()", "Some(1)"),
    );
    kit.run("verify").exits(0).says("My Task: verified, with 2 cases");
    let before = files_below(&kit.root);
    kit.shell("judge new My_Task --signature 'fn g() -> i32'")
        .exits(2)
        .says("problems/my-task already exists");
    kit.shell("judge new ../out --signature 'fn g() -> i32'").exits(2).says("cannot be a slug");
    kit.shell("judge new other --signature 'fn g(x: Foo) -> i32'")
        .exits(2)
        .says("`Foo` is not supported");
    assert_eq!(files_below(&kit.root), before);
}

#[test]
fn case_add_appends_and_changes_nothing_else() {
    let kit = with_reference("require = ['x != 7']\n[input]\nx = { range = [-9, 9] }");
    let original = "\u{feff}# Keep me.\r\npoints   = 5\r\n\r\n[[case]]  # and me\r\ninput = {x=1}\r\n[extra]\r\nnote = 1";
    kit.write("cases/p/main.toml", original);
    kit.shell("judge case add p x=-3 --group main --name 'a \"name\"' --expected -6")
        .exits(0)
        .says("main/2: x = -3 gives -6");
    let added =
        "\r\n\r\n[[case]]\r\nname = \"a \\\"name\\\"\"\r\ninput = { x = -3 }\r\nexpected = -6\r\n";
    assert_eq!(kit.read("cases/p/main.toml"), format!("{original}{added}"));
    let before = files_below(&kit.root);
    for (arguments, cause) in [
        ("x=1", "already a case: main/1"),
        ("x=4 --expected 9", "the reference answers 8"),
        ("x=7", "breaks the condition"),
        ("x=10", "must be from -9 to 9"),
        ("x=4 --group ../up", "cannot name a group"),
        ("x=4 --group main --hidden", "is not hidden"),
    ] {
        kit.run(&format!("case add p {arguments}")).exits(2).says(cause);
    }
    assert_eq!(files_below(&kit.root), before);
    kit.write("cases/p/inline.toml", "case = [ { input = { x = 5 } }, # five\n]")
        .run("case add p x=6 --group inline")
        .exits(0);
    assert_eq!(verdicts(&kit.judge(DOUBLES)), "AC AC AC AC");
}

#[test]
fn case_add_takes_json_lines_all_or_none() {
    let kit = with_reference("");
    kit.write("bad.jsonl", "{\"x\": 3}\n\n{\"x\": \"4\"}\n{x: 5}\n")
        .run("case add p --from bad.jsonl")
        .exits(2)
        .says("bad.jsonl:3")
        .says("bad.jsonl:4");
    kit.write("bad.jsonl", "{\"x\": 3}\n{\"x\": 3}\n{\"input\": {\"x\": 4}, \"expected\": 9}");
    kit.run("case add p --from bad.jsonl")
        .exits(2)
        .says("bad.jsonl:2: x = 3 is already a case")
        .says("bad.jsonl:3: `expected` is 9");
    assert!(!kit.path("cases/p/extra.toml").exists());
    kit.write("good.jsonl", "{\"x\": 3}\r\n{\"input\": {\"x\": 4}, \"name\": \"four\"}\r\n");
    let report = kit.shell("judge case add p --from - --format json < good.jsonl").exits(0).json();
    assert_eq!(report["added"][1], json!({"id": "extra/2", "input": {"x": 4}, "expected": 8}));
}

#[test]
fn concurrent_additions_lose_nothing_and_need_an_answer_without_a_reference() {
    let kit = Kit::doubling("");
    kit.run("case add p x=3").exits(2).says("--expected");
    kit.shell("for x in 3 4 5 6 7 8; do judge case add p x=$x --expected $((2 * x)) & done; wait")
        .exits(0);
    assert_eq!(kit.read("cases/p/extra.toml").matches("[[case]]").count(), 6);
}

#[test]
fn verify_holds_every_solver_to_its_declared_verdict() {
    let kit = with_reference(
        "[[approach]]\nname = 'adds'\n[[pitfall]]\nname = 'squares'\nverdict = ['WA', 'RE']",
    );
    let write = |file: &str, body: &str| {
        kit.write(&format!("problems/p/{file}.rs"), DOUBLES.replace("2 * x", body))
    };
    write("approaches/adds", "x + x");
    write("pitfalls/squares", "x * x").write("cases/p/zero.toml", case_file(&[("x = 0", "")]));
    let run = kit.run("verify");
    run.exits(0)
        .says("solver main zero slowest")
        .says("✓ squares pitfall wrong answer pass")
        .says("✓ starter runtime error runtime error")
        .never_says("problems/p/");
    write("pitfalls/squares", "x << 1")
        .run("verify")
        .exits(1)
        .says("squares: wanted wrong answer or runtime error, but got accepted");
    write("pitfalls/squares", "nope");
    let solvers =
        write("approaches/adds", "x + 1").json("verify", 1)["problems"][0]["solvers"].take();
    assert_verdict(&solvers[1], "WA", "main/2 (x = 2): expected 4, got 3");
    assert_verdict(&solvers[2], "CE", "nope");
}

#[test]
fn verify_warns_of_weak_spots() {
    let kit = with_reference(
        "[limits]\ntime_ms = 200\n[input]\nx = { range = [1, 9] }\n[[approach]]\nname = 'slow'",
    );
    let burn =
        "unsafe extern \"C\" { fn clock() -> i64; } while unsafe { clock() } < 70_000 {} 2 * x";
    kit.write("problems/p/approaches/slow.rs", DOUBLES.replace("2 * x", burn))
        .write("problems/p/pitfalls/forgotten.rs", "");
    kit.write("cases/p/typo.tml", "");
    kit.write("cases/p/twin.toml", case_file(&[("x = 2", "")]))
        .write("cases/old-name/main.toml", "");
    let run = kit.run("verify");
    run.exits(0)
        .says("twin/1 has the same input as main/2")
        .says("no case reaches x = 9")
        .says("leaves too little room: slow takes");
    run.says("typo.tml: this is not a case file")
        .says("time_ms = 500")
        .says("forgotten.rs: this solver is not listed")
        .says("cases/old-name: no problem reads these cases");
}

#[test]
fn mutants_expose_a_hole_and_the_printed_command_closes_it() {
    let settings = "[limits]\ntime_ms = 60000\n[input]\nx = { range = [-50, 50] }";
    let kit = Kit::with("fn size(x: i32) -> i32", settings, &[("x = 0", ""), ("x = 5", "")]);
    // Without its decrement the loop hangs, and waiting out the limit would take minutes.
    let reference = "fn size(x: i32) -> i32 {\n    let mut left = x.abs();\n    while std::hint::black_box(left) > 0 { left = left.wrapping_sub(1); }\n    x.abs().max(left)\n}";
    kit.write("problems/p/reference.rs", reference);
    let mutants = kit.json("verify --mutants", 1)["problems"][0]["mutants"].take();
    let survivors = mutants["survivors"].as_array().unwrap();
    assert_eq!(
        mutants["total"].as_u64(),
        mutants["killed"].as_u64().map(|killed| killed + survivors.len() as u64)
    );
    let holes: Vec<_> = survivors.iter().filter(|survivor| !survivor["killer"].is_null()).collect();
    assert_eq!(
        holes,
        [
            &json!({"file": "problems/p/reference.rs", "line": 4, "change": "`x.abs()` → `x`", "killer": {"x": -1}})
        ]
    );
    let run = kit.run("verify --mutants");
    kit.shell(run.stdout.lines().find(|line| line.contains("judge case add")).unwrap()).exits(0);
    kit.run("verify --mutants").exits(0).says("Possibly equivalent, as a search of 101 inputs");
}

fn generating(parameters: &str, settings: &str) -> Kit {
    let signature = format!("fn f({parameters}) -> i32");
    let kit = Kit::with(&signature, settings, &[]);
    kit.write("problems/p/reference.rs", format!("{signature} {{ 1 }}"))
        .write("cases/p/main.toml", "[[generated]]\nsmallest = 1\nrandom = 40");
    kit
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn verify_refuses_random_inputs_that_are_mostly_the_same() {
    let rare = "require = ['words.iter().all(|word| word == \"left\" || word == \"down\")']\n\
        [input]\nwords = { len = [0, 3], item = { len = [4, 4], chars = 'deflnotw' } }";
    let kit = generating("words: Vec<String>", rare);
    kit.run("verify")
        .exits(2)
        .says("cases/p/main.toml:1: the random inputs of main/1 are mostly the same")
        .says("of them are words = []")
        .says("write problems/p/generate.rs");
    let generator = |count: &str, word: &str| {
        let body = format!("(0..{count}).map(|_| {word}.to_string()).collect()");
        let text = format!("pub fn generate(rng: &mut Rng, _: usize) -> Vec<String> {{ {body} }}");
        kit.write("problems/p/generate.rs", text).run("verify")
    };
    generator("2", "\"left\"").exits(2).says("only 1 different input").says("use `rng`");
    generator("rng.between(0, 3)", "rng.pick(&[\"left\", \"down\"])").exits(0);
    generating("words: Vec<String>, n: i32", rare)
        .run("verify")
        .exits(2)
        .says("`words` is empty in");
}

#[test]
fn verify_accepts_repeats_where_few_inputs_are_legal() {
    for (parameters, settings) in [
        ("", ""),
        ("flag: bool", ""),
        ("x: i32", "require = ['x % 50 == 0']\n[input]\nx = { range = [0, 100] }"),
        ("v: Vec<bool>", "[input]\nv = { len = [0, 1] }"),
    ] {
        generating(parameters, settings).run("verify").exits(0);
    }
}
