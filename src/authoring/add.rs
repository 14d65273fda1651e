//! Appends cases to a group's file.

use std::collections::HashMap;

use serde_json::{Map, Value as Json};

use super::case_text::{case_lines, entry};
use crate::error::{Diagnostic, Error, Place, Result};
use crate::judging::Oracle;
use crate::kit::document::Document;
use crate::kit::{
    Body, Example, Group, Kit, Param, Problem, arguments, files, is_own_group, literal, text,
};
use crate::values::Value;
use crate::words::did_you_mean;

pub struct NewCase {
    pub example: Example,
    pub name: Option<String>,
    pub why: Option<String>,
}

impl NewCase {
    /// A case that comes from no file.
    pub fn typed(
        input: Value,
        expected: Option<Value>,
        name: Option<String>,
        why: Option<String>,
    ) -> Self {
        let place = Place::file("");
        Self {
            example: Example {
                input,
                expected: expected.map(|value| (value, place.clone())),
                input_place: place,
            },
            name,
            why,
        }
    }
}

pub struct Added {
    pub file: String,
    /// The id, input and answer of each new case.
    pub cases: Vec<(String, Value, Value)>,
}

/// Reads JSON Lines. A line is an input, or an object with `input` and any of `expected`, `name`
/// and `why`.
pub fn read_lines(problem: &Problem, label: &str, text: String) -> Result<Vec<NewCase>> {
    each_line(label, text, |fields, place| read_line(problem, fields, place))
}

pub(super) fn each_line<T>(
    label: &str,
    text: String,
    read: impl Fn(Map<String, Json>, &Place) -> Result<T, Vec<Diagnostic>>,
) -> Result<Vec<T>> {
    if text.trim_start().starts_with('[') {
        let diagnostic = Diagnostic::new("this is a JSON array, not JSON Lines").in_file(label);
        return Err(diagnostic.help("write one object on each line, as `jq -c '.[]'` does").into());
    }
    let (document, mut offset) = (Document::new(label, text), 0);
    let (mut cases, mut errors) = (Vec::new(), Vec::new());
    for line in document.text().split_inclusive('\n') {
        let place = document.place(offset);
        offset += line.len();
        match (!line.trim().is_empty()).then(|| read(object(line)?, &place)) {
            Some(Ok(case)) => cases.push(case),
            Some(Err(found)) => {
                errors.extend(found.into_iter().map(|error| error.at(place.clone())))
            }
            None => {}
        }
    }
    if cases.is_empty() && errors.is_empty() {
        errors.push(
            Diagnostic::new("this file holds no inputs")
                .in_file(label)
                .help("write one JSON object on each line"),
        );
    }
    Error::unless_empty(errors).map(|()| cases)
}

fn object(line: &str) -> Result<Map<String, Json>, Vec<Diagnostic>> {
    serde_json::from_str(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column", " at column");
        let help = if line.contains(['“', '”']) {
            "replace the curly quotes with straight ones"
        } else if line.contains("NaN") || line.contains("Infinity") {
            "JSON has no NaN or Infinity; write \"NaN\", \"inf\" or \"-inf\" as a string"
        } else {
            "each line must be one whole object, such as {\"x\": 1}"
        };
        vec![Diagnostic::new(format!("not a JSON object: {cause}")).help(help)]
    })
}

