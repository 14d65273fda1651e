//! Solutions of several files, starters, and the files that go with a statement.

mod attachments;
mod authoring;
mod grading;
mod solutions;

use crate::harness::Kit;

const ROOT: &str = "mod math;\npub fn double(x: i32) -> i32 {\n    math::twice(x)\n}\n";
const MATH: &str = "pub fn twice(x: i32) -> i32 {\n    2 * x\n}\n";

fn write_folder(kit: &Kit, folder: &str, files: &[(&str, &str)]) {
    for (name, text) in files {
        kit.write(&format!("{folder}/{name}"), text);
    }
}
