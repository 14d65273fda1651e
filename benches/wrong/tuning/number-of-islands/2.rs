// bug: line 16: cells are marked when popped, not when pushed, so they are queued over and over
use std::collections::VecDeque;

impl Solution {
    pub fn num_islands(mut grid: Vec<Vec<char>>) -> i32 {
        let (m, n) = (grid.len() as i32, grid[0].len() as i32);
        let mut islands = 0;
        for r in 0..m {
            for c in 0..n {
                if grid[r as usize][c as usize] != '1' {
                    continue;
                }
                islands += 1;
                let mut q = VecDeque::from([(r, c)]);
                while let Some((x, y)) = q.pop_front() {
                    grid[x as usize][y as usize] = '0';
                    for (a, b) in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
                        if a >= 0 && b >= 0 && a < m && b < n && grid[a as usize][b as usize] == '1'
                        {
                            q.push_back((a, b));
                        }
                    }
                }
            }
        }
        islands
    }
}
