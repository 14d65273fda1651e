//! A stdio problem's group as it is handed out, with every answer filled in.

use super::case_text::{block, entry, lines, list, quoted};
use super::export::settings_text;
use super::payload::Payload;
use crate::error::{Diagnostic, Result};
use crate::judging::{Blob, Suite};
use crate::kit::data::{ANSWER, INPUT};
use crate::kit::{Body, GROUP_FILE, Group, Output, files, text};

pub fn group_files(
    output: &Output,
    group: &Group,
    suite: &Suite,
) -> Result<Vec<(String, Payload)>> {
    let is_folder = group.label.ends_with(&format!("/{}", group.name));
    let (mut settings, mut payloads) = (settings_text(group), Vec::new());
    let prepared = suite.cases.iter().filter(|prepared| prepared.group.label == group.label);
    let mut exchanges = prepared.filter_map(|prepared| prepared.exchange.as_ref());
    for case in &group.cases {
        let file = case.place.file.rsplit('/').next().and_then(|name| files::stem(name, INPUT));
        let stem = file.filter(|_| is_folder);
        let label = |extension| format!("{}/{}.{extension}", group.label, stem.unwrap_or_default());
        let mut keys = vec![("file", stem.map(quoted))];
        if let Body::Withdrawn(reason) = &case.body {
            keys.push(("withdrawn", Some(quoted(reason))));
            // An empty file keeps its place.
            payloads
                .extend(stem.map(|_| (label(INPUT), Payload::Data(Blob::written(String::new())))));
        } else if let Some(exchange) = exchanges.next() {
            keys.push((
                "name",
                case.name.as_deref().filter(|name| Some(*name) != stem).map(quoted),
            ));
            for (key, extension, blob) in
                [("input", INPUT, &exchange.input), ("expected", ANSWER, &exchange.answer)]
            {
                if is_folder {
                    payloads.push((label(extension), Payload::Data(blob.clone())));
                    continue;
                }
                let room = text::Kind::Data.most_bytes().saturating_sub(settings.len() as u64);
                let text = blob.text(room).ok_or_else(|| {
                    Diagnostic::new(
                        "the reference's answer is too large for a case file, or is not UTF-8 text",
                    )
                    .at(case.place.clone())
                    .help("move this case to a folder, as a NAME.in file")
                })?;
                keys.push((key, Some(block(&text))));
            }
            let is_own = exchange.flags != *group.flags.as_ref().unwrap_or(&output.flags);
            keys.push(("flags", is_own.then(|| list(&exchange.flags))));
            keys.push(("why", case.why.as_deref().map(quoted)));
        }
        let keys = lines(keys);
        if keys.len() > usize::from(is_folder) {
            settings += &entry("case", &keys);
        }
    }
    let label =
        if is_folder { format!("{}/{GROUP_FILE}", group.label) } else { group.label.clone() };
    payloads.push((label, Payload::Text(settings)));
    Ok(payloads)
}
