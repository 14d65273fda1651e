// bug: line 19: the last round, in which nothing rots, is counted as a minute
use std::collections::VecDeque;

impl Solution {
    pub fn oranges_rotting(mut grid: Vec<Vec<i32>>) -> i32 {
        let (m, n) = (grid.len(), grid[0].len());
        let mut q = VecDeque::new();
        let mut fresh = 0;
        for i in 0..m {
            for j in 0..n {
                match grid[i][j] {
                    1 => fresh += 1,
                    2 => q.push_back((i, j)),
                    _ => {}
                }
            }
        }
        let mut minutes = 0;
        while !q.is_empty() {
            for _ in 0..q.len() {
                let (i, j) = q.pop_front().unwrap();
                for (a, b) in [
                    (i + 1, j),
                    (i.wrapping_sub(1), j),
                    (i, j + 1),
                    (i, j.wrapping_sub(1)),
                ] {
                    if a < m && b < n && grid[a][b] == 1 {
                        grid[a][b] = 2;
                        fresh -= 1;
                        q.push_back((a, b));
                    }
                }
            }
            minutes += 1;
        }
        if fresh > 0 {
            -1
        } else {
            minutes
        }
    }
}
