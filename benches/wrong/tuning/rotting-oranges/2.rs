// bug: line 14: neighbours are read from the grid being updated, so rot travels several cells in a minute
pub fn oranges_rotting(mut grid: Vec<Vec<i32>>) -> i32 {
    let (h, w) = (grid.len(), grid[0].len());
    let mut time = 0;
    loop {
        let mut changed = false;
        for r in 0..h {
            for c in 0..w {
                let exposed = (r > 0 && grid[r - 1][c] == 2)
                    || (r + 1 < h && grid[r + 1][c] == 2)
                    || (c > 0 && grid[r][c - 1] == 2)
                    || (c + 1 < w && grid[r][c + 1] == 2);
                if grid[r][c] == 1 && exposed {
                    grid[r][c] = 2;
                    changed = true;
                }
            }
        }
        if !changed {
            break;
        }
        time += 1;
    }
    if grid.iter().any(|row| row.contains(&1)) {
        -1
    } else {
        time
    }
}
