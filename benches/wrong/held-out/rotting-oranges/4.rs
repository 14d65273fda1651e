// bug: line 12: an orange keeps its first time even when a quicker route is found
const NEVER: i32 = i32::MAX;

fn spread(grid: &[Vec<i32>], when: &mut [Vec<i32>], r: i32, c: i32, t: i32) {
    if r < 0 || c < 0 || r as usize >= grid.len() || c as usize >= grid[0].len() {
        return;
    }
    let (y, x) = (r as usize, c as usize);
    if t > 0 && grid[y][x] != 1 {
        return;
    }
    if when[y][x] != NEVER {
        return;
    }
    when[y][x] = t;
    spread(grid, when, r + 1, c, t + 1);
    spread(grid, when, r - 1, c, t + 1);
    spread(grid, when, r, c + 1, t + 1);
    spread(grid, when, r, c - 1, t + 1);
}

impl Solution {
    pub fn oranges_rotting(grid: Vec<Vec<i32>>) -> i32 {
        let mut when = vec![vec![NEVER; grid[0].len()]; grid.len()];
        for r in 0..grid.len() {
            for c in 0..grid[0].len() {
                if grid[r][c] == 2 {
                    spread(&grid, &mut when, r as i32, c as i32, 0);
                }
            }
        }
        let mut longest = 0;
        for (cell, &t) in grid.iter().flatten().zip(when.iter().flatten()) {
            if *cell == 1 {
                if t == NEVER {
                    return -1;
                }
                longest = longest.max(t);
            }
        }
        longest
    }
}
