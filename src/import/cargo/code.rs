//! An exercise's code, and where each goes in the kit.

use std::collections::BTreeMap;
use std::path::Path;

use super::config::Config;
use super::manifest::Manifest;
use super::tokens::Tokens;
use crate::error::Result;
use crate::import::data::plain_name;
use crate::import::notes::Notes;
use crate::import::package::{MANIFEST, Package, joined};
use crate::kit::project::{self, BINARY, LIBRARY};
use crate::kit::{Source, SourceSet, is_own_group, text};
use crate::words::listed;

pub const TESTS: &str = "tests";
const EXAMPLES: [&str; 2] = [".meta/example.rs", ".meta/exemplar.rs"];
const SOURCE: &str = "src";

#[derive(Clone)]
pub struct CodeFile {
    /// Its path from the root's folder, or from tests/.
    pub name: String,
    /// What messages call the file that it came from.
    pub origin: String,
    pub text: String,
}

impl CodeFile {
    fn read(package: &Package, path: &str, name: impl Into<String>) -> Result<Self> {
        Ok(Self { name: name.into(), origin: package.label(path), text: package.text(path)? })
    }

    pub fn tokens(&self) -> Tokens {
        Tokens::of(if is_rust(&self.name) { &self.text } else { "" })
    }

    fn is_in_module(&self, module: &str) -> bool {
        self.name.strip_prefix(module).is_some_and(|rest| rest == ".rs" || rest.starts_with('/'))
    }
}

/// In the starter and the reference, the root comes first.
pub struct Code {
    pub starter: Vec<CodeFile>,
    /// Empty if there is none.
    pub reference: Vec<CodeFile>,
    pub provided: Vec<CodeFile>,
    /// The groups, and the modules that they share.
    pub tests: Vec<CodeFile>,
    /// The other files that tests may include: their paths from tests/.
    pub test_data: Vec<String>,
}

impl Code {
    pub fn read(
        package: &Package,
        manifest: &Manifest,
        config: &Config,
        reference: Option<&Path>,
        notes: &mut Notes,
    ) -> Result<Self> {
        let mut starter = starter(package, manifest, notes)?;
        let edited = &config.files.solution;
        let is_provided = |file: &mut CodeFile| {
            let is_edited = edited.contains(&joined(SOURCE, &file.name));
            let is_module = is_rust(&file.name) && !file.name.starts_with("../");
            edited.contains(&manifest.root) && is_module && !is_edited
        };
        let provided = starter.extract_if(1.., is_provided).collect();
        let example = EXAMPLES.into_iter().find(|path| package.has(path));
        let mut reference = match (reference, example) {
            (Some(path), _) => named_reference(path, package)?,
            (None, Some(path)) => vec![CodeFile::read(package, path, LIBRARY)?],
            (None, None) => Vec::new(),
        };
        // An example replaces the starter's root, so it may need the starter's other modules.
        let declared = reference.first().map(CodeFile::tokens);
        for module in declared.iter().flat_map(Tokens::modules) {
            if !reference.iter().any(|file| file.is_in_module(module)) {
                let borrowed = starter[1..].iter().filter(|file| file.is_in_module(module));
                reference.extend(borrowed.cloned());
            }
        }
        for included in starter.iter().filter(|file| !is_rust(&file.name)) {
            let is_quoted = reference.iter().any(|file| file.text.contains(&included.name));
            if is_quoted && reference.iter().all(|file| file.name != included.name) {
                reference.push(included.clone());
            }
        }
        let tests = tests(package, manifest, notes)?;
        let test_data = package.below(TESTS).filter(|name| !is_rust(name)).map(str::to_owned);
        Ok(Self { starter, reference, provided, tests, test_data: test_data.collect() })
    }

    /// Each file, with its name in the kit.
    pub fn placed(&self, slug: &str) -> Vec<(String, &CodeFile)> {
        let mut placed = Vec::new();
        for (role, files) in [("starter", &self.starter), ("reference", &self.reference)] {
            let reaches_up = files.iter().any(|file| file.name.starts_with("../"));
            let label = |file: &CodeFile| match file.name.strip_prefix("../") {
                _ if files.len() == 1 => format!("problems/{slug}/{role}.rs"),
                None if reaches_up => format!("problems/{slug}/{role}/{SOURCE}/{}", file.name),
                above => format!("problems/{slug}/{role}/{}", above.unwrap_or(&file.name)),
            };
            placed.extend(files.iter().map(|file| (label(file), file)));
        }
        let folders = [format!("problems/{slug}/provided"), format!("cases/{slug}")];
        for (folder, files) in folders.iter().zip([&self.provided, &self.tests]) {
            placed.extend(files.iter().map(|file| (joined(folder, &file.name), file)));
        }
        placed
    }
}

fn is_rust(name: &str) -> bool {
    name.ends_with(".rs")
}

