//! Finds a language's compiler and runtime on this machine, and fills them into its commands.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use super::Cache;
use super::foreign::Launch;
use super::toolchain::{ExitCode, all_on_path, answer_of, stamp};
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::kit::files::matches_name;
use crate::kit::languages::{Language, template};
use crate::words::{clipped, listed};

/// A shim takes longer to ask than most cases do to run, but may come to mean another version.
const SECONDS_REMEMBERED: u64 = 3600;

pub struct Tools {
    pub language: Arc<Language>,
    compiler: Option<PathBuf>,
    runtime: Option<PathBuf>,
    /// Covers the language's table and the programs that were found for it.
    pub identity: Digest,
}

/// The placeholders that depend on the program rather than on the machine.
#[derive(Debug, Default, Clone)]
pub struct Blanks {
    pub folder: PathBuf,
    pub source: String,
    pub sources: Vec<String>,
    pub class: String,
    pub main_class: String,
    pub memory_mib: u64,
    /// Present if a harness calls the solution.
    pub launch: Option<Launch>,
}

impl Blanks {
    /// What a tool printed, with its copy of the source called by the real file's name.
    pub fn relabelled(&self, printed: &str, label: &str) -> String {
        // A runtime may name the folder by its real path.
        let folders = self.folder.canonicalize().into_iter().chain([self.folder.clone()]);
        let text = folders.fold(printed.to_owned(), |text, folder| {
            text.replace(&format!("{}/", folder.display()), "")
        });
        text.replace(&self.source, label)
    }
}

impl Tools {
    pub fn find(language: &Arc<Language>, cache: &Cache) -> Result<Self> {
        let lacks = |what: String| {
            let message = format!("{} needs {what}, which was not found", language.name);
            unusable(language, message)
        };
        let first = |names: &[String], beside: Option<&Path>| {
            if names.is_empty() {
                return Ok(None);
            }
            let near = names.iter().filter_map(|name| Some(beside?.join(name)));
            let candidates = near.chain(names.iter().map(PathBuf::from));
            let found = candidates.flat_map(|name| all_on_path(&name)).next();
            found
                .map(Some)
                .ok_or_else(|| lacks(listed(names.iter().map(|name| format!("`{name}`")), "or")))
        };
        let compiler = first(&language.compiler, None)?;
        let runtime = first(&language.runtime, compiler.as_deref().and_then(Path::parent))?;
        let runtime = runtime.map(|found| located(language, found, cache)).transpose()?;
        let stamps = [&compiler, &runtime].into_iter().flatten().map(|path| stamp(path));
        let identity = Digest::of_parts(stamps).with(Digest::of_value(&**language));
        let tools = Self { language: language.clone(), compiler, runtime, identity };
        let programs =
            [&language.compile, &language.run].into_iter().filter_map(|words| words.first());
        let mut programs = programs
            .filter(|word| !word.contains("{folder}"))
            .map(|word| tools.fill(word, &Blanks::default()));
        match programs.find(|program| !Path::new(program).is_file()) {
            Some(absent) => Err(lacks(absent)),
            None => Ok(tools),
        }
    }

    /// The program that says most about which toolchain this is.
    pub fn path(&self) -> Option<&Path> {
        self.compiler.as_deref().or(self.runtime.as_deref())
    }

    pub(super) fn fill(&self, template: &str, blanks: &Blanks) -> String {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let value = |name: &str| match name {
            "compiler" => self.compiler.as_deref().map(text),
            "runtime" => self.runtime.as_deref().map(text),
            "compiler_home" => home(self.compiler.as_deref()?).as_deref().map(text),
            "runtime_home" => home(self.runtime.as_deref()?).as_deref().map(text),
            "folder" => Some(text(&blanks.folder)),
            "source" | "sources" => Some(blanks.source.clone()),
            "class" => Some(blanks.class.clone()),
            "main_class" => Some(blanks.main_class.clone()),
            "memory_mib" => Some(blanks.memory_mib.to_string()),
            // The JVM refuses more.
            "stack_kib" => Some((blanks.memory_mib.min(1024) << 10).to_string()),
            _ => None,
        };
        // The names were checked when the table was read.
        template::fill(template, value).unwrap_or_default()
    }

