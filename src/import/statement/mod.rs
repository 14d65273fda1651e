//! A package's statement as one Markdown file, with its samples.

mod blocks;
mod cursor;
mod formula;
mod latex;
mod math;
mod symbols;

use std::cell::RefCell;

use super::data::{Case, plain_name};
use super::metadata::Metadata;
use super::notes::Notes;
use super::package::{Package, joined};
use crate::error::{Diagnostic, Result};
use crate::kit::{files, links, title_of};
use crate::words::{clipped, grouped, listed, one_line};
use latex::{Beside, Converter};

pub const FOLDERS: [&str; 2] = ["statement", "problem_statement"];
pub(super) const ATTACHMENTS: &str = "attachments";
const NEXT_SAMPLE: &str = "{{nextsample}}";
const REMAINING_SAMPLES: &str = "{{remainingsamples}}";
const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "svg", "gif", "pdf"];
const MOST_SAMPLES: usize = 50;
const MOST_SAMPLE_BYTES: u64 = 8 << 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Markdown,
    Latex,
    Pdf,
}

pub struct Statement {
    pub title: String,
    pub markdown: String,
    /// The file that it was made from.
    pub origin: Option<String>,
    /// Pictures, PDFs and attachments: each as its name in the problem's folder, and in the package.
    pub files: Vec<(String, String)>,
}

impl Statement {
    /// What `handout` must list, since the text need not link to these.
    pub fn handout(&self) -> Vec<String> {
        let is_kept = |name: &&String| !name.split('/').any(files::is_litter);
        let names = || self.files.iter().map(|(name, _)| name).filter(is_kept);
        let has = |top: &&str| names().any(|name| name.split('/').next() == Some(top));
        ["statement.pdf", ATTACHMENTS].into_iter().filter(has).map(str::to_owned).collect()
    }
}

/// One of the statement's files, best first when sorted.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    is_foreign: bool,
    form: Form,
    language: String,
    path: String,
}

pub fn read(
    package: &Package,
    metadata: &Metadata,
    slug: &str,
    samples: &[&Case],
    notes: &mut Notes,
) -> Result<Statement> {
    let mut candidates = candidates(package);
    candidates.sort();
    let chosen = candidates.first();
    let folder = chosen.and_then(|one| one.path.rsplit_once('/')).map_or("", |(folder, _)| folder);
    let beside = StatementFolder { package, folder, pictures: RefCell::default() };
    let mut title = metadata.name(chosen.map_or("en", |one| &one.language)).map(str::to_owned);
    let label = format!("problems/{slug}/statement.md");
    let body = match chosen {
        Some(Candidate { form: Form::Markdown, path, .. }) => {
            let text = metadata.constants.text(package, path)?;
            let linked = links::local_targets(&text);
            let is_used = |name: &&str| {
                is_picture(name) && (text.contains(name) || linked.contains_key(*name))
            };
            let used = package.below(folder).filter(is_used);
            let pictures = used.map(|name| (name.to_owned(), joined(folder, name)));
            beside.pictures.borrow_mut().extend(pictures);
            text
        }
        Some(Candidate { form: Form::Latex, path, .. }) => {
            let mut converter = Converter::new(&beside, &metadata.constants);
            let text = converter.document(&package.text(path)?);
            notes.warnings.extend(shortfall(&converter).map(|warning| warning.in_file(&label)));
            title = title.or(converter.title.filter(|title| !title.is_empty()));
            text
        }
        Some(Candidate { form: Form::Pdf, .. }) => {
            "The statement is in [statement.pdf](statement.pdf).".to_owned()
        }
        None => {
            let warning = package.error("", "the package has no statement");
            notes.warnings.push(warning.help(format!("write it above the samples in {label}")));
            String::new()
        }
    };
    let mut files = beside.pictures.into_inner();
    let pdf = candidates.iter().find(|one| {
        one.form == Form::Pdf && Some(&one.language) == chosen.map(|one| &one.language)
    });
    files.extend(pdf.map(|pdf| ("statement.pdf".to_owned(), pdf.path.clone())));
    for other in candidates.iter().skip(1).filter(|other| Some(*other) != pdf) {
        notes.leave(&other.path, "a problem has one statement");
    }
    let attached = |name: &str| (joined(ATTACHMENTS, name), joined(ATTACHMENTS, name));
    files.extend(package.below(ATTACHMENTS).map(attached));
    files.sort();
    files.dedup_by(|a, b| a.0 == b.0);
    notes.warnings.extend(broken_links(&body, &files).map(|warning| warning.in_file(&label)));
    let title = one_line(&title.unwrap_or_else(|| title_of(slug)));
    let heading = if body.trim_start().starts_with("# ") {
        String::new()
    } else {
        format!("# {}\n\n", escaped(&title))
    };
    if samples.len() > MOST_SAMPLES {
        let reason = format!("the statement shows only {MOST_SAMPLES} samples, but all are judged");
        notes.leave("data/sample/", reason);
    }
    let markdown = with_samples(package, &(heading + &body), samples)?;
    Ok(Statement { title, markdown, origin: chosen.map(|one| one.path.clone()), files })
}

/// Whether this name at the top of a package is a statement, as DOMjudge keeps them.
pub(super) fn is_candidate(name: &str) -> bool {
    candidate("", name).is_some()
}

fn candidates(package: &Package) -> Vec<Candidate> {
    let within =
        |folder| package.names(folder).into_iter().filter_map(move |name| candidate(folder, name));
    FOLDERS.into_iter().chain([""]).flat_map(within).filter(|one| package.has(&one.path)).collect()
}

