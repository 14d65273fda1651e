use std::collections::VecDeque;

const FRESH: i32 = 1;
const ROTTEN: i32 = 2;
// The mistake: the four diagonal steps do not belong here.
const STEPS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

pub fn oranges_rotting(mut grid: Vec<Vec<i32>>) -> i32 {
    let (rows, columns) = (grid.len(), grid[0].len());
    let mut queue = VecDeque::new();
    for row in 0..rows {
        for column in 0..columns {
            if grid[row][column] == ROTTEN {
                queue.push_back((row, column, 0));
            }
        }
    }
    let mut last_minute = 0;
    while let Some((row, column, minute)) = queue.pop_front() {
        last_minute = minute;
        for (down, right) in STEPS {
            let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if r < rows && c < columns && grid[r][c] == FRESH {
                grid[r][c] = ROTTEN;
                queue.push_back((r, c, minute + 1));
            }
        }
    }
    if grid.iter().any(|row| row.contains(&FRESH)) { -1 } else { last_minute }
}
