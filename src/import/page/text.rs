//! A problem's page, without what surrounds it on the site.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::html;
use crate::kit::typed::after_label;
use crate::words::is_number;

const DIFFICULTIES: [&str; 3] = ["easy", "medium", "hard"];
/// The lines that come between the title and the statement.
const BUTTONS: [&str; 8] = [
    "solved",
    "attempted",
    "topics",
    "companies",
    "hint",
    "premium",
    "premium lock icon",
    "description",
];
/// The lines that come just after the statement.
const ENDINGS: [&str; 5] = [
    "Seen this question in a real interview before?",
    "Accepted",
    "Discover more",
    "Similar Questions",
    "Discussion",
];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub struct Page {
    pub title: Option<String>,
    pub difficulty: Option<String>,
    /// Without a title.
    pub markdown: String,
    /// The same with no markup. A power is written `10^4`.
    pub lines: Vec<String>,
    /// Whether a power would have been kept as one. Copied text turns 10⁴ into 104.
    pub keeps_powers: bool,
}

impl Page {
    /// The error completes "this page …".
    pub fn read(text: &str) -> Result<Self, String> {
        let is_html = html::is_html(text);
        let (title, text) = if is_html { html::markdown(text)? } else { (None, text.to_owned()) };
        let text = text.replace(['\u{a0}', '\u{2009}', '\u{202f}'], " ").replace('\u{200b}', "");
        let is_markdown = is_html || text.contains("```") || text.contains("**Input");
        let mut page = Self {
            title,
            difficulty: None,
            markdown: String::new(),
            lines: Vec::new(),
            keeps_powers: is_html,
        };
        let body = page.without_surroundings(&text).join("\n");
        let plain = with_carets(&if is_markdown { without_markup(&body) } else { body.clone() });
        page.lines = plain.lines().map(|line| line.trim().to_owned()).collect();
        page.keeps_powers |= plain.contains("0^") || plain.contains("2^");
        page.markdown = if is_markdown { body } else { marked_up(&page.lines) };
        Ok(page)
    }

    fn without_surroundings<'t>(&mut self, text: &'t str) -> Vec<&'t str> {
        let bare =
            |line: &'t str| line.trim_matches(|c: char| c.is_whitespace() || "#*".contains(c));
        let mut lines = Vec::from_iter(text.lines());
        let first_example = lines.iter().position(|line| line.contains("Input")).unwrap_or(0);
        let title = |line: &'t str| {
            let numbered = bare(line)
                .split_once(". ")
                .filter(|(number, _)| is_number(number.trim_end_matches('\\')));
            let title =
                numbered.map(|(_, title)| title).or(line.starts_with("# ").then(|| bare(line)))?;
            // A step of a numbered list is a sentence.
            (title.len() < 100 && !title.ends_with(['.', ':', ',', ';'])).then_some(title)
        };
        let mut above = lines[..first_example]
            .iter()
            .enumerate()
            .take_while(|(_, line)| line.len() < 110 && !line.trim_end().ends_with(['.', ':']));
        if let Some((at, title)) = above.find_map(|(at, line)| Some((at, title(line)?))) {
            self.title.get_or_insert(title.to_owned());
            lines.drain(..=at);
        }
        while let Some(word) = lines.first().map(|line| bare(line).to_lowercase()) {
            if DIFFICULTIES.contains(&word.as_str()) {
                self.difficulty = Some(word);
            } else if !word.is_empty() && !BUTTONS.contains(&word.as_str()) {
                break;
            }
            lines.remove(0);
        }
        let last_example =
            lines.iter().rposition(|line| bare(line).starts_with("Output")).unwrap_or(0);
        let end = lines[last_example..].iter().position(|line| ENDINGS.contains(&bare(line)));
        lines.truncate(end.map_or(lines.len(), |end| last_example + end));
        lines
    }
}

/// Whether the line is a heading such as `Example 2:` or `Constraints:`.
pub fn is_heading(line: &str) -> bool {
    let numbered = line.strip_prefix("Example").map(|rest| rest.trim_matches([' ', ':']));
    numbered.is_some_and(|number| number.is_empty() || is_number(number))
        || after_label(line, "Constraints").is_some_and(|rest| rest.trim().is_empty())
}

fn without_markup(markdown: &str) -> String {
    let piece = |event| match event {
        Event::Text(text) | Event::Code(text) | Event::Html(text) => text.into_string(),
        Event::InlineHtml(tag) if &*tag == "<sup>" => "^".to_owned(),
        Event::SoftBreak | Event::HardBreak | Event::Start(Tag::List(_)) => "\n".to_owned(),
        Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::Item) => {
            "\n\n".to_owned()
        }
        _ => String::new(),
    };
    Parser::new(markdown).map(piece).collect()
}

/// `10⁴` as `10^4`.
fn with_carets(text: &str) -> String {
    let digit = |c: char| SUPERSCRIPTS.chars().position(|known| known == c);
    let pairs = text.chars().zip([' '].into_iter().chain(text.chars()));
    let plain = |(c, before): (char, char)| match digit(c) {
        Some(digit) if before.is_ascii_digit() => format!("^{digit}"),
        Some(digit) if SUPERSCRIPTS.contains(before) => digit.to_string(),
        _ => c.to_string(),
    };
    pairs.map(plain).collect()
}

/// Plain text as Markdown that reads the same.
fn marked_up(lines: &[String]) -> String {
    let escaped = |line: &str| {
        let escape =
            |c: char| if "\\`*_<[#&|".contains(c) { format!("\\{c}") } else { c.to_string() };
        String::from_iter(line.chars().map(escape))
    };
    let section = |lines: &[String]| {
        let is_titled = lines.first().is_some_and(|line| is_heading(line));
        let (title, lines) = lines.split_at(usize::from(is_titled));
        let title = title.first().map_or("", |title| title.trim_end_matches(':'));
        let lines = lines.iter().map(String::as_str).filter(|line| !line.is_empty());
        match title.split(' ').next() {
            Some("Example") => {
                format!("## {title}\n\n````text\n{}\n````\n\n", Vec::from_iter(lines).join("\n"))
            }
            Some("") | None => lines.map(|line| escaped(line) + "\n\n").collect(),
            Some(_) => format!(
                "## {title}\n\n{}",
                String::from_iter(lines.map(|line| format!("- {}\n", escaped(line))))
            ),
        }
    };
    lines.chunk_by(|_, next| !is_heading(next)).map(section).collect()
}
