mod common;

use bfs::Bfs;
use common::{Edges, Rule, all};

#[test]
fn a_start_with_no_edges_comes_alone() {
    assert_eq!(all(Bfs::new(&Edges(&[]), 7)), [(7, 0)]);
}

/// The graph lists 3 before 1, and the children of 3 are found before those of 1.
#[test]
fn a_level_comes_in_the_order_it_was_found() {
    let graph = Edges(&[(0, 3), (0, 1), (1, 2), (3, 4)]);
    assert_eq!(all(Bfs::new(&graph, 0)), [(0, 0), (3, 1), (1, 1), (4, 2), (2, 2)]);
}

#[test]
fn an_edge_leads_back_to_the_start() {
    assert_eq!(all(Bfs::new(&Edges(&[(0, 1), (1, 0)]), 0)), [(0, 0), (1, 1)]);
}

#[test]
fn a_node_is_its_own_neighbour() {
    assert_eq!(all(Bfs::new(&Edges(&[(0, 1), (1, 1)]), 0)), [(0, 0), (1, 1)]);
}

#[test]
fn a_neighbour_is_listed_twice() {
    assert_eq!(all(Bfs::new(&Edges(&[(0, 1), (0, 1)]), 0)), [(0, 0), (1, 1)]);
}

/// Node 2 is one step from the start, and also two.
#[test]
fn the_shorter_of_two_paths_counts() {
    let graph = Edges(&[(0, 1), (1, 2), (0, 2), (2, 3)]);
    assert_eq!(all(Bfs::new(&graph, 0)), [(0, 0), (1, 1), (2, 1), (3, 2)]);
}

#[test]
fn the_end_stays_the_end() {
    let mut search = Bfs::new(&Edges(&[]), 0);
    assert_eq!([search.next(), search.next(), search.next()], [Some((0, 0)), None, None]);
}

/// These nodes have only what the trait promises: they are not `Copy`, `Ord` or `Debug`.
#[test]
fn a_node_may_be_of_any_type() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Word(String);
    let shorter = Rule(|word: &Word| Vec::from_iter(word.0.get(1..).map(|rest| Word(rest.into()))));
    let words = Bfs::new(&shorter, Word("ox".into())).map(|(word, distance)| (word.0, distance));
    assert_eq!(all(words), [("ox".into(), 0), ("x".into(), 1), (String::new(), 2)]);
}
