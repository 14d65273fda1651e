//! Making, proving and handing out a stdio problem.

use super::*;

#[test]
fn the_manual_leads_to_a_verified_problem() {
    if has(&["py"]) {
        let manual = std::fs::read_to_string("docs/programs.md").unwrap();
        let script: String = manual
            .split("```sh\n")
            .skip(1)
            .map(|block| block.split("```").next().unwrap())
            .collect();
        let kit = Kit::empty();
        kit.shell(&script)
            .exits(0)
            .says("verified, with 3 cases")
            .says("right for this input")
            .says("passed 3 of 3");
        assert!(kit.path("cases/difference/secret/001.ans").exists());
    }
}

#[test]
fn added_cases_keep_their_text_and_every_id() {
    let kit = stdio("flags = ['case_sensitive', 'space_change_sensitive']", &[]);
    kit.write("problems/p/reference.rs", ECHOES).write("cases/p/g/9.in", "nine");
    let odd = "\n\"\"\" \\\n\t\u{1b}é \nlast\"";
    kit.write("odd.txt", odd).run("case add p --input odd.txt").exits(0).says("extra/1");
    kit.run("case add p input=ten --group g --why because").exits(0).says("g/2");
    kit.write("many.jsonl", "{\"input\": \"a\"}\n{\"input\": \"b\", \"expected\": \"c\"}\n");
    kit.run("case add p --from many.jsonl --group g")
        .exits(2)
        .says("many.jsonl:2: the reference disagrees");
    kit.run("case add p --input odd.txt --group new").exits(2).says("already a case: extra/1");
    let result = kit.judge(ECHOES);
    let inputs: Vec<&Value> =
        result["cases"].as_array().unwrap().iter().map(|case| &case["input"]).collect();
    assert_eq!(inputs, [odd, "nine", "ten\n"]);
    assert_eq!((&result["verdict"], &result["cases"][2]["why"]), (&"AC".into(), &"because".into()));
}

#[test]
fn run_takes_its_answer_from_a_visible_case_or_says_that_it_has_none() {
    let kit = stdio("", &[("1\n", "2")]);
    kit.write(
        "cases/p/secret.toml",
        format!("hidden = true\n{}", text_cases(&[("3\n", "TOPSECRET")])),
    )
    .solve(ECHOES);
    kit.shell("echo 1 | judge run p").exits(1).says("expected \"2\", but found \"1\"");
    kit.run("run p input=3").exits(0).says("not checked").never_says("TOPSECRET");
}

#[test]
fn verify_holds_solvers_in_any_language_to_their_verdicts() {
    if has(&["py", "c"]) {
        let kit = stdio(
            "[[pitfall]]\nname = 'a'\nverdict = ['TLE', 'RE']\n[[pitfall]]\nname = 'b'",
            &[("1 2", "3")],
        );
        kit.write("problems/p/reference.py", SUMS)
            .write("problems/p/pitfalls/a.c", "int main() { return 1; }");
        kit.write("problems/p/pitfalls/b.py", SUMS)
            .write("problems/p/approaches/unlisted.py", SUMS);
        kit.run("verify")
            .exits(1)
            .says("✓ a.c pitfall runtime error")
            .says("b.py: wanted wrong answer, but got accepted")
            .says("unlisted.py: this solver is not listed");
    }
}

#[test]
fn a_handout_has_answers_but_no_secrets_and_can_be_updated() {
    let kit = stdio(
        "license = 'cc0'\ncredit = 'Sample Author' # TOPSECRET\n[[approach]]\nname = 'a'",
        &[],
    );
    let secret_code = format!("{ECHOES} // TOPSECRET");
    kit.write("problems/p/reference.rs", &secret_code)
        .write("problems/p/approaches/a.rs", &secret_code);
    kit.write("cases/p/main.toml", "flags = ['case_sensitive']\n[[case]]\ninput = \"A\\nB\\n\"");
    for (name, bytes) in [
        ("open/group.toml", &b"points = 6 # TOPSECRET\n[[case]]\nfile = '1'\nwithdrawn = 'wrong'\n[[case]]\nfile = '2'\nwhy = 'Binary.'"[..]),
        ("open/1.in", b"TOPSECRET"),
        ("open/2.in", b"\xff\0\r"),
        ("open/3.in", b"three\r\n"),
        ("open/notes.md", b"TOPSECRET"),
        ("secret/group.toml", b"hidden = true"),
        ("secret/1.in", b"TOPSECRET"),
    ] {
        kit.write(&format!("cases/p/{name}"), bytes);
    }
    let exported = kit.json("export ../first", 0);
    let files = files_below(&kit.path("../first"));
    assert!(files.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("TOPSECRET")));
    assert!(kit.read("../first/problems/p/problem.toml").contains("Sample Author"));
    kit.write("../first/solutions/p.rs", ECHOES);
    let report = kit.json("check --kit ../first", 0);
    assert_eq!(report["kit_revision"], exported["revision"]);
    let result = &report["results"][0];
    assert_eq!(
        (&result["cases"][1]["id"], &result["cases"][1]["why"], &result["score"]),
        (&"open/2".into(), &"Binary.".into(), &7.into())
    );

    kit.write("../first/cases/p/open/2.ans", "edited")
        .write("../first/cases/p/open/3.in", "three\r\n");
    kit.write("cases/p/open/4.in", "four")
        .write("languages.toml", "[language.python]\ntime_factor = 4");
    let exported = kit.json("export ../second", 0);
    kit.write("../second.zip", zip_of(files_below(&kit.path("../second"))));
    let update = kit.json("update ../second.zip --kit ../first", 0);
    assert_eq!(
        update["added"],
        serde_json::json!(["cases/p/open/4.ans", "cases/p/open/4.in", "languages.toml"])
    );
    assert_eq!(update["changed"], serde_json::json!(["cases/p/open/2.ans"]));
    assert_eq!(kit.read("../first/backups/1/cases/p/open/2.ans"), "edited");
    assert_eq!(kit.json("check --kit ../first", 0)["kit_revision"], exported["revision"]);
}

#[test]
fn ci_files_install_the_languages_that_are_needed() {
    let kit = stdio("languages = ['cpp', 'kotlin']", &[("1", "1")]);
    kit.write("problems/p/reference.py", SUMS)
        .write("languages.toml", "")
        .write("cases/p/mine/1.in", "");
    let source = "--install-from https://example.org/judge.git --rev main";
    kit.run(&format!("ci gitlab {source}")).exits(0).says("does not install Kotlin");
    let pipeline = kit.read(".gitlab-ci.yml");
    assert!(
        pipeline.contains("- command -v g++ || (")
            && pipeline.contains("install -y python3)")
            && !pipeline.contains("jdk")
    );
    kit.run(&format!("ci gradescope {source}")).exits(0);
    let archive =
        zip::ZipArchive::new(std::fs::File::open(kit.path("autograder.zip")).unwrap()).unwrap();
    let holds = |name| archive.index_for_name(name).is_some();
    assert!(
        holds("kit/languages.toml")
            && holds("kit/problems/p/reference.py")
            && !holds("kit/cases/p/mine/1.in")
    );
}
