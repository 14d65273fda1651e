//! Who made a problem and where it comes from, as one line of text.

use super::yaml::Node;
use crate::words::{listed, one_line};

const ROLES: [(&str, &str); 6] = [
    ("authors", "By"),
    ("contributors", "With contributions from"),
    ("testers", "Tested by"),
    ("translators", "Translated by"),
    ("packagers", "Packaged by"),
    ("acknowledgements", "With thanks to"),
];

pub fn line(file: &Node) -> Option<String> {
    let credits = file.get("credits");
    let plain = [file.get("author"), credits.filter(|credits| !credits.is_map())];
    let parts = (plain.into_iter().map(|node| ("By", node)))
        .chain(ROLES.map(|(key, lead)| (lead, credits.and_then(|credits| credits.get(key)))))
        .chain([("From", file.get("source")), ("Rights held by", file.get("rights_owner"))]);
    sentences(parts.filter_map(|(lead, node)| Some((lead, names(node?)))))
}

/// A sentence for each lead, such as "By", that has any names.
pub fn sentences<'a>(parts: impl IntoIterator<Item = (&'a str, Vec<String>)>) -> Option<String> {
    let sentences = parts.into_iter().filter_map(|(lead, mut names)| {
        names.retain(|name| !name.is_empty());
        let names = Some(names).filter(|names| !names.is_empty())?;
        Some(format!("{lead} {}.", listed(names, "and").trim_end_matches('.')))
    });
    Some(sentences.collect::<Vec<_>>().join(" ")).filter(|line| !line.is_empty())
}

/// The address of the first source that has one.
pub fn address(file: &Node) -> Option<String> {
    let sources = file.get("source").into_iter().flat_map(Node::items);
    let addresses = sources.filter_map(|source| source.get("url")).chain(file.get("source_url"));
    addresses.filter_map(Node::as_text).find(|text| !text.is_empty()).map(str::to_owned)
}

/// The names, without email addresses, because the credit goes into handouts.
fn names(node: &Node) -> Vec<String> {
    let of_item = |item: &Node| match item.get("name").unwrap_or(item).as_text() {
        Some(text) => vec![without_addresses(text)],
        // Translators are listed by language.
        None => (item.entries().filter(|one| !["email", "url"].contains(&one.key.as_str())))
            .flat_map(names)
            .collect(),
    };
    node.items().iter().flat_map(of_item).collect()
}

pub fn without_addresses(text: &str) -> String {
    let kept = text.split_inclusive('>').map(|piece| match piece.rsplit_once('<') {
        Some((before, address)) if address.contains('@') => before.trim_end(),
        _ => piece,
    });
    one_line(&kept.collect::<String>())
}
