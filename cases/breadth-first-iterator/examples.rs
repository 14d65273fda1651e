mod common;

use bfs::Bfs;
use common::{Edges, Knight, all};

#[test]
fn two_ways_to_one_node() {
    let graph = Edges(&[(0, 1), (0, 2), (1, 3), (2, 3)]);
    assert_eq!(all(Bfs::new(&graph, 0)), [(0, 0), (1, 1), (2, 1), (3, 2)]);
}

#[test]
fn edges_go_one_way() {
    let graph = Edges(&[(0, 1), (0, 2), (1, 3), (2, 3)]);
    assert_eq!(all(Bfs::new(&graph, 2)), [(2, 0), (3, 1)]);
}

/// This board has no edge, so the search must stop when it is no longer asked for more.
#[test]
fn a_knight_reaches_five_five() {
    let found = Bfs::new(&Knight, (0, 0)).take(1000).find(|(square, _)| *square == (5, 5));
    assert_eq!(found, Some(((5, 5), 4)));
}
