//! Writes the handout for students. Only what is listed here is copied, so a file or key that an
//! instructor adds stays private by default.

use std::collections::BTreeMap;
use std::path::Path;

use toml::de::DeValue;

use super::case_text::{lines, list, quoted};
use super::export_group::group_files;
use super::export_series;
use super::manifest::{self, MANIFEST};
use super::payload::Payload;
use crate::error::{Diagnostic, Error, Result};
use crate::judging::{Engine, Judge, Judgement, Suite, Verdict};
use crate::kit::attachments::Attachments;
use crate::kit::formats::{FORMAT, KitFile};
use crate::kit::languages::LANGUAGES_FILE;
use crate::kit::teaching::{BENCH, STATEMENT, TRACE};
use crate::kit::{self, Kit, Problem, SourceSet, files, is_own_group, lesson, project, quiz};
use crate::values::toml_key;

const PUBLIC_KEYS: &[&str] = &[
    "format",
    "title",
    "order",
    "difficulty",
    "tags",
    "related",
    "hints",
    "repair",
    "source",
    "license",
    "credit",
    "handout",
    "kind",
    "languages",
    "crate",
    "features",
    "signature",
    "also_check",
    "type",
    "methods",
    "require",
    "forbid",
    "compare",
    "flags",
    "tolerance",
    "errors",
    "overflow",
];
const PUBLIC_TABLES: [&str; 3] = ["limits", "style", "input"];
/// What `--with-lessons` adds: these keys, and the files of a problem that start like this.
const LESSON_KEYS: [&str; 4] = ["approach", "pitfall", "bench", "trace"];
const LESSON_FILES: [&str; 6] =
    [lesson::FILE, quiz::FILE, BENCH, TRACE, "approaches/", "pitfalls/"];

pub struct ExportOptions<'a> {
    pub slugs: &'a [String],
    pub assignments: &'a [String],
    pub with_reference: bool,
    pub with_lessons: bool,
}

