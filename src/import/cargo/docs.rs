//! An exercise's statement and hints, from its Markdown files.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::error::Result;
use crate::import::notes::Notes;
use crate::import::package::{Package, joined};
use crate::import::statement::{self, Statement};
use crate::kit::{links, title_of};
use crate::words::{listed, one_line};

pub const FOLDER: &str = ".docs";
/// In the order in which they are read.
const PARTS: [&str; 4] =
    ["introduction.md", "introduction.append.md", "instructions.md", "instructions.append.md"];
const HINTS: [&str; 2] = [".docs/hints.md", "HINTS.md"];

/// The files that the statement is made from.
pub fn statement_files(package: &Package) -> Vec<String> {
    let parts = PARTS.iter().map(|name| joined(FOLDER, name)).filter(|path| package.has(path));
    let parts: Vec<String> = parts.collect();
    let readme = package.names("").into_iter().find(|name| name.eq_ignore_ascii_case("README.md"));
    match readme.filter(|_| !package.has(".docs/instructions.md")) {
        Some(readme) => vec![readme.to_owned()],
        None => parts,
    }
}

pub fn hints_file(package: &Package) -> Option<&'static str> {
    HINTS.into_iter().find(|path| package.has(path))
}

pub fn statement(package: &Package, slug: &str, notes: &mut Notes) -> Result<Statement> {
    let paths = statement_files(package);
    let label = format!("problems/{slug}/statement.md");
    let mut title = title_of(slug);
    let mut folder = "";
    let mut parts = Vec::new();
    for path in &paths {
        let text = with_quotations(&package.text(path)?);
        let (heading, body) = split_heading(&text);
        if path.starts_with(FOLDER) {
            folder = FOLDER;
            let follows_a_story = path.ends_with("/instructions.md") && !parts.is_empty();
            parts.extend(follows_a_story.then(|| "## Instructions".to_owned()));
        } else if let Some(heading) = heading {
            title = heading;
        }
        parts.push(body.trim_start_matches('\n').trim_end().to_owned());
    }
    if paths.is_empty() {
        let warning = package.error("", "the exercise has no README.md or .docs/instructions.md");
        notes.warnings.push(warning.help(format!("write its statement in {label}")));
    }
    parts.insert(0, format!("# {}", statement::escaped(&title)));
    let markdown = parts.join("\n\n") + "\n";
    // Only pictures are taken, since a link to the example must not hand it out.
    let linked = links::local_targets(&markdown).into_keys();
    let files: Vec<_> = (linked.filter(|name| statement::is_picture(name)))
        .map(|name| (name.clone(), joined(folder, &name)))
        .filter(|(_, path)| package.has(path))
        .collect();
    notes.warnings.extend(statement::broken_links(&markdown, &files).map(|one| one.in_file(label)));
    let origin = (!paths.is_empty()).then(|| listed(&paths, "and"));
    Ok(Statement { title, markdown, origin, files })
}

/// The words of the top-level heading that the text starts with, and the rest.
fn split_heading(text: &str) -> (Option<String>, &str) {
    let mut events = Parser::new(text).into_offset_iter();
    let Some((Event::Start(Tag::Heading { level, .. }), span)) = events.next() else {
        return (None, text);
    };
    if level as usize > 1 || !text[..span.start].trim().is_empty() {
        return (None, text);
    }
    let mut words = String::new();
    for (event, _) in events.take_while(|(_, inner)| inner.start < span.end) {
        if let Event::Text(piece) | Event::Code(piece) = event {
            words += &piece;
        }
    }
    (Some(one_line(&words)).filter(|words| !words.is_empty()), &text[span.end..])
}

