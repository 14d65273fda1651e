//! Appends cases to a group's file.

use std::collections::HashMap;

use super::case_text::{entry, text_line, trial_lines};
use super::export_series::recipe;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Place, Result};
use crate::judging::{Judge, Trial};
use crate::kit::data::{ANSWER, INPUT};
use crate::kit::document::Document;
use crate::kit::{
    self, Body, Case, Data, Example, GROUP_FILE, Group, Kit, Problem, Series, Shown, files,
    is_own_group, text,
};

/// A new group with a larger input or answer than this is made as a folder, if its kind has them.
const MOST_WRITTEN_BYTES: u64 = 64 << 10;

pub struct NewCase {
    pub input: Data,
    pub expected: Option<Data>,
    pub name: Option<String>,
    pub why: Option<String>,
}

pub struct NewSeries {
    pub series: Series,
    pub name: Option<String>,
    pub why: Option<String>,
}

#[derive(serde::Serialize)]
pub struct Added {
    pub file: String,
    #[serde(rename = "added")]
    pub cases: Vec<AddedCase>,
}

#[derive(serde::Serialize)]
pub struct AddedCase {
    pub id: String,
    pub input: Shown,
    pub expected: Shown,
}

/// The cases of `other` that a new case in `group` must not repeat. The learner's own group and the
/// instructor's do not count against each other, except where the learner can see the case.
fn comparable_cases<'a>(other: &'a Group, group: &str) -> &'a [Case] {
    let cases = match is_own_group(group) {
        true => other.cases.shown(),
        false => (!is_own_group(&other.name)).then(|| other.cases.revealed()),
    };
    cases.map_or(&[], Vec::as_slice)
}

/// The id of each input that a new case in `group` would repeat.
pub fn known_inputs(judge: &Judge, group: &str) -> Result<HashMap<Digest, String>> {
    let mut known = HashMap::new();
    for other in &judge.problem.groups {
        for case in comparable_cases(other, group) {
            if let Body::Single(example) = &case.body {
                let digest = example.input.load(judge.engine.cache().scratch())?.digest()?;
                known.entry(digest).or_insert_with(|| other.case_id(case.position));
            }
        }
    }
    Ok(known)
}

/// Adds all of the cases or none. The caller holds the kit's lock from before it loaded the problem.
pub fn add(
    kit: &Kit,
    judge: &Judge,
    group: &str,
    hidden: bool,
    cases: &[NewCase],
) -> Result<Added> {
    let notation = judge.problem.notation();
    let target = Target::of(judge.problem, group, hidden)?;
    let trials = validate(judge, &target, cases)?;
    let most = if target.group.is_some() { 16 * MOST_WRITTEN_BYTES } else { MOST_WRITTEN_BYTES };
    let written = |(case, trial): (&NewCase, &Trial)| {
        let name = text_line("name", case.name.as_deref());
        let why = text_line("why", case.why.as_deref());
        Some([name, trial_lines(notation, trial, most)?, why].concat())
    };
    let entries: Option<Vec<_>> = cases.iter().zip(&trials).map(written).collect();
    let file = match (entries, target.group) {
        (Some(entries), group) if !group.is_some_and(Group::is_folder) => {
            let edit = target.appended(kit, &target.file, "case", &entries)?;
            files::write_atomically(&kit.path(&target.file), &edit.changed)?;
            target.file.clone()
        }
        (None, Some(group)) if !group.is_folder() => {
            let message = "this case is too large for a TOML file, or is not UTF-8 text";
            let help = "name a new `--group`, which will be a folder of files";
            return Err(Diagnostic::new(message).in_file(&group.label).help(help).into());
        }
        _ => {
            let folder = format!("cases/{}/{}", judge.problem.slug, target.name);
            write_files(kit, &target, &folder, cases, &trials).map(|()| folder)?
        }
    };
    let shown = |(id, trial): (String, &Trial)| AddedCase {
        id,
        input: notation.show_input(&trial.input),
        expected: notation.show_answer(&trial.expected, trial.expected.size()),
    };
    Ok(Added { file, cases: target.ids().zip(&trials).map(shown).collect() })
}

