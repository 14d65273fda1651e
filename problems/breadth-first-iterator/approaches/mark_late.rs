pub mod graph;

use std::collections::{HashSet, VecDeque};

use graph::Graph;

pub struct Bfs<'g, G: Graph> {
    graph: &'g G,
    queue: VecDeque<(G::Node, usize)>,
    seen: HashSet<G::Node>,
}

impl<'g, G: Graph> Bfs<'g, G> {
    pub fn new(graph: &'g G, start: G::Node) -> Self {
        Self::from_all(graph, [start])
    }

    pub fn from_all(graph: &'g G, starts: impl IntoIterator<Item = G::Node>) -> Self {
        Self {
            graph,
            queue: starts.into_iter().map(|start| (start, 0)).collect(),
            seen: HashSet::new(),
        }
    }
}

impl<G: Graph> Iterator for Bfs<'_, G> {
    type Item = (G::Node, usize);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (node, distance) = self.queue.pop_front()?;
            if self.seen.insert(node.clone()) {
                let neighbours = self.graph.neighbours(&node).into_iter();
                self.queue.extend(neighbours.map(|neighbour| (neighbour, distance + 1)));
                return Some((node, distance));
            }
        }
    }
}
