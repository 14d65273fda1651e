pub mod graph;

use std::collections::VecDeque;

use graph::Graph;

pub struct Bfs<'g, G: Graph> {
    graph: &'g G,
    queue: VecDeque<(G::Node, usize)>,
    seen: Vec<G::Node>,
}

impl<'g, G: Graph> Bfs<'g, G> {
    pub fn new(graph: &'g G, start: G::Node) -> Self {
        Self::from_all(graph, [start])
    }

    pub fn from_all(graph: &'g G, starts: impl IntoIterator<Item = G::Node>) -> Self {
        let mut search = Self { graph, queue: VecDeque::new(), seen: Vec::new() };
        for start in starts {
            search.reach(start, 0);
        }
        search
    }

    fn reach(&mut self, node: G::Node, distance: usize) {
        // The mistake: `contains` on a Vec looks at every node that has been seen.
        if !self.seen.contains(&node) {
            self.seen.push(node.clone());
            self.queue.push_back((node, distance));
        }
    }
}

impl<G: Graph> Iterator for Bfs<'_, G> {
    type Item = (G::Node, usize);

    fn next(&mut self) -> Option<Self::Item> {
        let (node, distance) = self.queue.pop_front()?;
        for neighbour in self.graph.neighbours(&node) {
            self.reach(neighbour, distance + 1);
        }
        Some((node, distance))
    }
}
