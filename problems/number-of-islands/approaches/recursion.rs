const LAND: char = '1';
const WATER: char = '0';
const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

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

/// Turns a whole island to water, so that the scan cannot count it again.
fn sink(grid: &mut [Vec<char>], row: usize, column: usize) {
    grid[row][column] = WATER;
    for (down, right) in STEPS {
        // A step back from 0 wraps round to a huge index, which is outside the grid too.
        let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        if r < grid.len() && c < grid[r].len() && grid[r][c] == LAND {
            sink(grid, r, c);
        }
    }
}
