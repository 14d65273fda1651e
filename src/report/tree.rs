//! Draws a binary tree, a level to a line.

use super::page::{Line, Tone::*, columns};
use crate::values::Value;
use crate::values::tree::Nodes;
use crate::words::clipped;

const MOST_NODES: usize = 40;
const MOST_LEVELS: usize = 12;

/// `slots` is the tree level by level. There are no lines for a tree that is too small to need a
/// drawing, or too large for one.
pub fn drawn(slots: &Value, width: usize) -> Vec<Line> {
    if slots.items().len() > 2 * MOST_NODES {
        return Vec::new();
    }
    let nodes = Nodes::from_slots(slots.items());
    let mut placed = vec![Placed::default(); nodes.0.len()];
    let fits = placed.len() > 1 && place(&nodes, 0, 0, 0, &mut placed) <= width;
    let levels = placed.iter().map(|node| node.level + 1).max().unwrap_or(0);
    if !fits || levels > MOST_LEVELS {
        return Vec::new();
    }
    let mut lines = vec![(Line::new(), 0); levels];
    // Nodes are in order of level, and from left to right.
    for (node, at) in nodes.0.iter().zip(&placed) {
        let [left, right] = node.children.map(|child| child.map(|child| placed[child].centre()));
        let (line, used) = &mut lines[at.level];
        let end = at.start + columns(&at.label);
        line.push((Plain, " ".repeat(left.unwrap_or(at.start) - *used)));
        line.extend(left.map(|left| (Faint, format!("┌{}", "─".repeat(at.start - left - 1)))));
        line.push((Plain, at.label.clone()));
        line.extend(right.map(|right| (Faint, format!("{}┐", "─".repeat(right - end)))));
        *used = right.map_or(end, |right| right + 1);
    }
    lines.into_iter().map(|(line, _)| line).collect()
}

#[derive(Clone, Default)]
struct Placed {
    label: String,
    level: usize,
    start: usize,
}

impl Placed {
    fn centre(&self) -> usize {
        self.start + columns(&self.label).saturating_sub(1) / 2
    }
}

/// Gives each node of a subtree columns of its own, from `from`. Returns the next free column.
fn place(nodes: &Nodes, index: usize, level: usize, from: usize, placed: &mut [Placed]) -> usize {
    let [left, right] = nodes.0[index].children;
    let start = left.map_or(from, |left| place(nodes, left, level + 1, from, placed));
    let label = match &nodes.0[index].value {
        Value::Str(text) => clipped(text, 12),
        other => other.to_string(),
    };
    let next = start + columns(&label) + 1;
    placed[index] = Placed { label, level, start };
    right.map_or(next, |right| place(nodes, right, level + 1, next, placed))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Page;

    fn drawing(slots: &[i128], width: usize) -> String {
        let slot = |number: &i128| if *number == 0 { Value::None } else { Value::Int(*number) };
        let lines = drawn(&Value::List(slots.iter().map(slot).collect()), width);
        Page::plain_from(|page| lines.into_iter().for_each(|line| page.pieces(0, line)))
    }

    #[test]
    fn each_branch_ends_above_its_child() {
        let lines = ["┌─3─────┐", "9    ┌──20─┐", "    -15    7"];
        assert_eq!(Vec::from_iter(drawing(&[3, 9, 20, 0, 0, -15, 7], 40).lines()), lines);
    }

    #[test]
    fn a_tree_that_is_trivial_or_too_wide_is_not_drawn() {
        assert_eq!([drawing(&[], 40), drawing(&[1], 40), drawing(&[1, 2, 3], 4)], ["", "", ""]);
    }
}
