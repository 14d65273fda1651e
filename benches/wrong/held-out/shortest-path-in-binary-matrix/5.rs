// bug: line 21: cells are taken from the back, so the search is depth first
const STEPS: [(i32, i32); 8] = [
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];

pub fn shortest_path_binary_matrix(grid: Vec<Vec<i32>>) -> i32 {
    if grid[0][0] == 1 {
        return -1;
    }
    let size = grid.len();
    let mut dist = vec![vec![-1; size]; size];
    dist[0][0] = 1;
    let mut work: Vec<(usize, usize)> = vec![(0, 0)];
    while let Some((i, j)) = work.pop() {
        for (di, dj) in STEPS.iter() {
            let ni = i as i32 + di;
            let nj = j as i32 + dj;
            if ni >= 0 && nj >= 0 && ni < size as i32 && nj < size as i32 {
                let (ni, nj) = (ni as usize, nj as usize);
                if grid[ni][nj] == 0 && dist[ni][nj] == -1 {
                    dist[ni][nj] = dist[i][j] + 1;
                    work.push((ni, nj));
                }
            }
        }
    }
    dist[size - 1][size - 1]
}
