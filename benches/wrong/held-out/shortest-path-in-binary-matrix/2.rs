// bug: line 11: the A* estimate is the Manhattan distance, too high with diagonal steps
use std::cmp::Reverse;
use std::collections::BinaryHeap;

impl Solution {
    pub fn shortest_path_binary_matrix(grid: Vec<Vec<i32>>) -> i32 {
        if grid[0][0] != 0 {
            return -1;
        }
        let n = grid.len() as i32;
        let estimate = |r: i32, c: i32| (n - 1 - r) + (n - 1 - c);
        let mut best = vec![vec![i32::MAX; grid.len()]; grid.len()];
        best[0][0] = 1;
        let mut open = BinaryHeap::new();
        open.push(Reverse((1 + estimate(0, 0), 1, 0, 0)));
        while let Some(Reverse((_, cost, r, c))) = open.pop() {
            if (r, c) == (n - 1, n - 1) {
                return cost;
            }
            for nr in r - 1..=r + 1 {
                for nc in c - 1..=c + 1 {
                    if nr < 0 || nc < 0 || nr >= n || nc >= n {
                        continue;
                    }
                    let (i, j) = (nr as usize, nc as usize);
                    if grid[i][j] == 0 && cost + 1 < best[i][j] {
                        best[i][j] = cost + 1;
                        open.push(Reverse((cost + 1 + estimate(nr, nc), cost + 1, nr, nc)));
                    }
                }
            }
        }
        -1
    }
}
