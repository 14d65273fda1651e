//! The keys of languages.toml. The doc comments here become its JSON Schema.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

/// Languages of a kit's own, and changes to those built in: languages.toml.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[allow(dead_code, reason = "these keys are only checked, or are read apart")]
pub struct LanguagesFile {
    /// The file format. The default is 1.
    format: Option<u32>,
    /// Each language, under its id.
    #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, Language>>"))]
    language: Option<IgnoredAny>,
    /// Anything of your own.
    #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, serde_json::Value>>"))]
    extra: BTreeMap<String, IgnoredAny>,
}

/// For a built-in language, a key that is left out keeps its value.
#[derive(Default, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    /// What `languages` in problem.toml calls it, such as `cpp`.
    #[serde(skip)]
    pub id: String,
    /// What people call it, such as "C++".
    pub name: String,
    /// Without the dot. The first is the usual one.
    pub extensions: Vec<String>,
    /// The name that a solution is compiled under. The default is "solution", with its extension.
    pub file: Option<String>,
    /// Names to look for on the PATH. The first that is found is {compiler}.
    pub compiler: Vec<String>,
    /// The same for {runtime}, which is looked for beside the compiler first.
    pub runtime: Vec<String>,
    /// Prints the real path of the runtime, which a version manager's shim may hide. It runs
    /// unconfined, so a kit cannot set it.
    #[cfg_attr(test, schemars(skip))]
    pub locate: Vec<String>,
    /// The command that compiles, or only checks, {sources} in the current folder.
    pub compile: Vec<String>,
    /// The command that runs what is in {folder}.
    pub run: Vec<String>,
    /// The command whose first line `judge doctor` shows.
    pub version: Vec<String>,
    /// All the variables that a program gets. The compiler gets them too.
    pub environment: BTreeMap<String, String>,
    /// Further variables for the compiler.
    pub compiler_environment: BTreeMap<String, String>,
    /// What a program and its compiler may read, besides the system's libraries. The last part of
    /// a path may hold `*`.
    pub readable: Vec<String>,
    /// What only the compiler may read, besides the system's programs and its own bin, lib and libexec.
    pub compiler_readable: Vec<String>,
    /// Multiplies the time limit. The default is 1.
    pub time_factor: Option<f64>,
    /// Added to the time limit after that, for the runtime to start.
    pub(super) extra_ms: u64,
    /// Added to the memory limit, for the runtime itself.
    pub extra_mib: u64,
    /// Multiplies the time limit for compiling. The default is 1.
    pub(super) compile_factor: Option<f64>,
    /// What to tell someone who lacks the toolchain.
    pub install: String,
    /// The Debian and Ubuntu packages that the files from `judge ci` install.
    pub apt: Vec<String>,
    /// What a program that ran out of memory prints to standard error.
    pub out_of_memory: Vec<String>,
    /// What a program whose stack overflowed prints to standard error.
    pub stack_overflow: Vec<String>,
    /// What a program prints to standard error when a thread fails but its exit code stays 0.
    pub thread_crash: Vec<String>,
    /// Added to the message for a program that is stopped for its memory.
    pub memory_hint: Option<String>,
    /// A program that compiles, and exits with 0 on an empty input. It also tests the toolchain.
    pub starter: String,
}
