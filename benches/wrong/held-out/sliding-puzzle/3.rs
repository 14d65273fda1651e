// bug: line 10: the gap is counted as a tile in the inversion test
use std::collections::{HashMap, VecDeque};

const ADJACENT: [&[usize]; 6] = [&[1, 3], &[0, 2, 4], &[1, 5], &[0, 4], &[1, 3, 5], &[2, 4]];

fn solvable(flat: &[i32]) -> bool {
    let mut inversions = 0;
    for i in 0..6 {
        for j in i + 1..6 {
            if flat[i] > flat[j] {
                inversions += 1;
            }
        }
    }
    inversions % 2 == 0
}

pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
    let flat: Vec<i32> = board.into_iter().flatten().collect();
    if !solvable(&flat) {
        return -1;
    }
    // search backwards from the solved board
    let goal = vec![1, 2, 3, 4, 5, 0];
    let mut dist = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal, 5)]);
    while let Some((state, gap)) = queue.pop_front() {
        let d = dist[&state];
        for &to in ADJACENT[gap] {
            let mut moved = state.clone();
            moved.swap(gap, to);
            if !dist.contains_key(&moved) {
                dist.insert(moved.clone(), d + 1);
                queue.push_back((moved, to));
            }
        }
    }
    *dist.get(&flat).unwrap_or(&-1)
}
