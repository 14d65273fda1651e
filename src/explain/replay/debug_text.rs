//! Reads what `Debug` wrote, to shorten it and to find the grids and trees in it.

mod shapes;

use serde::Serialize;

pub use shapes::Shapes;

use crate::build::runtime::probe::CUT;
use crate::values::Value;
use crate::values::tree::Nodes;

const MOST_DEPTH: usize = 300;

/// A variable's value at one step.
#[derive(PartialEq)]
pub struct Snapshot {
    pub text: String,
    pub picture: Option<Picture>,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Picture {
    /// The text of each cell, row by row.
    Grid(Vec<Vec<String>>),
    /// Level by level.
    Tree(Value),
}

impl Snapshot {
    pub fn of(debug: &str) -> Self {
        if debug.starts_with('<') {
            return Self { text: without_paths(debug), picture: None };
        }
        match Reader::whole(debug) {
            Some(term) => Self { text: term.short(), picture: term.picture() },
            None => Self { text: debug.to_owned(), picture: None },
        }
    }

    /// False if it is cut short, or is or holds something that cannot be seen into.
    pub fn is_whole(&self) -> bool {
        !self.is_cut() && !self.text.starts_with('<') && !is_locked(&self.text)
    }

    pub fn is_cut(&self) -> bool {
        self.text.ends_with(CUT)
    }
}

/// Whether part of a value was out of reach, in a `RefCell` or a `Mutex` that was in use.
pub fn is_locked(debug: &str) -> bool {
    debug.contains("<borrowed>") || debug.contains("<locked>")
}

/// `alloc::vec::Vec<solution::Node>` as `Vec<Node>`.
fn without_paths(name: &str) -> String {
    let mut short = String::new();
    for part in name.split("::") {
        short.truncate(short.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len());
        short += part;
    }
    short
}

/// Such as `7`, `[1, 2]` or `left: Some(3)`.
struct Term<'a> {
    /// A field's name or a map's key.
    key: Option<String>,
    /// All of it, or what comes before its bracket.
    head: &'a str,
    bracket: Option<char>,
    items: Vec<Term<'a>>,
}

struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn whole(text: &'a str) -> Option<Term<'a>> {
        let mut reader = Self(text);
        reader.term(0).filter(|_| reader.0.is_empty())
    }

    fn take(&mut self, start: &str) -> bool {
        self.0.strip_prefix(start).map(|rest| self.0 = rest).is_some()
    }

    fn head(&mut self) -> Option<&'a str> {
        let len = match self.0.chars().next()? {
            quote @ ('"' | '\'') => {
                let mut is_escaped = true;
                1 + self.0.find(|c| {
                    let is_end = c == quote && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    is_end
                })?
            }
            _ => self.0.find(|c| "()[]{},:".contains(c)).unwrap_or(self.0.len()),
        };
        let (head, rest) = self.0.split_at(len);
        self.0 = rest;
        Some(head.trim())
    }

    fn term(&mut self, depth: usize) -> Option<Term<'a>> {
        let head = self.head().filter(|_| depth < MOST_DEPTH)?;
        let mut term = Term { key: None, head, bracket: None, items: Vec::new() };
        let brackets = [("(", ")"), ("[", "]"), ("{", "}")];
        let Some((open, close)) = brackets.into_iter().find(|(open, _)| self.take(open)) else {
            return (!head.is_empty()).then_some(term);
        };
        term.bracket = open.chars().next();
        while !self.take(close) {
            let mut item = self.term(depth + 1)?;
            if self.take(": ") {
                item = Term { key: Some(item.short()), ..self.term(depth + 1)? };
            }
            term.items.push(item);
            self.take(",");
            self.take(" ");
        }
        Some(term)
    }
}

