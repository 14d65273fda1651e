pub fn shortest_path_binary_matrix(grid: Vec<Vec<i32>>) -> i32 {
    let last = grid.len() - 1;
    if grid[0][0] == 1 {
        return -1;
    }
    let mut seen = vec![vec![false; grid.len()]; grid.len()];
    seen[0][0] = true;
    let mut level: Vec<(usize, usize)> = vec![(0, 0)];
    let mut length = 1;
    while !level.is_empty() {
        if level.contains(&(last, last)) {
            return length;
        }
        for (row, column) in std::mem::take(&mut level) {
            for r in row.saturating_sub(1)..=last.min(row + 1) {
                for c in column.saturating_sub(1)..=last.min(column + 1) {
                    if grid[r][c] == 0 && !seen[r][c] {
                        seen[r][c] = true;
                        level.push((r, c));
                    }
                }
            }
        }
        length += 1;
    }
    -1
}
