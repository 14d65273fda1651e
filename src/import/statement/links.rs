//! The files that a Markdown statement shows or links to.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

/// As paths from the statement's folder. Web addresses are left out.
pub(super) fn local_targets(markdown: &str) -> BTreeSet<String> {
    let mut targets = BTreeSet::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_FOOTNOTES) {
        match event {
            Event::Start(Tag::Link { link_type: LinkType::Email, .. }) => {}
            Event::Start(Tag::Image { dest_url, .. } | Tag::Link { dest_url, .. }) => {
                targets.extend(local_path(&dest_url))
            }
            Event::Html(html) | Event::InlineHtml(html) => targets
                .extend(html.split("src=").skip(1).filter_map(attribute).flat_map(local_path)),
            _ => {}
        }
    }
    targets
}

/// The value that `rest` starts with, in quotes or not.
fn attribute(rest: &str) -> Option<&str> {
    match rest.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(&rest[..1]).next(),
        None => rest.split([' ', '>', '\n']).next(),
    }
}

fn local_path(address: &str) -> Option<String> {
    let path = address.split(['#', '?']).next()?.trim_start_matches("./");
    let is_local = !path.is_empty() && !path.contains(':') && !path.starts_with("//");
    is_local.then(|| percent_decode_str(path).decode_utf8_lossy().into_owned())
}
