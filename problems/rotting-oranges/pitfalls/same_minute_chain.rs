const FRESH: i32 = 1;
const ROTTEN: i32 = 2;

pub fn oranges_rotting(mut grid: Vec<Vec<i32>>) -> i32 {
    let mut minutes = 0;
    while grid.iter().any(|row| row.contains(&FRESH)) {
        let mut changed = false;
        for row in 0..grid.len() {
            for column in 0..grid[row].len() {
                // The mistake: this also sees the oranges that rotted earlier in the same sweep.
                if grid[row][column] == FRESH && touches_rot(&grid, row, column) {
                    grid[row][column] = ROTTEN;
                    changed = true;
                }
            }
        }
        if !changed {
            return -1;
        }
        minutes += 1;
    }
    minutes
}

fn touches_rot(grid: &[Vec<i32>], row: usize, column: usize) -> bool {
    (row > 0 && grid[row - 1][column] == ROTTEN)
        || (row + 1 < grid.len() && grid[row + 1][column] == ROTTEN)
        || (column > 0 && grid[row][column - 1] == ROTTEN)
        || (column + 1 < grid[row].len() && grid[row][column + 1] == ROTTEN)
}