fn read_line(
    problem: &Problem,
    mut fields: Map<String, Json>,
    place: &Place,
) -> Result<NewCase, Vec<Diagnostic>> {
    let input = match fields.get_mut("input") {
        Some(Json::Object(input)) if !input.is_empty() || problem.signature.params.is_empty() => {
            std::mem::take(input)
        }
        _ => std::mem::take(&mut fields),
    };
    let known = ["input", "expected", "name", "why"];
    if let Some(key) = fields.keys().find(|key| !known.contains(&key.as_str())) {
        return Err(vec![
            Diagnostic::new(format!("unknown key `{key}`")).maybe_help(did_you_mean(key, known)),
        ]);
    }
    let read = |param: &Param, json: Json| {
        literal::read(&param.typed.ty, &json).map_err(|mismatch| mismatch.about(&param.name))
    };
    let input = arguments::collect(&problem.signature, input, read)?;
    let expected =
        fields.get("expected").map(|json| literal::read(&problem.signature.answer().ty, json));
    let expected = expected.transpose().map_err(|mismatch| vec![mismatch.about("expected")])?;
    let words = |key: &str| match fields.get(key) {
        None | Some(Json::Null) => Ok(None),
        Some(Json::String(text)) => Ok(Some(text.clone())),
        Some(_) => Err(vec![Diagnostic::new(format!("`{key}` must be a string"))]),
    };
    let example = Example {
        input,
        expected: expected.map(|value| (value, place.clone())),
        input_place: place.clone(),
    };
    Ok(NewCase { example, name: words("name")?, why: words("why")? })
}

/// The id of each input that a new case in `group` would repeat. The learner's own group and the
/// instructor's do not count against each other, except where the learner can see the case.
pub fn known_inputs(oracle: &Oracle, group: &str) -> HashMap<Vec<u8>, String> {
    let counts = |other: &&Group| {
        if is_own_group(group) { !other.hidden } else { !is_own_group(&other.name) }
    };
    let cases = oracle.problem.groups.iter().filter(counts).flat_map(|group| &group.cases);
    cases
        .rev()
        .filter_map(|case| match &case.body {
            Body::Single(example) => Some((oracle.encode_input(&example.input), case.id.clone())),
            _ => None,
        })
        .collect()
}

/// Adds all of the cases or none. The caller holds the kit's lock from before it loaded the problem.
pub fn add(
    kit: &Kit,
    oracle: &Oracle,
    group_name: &str,
    hidden: bool,
    cases: &[NewCase],
) -> Result<Added> {
    let problem = oracle.problem;
    let target = Target::of(problem, group_name, hidden)?;
    let answers = validate(oracle, target.name, cases).map_err(without_empty_places)?;
    let lines = |(case, answer): (&NewCase, &Value)| {
        case_lines(
            &problem.signature,
            case.name.as_deref(),
            &case.example.input,
            answer,
            case.why.as_deref(),
        )
    };
    let entries: Vec<Vec<String>> = cases.iter().zip(&answers).map(lines).collect();
    target.append(kit, &target.file, &entries)?;
    let cases = target
        .ids()
        .zip(cases)
        .zip(answers)
        .map(|((id, case), answer)| (id, case.example.input.clone(), answer));
    Ok(Added { cases: cases.collect(), file: target.file })
}

/// A case from the command line is in no file.
pub(super) fn without_empty_places(mut error: Error) -> Error {
    for diagnostic in &mut error.diagnostics {
        diagnostic.place.take_if(|place| place.file.is_empty());
    }
    error
}

/// The group that cases are being added to.
pub(super) struct Target<'a> {
    /// Absent if it is new.
    pub group: Option<&'a Group>,
    pub name: &'a str,
    pub file: String,
    hidden: bool,
}

impl<'a> Target<'a> {
    pub fn of(problem: &'a Problem, group_name: &'a str, hidden: bool) -> Result<Self> {
        let group = problem.groups.iter().find(|group| group.name.eq_ignore_ascii_case(group_name));
        let group_name = group.map_or(group_name, |group| &group.name);
        let file = group.map_or_else(
            || format!("cases/{}/{group_name}.toml", problem.slug),
            |group| group.label.clone(),
        );
        if group.is_none()
            && (!super::scaffold::is_plain_name(group_name)
                || files::is_litter(&format!("{group_name}.toml")))
        {
            return Err(Diagnostic::new(format!("`{group_name}` cannot name a group"))
                .help("use letters, digits, - and _")
                .into());
        }
        if hidden && group.is_some_and(|group| !group.hidden) {
            let diagnostic =
                Diagnostic::new(format!("the group {group_name} is not hidden")).in_file(file);
            return Err(diagnostic
                .help("put `hidden = true` at the top of its file, or choose another `--group`")
                .into());
        }
        Ok(Self { group, name: group_name, file, hidden })
    }

