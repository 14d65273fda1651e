// bug: line 16: on the flattened board, steps of 1 let the gap wrap between the two rows
use std::collections::{HashSet, VecDeque};

impl Solution {
    pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
        let start = board.concat();
        let mut seen = HashSet::from([start.clone()]);
        let mut q = VecDeque::from([(start, 0)]);
        while let Some((s, moves)) = q.pop_front() {
            if s == [1, 2, 3, 4, 5, 0] {
                return moves;
            }
            let z = s.iter().position(|&v| v == 0).unwrap() as i32;
            for d in [-1, 1, -3, 3] {
                let to = z + d;
                if to < 0 || to >= 6 {
                    continue;
                }
                let mut t = s.clone();
                t.swap(z as usize, to as usize);
                if seen.insert(t.clone()) {
                    q.push_back((t, moves + 1));
                }
            }
        }
        -1
    }
}
