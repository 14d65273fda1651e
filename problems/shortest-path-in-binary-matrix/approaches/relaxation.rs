/// Longer than any path, with room to add 1.
const FAR: i32 = i32::MAX - 1;

pub fn shortest_path_binary_matrix(grid: Vec<Vec<i32>>) -> i32 {
    let n = grid.len();
    if grid[0][0] == 1 {
        return -1;
    }
    // A border of one cell all round gives every real cell eight neighbours.
    let mut best = vec![vec![FAR; n + 2]; n + 2];
    best[1][1] = 1;
    let mut changed = true;
    while changed {
        changed = false;
        for row in 1..=n {
            for column in 1..=n {
                if grid[row - 1][column - 1] == 1 {
                    continue;
                }
                let mut nearest = FAR;
                for line in &best[row - 1..=row + 1] {
                    nearest = nearest.min(line[column - 1]).min(line[column]).min(line[column + 1]);
                }
                if nearest + 1 < best[row][column] {
                    best[row][column] = nearest + 1;
                    changed = true;
                }
            }
        }
    }
    if best[n][n] == FAR { -1 } else { best[n][n] }
}
