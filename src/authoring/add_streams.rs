//! Adds cases to a stdio problem: as strings where they are small, and otherwise as files.

use std::collections::HashMap;

use serde_json::Value as Json;

use super::add::{Added, Target, each_line, without_empty_places};
use super::case_text::{block, lines, quoted};
use crate::error::{Diagnostic, Error, Result};
use crate::judging::{Blob, Exchange, Oracle};
use crate::kit::data::{ANSWER, INPUT};
use crate::kit::{self, Body, Content, GROUP_FILE, Group, Kit, Streams, Text, files, is_own_group};
use crate::values::Value;
use crate::words::did_you_mean;

/// A new group with a larger input or answer than this is made as a folder.
const MOST_WRITTEN_BYTES: u64 = 64 << 10;

pub struct NewCase {
    pub input: Text,
    pub expected: Option<Text>,
    pub name: Option<String>,
    pub why: Option<String>,
}

/// Reads JSON Lines: objects with `input` and any of `expected`, `name` and `why`, all strings.
pub fn read_lines(label: &str, text: String) -> Result<Vec<NewCase>> {
    each_line(label, text, |fields, place| {
        let known = ["input", "expected", "name", "why"];
        if let Some(key) = fields.keys().find(|key| !known.contains(&key.as_str())) {
            let diagnostic = Diagnostic::new(format!("unknown key `{key}`"));
            return Err(vec![diagnostic.maybe_help(did_you_mean(key, known))]);
        }
        let [input, expected, name, why] = known.map(|key| match fields.get(key) {
            None | Some(Json::Null) => Ok(None),
            Some(Json::String(text)) => Ok(Some(text.clone())),
            Some(_) => Err(vec![Diagnostic::new(format!("`{key}` must be a string"))]),
        });
        let text = |text| Text { content: Content::Written(text), place: place.clone() };
        let lacking = || {
            vec![Diagnostic::new("this line has no `input`").help(r#"write {"input": "1 2\n"}"#)]
        };
        Ok(NewCase {
            input: text(input?.ok_or_else(lacking)?),
            expected: expected?.map(text),
            name: name?,
            why: why?,
        })
    })
}

/// Adds all of the cases or none. The caller holds the kit's lock from before it loaded the problem.
pub fn add(
    kit: &Kit,
    oracle: &Oracle,
    group: &str,
    hidden: bool,
    cases: Vec<NewCase>,
) -> Result<Added> {
    let target = Target::of(oracle.problem, group, hidden)?;
    let exchanges = validate(oracle, &target, &cases).map_err(without_empty_places)?;
    let written = |(case, exchange): (&NewCase, &Exchange)| {
        let most =
            if target.group.is_some() { 16 * MOST_WRITTEN_BYTES } else { MOST_WRITTEN_BYTES };
        Some(lines([
            ("name", case.name.as_deref().map(quoted)),
            ("input", Some(block(&exchange.input.text(most)?))),
            ("expected", Some(block(&exchange.answer.text(most)?))),
            ("why", case.why.as_deref().map(quoted)),
        ]))
    };
    let entries: Option<Vec<_>> = cases.iter().zip(&exchanges).map(written).collect();
    let folder = format!("cases/{}/{}", oracle.problem.slug, target.name);
    let file = match (entries, target.group) {
        (Some(entries), _) if target.file != folder => {
            target.append(kit, &target.file, &entries).map(|()| target.file.clone())?
        }
        (None, Some(group)) if group.label != folder => {
            let diagnostic =
                Diagnostic::new("this case is too large for a TOML file, or is not UTF-8 text");
            let help = "name a new `--group`, which will be a folder of files";
            return Err(diagnostic.in_file(&group.label).help(help).into());
        }
        _ => write_files(kit, &target, &folder, &cases, &exchanges).map(|()| folder)?,
    };
    let shown = |(id, exchange): (String, &Exchange)| {
        (id, Value::Str(exchange.input.preview()), Value::Str(exchange.answer.preview()))
    };
    Ok(Added { file, cases: target.ids().zip(&exchanges).map(shown).collect() })
}

fn validate(oracle: &Oracle, target: &Target, cases: &[NewCase]) -> Result<Vec<Exchange>> {
    let (problem, cache) = (oracle.problem, &oracle.engine.builder.cache);
    if problem.groups.iter().map(|group| group.cases.len()).sum::<usize>() + cases.len()
        > kit::MOST_CASES
    {
        return Err(kit::too_many_cases().into());
    }
    // As for functions, a learner's own cases and those hidden from them do not count against each other.
    let counts = |other: &&Group| {
        if is_own_group(target.name) { !other.hidden } else { !is_own_group(&other.name) }
    };
    let mut known = HashMap::new();
    for case in problem.groups.iter().filter(counts).flat_map(|group| &group.cases) {
        if let Body::Streams(streams) = &case.body {
            known.entry(Blob::of(&streams.input, cache)?.digest).or_insert(case.id.clone());
        }
    }
    let of_problem = problem.output().map(|output| &output.flags);
    let flags = target
        .group
        .and_then(|group| group.flags.as_ref())
        .or(of_problem)
        .cloned()
        .unwrap_or_default();
    let exchange = |case: &NewCase| {
        let streams = Streams {
            input: case.input.clone(),
            expected: case.expected.clone(),
            flags: flags.clone(),
        };
        let (exchange, place) = (oracle.exchange(&streams)?, &case.input.place);
        match known.insert(exchange.input.digest, place.to_string()) {
            Some(twin) => Err(Diagnostic::new(format!("this input is already a case: {twin}"))
                .at(place.clone())
                .into()),
            None => Ok(exchange),
        }
    };
    Error::gather(cases.iter().map(exchange))
}

fn write_files(
    kit: &Kit,
    target: &Target,
    folder: &str,
    cases: &[NewCase],
    exchanges: &[Exchange],
) -> Result<()> {
    let names = kit.entries(folder)?;
    let mut stem =
        names.iter().filter_map(|name| files::stem(name, INPUT)).max().unwrap_or("000").to_owned();
    let draft = files::DraftFolder::new(&kit.path(folder))?;
    let mut notes = Vec::new();
    for (case, exchange) in cases.iter().zip(exchanges) {
        stem = following(&stem);
        for (extension, blob) in [(INPUT, &exchange.input), (ANSWER, &exchange.answer)] {
            draft.add(&format!("{stem}.{extension}"), |out| blob.copy_to(out))?;
        }
        let note =
            [("file", Some(&stem)), ("name", case.name.as_ref()), ("why", case.why.as_ref())];
        let note = lines(note.map(|(key, text)| (key, text.map(|text| quoted(text)))));
        notes.extend((note.len() > 1).then_some(note));
    }
    if target.group.is_none() || !notes.is_empty() {
        let edit = target.appended(kit, &format!("{folder}/{GROUP_FILE}"), &notes)?;
        draft.may_replace(GROUP_FILE, &edit.original)?;
        draft.add_bytes(GROUP_FILE, &edit.changed)?;
    }
    draft.finish()
}

/// A name that sorts after `last`, so that no case's id changes.
fn following(last: &str) -> String {
    let (start, digits) = last.split_at(last.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let next = digits
        .parse::<u32>()
        .map(|number| format!("{start}{:01$}", u64::from(number) + 1, digits.len()));
    next.ok().filter(|next| next.as_str() > last).unwrap_or_else(|| format!("{last}-001"))
}
