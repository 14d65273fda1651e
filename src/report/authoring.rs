//! What `new`, `case add`, `export` and `update` show a person.

use super::Invocation;
use super::case::heading;
use super::page::{Page, Tone::*};
use crate::authoring::add::{Added, AddedCase};
use crate::authoring::export::Handout;
use crate::authoring::scaffold::Scaffold;
use crate::authoring::update::{Kept, Update};
use crate::words::{counted, grouped};

const MOST_CASES_LISTED: usize = 10;

pub fn scaffold(page: &mut Page, slug: &str, scaffold: &Scaffold, invocation: &Invocation) {
    heading(page, true, &format!("Made the problem {slug}"));
    scaffold.files.iter().for_each(|file| page.line(2, Plain, file));
    page.section(0, Strong, "Next");
    page.line(2, Plain, &format!("1. {}", scaffold.first_step));
    match &scaffold.example {
        Some(example) => {
            let example = format!("{example} --group examples");
            let add = invocation.command("case add", slug, example.trim_start());
            page.pieces(2, [(Plain, "2. Add cases: "), (Command, &add)]);
        }
        None => {
            page.line(2, Plain, &format!("2. Write #[test]s in cases/{slug}/, a file to a group."))
        }
    }
    page.pieces(2, [(Plain, "3. Verify it: "), (Command, &invocation.command("verify", slug, ""))]);
}

pub fn added(page: &mut Page, added: &Added) {
    heading(page, true, &format!("Added {} to {}", counted(added.cases.len(), "case"), added.file));
    for AddedCase { id, input, expected } in added.cases.iter().take(MOST_CASES_LISTED) {
        page.line(2, Plain, &format!("{id}: {} gives {}", input.brief(), expected.brief()));
    }
    if added.cases.len() > MOST_CASES_LISTED {
        let more = grouped(added.cases.len() - MOST_CASES_LISTED);
        page.line(2, Plain, &format!("and {more} more"));
    }
}

pub fn handout(page: &mut Page, dir: &str, slugs: &[String], handout: &Handout) {
    let problems = counted(slugs.len(), "problem");
    let files = counted(handout.files.len(), "file");
    heading(page, true, &format!("Wrote the handout {dir}: {problems} in {files}"));
    let is_reference =
        |file: &String| file.starts_with("problems/") && file.contains("/reference.");
    if handout.files.iter().any(is_reference) {
        let warning = "It holds the reference solutions, so it is for practice, not for marks.";
        page.line(2, Plain, warning);
    }
    page.section(0, Strong, "Left behind");
    for slug in slugs {
        let within =
            |top: &str, file: &str| file.strip_prefix(&format!("{top}/{slug}/")).map(str::to_owned);
        let name = |file: &String| {
            if let Some(name) = within("problems", file) {
                return Some(name.split_inclusive('/').next()?.to_owned());
            }
            let group = within("cases", file)?.split_inclusive('/').next()?.to_owned();
            let folder = format!("cases/{slug}/{group}");
            let is_visible = handout.files.iter().any(|file| file.starts_with(&folder));
            let tests = folder.strip_suffix(".toml").map(|stem| format!("{stem}.rs"));
            let is_settings = tests.is_some_and(|tests| handout.left_behind.contains(&tests));
            let what = match (is_visible, is_settings) {
                (true, _) => "other files",
                (false, true) => "the settings",
                (false, false) => "the cases",
            };
            Some(format!("{what} in {group}"))
        };
        let mut names: Vec<String> = handout.left_behind.iter().filter_map(name).collect();
        names.dedup();
        if !names.is_empty() {
            page.paragraph(2, &format!("{slug}: {}", names.join(", ")));
        }
    }
    let has_solvers = |file: &String| file.contains("/approaches/") || file.contains("/pitfalls/");
    let rest = match handout.files.iter().any(has_solvers) {
        true => " and [extra]",
        false => ", [extra], and the lists of approaches and pitfalls",
    };
    page.line(2, Plain, &format!("Everywhere: solutions/, comments{rest}"));
}

pub fn update(page: &mut Page, update: &Update) {
    let changes =
        [("added", &update.added), ("changed", &update.changed), ("removed", &update.removed)];
    let count: usize = changes.iter().map(|(_, files)| files.len()).sum();
    let updated = format!("Updated {}", counted(count, "file"));
    heading(page, true, if count == 0 { "Already up to date" } else { &updated });
    for (verb, files) in changes {
        files.iter().for_each(|file| page.line(2, Plain, &format!("{verb:9}{file}")));
    }
    for Kept { file, copy } in &update.kept {
        page.line(2, Strong, &format!("Your version of {file} is kept as {copy}"));
    }
}

pub fn ci(page: &mut Page, file: &str, rust: &str, is_autograder: bool) {
    let version = env!("CARGO_PKG_VERSION");
    heading(page, true, &format!("Wrote {file}, with judge {version} and Rust {rust}"));
    page.paragraph(2, if is_autograder {
        "Upload it under Configure Autograder. It holds the hidden cases, so keep it from students."
    } else {
        "Commit it with the handout. Its marks are advisory, since students can change their own copy."
    });
}
