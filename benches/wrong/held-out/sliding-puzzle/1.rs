// bug: line 15: the gap can slide between the end of one row and the start of the next
use std::collections::{HashSet, VecDeque};

pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
    let start: Vec<i32> = board.concat();
    let mut seen = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((tiles, moves)) = queue.pop_front() {
        if tiles == [1, 2, 3, 4, 5, 0] {
            return moves;
        }
        let gap = tiles.iter().position(|&t| t == 0).unwrap() as i32;
        for step in [-1, 1, -3, 3] {
            let to = gap + step;
            if !(0..6).contains(&to) {
                continue;
            }
            let mut next = tiles.clone();
            next.swap(gap as usize, to as usize);
            if seen.insert(next.clone()) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    -1
}
