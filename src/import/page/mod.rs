//! Turns a problem's page, as a student copies or saves it, and its Rust starter into a problem.

mod constraints;
mod examples;
mod html;
mod text;

use std::path::Path;
use std::sync::Arc;

use super::draft::{self, Draft};
use super::notes::Notes;
use super::{Basis, GroupSummary, ImportOptions, Imported, Origin, TimeLimit};
use crate::authoring::case_text::{lines, list, quoted};
use crate::error::{Diagnostic, Error, Result};
use crate::kit::formats::{FORMAT, Scoring};
use crate::kit::languages::{Dialect, Languages};
use crate::kit::starter::Wanted;
use crate::kit::text::{Guesses, Kind, read_bytes};
use crate::kit::typed::after_label;
use crate::kit::{Limits, Problem, title_of};
use crate::values::Type;
use crate::words::clipped;
use constraints::{Reader, Reading};
use text::Page;

const GROUP: &str = "examples";
/// Examples show five decimal places.
const TOLERANCE: &str = "1e-5";
const MOST_CONSTRAINTS: usize = 50;
const SIGNS_OF_MANY_ANSWERS: [&str; 9] = [
    "return any",
    "any of them",
    "any valid",
    "also accepted",
    "also be accepted",
    "also a valid",
    "also valid",
    "multiple answers",
    "multiple solutions",
];

/// What only the import of a page has to report.
pub struct Pasted {
    pub is_unordered: bool,
    pub bounds: Vec<String>,
}

pub fn import(request: &ImportOptions, starter: &Path) -> Result<Imported> {
    let guesses = Guesses::default();
    let read = |path: &Path, kind| {
        let label = path.display().to_string();
        guesses
            .decode(&read_bytes(path, &label, kind)?, &label, Kind::Source)
            .map(|text| (label, text))
    };
    let (label, page) = read(request.package, Kind::Data)?;
    let (starter, code) = read(starter, Kind::Source)?;
    let wanted = Wanted::by(&code, &Arc::default()).map_err(|error| error.in_file(&starter))?;
    let help = "copy the whole of the problem's text, with each example's `Input:` and `Output:`";
    let refuse =
        |why: String| Diagnostic::new(format!("this page {why}")).in_file(&label).help(help);
    let page = Page::read(&page).map_err(refuse)?;
    let examples = examples::find(&page.lines);
    if examples.is_empty() {
        return Err(refuse("has no example".to_owned()).into());
    }
    let name = match &wanted {
        Wanted::Function(signature) => signature.name.replace('_', "-"),
        Wanted::Class { name, .. } => name.clone(),
    };
    let slug =
        super::slug(request.slug, &page.title.as_ref().unwrap_or(&name).replace(['\'', '’'], ""))?;
    draft::check_free(request.root, &slug)?;
    let mut notes = Notes::default();
    let cases = examples::case_file(&examples, &wanted, &label, &mut notes);
    notes.unless_refused()?;
    let title = page.title.clone().unwrap_or_else(|| title_of(&slug));
    let time_ms = request.time_ms.unwrap_or(Limits::default().time_ms);
    let mut plan = Plan {
        draft: Draft::start(request.root, &slug)?,
        slug: &slug,
        top: heading(&title, &page, &wanted),
        time_ms,
        bounds: Vec::new(),
    };
    plan.draft.write(&format!("cases/{slug}/{GROUP}.toml"), &cases)?;
    plan.draft.write(
        &format!("problems/{slug}/statement.md"),
        &format!("# {title}\n\n{}\n", page.markdown.trim()),
    )?;
    let problem = plan.load().map_err(|error| blamed(error, &label, &starter))?;
    let is_unordered = plan.choose_settings(&problem, &page, &label, &mut notes)?;
    plan.bound(&problem, &page, &mut notes);
    plan.load()?;
    let Plan { draft, bounds, .. } = plan;
    draft.finish()?;
    let cases = examples.len();
    Ok(Imported {
        slug,
        title,
        version: "page",
        is_scoring: true,
        origin: Origin::Page(Pasted {
            is_unordered,
            bounds: bounds.into_iter().filter(|line| !line.starts_with('#')).collect(),
        }),
        license: "unknown".to_owned(),
        credit: None,
        time: TimeLimit {
            ms: time_ms,
            basis: request.time_ms.map_or(Basis::Default, |_| Basis::Option),
        },
        memory_mib: Limits::default().memory_mib,
        output_kib: Limits::default().output_kib,
        validator: None,
        flags: None,
        statement: Some(label),
        attachments: Vec::new(),
        groups: vec![GroupSummary {
            name: GROUP.to_owned(),
            cases,
            points: cases as f64,
            scoring: Scoring::Each,
            hidden: false,
        }],
        solvers: Vec::new(),
        left_behind: notes.left_behind,
        warnings: [guesses.take_warnings(), notes.warnings].concat(),
    })
}

/// The first lines of problem.toml.
fn heading(title: &str, page: &Page, wanted: &Wanted) -> Vec<String> {
    let mut top = lines([
        ("format", Some(FORMAT.to_string())),
        ("title", Some(quoted(title))),
        ("difficulty", page.difficulty.as_deref().map(quoted)),
    ]);
    top.extend(wanted.settings());
    top
}

