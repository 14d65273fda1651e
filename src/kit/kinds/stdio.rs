//! A problem that asks for a whole program. Its inputs and answers are text, as the program reads
//! and prints them.

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::{Given, Notation};
use crate::blob::{Blob, KEPT_BYTES};
use crate::error::{Diagnostic, Result};
use crate::kit::document::Section;
use crate::kit::formats::{CompareMode, ProblemFile};
use crate::kit::languages::Language;
use crate::kit::loader::Loader;
use crate::kit::{Shown, Source, SourceSet, arguments, files};
use crate::values::tokens::Rules;
use crate::values::{Type, Value};
use crate::words::listed;

const CHECKER: &str = "checker";
pub const HEADERS: [&str; 4] = ["h", "hh", "hpp", "hxx"];
const MAIN_NAMES: [&str; 5] = ["main", "__main__", CHECKER, "validate", "validator"];
/// The keys that need a signature.
const FUNCTION_KEYS: [&str; 6] = ["signature", "also_check", "require", "input", "bench", "trace"];

#[derive(Serialize)]
pub struct Stdio {
    flags: Vec<String>,
    tolerance: Option<f64>,
    /// Without one, tokens are compared.
    checker: Option<SourceSet>,
}

impl Stdio {
    /// The token comparison that these flags ask for. They were checked when they were loaded.
    pub fn rules(&self, flags: &[String]) -> Rules {
        Rules::parse(flags).unwrap_or_default().or_tolerance(self.tolerance)
    }
}

fn read_text(key: &str, given: Given) -> Result<Blob> {
    let not_a_string = || Diagnostic::new(format!("in a stdio problem, `{key}` must be a string"));
    let text = match given {
        Given::Words(words) => typed(&words.join(" ")),
        Given::Json(json) => json.as_str().ok_or_else(not_a_string)?.to_owned(),
        Given::Toml(_, node) => {
            let help = "put it in double quotes, or in three of them if it has several lines";
            node.get_ref().as_str().ok_or_else(|| not_a_string().help(help))?.to_owned()
        }
    };
    Ok(text.into_bytes().into())
}

/// Text from the command line. Unless it is quoted as TOML, it gets a final line ending.
fn typed(text: &str) -> String {
    match arguments::parse_value("", &Type::Str, text) {
        Ok(Value::Str(quoted)) if quoted != text => quoted,
        _ if text.is_empty() || text.ends_with('\n') => text.to_owned(),
        _ => format!("{text}\n"),
    }
}

impl Notation for Stdio {
    fn name(&self) -> &'static str {
        "stdio"
    }

    fn read_input(&self, given: Given) -> Result<Blob> {
        let Given::Words(words) = given else { return read_text("input", given) };
        match words.first().and_then(|word| word.strip_prefix("input=")) {
            Some(text) if words.len() == 1 => Ok(typed(text).into_bytes().into()),
            _ => Err(Diagnostic::new("a stdio problem takes one text as its input")
                .help(format!("give {}", self.sample_input()[1]))
                .into()),
        }
    }

    fn read_answer(&self, given: Given, _: Option<&Blob>) -> Result<Blob> {
        read_text("expected", given)
    }

    fn is_bare_input(&self, _: &Map<String, Json>) -> bool {
        false
    }

    /// Text of several lines keeps them.
    fn write_input(&self, input: &Blob, most_bytes: u64) -> Option<String> {
        let text = input.text(most_bytes)?;
        if !text.trim_end().contains('\n') {
            return Some(Value::Str(text).to_toml());
        }
        let escaped = |line: &str| {
            let quoted = Value::Str(line.to_owned()).to_toml();
            quoted[1..quoted.len() - 1].to_owned()
        };
        let lines: Vec<String> = text.split('\n').map(escaped).collect();
        Some(format!("\"\"\"\n{}\"\"\"", lines.join("\n")))
    }

    fn write_answer(&self, answer: &Blob, most_bytes: u64) -> Option<String> {
        self.write_input(answer, most_bytes)
    }

    fn show_input(&self, input: &Blob) -> Shown {
        Shown::Text(input.preview(KEPT_BYTES))
    }

    fn show_answer(&self, answer: &Blob, _: u64) -> Shown {
        self.show_input(answer)
    }

    fn takes_files(&self) -> bool {
        true
    }

    fn sample_input(&self) -> [String; 2] {
        let words = "`--input FILE`, or 'input=1 2', or pipe the input in with `--input -`";
        ["\"1 2\\n\"", words].map(str::to_owned)
    }

    fn flags(&self) -> &[String] {
        &self.flags
    }

    /// A checker takes any flags that can be arguments.
    fn check_flags(&self, section: &Section, flags: &[String]) -> Option<Diagnostic> {
        if flags.iter().any(|flag| flag.contains('\0')) {
            return Some(section.error("flags", "a flag cannot hold the character U+0000"));
        }
        let bad = Rules::parse(flags).err().filter(|_| self.checker.is_none())?;
        Some(section.error("flags", bad.message).help(bad.help))
    }

    fn checker(&self) -> Option<&SourceSet> {
        self.checker.as_ref()
    }

    fn wanted(&self, _: &Language) -> String {
        "It should be a program that reads standard input.".to_owned()
    }

    fn starter(&self, language: &Language) -> String {
        language.starter.clone()
    }
}

