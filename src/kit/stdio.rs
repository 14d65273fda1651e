//! What only a stdio problem has: how its output is checked.

use super::document::Section;
use super::formats::{CompareMode, ProblemFile};
use super::loader::Loader;
use super::{Source, files};
use crate::error::Diagnostic;
use crate::values::tokens::Rules;
use crate::words::listed;

const CHECKER: &str = "checker";
pub(super) const HEADERS: [&str; 4] = ["h", "hh", "hpp", "hxx"];
const MAIN_NAMES: [&str; 5] = ["main", "__main__", CHECKER, "validate", "validator"];

#[derive(Debug)]
pub struct Output {
    /// For the cases whose group has none of its own.
    pub flags: Vec<String>,
    pub tolerance: Option<f64>,
    /// Without one, tokens are compared.
    pub checker: Option<Checker>,
    /// Whether `output_kib` was set. If not, each case's limit grows with its answer.
    pub has_limit: bool,
}

#[derive(Debug)]
pub struct Checker {
    pub main: Source,
    /// The name that `main` keeps, if it is in a folder whose other files may refer to it.
    pub name: Option<String>,
    /// The other files, each under its path from `main`'s folder.
    pub others: Vec<(String, Source)>,
}

impl Checker {
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        [&self.main].into_iter().chain(self.others.iter().map(|(_, source)| source))
    }
}

impl Output {
    /// The token comparison that these flags ask for. They were checked when they were loaded.
    pub fn rules(&self, flags: &[String]) -> Rules {
        Rules::parse(flags).unwrap_or_default().or_tolerance(self.tolerance)
    }

    /// A checker takes any flags that can be arguments.
    pub(super) fn check_flags(&self, section: &Section, flags: &[String]) -> Option<Diagnostic> {
        if flags.iter().any(|flag| flag.contains('\0')) {
            return Some(section.error("flags", "a flag cannot hold the character U+0000"));
        }
        let bad = Rules::parse(flags).err().filter(|_| self.checker.is_none())?;
        Some(section.error("flags", bad.message).help(bad.help))
    }
}

impl Loader<'_> {
    pub(super) fn output(&mut self, top: &Section, file: &ProblemFile, has_limit: bool) -> Output {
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
        let output = Output {
            flags: file.flags.clone(),
            tolerance: file.tolerance,
            checker: wants_checker.then(|| self.checker(top)).flatten(),
            has_limit,
        };
        if wants_checker == output.checker.is_some() {
            self.errors.extend(output.check_flags(top, &output.flags));
        }
        output
    }

    fn checker(&mut self, top: &Section) -> Option<Checker> {
        let (folder, errors_before) = (self.label(CHECKER), self.errors.len());
        let refuse = |message: String, help: &str| top.error("compare", message).help(help);
        let checker = match (self.program(CHECKER), self.kit.path(&folder).is_dir()) {
            (Some(main), false) => self.lone_checker(main),
            (None, true) => self.checker_folder(&folder),
            (Some(main), true) => Err(refuse(
                format!("there are two checkers: {} and {folder}/", main.label),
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
        checker.map_err(|error| self.errors.push(error)).ok()
    }

    fn lone_checker(&self, main: Source) -> Result<Checker, Diagnostic> {
        let names = self.kit.entries(&self.label("")).unwrap_or_default().into_iter();
        let headers =
            names.filter(|name| HEADERS.iter().any(|end| files::stem(name, end).is_some()));
        let others = headers.map(|name| self.named_source(&self.label(&name), name));
        Ok(Checker { main, name: None, others: others.collect::<Result<_, _>>()? })
    }

    fn checker_folder(&self, folder: &str) -> Result<Checker, Diagnostic> {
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
        Ok(Checker { main, name: Some(name), others })
    }

    fn named_source(&self, label: &str, name: String) -> Result<(String, Source), Diagnostic> {
        Ok((name, self.kit.source(label)?))
    }
}
