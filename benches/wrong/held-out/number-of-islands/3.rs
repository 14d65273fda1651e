// bug: line 17: cells are marked when popped with no recheck, so copies flood the queue
use std::collections::VecDeque;

pub fn num_islands(mut grid: Vec<Vec<char>>) -> i32 {
    let m = grid.len();
    let n = grid[0].len();
    let mut total = 0;
    let mut queue = VecDeque::new();
    for row in 0..m {
        for col in 0..n {
            if grid[row][col] == '0' {
                continue;
            }
            total += 1;
            queue.push_back((row, col));
            while let Some((r, c)) = queue.pop_front() {
                grid[r][c] = '0';
                let around = [
                    (r.wrapping_sub(1), c),
                    (r + 1, c),
                    (r, c.wrapping_sub(1)),
                    (r, c + 1),
                ];
                for (nr, nc) in around {
                    if nr < m && nc < n && grid[nr][nc] == '1' {
                        queue.push_back((nr, nc));
                    }
                }
            }
        }
    }
    total
}
