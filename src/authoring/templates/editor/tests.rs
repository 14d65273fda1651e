//! Builds the package of one tests problem: its library is your solution, and its tests are the
//! problem's files in cases/. Until there is a solution, they are all empty.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const ROOTS: [&str; 6] = ["src/lib.rs", "src/main.rs", "src/mod.rs", "lib.rs", "main.rs", "mod.rs"];

fn main() -> io::Result<()> {
    let package = env::current_dir()?;
    let slug = package.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let kit = package.ancestors().nth(2).unwrap_or(&package);
    let cases = kit.join("cases").join(&slug);
    let provided = kit.join("problems").join(&slug).join("provided");
    println!("cargo::rerun-if-changed=../../solutions");
    println!("cargo::rerun-if-changed=../../cases/{slug}");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let solution = solution(&kit.join("solutions"), &slug);
    let library = solution.as_ref().map(|root| crate_from(root, &provided)).transpose()?;
    fs::write(out.join("library"), library.unwrap_or_default())?;
    for entry in fs::read_dir("tests")? {
        let name = entry?.file_name();
        let group = Some(cases.join(&name)).filter(|group| group.is_file() && solution.is_some());
        let tests = group.map(|group| crate_from(&group, &cases)).transpose()?;
        fs::write(out.join(name), tests.unwrap_or_default())?;
    }
    Ok(())
}

fn solution(solutions: &Path, slug: &str) -> Option<PathBuf> {
    let folded = |name: &str| name.to_lowercase().replace('-', "_");
    let entries = fs::read_dir(solutions).ok()?.flatten().map(|entry| entry.path());
    let own = entries.filter(|path| {
        path.file_stem().is_some_and(|stem| folded(&stem.to_string_lossy()) == folded(slug))
    });
    let mut roots =
        own.flat_map(|path| ROOTS.map(|root| path.join(root)).into_iter().chain([path]));
    roots.find(|root| root.is_file() && root.extension().is_some_and(|end| end == "rs"))
}

/// The text of a crate that has `root` as its root. The modules in `provided` need not be beside it.
fn crate_from(root: &Path, provided: &Path) -> io::Result<String> {
    let text = String::from_utf8_lossy(&fs::read(root)?).into_owned();
    let folder = root.parent().unwrap_or(root);
    let is_inner = |line: &str| ["#![", "//!"].iter().any(|start| line.starts_with(start));
    let needs_a_copy = |line: &str| {
        is_inner(line) || module_file(line, provided).is_some_and(|file| !file.starts_with(folder))
    };
    if !text.lines().any(needs_a_copy) {
        return Ok(format!("include!({root:?});"));
    }
    // An included file may have no inner attribute, and finds modules only beside itself. So the
    // compiler gets a copy, with the same line numbers, and the editor gets the file as a module.
    let copied =
        |line: &str| match module_file(line, provided).or_else(|| module_file(line, folder)) {
            Some(file) => format!("#[path = {file:?}] {line}\n"),
            None if is_inner(line) => "\n".to_owned(),
            None => format!("{line}\n"),
        };
    let copy: String = text.trim_start_matches('\u{feff}').lines().map(copied).collect();
    Ok(format!("{copy}#[cfg(rust_analyzer)] #[path = {root:?}] mod in_the_editor;"))
}

/// For a line such as `pub mod graph;`, that module's file in `folder`.
fn module_file(line: &str, folder: &Path) -> Option<PathBuf> {
    let (before, after) = line.split_once("mod ")?;
    let (name, _) =
        after.split_once(';').filter(|_| before.is_empty() || before.starts_with("pub"))?;
    let files = [format!("{name}.rs"), format!("{name}/mod.rs")];
    files.iter().map(|file| folder.join(file)).find(|file| file.is_file())
}
