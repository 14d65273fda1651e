//! Binary trees, which are written level by level: after the root, each node that exists takes two
//! slots, left then right, and gaps at the end are dropped.

use std::collections::VecDeque;

use super::Value;

/// Follows the slots of a tree as they are read, to see that each has a parent.
#[derive(Default, Clone)]
pub struct Layout {
    slots: usize,
    nodes: usize,
    ends_in_gap: bool,
}

impl Layout {
    /// False if no node is left to own this slot.
    pub fn push(&mut self, is_node: bool) -> bool {
        let has_parent = self.open_slots() > 0;
        self.slots += 1;
        self.nodes += usize::from(is_node);
        self.ends_in_gap = !is_node;
        has_parent
    }

    pub fn open_slots(&self) -> usize {
        (2 * self.nodes + 1).saturating_sub(self.slots)
    }

    pub fn nodes(&self) -> usize {
        self.nodes
    }

    pub(super) fn is_canonical(&self) -> bool {
        !self.ends_in_gap
    }
}

pub fn drop_trailing_gaps(slots: &mut Vec<Value>) {
    while slots.last() == Some(&Value::None) {
        slots.pop();
    }
}

/// A tree with its links as indices, for changing its shape without recursion. Node 0 is the root.
#[derive(Default, Clone)]
pub struct Nodes(pub Vec<Node>);

#[derive(Clone)]
pub struct Node {
    pub value: Value,
    pub children: [Option<usize>; 2],
}

impl Nodes {
    pub fn from_slots(slots: &[Value]) -> Self {
        let mut nodes = Self::default();
        for (slot, value) in slots.iter().enumerate().filter(|(_, value)| **value != Value::None) {
            nodes.attach(slot.checked_sub(1).map(|link| (link / 2, link % 2)), value.clone());
        }
        nodes
    }

    /// Adds a node on the given side of a parent.
    pub fn attach(&mut self, link: Option<(usize, usize)>, value: Value) -> usize {
        let index = self.0.len();
        self.0.push(Node { value, children: [None; 2] });
        if let Some((parent, side)) = link {
            self.0[parent].children[side] = Some(index);
        }
        index
    }

    /// The subtree at `root`, written level by level.
    pub fn to_value(&self, root: usize) -> Value {
        let mut slots = Vec::new();
        let mut queue = VecDeque::from([Some(root)]);
        while let Some(link) = queue.pop_front() {
            let node = link.and_then(|index| self.0.get(index));
            slots.push(node.map_or(Value::None, |node| node.value.clone()));
            queue.extend(node.into_iter().flat_map(|node| node.children));
        }
        drop_trailing_gaps(&mut slots);
        Value::List(slots)
    }
}