#[derive(serde::Serialize)]
pub struct Handout {
    pub revision: String,
    pub files: Vec<String>,
    /// The files of the exported problems that were not copied.
    pub left_behind: Vec<String>,
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

pub fn export(engine: &Engine, kit: &Kit, dir: &Path, request: &ExportOptions) -> Result<Handout> {
    let was_interrupted = files::finish_interrupted(dir)?;
    let is_empty = || dir.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if !was_interrupted && dir.symlink_metadata().is_ok() && !is_empty() {
        return Err(not_empty(dir));
    }
    let mut warnings = Vec::new();
    let mut judged = |problem: Problem| {
        problem_files(&Judge::new(engine, &problem), kit, request, &mut warnings)
    };
    let problems = request.slugs.iter().map(|slug| judged(Problem::load(kit, slug)?));
    let assignments = request.assignments.iter().map(|name| {
        let text = assignment_text(&kit.assignment(name)?.slugs);
        Ok(vec![(format!("assignments/{name}.toml"), Payload::Text(text))])
    });
    let mut texts: BTreeMap<String, Payload> =
        Error::gather(problems.chain(assignments))?.into_iter().flatten().collect();
    if kit.path(LANGUAGES_FILE).exists() {
        texts.insert(LANGUAGES_FILE.to_owned(), Payload::Text(public_languages(kit)?));
    }
    let lacks_cases =
        |slug: &&String| !texts.keys().any(|label| label.starts_with(&format!("cases/{slug}/")));
    let warning =
        |slug| Diagnostic::new(format!("{slug} has no visible cases, so students cannot check it"));
    warnings.extend(request.slugs.iter().filter(lacks_cases).map(warning));
    let revision =
        kit::revision(texts.keys().cloned(), |label| texts.get(label).map(Payload::gist));
    let hashes = texts.iter().map(|(label, text)| (label.clone(), text.hash())).collect();
    let walked = request.slugs.iter().flat_map(|slug| kit.files_with_cases(slug));
    let left_behind = walked.filter(|label| !texts.contains_key(label)).collect();
    let handout =
        Handout { files: texts.keys().cloned().collect(), left_behind, warnings, revision };
    let packages =
        super::editor::packages(texts.keys(), &|label| texts.get(label).map(Payload::gist));
    let record = KitFile {
        revision: handout.revision.clone(),
        files: hashes,
        editor: super::editor::hashes(&packages),
        ..KitFile::default()
    };
    if was_interrupted {
        return if manifest::is_in(dir, &record) { Ok(handout) } else { Err(not_empty(dir)) };
    }
    texts.insert(MANIFEST.to_owned(), Payload::Text(manifest::write(&record)));
    texts.extend(super::editor::files(packages).map(|(label, text)| (label, Payload::Text(text))));
    let draft = files::DraftFolder::new(dir)?;
    for (label, payload) in &texts {
        draft.add(label, |out| payload.copy_to(out))?;
    }
    draft.finish()?;
    Ok(handout)
}

fn not_empty(dir: &Path) -> Error {
    Diagnostic::new(format!("{} already exists and is not empty", dir.display()))
        .help("export to a new folder; `judge update` then brings an older handout up to it")
        .into()
}

pub(super) fn assignment_text(slugs: &[String]) -> String {
    format!("format = {FORMAT}\nproblems = {}\n", list(slugs))
}

fn problem_files(
    judge: &Judge,
    kit: &Kit,
    request: &ExportOptions,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<(String, Payload)>> {
    let problem = judge.problem;
    let mut payloads = copied_files(kit, problem, request.with_lessons, warnings)?;
    let suite = Suite::prepare(judge)?;
    for content in suite.cases().filter_map(|case| case.content.shown()) {
        judge.check_repeatable(&content.trials, &content.case.place)?;
    }
    warnings.extend(export_series::warnings(problem, &suite, request.with_reference));
    let metadata = problem.label("problem.toml");
    let public = public_metadata(kit, &metadata, points(judge, &suite), request.with_lessons)?;
    let mut texts = vec![(metadata, public)];
    let solving = problem.reference.iter().filter(|_| request.with_reference);
    let solving = solving.chain(export_series::generators(problem, request.with_reference));
    let programs = problem.notation().checker().into_iter().chain(solving);
    let provided = problem.tests().into_iter().flat_map(|tests| &tests.provided);
    let types = problem.function().and_then(|function| function.signature.types.source.as_ref());
    let sources =
        programs.flat_map(SourceSet::files).chain(provided.map(|(_, file)| file)).chain(types);
    texts.extend(sources.map(|file| (file.label.clone(), file.text.clone())));
    payloads.extend(texts.into_iter().map(|(label, text)| (label, Payload::Text(text))));
    for group in problem.groups.iter().filter(|one| !is_own_group(&one.name) && !one.is_style()) {
        payloads.extend(group_files(problem, group, &suite, request.with_reference)?);
    }
    Ok(payloads)
}

/// The lines that keep each visible case at its real worth, and say how much is hidden.
fn points(judge: &Judge, suite: &Suite) -> Vec<String> {
    let problem = judge.problem;
    let cases = Vec::from_iter(suite.cases());
    let whole = Judgement::unjudged(problem, judge.limits, None, Verdict::Missing, &cases);
    let Judgement { max_score, hidden_points, .. } = whole.without_hidden_cases();
    let written = |points: f64| ((points * 1e9).round() / 1e9 + 0.0).to_string();
    lines([
        ("points", problem.points.map(|_| written(max_score))),
        ("hidden_points", (hidden_points > 0.0).then(|| written(hidden_points))),
    ])
}

/// The statement and its files, the starter, and any teaching material.
fn copied_files(
    kit: &Kit,
    problem: &Problem,
    with_lessons: bool,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<(String, Payload)>> {
    let attachments = Attachments::of(kit, problem, with_lessons)?;
    Error::unless_empty(attachments.errors)?;
    warnings.extend(attachments.warnings);
    let is_copied = |label: &String| {
        let name = label.splitn(3, '/').last().unwrap_or_default();
        let is_taught =
            |start: &&str| name == *start || (start.ends_with('/') && name.starts_with(start));
        name == STATEMENT
            || attachments.names.contains(name)
            || (with_lessons && LESSON_FILES.iter().any(is_taught))
    };
    let mut labels = kit.problem_files(&problem.slug);
    labels.retain(is_copied);
    if let Some(SourceSet { folder: Some(folder), .. }) = &problem.starter {
        let names = project::list(&kit.path(folder));
        labels.extend(names.iter().map(|name| project::label_of(folder, name)));
    }
    let mut starter = BTreeMap::new();
    for file in problem.starter.iter().flat_map(SourceSet::files) {
        starter.insert(file.label.clone(), Payload::Text(file.text.clone()));
    }
    labels.retain(|label| !starter.contains_key(label));
    let read = |label: String| Payload::read(kit, &label).map(|payload| (label, payload));
    labels.into_iter().map(read).chain(starter.into_iter().map(Ok)).collect()
}

/// languages.toml, without its comments and [extra].
fn public_languages(kit: &Kit) -> Result<String> {
    let document = kit.document(LANGUAGES_FILE)?;
    let top = document.parse()?;
    let mut text = format!("format = {FORMAT}\n");
    let languages = top.get("language").and_then(|node| node.get_ref().as_table());
    for (id, keys) in languages.into_iter().flatten() {
        text += &format!("\n[language.{}]\n", quoted(id.get_ref()));
        text.extend(keys.get_ref().as_table().into_iter().flat_map(pairs).map(|pair| pair + "\n"));
    }
    Ok(text)
}

/// problem.toml, written afresh so that its comments stay behind too.
fn public_metadata(
    kit: &Kit,
    label: &str,
    points: Vec<String>,
    with_lessons: bool,
) -> Result<String> {
    let document = kit.document(label)?;
    let top = document.parse()?;
    let written = |key: &'static str| (key, top.get(key).map(|node| inline(node.get_ref())));
    let mut text =
        [lines(PUBLIC_KEYS.iter().copied().map(written)), points].concat().join("\n") + "\n";
    if with_lessons {
        text.extend(lines(LESSON_KEYS.map(written)).into_iter().map(|line| line + "\n"));
    }
    for name in PUBLIC_TABLES {
        let Some(table) = top.get(name).and_then(|node| node.get_ref().as_table()) else {
            continue;
        };
        text += &format!("\n[{name}]\n");
        text.extend(pairs(table).map(|pair| pair + "\n"));
    }
    Ok(text)
}

fn pairs(table: &toml::de::DeTable) -> impl Iterator<Item = String> {
    table
        .iter()
        .map(|(key, node)| format!("{} = {}", toml_key(key.get_ref()), inline(node.get_ref())))
}

fn inline(value: &DeValue) -> String {
    match value {
        DeValue::String(text) => quoted(text),
        DeValue::Integer(number) => number.to_string(),
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(time) => time.to_string(),
        DeValue::Array(items) => format!(
            "[{}]",
            items.iter().map(|item| inline(item.get_ref())).collect::<Vec<_>>().join(", ")
        ),
        DeValue::Table(table) => format!("{{ {} }}", pairs(table).collect::<Vec<_>>().join(", ")),
    }
}
