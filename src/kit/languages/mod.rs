//! The languages that programs may be written in: a built-in table, and a kit's changes to it.

mod dialect;
mod table;
pub mod template;

use std::path::Path;
use std::sync::{Arc, LazyLock};

pub use dialect::{Dialect, camel_case};
pub use table::{Language, LanguagesFile};

use super::document::{Document, Section};
use super::formats::{KindName, ProblemFile};
use super::{Limits, files, text};
use crate::error::{Diagnostic, Error, Result};
use crate::words::{clipped, did_you_mean, listed};

/// Where a kit keeps its own.
pub const LANGUAGES_FILE: &str = "languages.toml";
const RUST: &str = "rust";

static BUILT_IN: LazyLock<Result<Vec<Arc<Language>>>> = LazyLock::new(|| {
    let document = Document::new("the built-in languages", include_str!("built_in.toml").into());
    read(&document, &[])
});

#[derive(Clone)]
pub struct Languages(Vec<Arc<Language>>);

impl Languages {
    pub fn built_in() -> Result<Self> {
        BUILT_IN.clone().map(Self)
    }

    pub fn of_kit(root: &Path) -> Result<Self> {
        let built_in = Self::built_in()?;
        let path = root.join(LANGUAGES_FILE);
        if !files::exists(&path) {
            return Ok(built_in);
        }
        let text = text::read(&path, LANGUAGES_FILE, text::Kind::Data)?;
        read(&Document::new(LANGUAGES_FILE, text), built_in.all()).map(Self)
    }

    /// Rust is the first.
    pub fn all(&self) -> &[Arc<Language>] {
        &self.0
    }

    pub fn rust(&self) -> &Arc<Language> {
        &self.0[0]
    }

    /// The language with this id, name or extension, in any letter case.
    pub fn named(&self, name: &str) -> Result<&Arc<Language>, Diagnostic> {
        let is_called = |language: &&Arc<Language>| {
            [&language.id, &language.name].iter().any(|known| known.eq_ignore_ascii_case(name))
        };
        self.0.iter().find(is_called).or_else(|| self.of_extension(name)).ok_or_else(|| {
            let ids = || self.0.iter().map(|language| language.id.as_str());
            let help = did_you_mean(name, ids())
                .unwrap_or_else(|| format!("the languages are {}", listed(ids(), "and")));
            Diagnostic::new(format!("no language is called `{}`", clipped(name, 60))).help(help)
        })
    }

    /// The languages that a problem's solutions may be in.
    pub(super) fn taken_by(&self, file: &ProblemFile) -> Result<Vec<Arc<Language>>, Diagnostic> {
        // Another language would be a way around these.
        let has_rust_rules = file.style.is_some() || file.forbid.iter().flatten().next().is_some();
        match (&file.languages, file.kind) {
            (None, _) if has_rust_rules => Ok(vec![self.rust().clone()]),
            (None, KindName::Function | KindName::Class) => Ok(vec![self.rust().clone()]),
            (None, KindName::Stdio) => Ok(self.0.clone()),
            (None, KindName::Tests) => Ok(vec![self.rust().clone()]),
            (Some(names), _) if names.is_empty() => {
                Err(Diagnostic::new("`languages` is empty").help("list one, or remove this line"))
            }
            (Some(names), _) => names.iter().map(|name| self.named(name).cloned()).collect(),
        }
    }

    /// Letter case matters only between two languages, as with `c` and `C`.
    pub fn of_extension(&self, extension: &str) -> Option<&Arc<Language>> {
        let having = |same: fn(&str, &str) -> bool| {
            // A kit's own language comes last, and may take over an extension.
            self.0.iter().rfind(|one| one.extensions.iter().any(|known| same(known, extension)))
        };
        having(|a, b| a == b).or_else(|| having(str::eq_ignore_ascii_case))
    }