    /// The ids that new cases get.
    pub fn ids(&self) -> impl Iterator<Item = String> {
        let first = self.group.map_or(0, |group| group.cases.len()) + 1;
        (first..).map(|position| format!("{}/{position}", self.name))
    }

    /// Adds `[[case]]` entries to the group's TOML file, which need not exist.
    pub fn append(&self, kit: &Kit, file: &str, entries: &[Vec<String>]) -> Result<()> {
        files::write_atomically(&kit.path(file), &self.appended(kit, file, entries)?.changed)
    }

    pub fn appended(&self, kit: &Kit, file: &str, entries: &[Vec<String>]) -> Result<Edit> {
        let original = match kit.path(file).exists() {
            true => text::read_bytes(&kit.path(file), file, text::Kind::Data)?,
            false if self.hidden => b"format = 1\nhidden = true\n".into(),
            false => b"format = 1\n".into(),
        };
        let changed = text::encode_like(
            &original,
            &append(file, text::decode(&original, file, text::Kind::Data)?, entries)?,
        );
        Document::new(file, text::decode(&changed, file, text::Kind::Data)?).parse()?;
        Ok(Edit { original, changed })
    }
}

pub struct Edit {
    pub original: Vec<u8>,
    pub changed: Vec<u8>,
}

/// Loads a problem to add cases to, once any addition that was killed halfway is complete. The
/// caller holds the kit's lock.
pub fn load(kit: &Kit, slug: &str) -> Result<Problem> {
    let folder = format!("cases/{slug}");
    // Loading reports a folder that cannot be read.
    for group in kit.entries(&folder).unwrap_or_default() {
        files::finish_interrupted(&kit.path(&folder).join(group))?;
    }
    Problem::load(kit, slug)
}

fn validate(oracle: &Oracle, group: &str, cases: &[NewCase]) -> Result<Vec<Value>> {
    let (problem, mut known) = (oracle.problem, known_inputs(oracle, group));
    let (mut sound, mut errors) = (Vec::new(), Vec::new());
    if problem.groups.iter().map(|group| group.cases.len()).sum::<usize>() + cases.len()
        > crate::kit::MOST_CASES
    {
        return Err(crate::kit::too_many_cases().into());
    }
    for NewCase { example, .. } in cases {
        let place = example.input_place.clone();
        let checked = problem.check_bounds(&example.input).and_then(|()| {
            if let Some(twin) = known.insert(oracle.encode_input(&example.input), place.to_string())
            {
                return Err(Diagnostic::new(format!(
                    "{} is already a case: {twin}",
                    problem.signature.describe(&example.input)
                )));
            }
            if example.expected.is_none() && problem.reference.is_none() {
                let diagnostic = Diagnostic::new(format!(
                    "{} has no reference to supply the answer",
                    problem.slug
                ));
                return Err(diagnostic
                    .help("give it with `--expected VALUE`, or as \"expected\" in a JSON line"));
            }
            Ok(example)
        });
        sound.extend(checked.map_err(|error| errors.push(error.at(place))));
    }
    match oracle.settle(&sound) {
        Ok(trials) => Error::unless_empty(errors)
            .map(|()| trials.iter().map(|trial| oracle.expected_of(trial)).collect()),
        Err(mut error) => {
            error.diagnostics.splice(..0, errors);
            Err(error)
        }
    }
}

/// Only ever inserts text, so comments and layout stay as they are.
fn append(file: &str, mut text: String, entries: &[Vec<String>]) -> Result<String> {
    let document = Document::new(file, text.clone());
    let top = document.parse()?;
    let list = top.get("case").filter(|list| !text[list.span()].starts_with("[["));
    if let Some(list) = list {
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
    text.extend(entries.iter().map(|lines| entry("case", lines)));
    Ok(text)
}