/// Adds a generated case, once its inputs are known to be legal. It reports the first of them.
pub fn add_series(
    kit: &Kit,
    judge: &Judge,
    group: &str,
    hidden: bool,
    NewSeries { series, name, why }: NewSeries,
) -> Result<Added> {
    let problem = judge.problem;
    let target = Target::of(problem, group, hidden)?;
    if target.group.is_some_and(Group::is_folder) {
        let error = Diagnostic::new("a group that is a folder has no [[generated]] cases");
        return Err(error.in_file(target.file).help("name a new `--group`").into());
    }
    let series = Series { flags: target.flags(problem).to_vec(), ..series };
    for other in &problem.groups {
        let mut cases = comparable_cases(other, group).iter();
        if let Some(twin) = cases.find(|case| case.series().map(recipe) == Some(recipe(&series))) {
            let message =
                format!("these inputs are already a case: {}", other.case_id(twin.position));
            return Err(Diagnostic::new(message).help("give another `--seed`").into());
        }
    }
    judge.reference()?;
    let place = Place::file(&series.generator);
    let trials = judge.series_trials(&series, &place)?;
    judge.check_repeatable(&trials, &place)?;
    let keys =
        [text_line("name", name.as_deref()), text_line("why", why.as_deref()), recipe(&series)];
    let edit = target.appended(kit, &target.file, "generated", &[keys.concat()])?;
    files::write_atomically(&kit.path(&target.file), &edit.changed)?;
    let shown = |(id, trial): (String, &Trial)| AddedCase {
        id,
        input: Shown::clone(&trial.show_input(problem)),
        expected: Shown::clone(&trial.show_expected(problem)),
    };
    let cases = target.ids().zip(&trials).take(1).map(shown).collect();
    Ok(Added { file: target.file, cases })
}

/// The group that cases are being added to.
struct Target<'a> {
    /// Absent if it is new.
    group: Option<&'a Group>,
    name: &'a str,
    file: String,
    hidden: bool,
}

impl<'a> Target<'a> {
    fn of(problem: &'a Problem, group_name: &'a str, hidden: bool) -> Result<Self> {
        let group = problem.groups.iter().find(|group| group.name.eq_ignore_ascii_case(group_name));
        let group_name = group.map_or(group_name, |group| &group.name);
        let file = match group {
            Some(group) => group.label.clone(),
            None => format!("cases/{}/{group_name}.toml", problem.slug),
        };
        let is_litter = files::is_litter(&format!("{group_name}.toml"));
        if group.is_none() && (!super::scaffold::is_plain_name(group_name) || is_litter) {
            let message = format!("`{group_name}` cannot name a group");
            return Err(Diagnostic::new(message).help("use letters, digits, - and _").into());
        }
        if group.is_some_and(Group::is_style) {
            let message = format!("the group {group_name} is made by [style], and takes no cases");
            return Err(Diagnostic::new(message).help("choose another `--group`").into());
        }
        if hidden && group.is_some_and(|group| !group.hidden) {
            let message = format!("the group {group_name} is not hidden");
            let help = "put `hidden = true` at the top of its file, or choose another `--group`";
            return Err(Diagnostic::new(message).in_file(file).help(help).into());
        }
        Ok(Self { group, name: group_name, file, hidden })
    }

    /// The ids that new cases get.
    fn ids(&self) -> impl Iterator<Item = String> {
        let first = self.group.map_or(0, |group| group.cases.tell(Vec::len)) + 1;
        (first..).map(|position| format!("{}/{position}", self.name))
    }