    /// A file's name without its extension, and the language that the extension stands for.
    pub fn split<'n>(&self, name: &'n str) -> Option<(&'n str, &Arc<Language>)> {
        let (stem, extension) = name.rsplit_once('.')?;
        Some((stem, self.of_extension(extension)?))
    }

    /// The language of a file that someone chose to judge. Its name may end in more than the
    /// extension, as `a.py.txt` does, and without any it is Rust.
    pub fn of_file(&self, label: &str) -> Result<&Arc<Language>, Diagnostic> {
        let name = label.rsplit('/').next().unwrap_or(label);
        let name = files::stem(name, "txt").unwrap_or(name);
        let Some((_, endings)) = name.split_once('.') else { return Ok(self.rust()) };
        endings.rsplit('.').find_map(|ending| self.of_extension(ending)).ok_or_else(|| {
            let usual = self.0.iter().map(|language| format!(".{}", language.extension()));
            Diagnostic::new("no language has this file's extension").in_file(label).help(format!(
                "use {}, or add the language in {LANGUAGES_FILE}",
                listed(usual, "or")
            ))
        })
    }
}

impl Language {
    /// Whether its runtime is allowed time to start.
    pub fn starts_slowly(&self) -> bool {
        self.extra_ms > 0
    }

    pub fn is_rust(&self) -> bool {
        self.id == RUST
    }

    /// Whether `judge` drives the compiler itself, rather than run the commands in the table.
    pub fn is_built_by_rustc(&self) -> bool {
        self.run.is_empty()
    }

    /// The usual extension.
    pub fn extension(&self) -> &str {
        self.extensions.first().map_or("", String::as_str)
    }

    /// A problem's limits with this language's allowances. `time_factor` is the machine's.
    pub fn allowed(&self, limits: Limits, time_factor: f64) -> Limits {
        let scale = |ms: u64, factor: Option<f64>| ms as f64 * factor.unwrap_or(1.0);
        let longer = scale(limits.time_ms, self.time_factor) + self.extra_ms as f64 * time_factor;
        Limits {
            time_ms: if limits.time_allowance { longer.ceil() as u64 } else { limits.time_ms },
            memory_mib: limits.memory_mib + self.extra_mib,
            compile_ms: scale(limits.compile_ms, self.compile_factor).ceil() as u64,
            ..limits
        }
    }
}

/// `known`, with the document's changes and additions.
fn read(document: &Document, known: &[Arc<Language>]) -> Result<Vec<Arc<Language>>> {
    let mut top = document.parse()?;
    let mut errors = Vec::new();
    let mut languages = known.to_vec();
    let mut tables = top.take_section("language", &mut errors);
    top.read::<LanguagesFile>(&mut errors);
    for id in tables.as_ref().map(Section::keys).unwrap_or_default() {
        let Some(section) = tables.as_mut().and_then(|all| all.take_section(&id, &mut errors))
        else {
            continue;
        };
        let errors_before = errors.len();
        let mut language = Language { id, ..section.read(&mut errors) };
        if !known.is_empty() && section.get("locate").is_some() {
            let message = "a kit cannot set `locate`, as that command would run unconfined";
            errors.push(section.error("locate", message).help("give `runtime` the real path"));
        }
        let place = languages.iter().position(|known| known.id == language.id);
        if let Some(index) = place {
            language = changed(&languages[index], language, &section);
        }
        if language.name.is_empty() {
            language.name.clone_from(&language.id);
        }
        if errors.len() == errors_before {
            check(&language, &section, &mut errors);
        }
        match place {
            Some(index) => languages[index] = language.into(),
            None => languages.push(language.into()),
        }
    }
    Error::unless_empty(errors).map(|()| languages)
}

/// `old`, with the keys that `section` sets taken from `new`.
fn changed(old: &Language, new: Language, section: &Section) -> Language {
    macro_rules! merged {
        ($($key:ident)*) => {
            Language {
                id: new.id,
                // `locate` runs unconfined, so it is dropped if the kit chooses its own programs.
                locate: match ["compiler", "runtime"].iter().any(|key| section.get(key).is_some()) {
                    true => Vec::new(),
                    false => old.locate.clone(),
                },
                $($key: match section.get(stringify!($key)) {
                    Some(_) => new.$key,
                    None => old.$key.to_owned(),
                }),*
            }
        };
    }
    merged!(
        name extensions file compiler runtime compile run version environment compiler_environment
        readable compiler_readable time_factor extra_ms extra_mib compile_factor install apt
        out_of_memory stack_overflow thread_crash memory_hint starter
    )
}

