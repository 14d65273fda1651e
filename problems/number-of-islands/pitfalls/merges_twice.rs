const LAND: char = '1';

pub fn num_islands(grid: Vec<Vec<char>>) -> i32 {
    let mut islands = 0;
    for row in 0..grid.len() {
        for column in 0..grid[row].len() {
            if grid[row][column] != LAND {
                continue;
            }
            islands += 1;
            // The mistake: a neighbour may be part of this cell's island already.
            if row > 0 && grid[row - 1][column] == LAND {
                islands -= 1;
            }
            if column > 0 && grid[row][column - 1] == LAND {
                islands -= 1;
            }
        }
    }
    islands
}
