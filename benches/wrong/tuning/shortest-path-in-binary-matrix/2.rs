// bug: line 14: the offset range `-1..1` leaves out +1 for columns
use std::collections::VecDeque;

pub fn shortest_path_binary_matrix(grid: Vec<Vec<i32>>) -> i32 {
    if grid[0][0] != 0 {
        return -1;
    }
    let n = grid.len();
    let mut dist = vec![vec![-1; n]; n];
    dist[0][0] = 1;
    let mut queue = VecDeque::from([(0usize, 0usize)]);
    while let Some((r, c)) = queue.pop_front() {
        for dr in -1..2 {
            for dc in -1..1 {
                let (a, b) = (r.wrapping_add_signed(dr), c.wrapping_add_signed(dc));
                if a < n && b < n && grid[a][b] == 0 && dist[a][b] == -1 {
                    dist[a][b] = dist[r][c] + 1;
                    queue.push_back((a, b));
                }
            }
        }
    }
    dist[n - 1][n - 1]
}
