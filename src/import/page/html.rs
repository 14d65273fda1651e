//! A saved web page, or a piece of one, as Markdown.

use htmd::HtmlToMarkdown;
use htmd::element_handler::{Element, Handlers};
use htmd::node::Node;

/// The converter recurses, so this keeps it within its stack.
const MOST_DEPTH: usize = 200;

/// Markdown may have tags in it, and is still not HTML.
pub(super) fn is_html(text: &str) -> bool {
    let has = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    let is_markdown = has(&["\n```", "**Input", "**Example"]);
    has(&["</html>"]) || has(&["</p>", "</pre>", "</div>", "</strong>"]) && !is_markdown
}

/// The page's title, if it has one, and its problem. The error completes "this page …".
pub(super) fn markdown(html: &str) -> Result<(Option<String>, String), String> {
    let power = |handlers: &dyn Handlers, element: &Element| {
        Some(format!("^{}", handlers.walk_children_content(element.node, element.context)).into())
    };
    let fenced = |_: &dyn Handlers, element: &Element| {
        Some(format!("\n\n```text\n{}\n```\n\n", text_in(element.node).trim()).into())
    };
    let converter = HtmlToMarkdown::builder()
        .skip_tags(vec!["head", "script", "style", "nav", "svg", "button", "noscript"])
        .add_handler(vec!["sup"], power)
        .add_handler(vec!["pre"], fenced)
        .build();
    let unreadable = |cause: std::io::Error| format!("cannot be read as HTML: {cause}");
    let tree = converter.html_to_tree(html).map_err(unreadable)?;
    let root = tree.root();
    if is_too_deep(root.clone()) {
        return Err(format!("has elements that are nested more than {MOST_DEPTH} deep"));
    }
    let with = |name: &str, value: &str| {
        root.find(|node| node.attr(name).is_some_and(|found| &*found == value))
    };
    let title = root.find(|node| node.tag_name() == Some("title")).map(|node| text_in(&node));
    let title = title.and_then(|title| Some(title.trim().strip_suffix(" - LeetCode")?.to_owned()));
    let description = with("data-track-load", "description_content");
    // A page that is saved as "HTML only" has the problem only in its script's data.
    let data =
        with("id", "__NEXT_DATA__").and_then(|node| serde_json::from_str(&text_in(&node)).ok());
    match (description, data.as_ref().and_then(content)) {
        (None, Some(content)) => Ok((title, markdown(content)?.1)),
        (description, _) => {
            Ok((title, converter.convert(description.unwrap_or(root)).map_err(unreadable)?))
        }
    }
}

fn content(data: &serde_json::Value) -> Option<&str> {
    let own = data["question"]["content"].as_str();
    let inside = data.as_object().into_iter().flat_map(|keys| keys.values());
    own.or_else(|| inside.chain(data.as_array().into_iter().flatten()).find_map(content))
}

fn text_in(node: &Node) -> String {
    let mark = match node.tag_name() {
        Some("sup") => "^",
        Some("br") => "\n",
        _ => "",
    };
    match node.tag_name() {
        None => node.text().map(|text| text.to_string()).unwrap_or_default(),
        Some(_) => {
            mark.to_owned()
                + &String::from_iter(node.children().iter().map(|child| text_in(&child)))
        }
    }
}

fn is_too_deep(root: Node) -> bool {
    let mut level = vec![root];
    for _ in 0..MOST_DEPTH {
        level = level
            .iter()
            .flat_map(|node| std::iter::successors(node.first_child(), Node::next_sibling))
            .collect();
    }
    !level.is_empty()
}
