// bug: line 8: the start cell is not checked for being blocked
use std::collections::VecDeque;

impl Solution {
    pub fn shortest_path_binary_matrix(mut grid: Vec<Vec<i32>>) -> i32 {
        let n = grid.len() as i32;
        let mut q = VecDeque::new();
        q.push_back((0, 0, 1));
        grid[0][0] = 1;
        while let Some((r, c, len)) = q.pop_front() {
            if r == n - 1 && c == n - 1 {
                return len;
            }
            for i in r - 1..=r + 1 {
                for j in c - 1..=c + 1 {
                    if i >= 0 && j >= 0 && i < n && j < n && grid[i as usize][j as usize] == 0 {
                        grid[i as usize][j as usize] = 1;
                        q.push_back((i, j, len + 1));
                    }
                }
            }
        }
        -1
    }
}
