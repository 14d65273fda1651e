// bug: line 10: a crate with no oranges at all gives -1 instead of 0
pub fn oranges_rotting(grid: Vec<Vec<i32>>) -> i32 {
    let mut cells = grid.clone();
    let rows = cells.len();
    let cols = cells[0].len();
    let mut wave: Vec<(usize, usize)> = (0..rows)
        .flat_map(|r| (0..cols).map(move |c| (r, c)))
        .filter(|&(r, c)| grid[r][c] == 2)
        .collect();
    if wave.is_empty() {
        return -1;
    }
    let mut minutes = 0;
    loop {
        let mut spoiled = Vec::new();
        for &(r, c) in &wave {
            let up = (r.saturating_sub(1), c);
            let down = ((r + 1).min(rows - 1), c);
            let left = (r, c.saturating_sub(1));
            let right = (r, (c + 1).min(cols - 1));
            for (a, b) in [up, down, left, right] {
                if cells[a][b] == 1 {
                    cells[a][b] = 2;
                    spoiled.push((a, b));
                }
            }
        }
        if spoiled.is_empty() {
            break;
        }
        minutes += 1;
        wave = spoiled;
    }
    if cells.concat().contains(&1) {
        return -1;
    }
    minutes
}
