use std::collections::VecDeque;

const LAND: char = '1';
const WATER: char = '0';
// The mistake: an island can bend back to the left, or upwards.
const STEPS: [(isize, isize); 2] = [(1, 0), (0, 1)];

pub fn num_islands(mut grid: Vec<Vec<char>>) -> i32 {
    let mut islands = 0;
    for row in 0..grid.len() {
        for column in 0..grid[row].len() {
            if grid[row][column] == LAND {
                islands += 1;
                sink(&mut grid, row, column);
            }
        }
    }
    islands
}

fn sink(grid: &mut [Vec<char>], row: usize, column: usize) {
    grid[row][column] = WATER;
    let mut queue = VecDeque::from([(row, column)]);
    while let Some((row, column)) = queue.pop_front() {
        for (down, right) in STEPS {
            let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if r < grid.len() && c < grid[r].len() && grid[r][c] == LAND {
                grid[r][c] = WATER;
                queue.push_back((r, c));
            }
        }
    }
}
