// bug: line 16: the swap is not undone before the next direction is tried
use std::collections::{HashSet, VecDeque};

pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
    let goal = vec![vec![1, 2, 3], vec![4, 5, 0]];
    let mut visited = HashSet::from([board.clone()]);
    let mut queue = VecDeque::from([(board, 0)]);
    while let Some((mut b, steps)) = queue.pop_front() {
        if b == goal {
            return steps;
        }
        let z = (0..6).find(|&i| b[i / 3][i % 3] == 0).unwrap();
        let (r, c) = (z / 3, z % 3);
        for (nr, nc) in [(1 - r, c), (r, c + 1), (r, c.wrapping_sub(1))] {
            if nc < 3 {
                b[r][c] = b[nr][nc];
                b[nr][nc] = 0;
                if visited.insert(b.clone()) {
                    queue.push_back((b.clone(), steps + 1));
                }
            }
        }
    }
    -1
}
