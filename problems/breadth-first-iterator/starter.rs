// Breadth-First Iterator
// Replace each `todo!()` with your code. `judge show` has the statement, and `judge check` the verdict.

// This is supplied: see problems/breadth-first-iterator/provided/graph.rs.
pub mod graph;

use graph::Graph;

pub struct Bfs<'g, G: Graph> {
    graph: &'g G,
    // Your other fields go here.
}

impl<'g, G: Graph> Bfs<'g, G> {
    pub fn new(graph: &'g G, start: G::Node) -> Self {
        todo!()
    }

    pub fn from_all(graph: &'g G, starts: impl IntoIterator<Item = G::Node>) -> Self {
        todo!()
    }
}

impl<G: Graph> Iterator for Bfs<'_, G> {
    type Item = (G::Node, usize);

    fn next(&mut self) -> Option<Self::Item> {
        todo!()
    }
}