/// The library's modules, and the files that they include.
fn starter(package: &Package, manifest: &Manifest, notes: &mut Notes) -> Result<Vec<CodeFile>> {
    let root = manifest.root.as_str();
    if !package.has(root) {
        let message = format!("the exercise has no {root}, so tests have no library to call");
        let help =
            "move what the tests use to that file; for a whole program, see `judge new --stdio`";
        return Err(package.error("", message).help(help).into());
    }
    // Each path as it would be with the root at src/lib.rs, and as it is.
    let mut paths = BTreeMap::new();
    for path in package.below("").filter(|path| !path.starts_with('.')) {
        let top = path.split('/').next().unwrap_or(path);
        let inside = path.strip_prefix(project::base_of(root));
        if inside.is_some_and(|name| name == BINARY || name.starts_with("bin/")) {
            notes.leave(path, "only the library is judged");
        } else if ![TESTS, "benches", "examples", "build.rs"].contains(&top) {
            paths.insert(inside.map_or(path.to_owned(), |name| joined(SOURCE, name)), path);
        }
    }
    paths.retain(|_, path| *path != root);
    paths.insert(joined(SOURCE, LIBRARY), root);
    let read = |name: &str| package.start(paths[name], text::Kind::Source.most_bytes() + 1);
    let contents = project::gather(&Vec::from_iter(paths.keys().cloned()), read)?;
    let mut files = files_of(project::decode(&contents, &package.label(""), &package.guesses)?);
    files[0].origin = package.label(root);
    Ok(files)
}

fn files_of(sources: SourceSet) -> Vec<CodeFile> {
    let named = [(LIBRARY.to_owned(), sources.main)].into_iter().chain(sources.others);
    let file = |(name, Source { label, text })| CodeFile { name, origin: label, text };
    named.filter(|(name, _)| name != BINARY).map(file).collect()
}

fn named_reference(path: &Path, package: &Package) -> Result<Vec<CodeFile>> {
    let origin = path.display().to_string();
    let sources = if path.is_dir() {
        project::decode(&project::read(path, &origin)?, &origin, &package.guesses)?
    } else {
        let bytes = text::read_bytes(path, &origin, text::Kind::Source)?;
        SourceSet::single(&origin, package.guesses.decode(&bytes, &origin, text::Kind::Source)?)
    };
    Ok(files_of(sources))
}

fn tests(package: &Package, manifest: &Manifest, notes: &mut Notes) -> Result<Vec<CodeFile>> {
    let mut paths: Vec<String> = package.below(TESTS).map(|name| joined(TESTS, name)).collect();
    for path in manifest.tests.iter().map(|target| target.path()) {
        paths.extend((package.has(&path) && !paths.contains(&path)).then_some(path));
    }
    let switched_on = manifest.default_features();
    let mut files: Vec<CodeFile> = Vec::new();
    for path in paths.iter().filter(|path| is_rust(path)) {
        let target = manifest.tests.iter().find(|target| target.path() == *path);
        let required = target.into_iter().flat_map(|target| &target.required_features);
        let lacking: Vec<_> = required.filter(|name| !switched_on.contains(name)).collect();
        if target.is_some_and(|target| target.harness == Some(false)) {
            notes.leave(path, "it has `harness = false`, and only `#[test]` functions are cases");
            continue;
        } else if !lacking.is_empty() {
            let lacking = listed(lacking.iter().map(|name| format!("`{name}`")), "and");
            let reason = format!(
                "it needs {lacking}; to use it, copy it to the cases and add that to `features` in problem.toml"
            );
            notes.leave(path, reason);
            continue;
        }
        let name = match path.split('/').collect::<Vec<_>>()[..] {
            [TESTS, folder, "main.rs"] if package.below(&joined(TESTS, folder)).count() > 1 => {
                let help = format!(
                    "rename it to tests/{folder}.rs, and give each `mod` a `#[path = \"{folder}/...\"]`"
                );
                let message = "a group of tests must start in a file directly in tests/";
                notes.refuse(package.error(path, message).help(help));
                continue;
            }
            [TESTS, folder, "main.rs"] => group_file(folder),
            [TESTS, _, _, ..] if target.is_none() => path[TESTS.len() + 1..].to_owned(),
            ref parts => group_file(parts[parts.len() - 1].trim_end_matches(".rs")),
        };
        if let Some(twin) = files.iter().find(|file| file.name.eq_ignore_ascii_case(&name)) {
            let message = format!("this and {} would be the same group", twin.origin);
            notes.refuse(package.error(path, message).help("rename one of them"));
        }
        files.push(CodeFile::read(package, path, name)?);
    }
    notes.unless_refused()?;
    if files.iter().all(|file| file.name.contains('/')) {
        let help = format!(
            "move the `#[test]`s to a file such as tests/basic.rs that says `use {}::*;`, since tests in src/ are the student's to change",
            manifest.crate_name
        );
        return Err(package.error(MANIFEST, "the exercise has no tests/*.rs").help(help).into());
    }
    Ok(files)
}

/// One name is kept for a learner's own cases, which earn nothing.
fn group_file(name: &str) -> String {
    format!("{}{}.rs", plain_name(name), if is_own_group(name) { "_tests" } else { "" })
}
