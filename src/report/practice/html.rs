//! Markdown and code as HTML. Any HTML that they hold is escaped.

use std::collections::BTreeMap;

use maud::html;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::highlight::highlight;
use super::markdown::{language_of, parser};
use crate::kit::{files, links};
use crate::report::render::html_line;

/// Where the site serves each of a problem's files, by its path from the problem's folder.
pub type Addresses = BTreeMap<String, String>;

const PICTURES: [(&str, &str); 6] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
];

/// The media type of a file that browsers can show as a picture.
pub fn picture_type(name: &str) -> Option<&'static str> {
    PICTURES.iter().find(|(end, _)| files::stem(name, end).is_some()).map(|(_, kind)| *kind)
}

/// A statement, followed by a list of those of its files that it does not link to.
pub fn statement(text: &str, files: &Addresses) -> String {
    let linked = links::local_targets(text);
    let others: Vec<_> = files.iter().filter(|(name, _)| !linked.contains_key(*name)).collect();
    let list = html! {
        @if !others.is_empty() {
            h2 { "Files" }
            ul { @for (name, address) in others { li { a href=(address) { (name) } } } }
        }
    };
    illustrated(text, files) + &list.0
}

pub fn markdown(text: &str) -> String {
    illustrated(text, &Addresses::new())
}

/// Markdown whose pictures and links may lead to `files`.
pub fn illustrated(text: &str, files: &Addresses) -> String {
    let served = |target: &str| files.get(&links::local_path(target)?);
    let is_picture = |address: &&String| picture_type(address).is_some();
    let mut events = Vec::new();
    // What ends each link or picture that is open.
    let mut endings = Vec::new();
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
            // Imported statements show their pictures with HTML.
            (Event::Html(raw) | Event::InlineHtml(raw), _) => {
                let names = links::embedded_in(&raw);
                let pictures: Vec<_> =
                    names.iter().filter_map(|name| files.get(name)).filter(is_picture).collect();
                if pictures.is_empty() {
                    Event::Text(raw)
                } else {
                    let is_only_a_picture = raw.trim_start().starts_with("<img")
                        && raw.trim_end().ends_with('>')
                        && raw.matches('<').count() == 1;
                    let markup = html! {
                        @if !is_only_a_picture { (&*raw) }
                        @for address in pictures { img src=(address) alt=""; }
                    };
                    Event::Html(markup.0.into())
                }
            }
            (Event::Start(Tag::HtmlBlock), _) => Event::Start(Tag::Paragraph),
            (Event::End(TagEnd::HtmlBlock), _) => Event::End(TagEnd::Paragraph),
            (Event::Start(Tag::Image { link_type, dest_url, title, id }), _)
                if served(&dest_url).filter(is_picture).is_some() =>
            {
                endings.push(Some(Event::End(TagEnd::Image)));
                let dest_url = served(&dest_url).cloned().unwrap_or_default().into();
                Event::Start(Tag::Image { link_type, dest_url, title, id })
            }
            // The site loads nothing from elsewhere, so any other picture becomes a link.
            (Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }), _) => {
                let on_the_web = is_web_address(&dest_url).then_some(&*dest_url);
                let address = on_the_web.or(served(&dest_url).map(String::as_str));
                endings.push(address.map(|_| Event::Html("</a>".into())));
                let Some(address) = address else { continue };
                let escaped = html! { (address) }.0;
                Event::Html(format!("<a rel=\"noreferrer\" href=\"{escaped}\">").into())
            }
            (Event::End(TagEnd::Link | TagEnd::Image), _) => match endings.pop().flatten() {
                Some(ending) => ending,
                None => continue,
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
