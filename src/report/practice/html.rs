//! Markdown and code as HTML. Any HTML that they hold is escaped.

use maud::html;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::highlight::highlight;
use super::markdown::{language_of, parser};
use crate::report::render::html_line;

pub fn markdown(text: &str) -> String {
    let mut events = Vec::new();
    let mut links = Vec::new();
    let mut code: Option<(String, String)> = None;
    for event in parser(text) {
        events.push(match (event, &mut code) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                code = Some((language_of(kind), String::new()));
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
            // The site loads nothing from elsewhere, so a picture becomes a link.
            (Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }), _) => {
                links.push(is_web_address(&dest_url));
                if !is_web_address(&dest_url) {
                    continue;
                }
                let escaped = html! { (&*dest_url) }.0;
                Event::Html(format!("<a rel=\"noreferrer\" href=\"{escaped}\">").into())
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
    highlight(code, language).iter().map(html_line).collect()
}
