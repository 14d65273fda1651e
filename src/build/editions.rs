//! Whether code that the newest edition rejects could compile in the one before it.

use super::rustc::Message;

/// In the order that they are tried.
pub const EDITIONS: [&str; 2] = ["2024", "2021"];

/// Errors of names, types, moves and mutability. Those of borrowing are left out, since the
/// editions differ in what `impl Trait` captures and in when temporaries are dropped.
const IN_EVERY_EDITION: [&str; 24] = [
    "E0004", "E0061", "E0063", "E0069", "E0106", "E0107", "E0277", "E0308", "E0317", "E0368",
    "E0369", "E0381", "E0382", "E0384", "E0412", "E0423", "E0425", "E0432", "E0433", "E0596",
    "E0599", "E0608", "E0609", "E0614",
];
/// How errors of syntax start. They have no code.
const OF_SYNTAX: [&str; 4] = [
    "expected ",
    "mismatched closing delimiter",
    "unexpected closing delimiter",
    "this file contains an unclosed delimiter",
];

/// False only if one of the errors is sure to be in both editions. `uses_other_crates` says that
/// the code may handle types which `texts` never name.
pub(super) fn may_matter<'t>(
    errors: &[Message],
    texts: impl Iterator<Item = &'t str>,
    uses_other_crates: bool,
) -> bool {
    let text = Vec::from_iter(texts).join("\n");
    is_read_differently(&text, uses_other_crates) || !errors.iter().any(is_in_every_edition)
}

/// Whether it has anything that the editions parse or resolve differently, which can lead to an
/// error of any kind.
fn is_read_differently(text: &str, uses_other_crates: bool) -> bool {
    let has = |wanted: &str| {
        text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|word| word == wanted)
    };
    let may_have_a_box = uses_other_crates || text.contains("Box") || text.contains("boxed");
    // Reserved since 2024.
    has("gen") || text.contains("#\"") || text.contains("##")
        // `expr` matches more.
        || has("macro_rules")
        // A boxed slice gives its items by value.
        || (has("into_iter") && may_have_a_box)
        // The prelude has `Future` and `IntoFuture`.
        || has("poll") || has("into_future") || has("Future") || has("IntoFuture")
}

fn is_in_every_edition(error: &Message) -> bool {
    // Where nothing else decides a type, it is now `!` and was `()`.
    let labels = error.spans.iter().filter_map(|span| span.label.as_ref());
    let may_be_about_never = labels.chain([&error.message]).any(|text| text.contains('!'));
    match error.code {
        Some(_) => error.has_code(&IN_EVERY_EDITION) && !may_be_about_never,
        None => OF_SYNTAX.iter().any(|start| error.message.starts_with(start)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::rustc::Code;

    fn matters(errors: &[(&str, &str)], text: &str) -> bool {
        let error = |(code, message): &(&str, &str)| Message {
            code: (!code.is_empty()).then(|| Code { code: (*code).to_owned() }),
            message: (*message).to_owned(),
            ..Message::default()
        };
        may_matter(&Vec::from_iter(errors.iter().map(error)), [text].into_iter(), false)
    }

    #[test]
    fn one_ordinary_error_settles_it() {
        assert!(!matters(&[("E0308", "mismatched types")], "let generation = v.into_iter();"));
        assert!(!matters(&[("", "expected `;`, found `x`")], ""));
        assert!(!matters(&[("E0502", "cannot borrow"), ("E0425", "cannot find value")], ""));
    }

    #[test]
    fn what_the_editions_treat_differently_is_tried_in_both() {
        assert!(matters(&[("", "expected identifier")], "let gen = 1;"));
        assert!(matters(&[("E0614", "cannot be dereferenced")], "Box<[u8]> b.into_iter()"));
        assert!(matters(&[("E0277", "the trait bound `!: Default` is not satisfied")], ""));
        assert!(matters(&[("E0502", "cannot borrow")], ""));
        assert!(matters(&[("", "extern blocks must be unsafe")], ""));
    }
}
