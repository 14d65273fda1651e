//! The parts of a package that no other step reads.

use super::notes::Notes;
use super::package::{DOMJUDGE, METADATA, Package, TIME_LIMIT};
use super::{statement, submissions, validator};

/// Refuses the parts that affect verdicts, and lists the others as left behind.
pub fn account_for(package: &Package, notes: &mut Notes) {
    let read =
        [METADATA, DOMJUDGE, TIME_LIMIT, "data", submissions::FOLDER, statement::ATTACHMENTS];
    let read = [&read[..], &statement::FOLDERS, &validator::FOLDERS].concat();
    for name in package.names("") {
        if read.contains(&name) || statement::is_candidate(name) {
            continue;
        }
        let mut refuse =
            |message: &str, help: &str| notes.refuse(package.error(name, message).help(help));
        let reason = match name {
            "include" => {
                refuse(
                    "files cannot be added to solutions, and those that need them would fail",
                    "remove this folder if a solution can do without them",
                );
                continue;
            }
            "static_validator" => {
                refuse(
                    "a solution's source cannot be checked, so some would be accepted wrongly",
                    "remove this folder to judge by output alone",
                );
                continue;
            }
            "input_validators" | "input_format_validators" | "answer_validators" => {
                "the cases are imported as they are, without these checks"
            }
            "generators" => "only the cases that are in data/ are imported",
            "graders" => "no group asks for a custom grader",
            "input_visualizer" | "output_visualizer" => "judge draws no pictures of cases",
            "solution" => "it could be the start of a lesson.md",
            _ => "a kit has no place for it",
        };
        notes.leave(if package.has(name) { name.to_owned() } else { format!("{name}/") }, reason);
    }
}