fn candidate(folder: &str, name: &str) -> Option<Candidate> {
    let forms = [("md", Form::Markdown), ("tex", Form::Latex), ("pdf", Form::Pdf)];
    let (stem, form) =
        forms.into_iter().find_map(|(end, form)| Some((files::stem(name, end)?, form)))?;
    let language = if stem == "problem" { "en" } else { stem.strip_prefix("problem.")? };
    let is_foreign = language.split('-').next() != Some("en");
    Some(Candidate { is_foreign, form, language: language.to_owned(), path: joined(folder, name) })
}

fn shortfall(converter: &Converter) -> Option<Diagnostic> {
    let message = if converter.is_cut_short {
        "the statement is cut short, because its LaTeX nests too deeply or repeats forever".into()
    } else if converter.untranslated.is_empty() {
        return None;
    } else {
        let names = clipped(&listed(&converter.untranslated, "and"), 300);
        format!("some LaTeX was not converted: {names}")
    };
    Some(Diagnostic::new(message).help("compare it with the package's statement, and edit it"))
}

pub(super) fn broken_links(markdown: &str, files: &[(String, String)]) -> Option<Diagnostic> {
    let mut missing = links::local_targets(markdown);
    for (name, _) in files {
        missing.remove(name);
    }
    let names = clipped(&listed(missing.keys(), "and"), 300);
    let message = format!(
        "the statement links to {names}, which the package lacks or the import left behind"
    );
    let help = "put each file beside the statement, or remove its link";
    (!missing.is_empty()).then(|| Diagnostic::new(message).help(help))
}

pub(super) fn is_picture(name: &str) -> bool {
    PICTURES.iter().any(|end| files::stem(name, end).is_some())
}

struct StatementFolder<'a> {
    package: &'a Package,
    folder: &'a str,
    /// Those that the statement uses, as in `Statement::files`.
    pictures: RefCell<Vec<(String, String)>>,
}

impl Beside for StatementFolder<'_> {
    fn text(&self, name: &str) -> Option<String> {
        self.package.text(&joined(self.folder, name.trim_start_matches("./"))).ok()
    }

    fn picture(&self, name: &str) -> String {
        let name = name.trim_start_matches("./");
        let is_there =
            |name: &String| is_picture(name) && self.package.has(&joined(self.folder, name));
        let with_endings = PICTURES.map(|end| format!("{name}.{end}"));
        let found = [name.to_owned()].into_iter().chain(with_endings).find(is_there);
        let Some(found) = found else { return plain_name(name) };
        let own = format!("pictures/{}", plain_name(&found));
        self.pictures.borrow_mut().push((own.clone(), joined(self.folder, &found)));
        own
    }
}

/// Each sample goes where the text asks for it, and the rest at the end.
fn with_samples(package: &Package, text: &str, samples: &[&Case]) -> Result<String> {
    let mut out = String::new();
    let mut waiting = (1..=MOST_SAMPLES).zip(samples);
    let ending = format!("{text}\n\n{REMAINING_SAMPLES}");
    for piece in ending.split_inclusive("}}") {
        let markers = [(NEXT_SAMPLE, 1), (REMAINING_SAMPLES, usize::MAX)];
        let asked =
            markers.iter().find_map(|(marker, count)| Some((piece.strip_suffix(marker)?, *count)));
        let (before, count) = asked.unwrap_or((piece, 0));
        out +=
            if out.ends_with('\n') && before.starts_with("\n\n") { &before[1..] } else { before };
        for (number, case) in waiting.by_ref().take(count) {
            out.truncate(out.trim_end().len());
            out += &format!("\n\n## Sample {number}");
            for (side, file) in ["Input", "Output"].into_iter().zip(case.shown_files(package)) {
                let start = package.start(&file, MOST_SAMPLE_BYTES)?;
                let shown = String::from_utf8_lossy(&start).replace('\r', "");
                let size = package.size(&file);
                let cut = match size > MOST_SAMPLE_BYTES {
                    true => format!(" (the start of {} bytes)", grouped(size)),
                    false => String::new(),
                };
                let block = fenced(shown.trim_start_matches('\u{feff}'));
                out += &format!("\n\n{side}{cut}:\n\n{block}");
            }
        }
        out.extend((count > 0 && !out.ends_with('\n')).then_some('\n'));
    }
    Ok(out.trim_end().to_owned() + "\n")
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or_default()
}

fn fenced(text: &str) -> String {
    let fence = "`".repeat(longest_backticks(text).max(2) + 1);
    let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    format!("{fence}text\n{text}{end}{fence}")
}

/// Escapes text for Markdown. A character that cannot be markup in its position is not escaped.
pub(super) fn escaped(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let mut safe = String::new();
    for (at, c) in chars.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| chars[at]);
        let after = chars.get(at + 1).copied();
        let is_markup = match c {
            // One that follows a letter cannot open emphasis.
            '_' => !before.is_some_and(char::is_alphanumeric),
            '<' | '>' | '*' => (before, after) != (Some(' '), Some(' ')),
            // At the start of a line, these would begin a list.
            '+' | '-' => before.is_none_or(|c| c == '\n') && after == Some(' '),
            ']' => after == Some('('),
            '\\' | '`' | '~' | '#' => true,
            _ => false,
        };
        safe.extend(is_markup.then_some('\\').into_iter().chain([*c]));
    }
    safe
}