/// Exercism writes a note as a block of code in the language `exercism/note`.
fn with_quotations(text: &str) -> String {
    let mut lines = Vec::new();
    let mut fence = None;
    for line in text.lines() {
        let opening = line.split_once("exercism/").filter(|(marks, _)| {
            ["~~~", "```"].iter().any(|mark| marks.starts_with(mark) && marks.ends_with(mark))
        });
        match (fence, opening) {
            (Some(marks), _) if line.trim_end() == marks => {
                fence = None;
                lines.push(String::new());
            }
            (Some(_), _) => lines.push(format!("> {line}").trim_end().to_owned()),
            (None, Some((marks, kind))) => {
                fence = Some(marks);
                lines.push(format!("> **{}**\n>", title_of(kind.trim())));
            }
            (None, None) => lines.push(line.to_owned()),
        }
    }
    lines.join("\n")
}

/// Each item of an outer list is a hint, and so is the other text under each heading.
pub fn hints(markdown: &str) -> Vec<String> {
    let events = Parser::new(markdown).into_offset_iter();
    // A hint is shown alone, so it needs its own copy of the links that are defined at the end.
    let mut links: Vec<(String, &str)> = (events.reference_definitions().iter())
        .map(|(name, link)| (format!("[{}]", name.to_lowercase()), &markdown[link.span.clone()]))
        .collect();
    links.sort();
    let mut hints: Vec<String> = Vec::new();
    let mut lead = String::new();
    let mut continues = false;
    let mut read_to = 0;
    for (event, span) in events {
        let text = markdown[span.clone()].trim();
        match event {
            _ if span.start < read_to => continue,
            Event::Start(Tag::List(_)) | Event::End(TagEnd::List(_)) => continue,
            Event::Start(Tag::Heading { .. }) => {
                let words = text.lines().next().unwrap_or(text).trim_matches(['#', ' ']);
                let is_general = ["hints", "general"].contains(&words.to_lowercase().as_str());
                lead = if is_general { String::new() } else { format!("**{words}**\n\n") };
                continues = false;
            }
            Event::Start(Tag::Item) => {
                hints.push(format!("{lead}{}", without_marker(text)));
                continues = false;
            }
            _ => {
                match hints.last_mut().filter(|_| continues) {
                    Some(hint) => *hint += &format!("\n\n{text}"),
                    None => hints.push(format!("{lead}{text}")),
                }
                continues = true;
            }
        }
        read_to = span.end;
    }
    let with_links = |hint: String| {
        let folded = hint.to_lowercase();
        let used = links.iter().filter(|(name, _)| folded.contains(name));
        used.fold(hint, |hint, (_, link)| format!("{hint}\n\n{link}"))
    };
    hints.into_iter().filter(|hint| !hint.is_empty()).map(with_links).collect()
}

/// A list's item as text of its own.
fn without_marker(item: &str) -> String {
    let (marker, text) = item.split_once(char::is_whitespace).unwrap_or((item, ""));
    text.replace(&format!("\n{}", " ".repeat(marker.len() + 1)), "\n").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hints_stand_alone() {
        let text = "# Hints\n\n## General\n\n- Sort\n  first.\n- See [it][Doc].\n  - inner\n\n\
            ## 2. Merge\n\nTwo ends.\n\n```\ncode\n```\n\n[doc]: https://example.com\n";
        let wanted = [
            "Sort\nfirst.",
            "See [it][Doc].\n- inner\n\n[doc]: https://example.com",
            "**2. Merge**\n\nTwo ends.\n\n```\ncode\n```",
        ];
        assert_eq!(hints(text), wanted);
        assert!(hints("# Hints\n\n-\n").is_empty());
    }

    #[test]
    fn only_a_first_top_heading_is_a_title() {
        assert_eq!(split_heading("# A `B`\nrest"), (Some("A B".to_owned()), "rest"));
        assert_eq!(split_heading("A\n===\nrest"), (Some("A".to_owned()), "rest"));
        assert_eq!(split_heading("## A\n"), (None, "## A\n"));
        assert_eq!(split_heading("Text\n# A\n").0, None);
    }

    #[test]
    fn a_note_becomes_a_quotation() {
        let text = "~~~~exercism/note\nA\n\n~~~\nb\n~~~\n~~~~\nC";
        assert_eq!(with_quotations(text), "> **Note**\n>\n> A\n>\n> ~~~\n> b\n> ~~~\n\nC");
    }
}
