//! How often `judge explain` finds a planted bug, and how long it takes.
//!
//! Each set in benches/wrong has a folder for each bundled problem. Each file in those starts with a
//! line such as `// bug: line 7: makes one move too few`. `WRONG_SET` chooses one set.

use std::fs;
use std::path::Path;
use std::time::Instant;

use serde_json::Value;

use crate::bench::{Bench, timed};

const SETS: [&str; 2] = ["tuning", "held-out"];

#[derive(Default)]
struct Tally {
    planted: usize,
    elsewhere: usize,
    /// Of those whose planted line was not found.
    diagnosed: usize,
    failing_edits: usize,
    explain_ms: Vec<f64>,
    check_ms: Vec<f64>,
}

pub fn planted_bugs(bench: &mut Bench) {
    let chosen = std::env::var("WRONG_SET").ok();
    for set in chosen.as_deref().map_or(SETS.to_vec(), |set| vec![set]) {
        let folder = walkdir::WalkDir::new(Path::new("benches/wrong").join(set));
        let files = folder.min_depth(2).max_depth(2).sort_by_file_name();
        let files = files.into_iter().map(|entry| entry.unwrap().into_path());
        let mut tally = Tally::default();
        for file in files.filter(|file| file.extension().is_some_and(|one| one == "rs")) {
            one_solution(bench, &file, &mut tally);
        }
        report(bench, set, tally);
    }
}

fn report(bench: &mut Bench, set: &str, tally: Tally) {
    let Tally { planted, elsewhere, diagnosed, failing_edits, explain_ms, check_ms } = tally;
    let all = explain_ms.len();
    assert!(all > 0, "benches/wrong/{set} has no SLUG/N.rs");
    let missed = |found: usize| (all - found) as f64 / all as f64;
    let sides = format!("{planted} of {all} found; {elsewhere} more repaired on another line");
    bench.report(&format!("{set}: share without the planted line"), &sides, missed(planted), 0.5);
    let either = planted + diagnosed;
    let sides = format!("{either} of {all} have one; read above whether each diagnosis is true");
    let what = format!("{set}: share with neither that nor a diagnosis");
    bench.report(&what, &sides, missed(either), 1.0 / 3.0);
    let sides = format!("of {} shown", planted + elsewhere);
    bench.report(&format!("{set}: edits that fail a case"), &sides, failing_edits as f64, 0.0);
    let medians = [explain_ms, check_ms].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[all / 2]
    });
    bench.compare(&format!("{set}: an edit and explain, against an edit and check"), medians, 10.0);
}

fn one_solution(bench: &Bench, file: &Path, tally: &mut Tally) {
    let slug = file.parent().and_then(Path::file_name).unwrap().to_str().unwrap();
    let source = fs::read_to_string(file).unwrap();
    let bug = source.lines().next().and_then(|line| line.strip_prefix("// bug: line "));
    let bug = bug.unwrap_or_else(|| panic!("{} does not name its bug", file.display()));
    let planted: u64 = bug.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap();
    bench.copy_problem("explain", slug, true);
    let save = |text: &str| {
        bench.write(&format!("explain/solutions/{}.rs", slug.replace('-', "_")), text);
    };
    // Each command follows an edit of its own, so that it finds no build of the file in the cache.
    let after_edit = |edit: usize, command: &str| {
        save(&format!("{source}\n// edit {edit}\n"));
        bench.judge("explain", &format!("{command} {slug}"))
    };
    // The first run builds the problem's own programs.
    timed(&mut after_edit(0, "check"), 1);
    let (check_ms, _) = timed(&mut after_edit(1, "check"), 1);
    let mut explain = after_edit(2, "explain --fix --format json");
    let started = Instant::now();
    let output = explain.output().unwrap();
    let explain_ms = started.elapsed().as_secs_f64() * 1000.0;
    // It exits with 0 if it finds no failing input without the hidden cases.
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}: {output:?}", file.display());
    tally.check_ms.push(check_ms);
    tally.explain_ms.push(explain_ms);
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    println!("{}: {explain_ms:.0} ms against {check_ms:.0} ms", file.display());
    println!("    planted    line {bug}");
    let line = result["repair"]["line"].as_u64();
    if let Some((line, after)) = line.zip(result["repair"]["after"].as_str()) {
        let mut lines: Vec<&str> = source.lines().collect();
        lines[line as usize - 1] = after;
        save(&lines.join("\n"));
        let passes =
            bench.judge("explain", &format!("check {slug}")).output().unwrap().status.success();
        let remark = if passes { "" } else { " (FAILS A CASE)" };
        println!("    repair     line {line}: {}{remark}", after.trim());
        tally.failing_edits += usize::from(!passes);
        *(if line == planted { &mut tally.planted } else { &mut tally.elsewhere }) += 1;
    }
    if let Some(says) = result["diagnosis"]["says"].as_str() {
        let counts = line != Some(planted);
        let remark = if counts { " (counted)" } else { "" };
        println!("    diagnosis{remark}  {}", says.replace('\n', " "));
        tally.diagnosed += usize::from(counts);
    }
}
