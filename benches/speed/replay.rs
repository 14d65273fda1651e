//! How many ordinary solutions `judge replay` can record: the bundled ones, and those in benches/wrong.

use std::path::Path;

use serde_json::Value;

use crate::bench::Bench;

pub fn share_recorded(bench: &mut Bench) {
    let (mut all, mut failed, mut steps_without_values) = (0, 0, 0);
    let files = ["problems", "benches/wrong"].into_iter().flat_map(walkdir::WalkDir::new);
    for file in files.map(|entry| entry.unwrap().into_path()) {
        let Some(slug) = problem_of(&file) else { continue };
        bench.copy_problem("replay", slug, true);
        let command = format!("replay {slug} --format json --solution");
        let mut command = bench.judge("replay", &command);
        let output = command.arg(file.canonicalize().unwrap()).output().unwrap();
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        let steps = result["steps"].as_array().map_or(&[][..], Vec::as_slice);
        let has_values = steps.iter().any(|step| step["changed"] != serde_json::json!({}));
        all += 1;
        steps_without_values += usize::from(!steps.is_empty() && !has_values);
        if !has_values {
            failed += 1;
            println!("{}: not recorded: {}", file.display(), result["errors"]);
        }
    }
    let sides =
        format!("{} of {all} recorded; {steps_without_values} more had no values", all - failed);
    bench.report("share that replay cannot record", &sides, failed as f64 / all as f64, 0.02);
}

/// The slug, if this is a Rust solver of a problem that has inputs.
fn problem_of(file: &Path) -> Option<&str> {
    let parts = Vec::from_iter(file.to_str()?.strip_suffix(".rs")?.split('/'));
    let (["problems", slug, "reference"]
    | ["problems", slug, "approaches" | "pitfalls", _]
    | ["benches", _, _, slug, _]) = parts[..]
    else {
        return None;
    };
    let settings = std::fs::read_to_string(format!("problems/{slug}/problem.toml")).ok()?;
    (!settings.contains("kind = \"tests\"")).then_some(slug)
}
