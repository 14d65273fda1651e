// bug: line 8: the depth-first spread never revisits an orange that could rot sooner
fn spread(grid: &[Vec<i32>], when: &mut [Vec<i32>], r: i32, c: i32, t: i32) {
    for (dr, dc) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
        let (i, j) = ((r + dr) as usize, (c + dc) as usize);
        if i >= grid.len() || j >= grid[0].len() || grid[i][j] != 1 {
            continue;
        }
        if when[i][j] == i32::MAX {
            when[i][j] = t + 1;
            spread(grid, when, r + dr, c + dc, t + 1);
        }
    }
}

pub fn oranges_rotting(grid: Vec<Vec<i32>>) -> i32 {
    let mut when = vec![vec![i32::MAX; grid[0].len()]; grid.len()];
    for r in 0..grid.len() {
        for c in 0..grid[0].len() {
            if grid[r][c] == 2 {
                spread(&grid, &mut when, r as i32, c as i32, 0);
            }
        }
    }
    let latest = grid
        .iter()
        .flatten()
        .zip(when.iter().flatten())
        .filter(|(v, _)| **v == 1)
        .map(|(_, t)| *t)
        .max()
        .unwrap_or(0);
    if latest == i32::MAX {
        -1
    } else {
        latest
    }
}
