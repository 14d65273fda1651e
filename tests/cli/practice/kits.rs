//! `init` and a bare `update`, and what a kit gives to Cargo.

use super::*;

const FIRST: &str = "flood-fill";

fn fresh() -> Kit {
    let kit = Kit::empty();
    kit.run("init .").exits(0);
    kit
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn each_step_of_a_first_visit_points_to_the_next() {
    let kit = Kit::empty();
    kit.shell("judge").exits(0).says("judge init practice");
    kit.run("init .").exits(0).says("14 problems").says("judge start flood-fill");
    assert_eq!(statuses(&kit), ["not-started"; 14].join(" "));
    kit.run("start flood").exits(0).says("judge show flood-fill");
    kit.run("show").exits(0).says("pub fn flood_fill").says("judge check flood-fill");
    kit.run("check").exits(1).says("not yet implemented").says("judge hint flood-fill");
    kit.run("hint").exits(0).says("Hint 1 of 4").says("judge check flood-fill");
    let settings: toml::Table = kit.read("problems/flood-fill/problem.toml").parse().unwrap();
    let pitfall = settings["pitfall"][0]["name"].as_str().unwrap();
    let solve = |file: &str| {
        kit.write("solutions/flood_fill.rs", kit.read(&format!("problems/{FIRST}/{file}.rs")))
    };
    solve(&format!("pitfalls/{pitfall}"))
        .run("check")
        .exits(1)
        .says(&format!("known mistake ({pitfall})"));
    kit.shell("judge").exits(0).says("You are working on Flood Fill");
    solve("reference").run("check").exits(0).says("judge bench flood-fill");
    kit.run("bench flood").exits(0).says("Yours grows like n^").says("judge lesson flood-fill");
    kit.run("lesson").exits(0).never_says("anyway").says("judge quiz flood-fill");
    let next = "judge start binary-tree-level-order-traversal";
    kit.shell("yes a | judge quiz").exits(0).says("You got").says(next);
    kit.shell("judge").exits(0).says("solved 1 of 14").says(next);
}

#[test]
fn init_takes_only_an_empty_folder_or_a_new_repository() {
    let kit = Kit::empty();
    kit.write("busy/notes.txt", "mine").run("init busy").exits(2).says("not empty");
    kit.run("init busy/notes.txt").exits(2);
    assert_eq!(files_below(&kit.path("busy")).len(), 1);
    kit.write("repo/.git/HEAD", "ref")
        .write("repo/.gitignore", "mine")
        .run("init repo")
        .exits(0)
        .says("cd repo");
    assert_eq!(kit.read("repo/.gitignore"), "mine");
    kit.run("init repo").exits(2).says("judge update");
    let shipped = |top: &str| {
        files_below(top.as_ref()).into_iter().filter(|(file, _)| !file.ends_with("/mine.toml"))
    };
    for top in ["problems", "cases"] {
        assert!(files_below(&kit.path(&format!("repo/{top}"))).into_iter().eq(shipped(top)));
    }
    assert_eq!(files_below(&kit.path("repo/solutions")), [(".gitkeep".to_owned(), Vec::new())]);
}

#[test]
fn a_bare_update_brings_new_and_corrected_problems_and_loses_nothing() {
    let kit = fresh();
    kit.run("update").exits(0).says("Already up to date");
    let [corrected, both, edited] =
        ["statement.md", "lesson.md", "quiz.toml"].map(|file| format!("problems/{FIRST}/{file}"));
    let originals = [&corrected, &both].map(|file| kit.read(file));
    // The kit of an older judge: two files differ, and two problems did not exist.
    let older = "cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4";
    let age = |line: &str| match [&corrected, &both].iter().find(|file| line.contains(**file)) {
        Some(file) => format!("\"{file}\" = \"{older}\"\n"),
        None if line.contains("word-ladder") || line.contains("open-the-lock") => String::new(),
        None => format!("{line}\n"),
    };
    kit.write("kit.toml", kit.read("kit.toml").lines().map(age).collect::<String>());
    kit.shell(
        "rm -r problems/word-ladder cases/word-ladder problems/open-the-lock cases/open-the-lock",
    )
    .exits(0);
    let own = [
        (&edited[..], "# my notes"),
        ("problems/open-the-lock/problem.toml", "# my own"),
        ("solutions/flood_fill.rs", "// work"),
        ("Cargo.toml", "# changed"),
    ];
    let script = kit.read("editor/build.rs");
    let recorded =
        kit.read("kit.toml").parse::<toml::Table>().unwrap()["editor"]["editor/build.rs"].clone();
    replace_in(&kit, "kit.toml", recorded.as_str().unwrap(), older);
    kit.write("editor/build.rs", "old").shell("rm editor/lib.rs").exits(0);
    for (file, text) in [(&corrected[..], "old"), (&both, "my edit")].iter().chain(&own) {
        kit.write(file, text);
    }
    let update = kit.json("update", 0);
    assert_eq!(update["kept"].as_array().unwrap().len(), 1, "{update}");
    assert_eq!([&corrected, &both].map(|file| kit.read(file)), originals);
    assert_eq!(kit.read(&format!("backups/1/{both}")), "my edit");
    assert!(kit.read("editor/build.rs") == script && kit.path("editor/lib.rs").exists());
    assert!(own.iter().all(|(file, text)| kit.read(file) == *text));
    assert!(kit.path("cases/word-ladder").exists() && !kit.path("cases/open-the-lock").exists());
    kit.run("update").exits(0).says("Already up to date");
    replace_in(&kit, "kit.toml", env!("CARGO_PKG_VERSION"), "99.0.0");
    kit.run("update").exits(2).says("upgrade judge");
}

#[test]
fn a_handout_teaches_only_when_asked_and_never_takes_the_built_in_problems() {
    let kit = classroom();
    kit.run("export plain").exits(0);
    kit.run("--kit plain lesson p --yes").exits(2).says("--with-lessons");
    kit.run("--kit plain update").exits(2).says("name the newer handout");
    assert!(
        kit.read("plain/.gitignore").contains("target") && kit.path("plain/Cargo.toml").exists()
    );
    kit.run("export full --with-lessons").exits(0);
    kit.run("--kit full verify p").exits(0).says("the lesson, quiz, bench and trace");
}

#[test]
fn cargo_checks_every_starter_and_every_form_of_solution() {
    let kit = fresh();
    kit.shell("for problem in problems/*; do judge start $problem; done").exits(0);
    kit.run("check binary-tree --case examples/1").exits(1).says("not yet implemented");
    let method =
        "impl Solution { pub fn f(list: Option<Box<ListNode>>) -> bool { list.is_some() } }\n";
    let forms = [
        ("pasted", format!("// pub struct ListNode {{}}\n{method}")),
        (
            "Own-Types",
            format!("//! Mine.\nstruct Solution;\nstruct ListNode;\n{method}fn main() {{}}"),
        ),
        ("with_attribute", format!("#![allow(unused)]\n{method}")),
        ("from_a_module", format!("use super::*;\n{method}")),
        ("notes copy", "litter".to_owned()),
    ];
    for (name, code) in forms {
        kit.write(&format!("solutions/{name}.rs"), code);
    }
    let helper = "use crate::TreeNode;\npub fn f(_: TreeNode) -> i32 { crate::ONE }\n";
    for (folder, start) in [("documented/src", "//! Mine.\n"), ("older", ""), ("project/src", "")] {
        kit.write(
            &format!("solutions/{folder}/lib.rs"),
            format!("{start}mod a;\nconst ONE: i32 = 1;"),
        );
        kit.write(&format!("solutions/{folder}/a.rs"), helper);
    }
    kit.write("solutions/plain/mod.rs", format!("mod a;\n{method}"))
        .write("solutions/plain/a.rs", "");
    kit.shell("cargo check --offline").exits(0);
    kit.write("solutions/older/a.rs", helper.replace("i32", "bool"));
    kit.write("solutions/later.rs", "impl Solution {\n    fn f() -> i32 { true }\n}\n");
    kit.shell("cargo check --offline")
        .exits(101)
        .says("solutions/later.rs:2")
        .says("solutions/older/a.rs:2");
}

#[test]
fn completions_cover_the_commands() {
    let kit = Kit::empty();
    for shell in ["zsh", "fish"] {
        kit.run(&format!("completions {shell}")).exits(0).says("watch");
    }
    kit.shell("judge completions bash > script; bash -c '. ./script; COMP_WORDS=(judge les); COMP_CWORD=1; _judge judge les judge; echo $COMPREPLY'")
        .exits(0)
        .says("lesson");
}

#[cfg(target_os = "linux")]
#[test]
fn more_problems_do_not_mean_more_listings_of_the_solutions() {
    use rustix::fs::inotify::{self, CreateFlags, WatchFlags};

    let listings = |problems: usize, command: &str| {
        let kit = Kit::empty();
        for number in 0..problems {
            kit.write(&format!("problems/p{number}/problem.toml"), "kind = 'stdio'");
            kit.write(&format!("cases/p{number}/a.toml"), "[[case]]\ninput = ''\nexpected = ''");
        }
        kit.write("solutions/p0.rs", "fn main() {}");
        let watcher = inotify::init(CreateFlags::NONBLOCK | CreateFlags::CLOEXEC).unwrap();
        // Like events in a row are merged, so the closes are there to keep the opens apart.
        let wanted = WatchFlags::OPEN | WatchFlags::CLOSE_NOWRITE;
        inotify::add_watch(&watcher, kit.path("solutions"), wanted).unwrap();
        kit.run(command).exits(0);
        let mut buffer = [std::mem::MaybeUninit::uninit(); 4096];
        let mut events = inotify::Reader::new(&watcher, &mut buffer);
        let is_the_folder = || Some(events.next().ok()?.file_name().is_none());
        std::iter::from_fn(is_the_folder).filter(|is_it| *is_it).count()
    };
    for command in ["list", "check"] {
        let few = listings(2, command);
        assert!(few > 0);
        assert_eq!(listings(20, command), few, "{command}");
    }
}
