//! A group of cases as it is handed out, with every answer filled in.

use super::case_text::{entry, lines, list, quoted, text_line, trial_lines};
use super::export_series;
use super::payload::Payload;
use crate::blob::Blob;
use crate::error::{Diagnostic, Result};
use crate::hidden::Guarded;
use crate::judging::{Suite, Trial};
use crate::kit::data::{ANSWER, INPUT};
use crate::kit::formats::{FORMAT, Scoring};
use crate::kit::{Body, GROUP_FILE, Group, Problem, Recipe, files, text};

/// A hidden group has no files.
pub(super) fn group_files(
    problem: &Problem,
    group: &Group,
    suite: &Suite,
    with_reference: bool,
) -> Result<Vec<(String, Payload)>> {
    let Some(cases) = group.cases.shown().filter(|cases| !cases.is_empty()) else {
        return Ok(Vec::new());
    };
    let notation = problem.notation();
    if let Some(sources) = group.tests.as_ref().and_then(Guarded::shown) {
        let label = format!("{}.toml", files::stem(&group.label, "rs").unwrap_or(&group.label));
        let has_settings = group.points.is_some() || group.scoring == Scoring::All;
        let texts = sources.files().map(|file| (file.label.clone(), file.text.clone()));
        let texts = texts.chain(has_settings.then(|| (label, settings(group))));
        return Ok(texts.map(|(label, text)| (label, Payload::Text(text))).collect());
    }
    let most_bytes = text::Kind::Data.most_bytes();
    let too_large = || {
        let message = "with its inputs and answers written out, this group is too large for a case file, or is not UTF-8 text";
        let help = match notation.takes_files() {
            true => "move its large cases to a folder, as NAME.in files",
            false => {
                "make large inputs with a named `generator`, split or hide the group, or export `--with-reference`"
            }
        };
        Diagnostic::new(message).in_file(&group.label).help(help)
    };
    let written = |trial: &Trial| trial_lines(notation, trial, most_bytes).ok_or_else(too_large);
    let prepared = suite.cases().filter(|prepared| prepared.group.label == group.label);
    let mut contents = prepared.filter_map(|prepared| prepared.content.shown());
    let mut text = settings(group);
    let mut payloads = Vec::new();
    for case in cases {
        let file = case.place.file.rsplit('/').next().and_then(|name| files::stem(name, INPUT));
        let stem = file.filter(|_| group.is_folder());
        let mut add_file = |extension, bytes: &Blob| {
            let label = format!("{}/{}.{extension}", group.label, stem.unwrap_or_default());
            Payload::data(bytes.clone()).map(|payload| payloads.push((label, payload)))
        };
        let content = if case.is_withdrawn() { None } else { contents.next() };
        let trials = content.map_or(&[][..], |content| &content.trials);
        let name = text_line("name", case.name.as_deref().filter(|name| Some(*name) != stem));
        let mut why = text_line("why", case.why.as_deref());
        why.extend(lines([("about_limits", case.is_about_limits.then(|| "true".to_owned()))]));
        let (table, keys) = match (&case.body, trials) {
            (Body::Withdrawn(reason), _) => {
                if stem.is_some() {
                    // An empty file keeps its place.
                    add_file(INPUT, &Blob::empty())?;
                }
                ("case", text_line("withdrawn", Some(reason)))
            }
            (Body::Single(_), [trial]) => {
                let values = match stem {
                    Some(_) => {
                        add_file(INPUT, &trial.input)?;
                        add_file(ANSWER, &trial.expected).map(|()| Vec::new())?
                    }
                    None => written(trial)?,
                };
                let is_own = trial.flags != group.flags.as_deref().unwrap_or(notation.flags());
                let flags = lines([("flags", is_own.then(|| list(&trial.flags)))]);
                ("case", [name, values, flags, why].concat())
            }
            (Body::Generated(recipe), _) if with_reference => {
                ("generated", [name, why, counts(*recipe)].concat())
            }
            (Body::Series(series), _) => {
                let mut keys = [name, why, export_series::recipe(series)].concat();
                if !with_reference || problem.reference.is_none() {
                    let digests = export_series::digests(problem, trials, most_bytes)?;
                    keys.push(digests.ok_or_else(|| export_series::too_large(case))?);
                }
                ("generated", keys)
            }
            _ => {
                let row = |trial| Ok(format!("  {{ {} }},\n", written(trial)?.join(", ")));
                let rows = trials.iter().map(row).collect::<Result<String>>()?;
                ("generated", [name, why, vec![format!("written = [\n{rows}]")]].concat())
            }
        };
        if !keys.is_empty() {
            text += &entry(table, &[text_line("file", stem), keys].concat());
        }
    }
    if text.len() as u64 > most_bytes {
        return Err(too_large().into());
    }
    let label = match group.is_folder() {
        true => format!("{}/{GROUP_FILE}", group.label),
        false => group.label.clone(),
    };
    payloads.push((label, Payload::Text(text)));
    Ok(payloads)
}

fn settings(group: &Group) -> String {
    let settings = lines([
        ("format", Some(FORMAT.to_string())),
        ("points", group.points.map(|points| points.to_string())),
        ("scoring", (group.scoring == Scoring::All).then(|| quoted("all"))),
        ("flags", group.flags.as_deref().map(list)),
    ]);
    settings.join("\n") + "\n"
}

fn counts(Recipe { smallest, boundary, random, seed }: Recipe) -> Vec<String> {
    let counts = [
        ("smallest", smallest as u64),
        ("boundary", boundary as u64),
        ("random", random as u64),
        ("seed", seed),
    ];
    lines(counts.map(|(key, count)| (key, (count > 0).then(|| count.to_string()))))
}
