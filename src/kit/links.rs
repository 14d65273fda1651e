//! The files that a Markdown statement shows or links to.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

/// As paths from the statement's folder, each with the offset of its first link. Web addresses are
/// left out.
pub fn local_targets(markdown: &str) -> BTreeMap<String, usize> {
    let options = Options::ENABLE_MATH | Options::ENABLE_FOOTNOTES | Options::ENABLE_TABLES;
    let mut targets = BTreeMap::new();
    for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
        let paths = match event {
            Event::Start(Tag::Link { link_type: LinkType::Email, .. }) => continue,
            Event::Start(Tag::Image { dest_url, .. } | Tag::Link { dest_url, .. }) => {
                Vec::from_iter(local_path(&dest_url))
            }
            Event::Html(html) | Event::InlineHtml(html) => embedded_in(&html),
            _ => continue,
        };
        for path in paths {
            targets.entry(path).or_insert(range.start);
        }
    }
    targets
}

/// The local files that a piece of HTML shows.
pub fn embedded_in(html: &str) -> Vec<String> {
    html.split("src=").skip(1).filter_map(attribute).filter_map(local_path).collect()
}

/// The value that `rest` starts with, in quotes or not.
fn attribute(rest: &str) -> Option<&str> {
    match rest.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(&rest[..1]).next(),
        None => rest.split([' ', '>', '\n']).next(),
    }
}

pub fn local_path(address: &str) -> Option<String> {
    let path = address.split(['#', '?']).next()?.trim_start_matches("./");
    let is_local = !path.is_empty() && !path.contains(':') && !path.starts_with("//");
    is_local.then(|| percent_decode_str(path).decode_utf8_lossy().into_owned())
}
