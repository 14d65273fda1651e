const FRESH: i32 = 1;
const ROTTEN: i32 = 2;
const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn oranges_rotting(mut grid: Vec<Vec<i32>>) -> i32 {
    let (rows, columns) = (grid.len(), grid[0].len());
    let mut level = Vec::new();
    let mut fresh = 0;
    for row in 0..rows {
        for column in 0..columns {
            match grid[row][column] {
                FRESH => fresh += 1,
                ROTTEN => level.push((row, column)),
                _ => {}
            }
        }
    }
    let mut minutes = 0;
    while fresh > 0 && !level.is_empty() {
        for (row, column) in std::mem::take(&mut level) {
            for (down, right) in STEPS {
                // A step back from 0 wraps round to a huge index, which is outside the grid too.
                let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                if r < rows && c < columns && grid[r][c] == FRESH {
                    grid[r][c] = ROTTEN;
                    fresh -= 1;
                    level.push((r, c));
                }
            }
        }
        minutes += 1;
    }
    if fresh == 0 { minutes } else { -1 }
}
