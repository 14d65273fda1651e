//! A page as text for a terminal, as plain text and as HTML.

use anstyle::{AnsiColor, Effects, Style};
use maud::html;

use super::page::{Line, Marks, Page, Tone};

impl Page {
    pub fn ansi(&self) -> String {
        self.text(|tone, text| format!("{0}{text}{0:#}", style(tone)))
    }

    pub fn plain(&self) -> String {
        self.text(|_, text| text.to_owned())
    }

    /// What `write` puts on a new page, without colour.
    pub(super) fn plain_from(write: impl FnOnce(&mut Page)) -> String {
        let mut page = Self::default();
        write(&mut page);
        page.plain()
    }

    /// What `write` puts on a new page, to go inside a `pre` element.
    pub fn html_from(write: impl FnOnce(&mut Page)) -> String {
        let mut page = Self::default();
        write(&mut page);
        page.html()
    }

    pub(super) fn html(&self) -> String {
        self.trimmed().lines().iter().map(html_line).collect::<Vec<_>>().join("\n")
    }

    fn text(&self, piece: fn(Tone, &str) -> String) -> String {
        let line = |line: &Line| String::from_iter(line.iter().map(|one| piece(one.0, &one.1)));
        self.lines().iter().map(|one| line(one) + "\n").collect()
    }
}

pub(super) fn html_line(line: &Line) -> String {
    let spans = html! {
        @for (tone, text) in line {
            @if let Some(class) = class(*tone) { span class=(class) { (text) } } @else { (text) }
        }
    };
    spans.into_string()
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Strong => Style::new().bold(),
        Tone::Faint | Tone::Comment => Style::new().dimmed(),
        Tone::Good => AnsiColor::Green.on_default().bold(),
        Tone::Bad => AnsiColor::Red.on_default().bold(),
        Tone::Note => AnsiColor::Yellow.on_default().bold(),
        Tone::Command | Tone::TypeName => AnsiColor::Cyan.on_default(),
        Tone::Keyword => AnsiColor::Magenta.on_default(),
        Tone::Literal => AnsiColor::Yellow.on_default(),
        Tone::Marked(Marks { bold, italic, struck, code }) => {
            let effects = Effects::new().set(Effects::BOLD, bold).set(Effects::ITALIC, italic);
            let base = style(if code { Tone::Command } else { Tone::Plain });
            base.effects(effects.set(Effects::STRIKETHROUGH, struck))
        }
    }
}

fn class(tone: Tone) -> Option<&'static str> {
    Some(match tone {
        // The site makes HTML straight from Markdown, so it has no use for marks.
        Tone::Plain | Tone::Marked(_) => return None,
        Tone::Strong => "strong",
        Tone::Faint => "faint",
        Tone::Good => "strong good",
        Tone::Bad => "strong bad",
        Tone::Note => "strong note",
        Tone::Command => "command",
        Tone::Keyword => "keyword",
        Tone::TypeName => "type",
        Tone::Literal => "literal",
        Tone::Comment => "comment",
    })
}
