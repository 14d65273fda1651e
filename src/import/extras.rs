//! The parts of a package that no other step reads.

use super::notes::Notes;
use super::package::{DOMJUDGE, METADATA, Package, TIME_LIMIT};
use super::{statement, submissions, validator};

/// Refuses the parts that affect verdicts, and lists the others as left behind.
pub(super) fn account_for(package: &Package, notes: &mut Notes) {
    let read =
        [METADATA, DOMJUDGE, TIME_LIMIT, "data", submissions::FOLDER, statement::ATTACHMENTS];
    let read = [&read[..], &statement::FOLDERS, &validator::FOLDERS].concat();
    for name in package.names("") {
        if read.contains(&name) || statement::is_candidate(name) {
            continue;
        }
        let refusal = |message: &str, help: &str| package.error(name, message).help(help);
        let path = if package.has(name) { name.to_owned() } else { format!("{name}/") };
        match name {
            "include" => notes.refuse(refusal(
                "files cannot be added to solutions, and those that need them would fail",
                "remove this folder if a solution can do without them",
            )),
            "static_validator" => notes.refuse(refusal(
                "a solution's source cannot be checked, so some would be accepted wrongly",
                "remove this folder to judge by output alone",
            )),
            "input_validators" | "input_format_validators" | "answer_validators" => {
                notes.leave(path, "the cases are imported as they are, without these checks")
            }
            "generators" => notes.leave(path, "only the cases that are in data/ are imported"),
            "graders" => notes.leave(path, "no group asks for a custom grader"),
            "input_visualizer" | "output_visualizer" => {
                notes.leave(path, "judge draws no pictures of cases")
            }
            "solution" => notes.leave(path, "it could be the start of a lesson.md"),
            _ => notes.leave(path, "a kit has no place for it"),
        }
    }
}
