// bug: line 6: a blocked first cell is not rejected
use std::collections::VecDeque;

pub fn shortest_path_binary_matrix(mut grid: Vec<Vec<i32>>) -> i32 {
    let n = grid.len();
    let mut queue = VecDeque::new();
    queue.push_back((0usize, 0usize, 1));
    grid[0][0] = 1;
    while let Some((r, c, len)) = queue.pop_front() {
        if r == n - 1 && c == n - 1 {
            return len;
        }
        for nr in r.saturating_sub(1)..=(r + 1).min(n - 1) {
            for nc in c.saturating_sub(1)..=(c + 1).min(n - 1) {
                if grid[nr][nc] == 0 {
                    grid[nr][nc] = 1;
                    queue.push_back((nr, nc, len + 1));
                }
            }
        }
    }
    -1
}
