//! An instructor's `#[test]`s: which there are, and the crate that runs one of them.

use std::fmt::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::compiler::Outcome;
use super::editions::EDITIONS;
use super::errors::Failure;
use super::harness::{Crate, Form};
use super::layout::{file_called, renaming_flags};
use super::rust::link;
use super::rustc::{self, Message};
use super::target::{TESTS_CRATE, tests_flags};
use super::{Builder, Built, CompileError, PROOF_LIMIT_MS, Unit};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::kit::{Package, SourceSet};

pub(super) const ATTRIBUTE: &str = concat!(
    include_str!("test_attribute.rs"),
    "#[proc_macro_attribute]
    pub fn test(_: TokenStream, item: TokenStream) -> TokenStream { expand(item) }"
);
/// The last `#[macro_use]` wins, so a solution cannot bring its own `assert!`.
const IMPORTS: &str = "
const _: () = (); #[macro_use] extern crate judge_attribute;
#[macro_use(assert, assert_eq, assert_ne)] extern crate judge_runtime;";

#[derive(Serialize, Deserialize)]
pub struct Listed {
    /// As in `empty::has_no_top`.
    pub path: String,
    /// The label of its file.
    pub file: String,
    /// The lines of its name and of its last brace.
    pub lines: [usize; 2],
}

/// The crate for a file of tests. Text is added only after its end, so its lines hold.
pub(super) fn test_crate(sources: &SourceSet, paths: &[String]) -> Crate {
    let (mut entries, mut table) = (String::new(), String::new());
    for (index, path) in paths.iter().enumerate() {
        let symbol = format!("{TESTS_CRATE}::{path}");
        let _ = write!(entries, "#[link_name = {symbol:?}] safe fn test{index}();");
        let _ = write!(table, "({path:?}, test{index}),");
    }
    let mut written = Crate::new(sources, None, Form::likely(""));
    written.append(&format!(
        "{IMPORTS}
        pub(crate) mod {module} {{
            unsafe extern \"Rust\" {{ {entries} }}
            #[unsafe(export_name = \"main\")]
            extern \"C\" fn start() -> i32 {{
                ::judge_runtime::serve::serve(|name, reply| ::judge_runtime::tests::run(&[{table}], &name, reply))
            }}
        }}",
        module = written.module
    ));
    written
}

impl Builder {
    /// The tests in `unit`'s sources, in the order of their lines.
    pub fn list_tests(&self, unit: Unit, package: &Package) -> Result<Built<Vec<Listed>>> {
        let key = self.identity.with(Digest::of_value(&("tests", unit.sources, package)));
        if let Some(listed) = self.cache.read_value(key) {
            return Ok(Built::Ready(listed));
        }
        let mut first_error = None;
        for edition in EDITIONS {
            match self.list_in(unit, package, edition)? {
                Built::Ready(listed) => {
                    self.cache.write_value(key, &listed);
                    return Ok(Built::Ready(listed));
                }
                rejected => first_error = first_error.or(Some(rejected)),
            }
        }
        Ok(first_error.unwrap_or(Built::Ready(Vec::new())))
    }

    fn list_in(&self, unit: Unit, package: &Package, edition: &str) -> Result<Built<Vec<Listed>>> {
        const END: &str = "judge_stops_here";
        let mut written = Crate::new(unit.sources, None, Form::likely(""));
        // An import that fails ends the compiler's work once every macro has been expanded.
        written.append(&format!("{IMPORTS} use ::std::{END};"));
        let folder = self.cache.folder()?;
        let mut flags = tests_flags(package);
        flags.extend(link(&written, edition, folder.path())?);
        flags.extend(renaming_flags(unit.sources));
        flags.extend(["--cfg=judge_lists_tests", "--emit=metadata"].map(str::to_owned));
        let runtime: &Path = &self.runtime()?.library;
        let no_solution = self.own_crate(&[("lib.rs", "")], "--crate-type=rlib", ".rlib")?;
        let crates = [
            ("judge_runtime", runtime),
            ("judge_attribute", self.attribute()?),
            (&package.name, &no_solution),
        ];
        let limit_ms = PROOF_LIMIT_MS;
        let job = rustc::job(self, &flags, &crates, folder.path(), limit_ms);
        let errors = match rustc::run(self, job, unit.cancel)? {
            Outcome::Built(_) => Vec::new(),
            Outcome::Stopped(limit) => {
                return Ok(Built::Rejected(CompileError::limit(limit, limit_ms)));
            }
            Outcome::Failed(errors) => errors,
        };
        let mut listed: Vec<Listed> = errors.iter().filter_map(Listed::read).collect();
        for test in &mut listed {
            test.file =
                file_called(unit.sources, &test.file).unwrap_or(&unit.sources.main).label.clone();
        }
        listed.sort_by(|a, b| (&a.file, a.lines).cmp(&(&b.file, b.lines)));
        let has_ended = errors.iter().any(|error| error.message.contains(END));
        let is_own = |error: &Message| {
            Listed::read(error).is_none() && !(has_ended && may_need_the_solution(error))
        };
        let own: Vec<Message> = errors.into_iter().filter(is_own).collect();
        if own.is_empty() {
            return Ok(Built::Ready(listed));
        }
        match Failure::new(unit, written, own, Vec::new()).explain() {
            error if error.place.is_some() => Ok(Built::Rejected(error)),
            error => Err(Error::judge(error.in_kit(unit.sources))),
        }
    }
}

impl Listed {
    fn read(error: &Message) -> Option<Self> {
        let report = error.message.strip_prefix(TESTS_CRATE)?.strip_prefix("::")?;
        let [path, first, last, file] = report.splitn(4, '\n').collect::<Vec<_>>()[..] else {
            return None;
        };
        let lines = [first.parse().ok()?, last.parse().ok()?];
        Some(Self { path: path.to_owned(), file: file.to_owned(), lines })
    }
}

/// Whether it is about a name, rather than the file's syntax or a file that is missing.
fn may_need_the_solution(error: &Message) -> bool {
    let about_a_macro = ["cannot find", "cannot determine resolution"];
    (error.code.is_some() && !error.has_code(&["E0583"]))
        || about_a_macro.iter().any(|start| error.message.starts_with(start))
}
