use std::hash::Hash;

/// Anything that can say which nodes are one step from a given one.
pub trait Graph {
    type Node: Clone + Eq + Hash;

    /// The nodes that one step from `node` leads to. There may be repeats, and `node` itself.
    fn neighbours(&self, node: &Self::Node) -> Vec<Self::Node>;
}
