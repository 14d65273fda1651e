// bug: line 26: popping from the back makes the search depth-first, so the path found need not be shortest
use std::collections::HashSet;

const DIRS: [(i32, i32); 8] = [
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];

impl Solution {
    pub fn shortest_path_binary_matrix(grid: Vec<Vec<i32>>) -> i32 {
        let n = grid.len() as i32;
        let open = |(r, c): (i32, i32)| {
            (0..n).contains(&r) && (0..n).contains(&c) && grid[r as usize][c as usize] == 0
        };
        if !open((0, 0)) {
            return -1;
        }
        let mut seen = HashSet::from([(0, 0)]);
        let mut queue = vec![((0, 0), 1)];
        while let Some((pos, steps)) = queue.pop() {
            if pos == (n - 1, n - 1) {
                return steps;
            }
            for (dr, dc) in DIRS {
                let next = (pos.0 + dr, pos.1 + dc);
                if open(next) && seen.insert(next) {
                    queue.push((next, steps + 1));
                }
            }
        }
        -1
    }
}
