//! The graphs that the tests search.
#![allow(dead_code)]

use bfs::graph::Graph;

/// Each pair is an edge from its first node to its second.
pub struct Edges<'a>(pub &'a [(u32, u32)]);

impl Graph for Edges<'_> {
    type Node = u32;

    fn neighbours(&self, node: &u32) -> Vec<u32> {
        self.0.iter().filter(|(from, _)| from == node).map(|(_, to)| *to).collect()
    }
}

/// A graph whose neighbours a function gives.
pub struct Rule<N>(pub fn(&N) -> Vec<N>);

impl<N: Clone + Eq + std::hash::Hash> Graph for Rule<N> {
    type Node = N;

    fn neighbours(&self, node: &N) -> Vec<N> {
        self.0(node)
    }
}

/// An endless chessboard.
pub struct Knight;

impl Graph for Knight {
    type Node = (i32, i32);

    fn neighbours(&self, &(x, y): &(i32, i32)) -> Vec<(i32, i32)> {
        let moves = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
        moves.iter().map(|(dx, dy)| (x + dx, y + dy)).collect()
    }
}

/// The items of a small search. It stops at 50, so that one which never ends can be shown.
pub fn all<T>(search: impl Iterator<Item = T>) -> Vec<T> {
    search.take(50).collect()
}
