//! Markdown, code and terminal reports as HTML in which nothing that they hold is markup.

use maud::html;
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use super::highlight::{Token, highlight};
use super::markdown::parser;
use crate::report::page::Page;

pub fn markdown(text: &str) -> String {
    let (mut events, mut links, mut code) = (Vec::new(), Vec::new(), None::<(String, String)>);
    for event in parser(text) {
        events.push(match (event, &mut code) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                let language = if let CodeBlockKind::Fenced(info) = kind {
                    info.to_string()
                } else {
                    String::new()
                };
                code = Some((language, String::new()));
                continue;
            }
            (Event::Text(text), Some((_, body))) => {
                *body += &text;
                continue;
            }
            (Event::End(TagEnd::CodeBlock), _) => {
                let (language, body) = code.take().unwrap_or_default();
                let lines = code_lines(&body, &language).join("\n");
                Event::Html(format!("<pre><code>{lines}</code></pre>").into())
            }
            (Event::Html(raw) | Event::InlineHtml(raw), _) => Event::Text(raw),
            (Event::Start(Tag::HtmlBlock), _) => Event::Start(Tag::Paragraph),
            (Event::End(TagEnd::HtmlBlock), _) => Event::End(TagEnd::Paragraph),
            // The site loads nothing from elsewhere, so a picture is a link to itself.
            (Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }), _) => {
                links.push(is_web_address(&dest_url));
                let escaped = html! { (&*dest_url) }.0;
                match is_web_address(&dest_url) {
                    true => {
                        Event::Html(format!("<a rel=\"noreferrer\" href=\"{escaped}\">").into())
                    }
                    false => continue,
                }
            }
            (Event::End(TagEnd::Link | TagEnd::Image), _) => match links.pop() {
                Some(true) => Event::Html("</a>".into()),
                _ => continue,
            },
            (other, _) => other,
        });
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}

pub fn is_web_address(address: &str) -> bool {
    ["https://", "http://"].iter().any(|scheme| address.starts_with(scheme))
}

pub fn code_lines(code: &str, language: &str) -> Vec<String> {
    let class = |token| match token {
        Token::Plain => None,
        Token::Keyword => Some("keyword"),
        Token::Type => Some("type"),
        Token::Literal => Some("literal"),
        Token::Comment => Some("comment"),
    };
    let line = |tokens: Vec<(Token, String)>| {
        tokens.iter().map(|(token, text)| span(class(*token), text)).collect()
    };
    highlight(code, language).into_iter().map(line).collect()
}

fn span(class: Option<&str>, text: &str) -> String {
    html! { @if let Some(class) = class { span class=(class) { (text) } } @else { (text) } }.0
}

/// A page as a terminal would show it. Its only escape sequences are those of its own styles.
pub fn terminal(page: &Page) -> String {
    let mut pieces = page.text().trim_end().split('\x1b');
    let (mut html, mut classes) = (span(None, pieces.next().unwrap_or_default()), Vec::new());
    for (code, text) in pieces.filter_map(|piece| piece.split_once('m')) {
        match code {
            "[0" => classes.clear(),
            "[1" => classes.push("strong"),
            "[2" => classes.push("faint"),
            "[4" | "[7" => classes.push("marked"),
            "[31" => classes.push("bad"),
            "[32" => classes.push("good"),
            "[33" => classes.push("note"),
            "[36" => classes.push("command"),
            _ => {}
        }
        if !text.is_empty() {
            html += &span(Some(classes.join(" ").as_str()).filter(|all| !all.is_empty()), text);
        }
    }
    html
}
