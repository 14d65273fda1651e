use std::collections::VecDeque;

const EMPTY: i32 = 0;
const FRESH: i32 = 1;
const ROTTEN: i32 = 2;
const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn oranges_rotting(grid: Vec<Vec<i32>>) -> i32 {
    let mut minutes = 0;
    for row in 0..grid.len() {
        for column in 0..grid[row].len() {
            if grid[row][column] == FRESH {
                match steps_to_rot(&grid, row, column) {
                    Some(steps) => minutes = minutes.max(steps),
                    None => return -1,
                }
            }
        }
    }
    minutes
}

fn steps_to_rot(grid: &[Vec<i32>], row: usize, column: usize) -> Option<i32> {
    let (rows, columns) = (grid.len(), grid[0].len());
    let mut seen = vec![vec![false; columns]; rows];
    seen[row][column] = true;
    let mut queue = VecDeque::from([(row, column, 0)]);
    while let Some((row, column, steps)) = queue.pop_front() {
        if grid[row][column] == ROTTEN {
            return Some(steps);
        }
        for (down, right) in STEPS {
            // A step back from 0 wraps round to a huge index, which is outside the grid too.
            let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if r < rows && c < columns && grid[r][c] != EMPTY && !seen[r][c] {
                seen[r][c] = true;
                queue.push_back((r, c, steps + 1));
            }
        }
    }
    None
}
