// bug: line 23: new boards are never added to the visited set, so an unsolvable puzzle runs for ever
use std::collections::HashSet;

const EDGES: [(usize, usize); 7] = [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)];

pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
    let start: [i32; 6] = std::array::from_fn(|i| board[i / 3][i % 3]);
    let mut visited = HashSet::new();
    visited.insert(start);
    let mut level = HashSet::from([start]);
    let mut moves = 0;
    while !level.is_empty() {
        if level.contains(&[1, 2, 3, 4, 5, 0]) {
            return moves;
        }
        let mut next = HashSet::new();
        for state in level {
            for (a, b) in EDGES {
                if state[a] == 0 || state[b] == 0 {
                    let mut s = state;
                    s.swap(a, b);
                    if !visited.contains(&s) {
                        next.insert(s);
                    }
                }
            }
        }
        level = next;
        moves += 1;
    }
    -1
}