fn check(language: &Language, section: &Section, errors: &mut Vec<Diagnostic>) {
    let mut refuse = |key: &str, message: String, help: &str| {
        errors.push(section.error(key, message).help(help))
    };
    for (key, is_missing, example) in [
        ("extensions", language.extensions.is_empty(), "[\"go\"]"),
        (
            "run",
            language.run.is_empty() && !(language.is_rust() && language.compile.is_empty()),
            "[\"{runtime}\", \"{folder}/{source}\"]",
        ),
        ("starter", language.starter.is_empty(), "\"a program that does nothing\""),
    ] {
        if is_missing {
            let help = format!("add a line such as `{key} = {example}`");
            refuse(key, format!("the language `{}` has no `{key}`", language.id), &help);
        }
    }
    let commands =
        [("compile", &language.compile), ("run", &language.run), ("version", &language.version)];
    for (key, command) in commands {
        if command.first().is_some_and(|program| !program.starts_with(['{', '/'])) {
            let help =
                "name it under `compiler` or `runtime`, and write {compiler} or {runtime} here";
            refuse(key, format!("`{key}` must start with the path of a program"), help);
        }
    }
    let is_word = |word: &String| {
        word.starts_with(|c: char| c.is_ascii_alphanumeric())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-_.".contains(c))
    };
    if !language.extensions.iter().all(|one| is_word(one) && !one.contains('.')) {
        refuse("extensions", "an extension must be one plain word".into(), "leave out the dot");
    }
    if !language.apt.iter().all(is_word) {
        refuse("apt", "this is not a package's name".into(), "give each its own string");
    }
    if language.file.as_ref().is_some_and(|file| file.is_empty() || file.contains('/')) {
        refuse("file", "`file` must be a name, not a path".into(), "write it as in \"main.go\"");
    }
    for (key, amount, most) in [
        ("time_factor", language.time_factor, 100.0),
        ("compile_factor", language.compile_factor, 100.0),
        ("extra_ms", Some(language.extra_ms as f64), 60_000.0),
        ("extra_mib", Some(language.extra_mib as f64), 65_536.0),
    ] {
        let least = if key.ends_with("factor") { 0.1 } else { 0.0 };
        if amount.is_some_and(|amount| !(least..=most).contains(&amount)) {
            refuse(key, format!("`{key}` must be from {least} to {most}"), "or leave it out");
        }
    }
    for (key, templates) in [
        ("file", language.file.iter().collect::<Vec<_>>()),
        ("compile", language.compile.iter().collect()),
        ("run", language.run.iter().collect()),
        ("version", language.version.iter().collect()),
        ("environment", language.environment.values().collect()),
        ("compiler_environment", language.compiler_environment.values().collect()),
        ("readable", language.readable.iter().collect()),
        ("compiler_readable", language.compiler_readable.iter().collect()),
    ] {
        let has_value = |name: &str| match name {
            _ if key == "file" => name == "class",
            "compiler" | "compiler_home" => !language.compiler.is_empty(),
            "runtime" | "runtime_home" => !language.runtime.is_empty(),
            _ => template::NAMES.contains(&name),
        };
        let stand_in = |name: &str| {
            let is_number = name.ends_with("_mib") || name.ends_with("_kib");
            has_value(name).then(|| if is_number { "0" } else { "text" }.to_owned())
        };
        if let Some(name) = templates.iter().find_map(|one| template::fill(one, stand_in).err()) {
            let usable = template::NAMES.iter().filter(|name| has_value(name));
            let help =
                format!("it may use {}", listed(usable.map(|one| format!("{{{one}}}")), "and"));
            refuse(key, format!("`{{{name}}}` has no value in `{key}`"), &help);
        }
    }
}