/// The draft is removed after an error, so messages must name the files that it came from.
fn blamed(mut error: Error, page: &str, starter: &str) -> Error {
    for diagnostic in &mut error.diagnostics {
        let is_in_a_case =
            diagnostic.place.take().is_some_and(|place| place.file.starts_with("cases/"));
        *diagnostic = diagnostic.clone().in_file(if is_in_a_case { page } else { starter });
    }
    error
}

struct Plan<'a> {
    draft: Draft,
    slug: &'a str,
    top: Vec<String>,
    time_ms: u64,
    /// The lines of `[input]`.
    bounds: Vec<String>,
}

impl Plan<'_> {
    fn load(&self) -> Result<Problem> {
        let (top, bounds) = (self.top.join("\n"), self.bounds.join("\n"));
        let text = format!("{top}\n\n[limits]\ntime_ms = {}\n\n[input]\n{bounds}\n", self.time_ms);
        self.draft.write(&format!("problems/{}/problem.toml", self.slug), &text)?;
        self.draft.load()
    }

    /// Sets the languages and the comparison, and says whether that is unordered.
    fn choose_settings(
        &mut self,
        problem: &Problem,
        page: &Page,
        label: &str,
        notes: &mut Notes,
    ) -> Result<bool> {
        let signature = &problem.needs_a_function("it cannot be imported", "")?.signature;
        let languages = Languages::built_in()?;
        let taken = languages
            .all()
            .iter()
            .filter(|one| one.is_rust() || Dialect::of(one, signature).is_some());
        let answers = Vec::from_iter(signature.methods().iter().map(|method| &method.answer().ty));
        let prose = page.lines.join(" ").to_lowercase();
        let is_about_the_answer = |sentence: &str| {
            ["any order", "order does not matter", "order of the output"]
                .iter()
                .any(|sign| sentence.contains(sign))
                && ["return", "answer", "output"].iter().any(|word| sentence.contains(word))
        };
        let is_list = |ty: &Type| ty.item().is_some();
        let may_vary = prose.split(". ").any(is_about_the_answer);
        let is_unordered = may_vary && answers.iter().any(|ty| is_list(ty));
        self.top.extend(lines([
            ("languages", Some(list(&Vec::from_iter(taken.map(|one| one.id.clone()))))),
            ("compare", is_unordered.then(|| quoted("unordered"))),
            ("tolerance", answers.iter().any(|ty| ty.has_floats()).then(|| TOLERANCE.to_owned())),
        ]));
        let mut warn = |message: &str, help: &str| {
            notes.warnings.push(Diagnostic::new(message).in_file(label).help(help))
        };
        if is_unordered && answers.iter().any(|ty| ty.item().is_some_and(is_list)) {
            warn(
                "the lists of an answer may come in any order, but the items inside each may not",
                "if those may too, set `compare = \"unordered-deep\"` in problem.toml",
            );
        }
        let prose = prose.replace("return any order", "");
        if (may_vary && !is_unordered)
            || SIGNS_OF_MANY_ANSWERS.iter().any(|sign| prose.contains(sign))
        {
            warn(
                "several answers may be right, but only the one in each example is accepted",
                "to accept the others, write a checker.rs and set `compare = \"checker\"` in problem.toml",
            );
        }
        Ok(is_unordered)
    }

    /// Keeps each bound that is certain, and that the examples meet.
    fn bound(&mut self, problem: &Problem, page: &Page, notes: &mut Notes) {
        let Some(signature) = problem.function().map(|function| &function.signature) else {
            return;
        };
        let mut params = Vec::new();
        for method in signature.methods() {
            let prefix =
                if signature.class.is_some() { format!("{}.", method.name) } else { String::new() };
            params.extend(
                method.params.iter().map(|param| (format!("{prefix}{}", param.name), param)),
            );
        }
        let mut reader = Reader::new(&params, page.keeps_powers);
        let stated =
            page.lines.iter().skip_while(|line| after_label(line, "Constraints").is_none()).skip(1);
        let stated =
            stated.take_while(|line| !line.starts_with("Follow") && !line.starts_with("Note"));
        for line in stated.filter(|line| !line.is_empty()).take(MOST_CONSTRAINTS) {
            let reason = match reader.read(line) {
                Reading::Certain(bounds) => {
                    let before = self.bounds.len();
                    self.bounds.extend(bounds);
                    if self.load().is_ok() {
                        continue;
                    }
                    self.bounds.truncate(before);
                    "it does not fit the starter, the examples or an earlier bound"
                }
                Reading::Likely(bounds) => {
                    self.bounds.extend(bounds.iter().map(|bound| format!("# {bound}")));
                    "a power may have lost its shape, as 10^4 does in 104; the likely bound is a comment in problem.toml"
                }
                Reading::Unread => {
                    "no bound says this; before you use `stress`, add it to `require` in problem.toml"
                }
            };
            notes.leave(clipped(line, 200), reason);
        }
    }
}
