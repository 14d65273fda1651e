pub mod graph;

use std::collections::HashSet;
use std::{mem, vec};

use graph::Graph;

pub struct Bfs<'g, G: Graph> {
    graph: &'g G,
    distance: usize,
    level: vec::IntoIter<G::Node>,
    next_level: Vec<G::Node>,
    seen: HashSet<G::Node>,
}

impl<'g, G: Graph> Bfs<'g, G> {
    pub fn new(graph: &'g G, start: G::Node) -> Self {
        Self::from_all(graph, [start])
    }

    pub fn from_all(graph: &'g G, starts: impl IntoIterator<Item = G::Node>) -> Self {
        let mut seen = HashSet::new();
        let level: Vec<_> = starts.into_iter().filter(|start| seen.insert(start.clone())).collect();
        Self { graph, distance: 0, level: level.into_iter(), next_level: Vec::new(), seen }
    }
}

impl<G: Graph> Iterator for Bfs<'_, G> {
    type Item = (G::Node, usize);

    fn next(&mut self) -> Option<Self::Item> {
        if self.level.len() == 0 {
            self.level = mem::take(&mut self.next_level).into_iter();
            self.distance += 1;
        }
        let node = self.level.next()?;
        let neighbours = self.graph.neighbours(&node).into_iter();
        self.next_level.extend(neighbours.filter(|neighbour| self.seen.insert(neighbour.clone())));
        Some((node, self.distance))
    }
}
