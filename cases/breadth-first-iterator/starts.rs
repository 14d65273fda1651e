mod common;

use bfs::Bfs;
use common::{Edges, all};

#[test]
fn starts_come_first_and_in_order() {
    let graph = Edges(&[(0, 1), (0, 2), (1, 3), (2, 3)]);
    assert_eq!(all(Bfs::from_all(&graph, [2, 1])), [(2, 0), (1, 0), (3, 1)]);
}

#[test]
fn no_starts_reach_nothing() {
    assert_eq!(all(Bfs::from_all(&Edges(&[(0, 1)]), [])), []);
}

#[test]
fn a_start_is_given_twice() {
    assert_eq!(all(Bfs::from_all(&Edges(&[]), [4, 4])), [(4, 0)]);
}

/// Node 2 is two steps from the first start, but one from the second.
#[test]
fn the_nearest_start_counts() {
    let graph = Edges(&[(0, 1), (1, 2), (3, 2)]);
    assert_eq!(all(Bfs::from_all(&graph, [0, 3])), [(0, 0), (3, 0), (1, 1), (2, 1)]);
}

/// The distances are worked out without a search: each edge is tried until none gives a shorter path.
#[test]
fn every_graph_of_three_nodes() {
    for chosen in 0..1 << 9 {
        let edges: Vec<_> =
            (0..9).filter(|n| chosen >> n & 1 == 1).map(|n| (n / 3, n % 3)).collect();
        for starts in [&[0][..], &[1, 0]] {
            let mut least = [0, 1, 2].map(|node| if starts.contains(&node) { 0 } else { 9 });
            for &(from, to) in edges.iter().chain(&edges) {
                least[to as usize] = least[to as usize].min(least[from as usize] + 1);
            }
            let expected: Vec<_> = (0..).zip(least).filter(|(_, steps)| *steps < 9).collect();
            let mut found = all(Bfs::from_all(&Edges(&edges), starts.to_vec()));
            found.sort();
            assert_eq!(found, expected, "from {starts:?}, with the edges {edges:?}");
        }
    }
}