    /// The program, and its arguments.
    pub(super) fn command(&self, words: &[String], blanks: &Blanks) -> (OsString, Vec<OsString>) {
        let mut words = words.iter().flat_map(|word| match word.as_str() {
            "{sources}" => blanks.sources.clone(),
            _ => vec![self.fill(word, blanks)],
        });
        (words.next().unwrap_or_default().into(), words.map(OsString::from).collect())
    }

    pub(super) fn variables(
        &self,
        table: &BTreeMap<String, String>,
        blanks: &Blanks,
    ) -> Vec<(String, OsString)> {
        table.iter().map(|(name, value)| (name.clone(), self.fill(value, blanks).into())).collect()
    }

    pub(super) fn paths(&self, patterns: &[String]) -> Vec<PathBuf> {
        let filled = patterns.iter().map(|pattern| self.fill(pattern, &Blanks::default()));
        filled
            .flat_map(|pattern| matching(Path::new(&pattern)))
            .filter(|path| path.is_absolute())
            .collect()
    }

    /// The folders of the tools themselves. Never a whole prefix, where a kit might be kept.
    pub(super) fn own_folders(&self) -> Vec<PathBuf> {
        let homes =
            [&self.compiler, &self.runtime].into_iter().flatten().filter_map(|tool| home(tool));
        homes
            .flat_map(|home| ["bin", "lib", "lib64", "libexec"].map(|part| home.join(part)))
            .collect()
    }

    /// The PATH for a compiler that starts other programs.
    pub(super) fn search_path(&self) -> OsString {
        let own =
            [&self.runtime, &self.compiler].into_iter().flatten().filter_map(|tool| tool.parent());
        env::join_paths(own.chain(["/usr/bin", "/bin"].map(Path::new))).unwrap_or_default()
    }
}

/// The error for a toolchain that is missing or broken.
pub(super) fn unusable(language: &Language, message: String) -> Error {
    let help = Some(language.install.clone()).filter(|help| !help.is_empty());
    Error::judge(Diagnostic::new(message).maybe_help(help))
}

/// The folder above the one that a tool really is in.
fn home(tool: &Path) -> Option<PathBuf> {
    Some(tool.canonicalize().ok()?.ancestors().nth(2)?.to_owned())
}

/// The paths that match a pattern whose last part may hold `*`.
fn matching(pattern: &Path) -> Vec<PathBuf> {
    let wanted = pattern.file_name().unwrap_or_default().to_string_lossy();
    let Some(folder) = pattern.parent().filter(|_| wanted.contains('*')) else {
        return vec![pattern.to_owned()];
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let found = entries.filter(|entry| matches_name(&wanted, &entry.file_name().to_string_lossy()));
    found.map(|entry| entry.path()).collect()
}

/// The runtime that `found` stands for, if it is a version manager's shim.
fn located(language: &Language, found: PathBuf, cache: &Cache) -> Result<PathBuf> {
    let fill = |word: &String| match word.as_str() {
        "{runtime}" => found.as_os_str().to_owned(),
        _ => word.into(),
    };
    let command: Vec<OsString> = language.locate.iter().map(fill).collect();
    let Some((program, arguments)) = command.split_first() else { return Ok(found) };
    let chooses_version = |(name, _): &(OsString, OsString)| {
        let ends = ["PATH", "_VERSION", "_HOME"];
        ends.iter().any(|end| name.as_encoded_bytes().ends_with(end.as_bytes()))
    };
    let choosers: BTreeSet<_> = env::vars_os().filter(chooses_version).collect();
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let period = now.as_secs() / SECONDS_REMEMBERED;
    let key = stamp(&found).with(Digest::of_value(&(&command, choosers, period)));
    let real =
        |path: &Path| path.canonicalize().ok().filter(|real| path.is_absolute() && real.is_file());
    if let Some(path) = cache.read_value(key).and_then(|path: PathBuf| real(&path)) {
        return Ok(path);
    }
    let answer = answer_of(program, arguments, ExitCode::Ignored)
        .inspect(|path| cache.write_value(key, path));
    answer.and_then(|path| real(path.as_ref()).ok_or_else(String::new)).map_err(|cause| {
        let cause = cause.lines().next().unwrap_or("it does not say where it is installed");
        unusable(language, format!("{} does not work: {}", found.display(), clipped(cause, 300)))
    })
}