impl Term<'_> {
    /// Without the cells around it.
    fn bare(&self) -> &Self {
        match (self.head, &self.items[..]) {
            ("RefCell" | "Cell", [inner]) => inner.bare(),
            _ => self,
        }
    }

    /// What a link such as `Some(RefCell { value: node })` leads to.
    fn target(&self) -> &Self {
        match (self.bare().head, &self.bare().items[..]) {
            ("Some", [inner]) => inner.bare(),
            _ => self.bare(),
        }
    }

    /// A node's value and links, if it has these links and one other field.
    fn node<const N: usize>(&self, links: [&str; N]) -> Option<(Value, Vec<&Self>)> {
        let node = self.target();
        let is_link = |item: &Self, link: &str| item.key.as_deref() == Some(link);
        let found = links.iter().map(|link| node.items.iter().find(|item| is_link(item, link)));
        let found: Vec<&Self> = found.collect::<Option<_>>()?;
        let value = node.items.iter().find(|item| !links.iter().any(|link| is_link(item, link)));
        let text = value.filter(|_| node.items.len() == N + 1)?.short();
        Some((text.parse().map_or(Value::Str(text), Value::Int), found))
    }

    fn tree(&self) -> Option<Value> {
        let mut nodes = Nodes::default();
        let mut waiting = vec![(self, None)];
        while let Some((term, link)) = waiting.pop() {
            let (value, children) = term.node(["left", "right"])?;
            let index = nodes.attach(link, value);
            let sides = children.into_iter().zip(0..).filter(|(child, _)| child.head != "None");
            waiting.extend(sides.map(|(child, side)| (child, Some((index, side)))));
        }
        Some(nodes.to_value(0))
    }

    fn linked_list(&self) -> Option<Value> {
        let mut values = Vec::new();
        let mut rest = self;
        while values.is_empty() || rest.head != "None" {
            let (value, next) = rest.node(["next"])?;
            values.push(value);
            rest = next[0];
        }
        Some(Value::List(values))
    }

    fn grid(&self) -> Option<Vec<Vec<String>>> {
        let is_list = |term: &Self| term.bracket == Some('[') && term.head.is_empty();
        let rows = &self.bare().items;
        let width = rows.first()?.items.len();
        let is_row =
            |row: &Self| is_list(row) && row.items.len() == width && !row.items.iter().any(is_list);
        let cell = |cell: &Self| match cell.head.as_bytes() {
            [b'\'', c, b'\''] if c.is_ascii_graphic() => char::from(*c).to_string(),
            _ => cell.short(),
        };
        (is_list(self.bare()) && width > 0 && rows.iter().all(is_row))
            .then(|| rows.iter().map(|row| row.items.iter().map(cell).collect()).collect())
    }

    fn picture(&self) -> Option<Picture> {
        let tree = self.tree().filter(|slots| slots.items().len() > 1);
        let grid = || self.grid().filter(|rows| rows.len() > 1 && rows[0].len() > 1);
        tree.map(Picture::Tree).or_else(|| grid().map(Picture::Grid))
    }

    fn short(&self) -> String {
        if let Some(slots) = self.tree() {
            return format!("tree {slots}");
        }
        if let Some(values) = self.linked_list() {
            return format!("list {values}");
        }
        let Term { head, bracket, items, .. } = self.bare();
        let item = |item: &Self| match &item.key {
            Some(key) => format!("{key}: {}", item.short()),
            None => item.short(),
        };
        let items = items.iter().map(item).collect::<Vec<_>>().join(", ");
        match bracket {
            None => (*head).to_owned(),
            Some('(') => format!("{head}({items})"),
            Some('[') => format!("{head}[{items}]"),
            Some(_) if head.is_empty() => format!("{{{items}}}"),
            Some(_) => format!("{head} {{ {items} }}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::collections::BTreeMap;
    use std::rc::Rc;

    use super::*;

    #[derive(Debug)]
    #[allow(dead_code, reason = "only `Debug` reads the fields")]
    struct Node {
        val: i32,
        left: Option<Rc<RefCell<Node>>>,
        right: Option<Rc<RefCell<Node>>>,
    }

    #[test]
    fn ordinary_values_keep_their_text() {
        let map = BTreeMap::from([((1, -2), vec![Some("a\"}, b\\")]), ((0, 0), vec![])]);
        let texts = [format!("{map:?}"), format!("{:?}", ('\'', '"', 0..3, (), 1.5))];
        for text in texts.iter().map(String::as_str).chain(["P { x: 1, .. }", "[1, [2…", "]", ""])
        {
            assert_eq!(Snapshot::of(text).text, text);
        }
        assert_eq!(Snapshot::of(&"[".repeat(100_000)).picture, None);
        assert_eq!(Snapshot::of("<alloc::vec::Vec<solution::Job>>").text, "<Vec<Job>>");
    }

    #[test]
    fn trees_lists_and_grids_are_recognised() {
        let node = |val, right| Some(Rc::new(RefCell::new(Node { val, left: None, right })));
        let queue = format!("{:?}", [(node(1, node(2, None)), 0)]);
        assert_eq!(Snapshot::of(&queue).text, "[(tree [1, null, 2], 0)]");
        let list = "Some(L { val: 1, next: Some(L { val: 2, next: None }) })";
        assert_eq!(Snapshot::of(list).text, "list [1, 2]");
        let cells = [["a", "b"], ["c", "d"]].map(|row| row.map(str::to_owned).to_vec()).to_vec();
        assert_eq!(Snapshot::of("[['a', 'b'], ['c', 'd']]").picture, Some(Picture::Grid(cells)));
        assert_eq!(Snapshot::of("[[1, 2], [3]]").picture, None);
    }
}
