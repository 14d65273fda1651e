pub mod graph;

use std::collections::{HashSet, VecDeque};
use std::marker::PhantomData;

use graph::Graph;

pub struct Bfs<'g, G: Graph> {
    graph: PhantomData<&'g G>,
    queue: VecDeque<(G::Node, usize)>,
    seen: HashSet<G::Node>,
}

impl<'g, G: Graph> Bfs<'g, G> {
    pub fn new(graph: &'g G, start: G::Node) -> Self {
        Self::from_all(graph, [start])
    }

    pub fn from_all(graph: &'g G, starts: impl IntoIterator<Item = G::Node>) -> Self {
        let mut search = Self { graph: PhantomData, queue: VecDeque::new(), seen: HashSet::new() };
        for start in starts {
            search.reach(start, 0);
        }
        // The mistake: the whole search is done here, before any node is asked for.
        let mut next = 0;
        while let Some((node, distance)) = search.queue.get(next).cloned() {
            for neighbour in graph.neighbours(&node) {
                search.reach(neighbour, distance + 1);
            }
            next += 1;
        }
        search
    }

    fn reach(&mut self, node: G::Node, distance: usize) {
        if self.seen.insert(node.clone()) {
            self.queue.push_back((node, distance));
        }
    }
}

impl<G: Graph> Iterator for Bfs<'_, G> {
    type Item = (G::Node, usize);

    fn next(&mut self) -> Option<Self::Item> {
        self.queue.pop_front()
    }
}