impl Loader<'_> {
    pub(in crate::kit) fn stdio(&mut self, top: &mut Section, file: &ProblemFile) -> Stdio {
        for key in FUNCTION_KEYS {
            let diagnostic = top.error(key, format!("a stdio problem has no `{key}`"));
            let help = "that is for a function; remove it, or remove `kind`";
            self.errors.extend(top.take(key).map(|_| diagnostic.help(help)));
        }
        let wants_checker = file.compare == Some(CompareMode::Checker);
        if !wants_checker && file.compare.is_some_and(|mode| mode != CompareMode::Tokens) {
            let message = "a stdio problem's `compare` is \"tokens\" or \"checker\"";
            let help = "for an exact match, set `flags = [\"case_sensitive\", \"space_change_sensitive\"]`";
            self.errors.push(top.error("compare", message).help(help));
        }
        if wants_checker && file.tolerance.is_some() {
            let diagnostic = top.error("tolerance", "a checker is not told the `tolerance`");
            self.errors.push(diagnostic.help("pass it in `flags`, or remove this line"));
        }
        let stdio = Stdio {
            flags: file.flags.clone(),
            tolerance: file.tolerance,
            checker: wants_checker.then(|| self.checker(top)).flatten(),
        };
        if wants_checker == stdio.checker.is_some() {
            self.errors.extend(stdio.check_flags(top, &stdio.flags));
        }
        stdio
    }

    fn checker(&mut self, top: &Section) -> Option<SourceSet> {
        let folder = self.label(CHECKER);
        let errors_before = self.errors.len();
        let refuse = |message: String, help: &str| top.error("compare", message).help(help);
        let checker = match (self.program(CHECKER), self.kit.path(&folder).is_dir()) {
            (Some(main), false) => self.lone_checker(main),
            (None, true) => self.checker_folder(&folder),
            (Some(main), true) => Err(refuse(
                format!("there are two checkers: {} and {folder}/", main.label()),
                "keep one",
            )),
            (None, false) if self.errors.len() > errors_before => return None,
            (None, false) => Err(refuse(
                format!(
                    "`compare = \"checker\"` needs a program such as {folder}.py, or a folder {folder}/"
                ),
                "it exits with 42 for a right output and 43 for a wrong one",
            )),
        };
        self.keep(checker)
    }

    fn lone_checker(&self, checker: SourceSet) -> Result<SourceSet, Diagnostic> {
        let names = self.kit.entries(&self.label("")).unwrap_or_default().into_iter();
        let headers =
            names.filter(|name| HEADERS.iter().any(|end| files::stem(name, end).is_some()));
        let others = headers.map(|name| self.named_source(&self.label(&name), name));
        Ok(SourceSet { others: others.collect::<Result<_, _>>()?, ..checker })
    }

    fn checker_folder(&self, folder: &str) -> Result<SourceSet, Diagnostic> {
        let labels = files::walk(self.kit.root(), folder).into_iter();
        let labels = labels.filter(|label| !label.contains("/__pycache__/"));
        let read = |label: String| self.named_source(&label, label[folder.len() + 1..].to_owned());
        let mut others = labels.map(read).collect::<Result<Vec<_>, _>>()?;
        let programs = others.iter().enumerate().filter_map(|(index, (name, _))| {
            self.languages.split(name).map(|(stem, language)| (index, stem, language))
        });
        let programs: Vec<_> = programs.collect();
        let refuse =
            |message: &str, help: &str| Diagnostic::new(message).in_file(folder).help(help);
        let Some(&(.., language)) = programs.first() else {
            return Err(refuse("this folder holds no program", "add one, such as main.py"));
        };
        if let Some((.., other)) = programs.iter().find(|(.., other)| other.id != language.id) {
            let both = listed([&language.name, &other.name], "and");
            return Err(refuse(&format!("this checker mixes {both}"), "keep one language's files"));
        }
        let only = |is_main: &dyn Fn(usize, &str) -> bool| {
            let mut found = programs.iter().filter(|(index, stem, _)| is_main(*index, stem));
            found.next().filter(|_| found.next().is_none()).map(|(index, ..)| *index)
        };
        let main = only(&|_, _| true)
            .or_else(|| only(&|_, stem| MAIN_NAMES.contains(&stem.to_lowercase().as_str())))
            .or_else(|| only(&|index, _| others[index].1.text.contains("main")));
        let help = format!("call it main.{}", language.extension());
        let main =
            main.ok_or_else(|| refuse("cannot tell which file starts this checker", &help))?;
        let (name, main) = others.remove(main);
        Ok(SourceSet { main, main_name: Some(name), folder: None, others })
    }

    fn named_source(&self, label: &str, name: String) -> Result<(String, Source), Diagnostic> {
        Ok((name, self.kit.source(label)?.main))
    }
}
