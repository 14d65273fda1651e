mod common;

use std::cell::Cell;

use bfs::Bfs;
use bfs::graph::Graph;
use common::Rule;

/// A path from 0 to 100 that counts how often it is asked for neighbours.
struct Counting(Cell<usize>);

impl Graph for Counting {
    type Node = u32;

    fn neighbours(&self, node: &u32) -> Vec<u32> {
        self.0.set(self.0.get() + 1);
        (node + 1..=100).take(2).collect()
    }
}

#[test]
fn it_asks_for_no_more_than_it_yields() {
    let graph = Counting(Cell::new(0));
    let mut search = Bfs::new(&graph, 0);
    for yielded in 0..10 {
        let asked = graph.0.get();
        assert!(asked <= yielded, "after {yielded} nodes, `neighbours` was called {asked} times");
        assert!(search.next().is_some(), "it ended after {yielded} of 101 nodes");
    }
}

#[test]
fn a_path_of_300_000_nodes() {
    let path = Rule(|&node: &u32| if node < 299_999 { vec![node + 1] } else { Vec::new() });
    assert_eq!(Bfs::new(&path, 0).last(), Some((299_999, 299_999)));
}

#[test]
fn a_grid_of_500_by_500() {
    let grid = Rule(|&(x, y): &(i32, i32)| {
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
        around.filter(|(x, y)| (0..500).contains(x) && (0..500).contains(y)).collect()
    });
    let mut count = 0;
    for ((x, y), distance) in Bfs::new(&grid, (0, 0)).take(250_001) {
        assert_eq!(distance, (x + y) as usize, "at ({x}, {y})");
        count += 1;
    }
    assert_eq!(count, 250_000);
}
