// bug: line 10: the A* estimate is the Manhattan distance, which overestimates when diagonal steps are allowed
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub fn shortest_path_binary_matrix(grid: Vec<Vec<i32>>) -> i32 {
    let n = grid.len();
    if grid[0][0] == 1 {
        return -1;
    }
    let estimate = |r: usize, c: usize| ((n - 1 - r) + (n - 1 - c)) as i32;
    let mut cost = vec![vec![i32::MAX; n]; n];
    cost[0][0] = 1;
    let mut heap = BinaryHeap::from([Reverse((1 + estimate(0, 0), 0usize, 0usize))]);
    while let Some(Reverse((_, r, c))) = heap.pop() {
        if (r, c) == (n - 1, n - 1) {
            return cost[r][c];
        }
        let g = cost[r][c] + 1;
        for i in r.saturating_sub(1)..n.min(r + 2) {
            for j in c.saturating_sub(1)..n.min(c + 2) {
                if grid[i][j] == 0 && g < cost[i][j] {
                    cost[i][j] = g;
                    heap.push(Reverse((g + estimate(i, j), i, j)));
                }
            }
        }
    }
    -1
}