    fn flags(&self, problem: &'a Problem) -> &'a [String] {
        self.group.and_then(|group| group.flags.as_deref()).unwrap_or(problem.notation().flags())
    }

    /// The group's TOML file, which need not exist, with more entries of `[[table]]`.
    fn appended(
        &self,
        kit: &Kit,
        file: &str,
        table: &str,
        entries: &[Vec<String>],
    ) -> Result<Edit> {
        let original = match kit.path(file).exists() {
            true => text::read_bytes(&kit.path(file), file, text::Kind::Data)?,
            false if self.hidden => b"format = 1\nhidden = true\n".into(),
            false => b"format = 1\n".into(),
        };
        let decoded = |bytes: &[u8]| text::decode(bytes, file, text::Kind::Data);
        let changed =
            text::encode_like(&original, &append(file, decoded(&original)?, table, entries)?);
        Document::new(file, decoded(&changed)?).parse()?;
        Ok(Edit { original, changed })
    }
}

struct Edit {
    original: Vec<u8>,
    changed: Vec<u8>,
}

/// Loads a problem to add cases to, once any addition that was killed halfway is complete. The
/// caller holds the kit's lock.
pub fn load(kit: &Kit, slug: &str) -> Result<Problem> {
    let folder = format!("cases/{slug}");
    // Loading reports a folder that cannot be read.
    for group in kit.entries(&folder).unwrap_or_default() {
        files::finish_interrupted(&kit.path(&folder).join(group))?;
    }
    let problem = Problem::load(kit, slug)?;
    if problem.tests().is_some() {
        Err(kit::Tests::has_no_inputs(slug).into())
    } else {
        Ok(problem)
    }
}

fn validate(judge: &Judge, target: &Target, cases: &[NewCase]) -> Result<Vec<Trial>> {
    let problem = judge.problem;
    let existing: usize = problem.groups.iter().map(|group| group.cases.tell(Vec::len)).sum();
    if existing + cases.len() > kit::MOST_CASES {
        return Err(kit::too_many_cases().into());
    }
    let mut known = known_inputs(judge, target.name)?;
    let flags = target.flags(problem);
    let mut examples = Vec::new();
    let mut repeats = Vec::new();
    for NewCase { input, expected, .. } in cases {
        let bytes = input.load(judge.engine.cache().scratch())?;
        let place = input.place.as_ref().map(ToString::to_string).unwrap_or_default();
        let Some(twin) = known.insert(bytes.digest()?, place) else {
            let flags = flags.to_vec();
            examples.push(Example { input: input.clone(), expected: expected.clone(), flags });
            continue;
        };
        let shown = match problem.notation().show_input(&bytes) {
            Shown::Text(_) => "this input".to_owned(),
            arguments => arguments.brief(),
        };
        let repeat = Diagnostic::new(format!("{shown} is already a case: {twin}"));
        repeats.push(repeat.maybe_at(input.place.clone()));
    }
    let repeats = Error::unless_empty(repeats).map(|()| Vec::new());
    Ok(Error::gather([repeats, judge.trials(&Vec::from_iter(&examples))])?.concat())
}

fn write_files(
    kit: &Kit,
    target: &Target,
    folder: &str,
    cases: &[NewCase],
    trials: &[Trial],
) -> Result<()> {
    let names = kit.entries(folder)?;
    let mut stem =
        names.iter().filter_map(|name| files::stem(name, INPUT)).max().unwrap_or("000").to_owned();
    let draft = files::DraftFolder::new(&kit.path(folder))?;
    let mut notes = Vec::new();
    for (case, trial) in cases.iter().zip(trials) {
        stem = following(&stem);
        for (extension, blob) in [(INPUT, &trial.input), (ANSWER, &trial.expected)] {
            draft.add(&format!("{stem}.{extension}"), |out| blob.copy_to(out))?;
        }
        let note =
            [("file", Some(&stem)), ("name", case.name.as_ref()), ("why", case.why.as_ref())];
        let note = note.map(|(key, text)| text_line(key, text.map(String::as_str))).concat();
        notes.extend((note.len() > 1).then_some(note));
    }
    if target.group.is_none() || !notes.is_empty() {
        let edit = target.appended(kit, &format!("{folder}/{GROUP_FILE}"), "case", &notes)?;
        draft.may_replace(GROUP_FILE, &edit.original)?;
        draft.add_bytes(GROUP_FILE, &edit.changed)?;
    }
    draft.finish()
}

/// A name that sorts after `last`, so that no case's id changes.
fn following(last: &str) -> String {
    let (start, digits) = last.split_at(last.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let padded = |number: u32| format!("{start}{:01$}", u64::from(number) + 1, digits.len());
    let next = digits.parse().map(padded);
    next.ok().filter(|next| next.as_str() > last).unwrap_or_else(|| format!("{last}-001"))
}

/// Only ever inserts text, so comments and layout stay as they are.
fn append(file: &str, mut text: String, table: &str, entries: &[Vec<String>]) -> Result<String> {
    let document = Document::new(file, text.clone());
    let top = document.parse()?;
    if let Some(list) = top.get(table).filter(|list| !text[list.span()].starts_with("[[")) {
        // The file writes `case = [{ ... }]`, and TOML forbids mixing that with `[[case]]`.
        let last = list.get_ref().as_array().and_then(|cases| cases.last());
        let tables: Vec<String> =
            entries.iter().map(|lines| format!("\n  {{ {} }}", lines.join(", "))).collect();
        let (at, comma) = last.map_or((list.span().start + 1, ""), |last| (last.span().end, ","));
        text.insert_str(at, &format!("{comma}{}", tables.join(",")));
        return Ok(text);
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.extend(entries.iter().map(|lines| entry(table, lines)));
    Ok(text)
}
