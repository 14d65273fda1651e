// bug: line 8: a grid of one open cell is not answered with 1
impl Solution {
    pub fn shortest_path_binary_matrix(grid: Vec<Vec<i32>>) -> i32 {
        let n = grid.len();
        if grid[0][0] == 1 || grid[n - 1][n - 1] == 1 {
            return -1;
        }
        let dr = [-1, -1, -1, 0, 0, 1, 1, 1];
        let dc = [-1, 0, 1, -1, 1, -1, 0, 1];
        let mut seen = vec![vec![false; n]; n];
        seen[0][0] = true;
        let mut ring: Vec<(usize, usize)> = vec![(0, 0)];
        let mut cells = 1;
        while !ring.is_empty() {
            cells += 1;
            let mut outer = Vec::new();
            for (r, c) in ring {
                for d in 0..8 {
                    let x = r.wrapping_add_signed(dr[d]);
                    let y = c.wrapping_add_signed(dc[d]);
                    if x >= n || y >= n || seen[x][y] || grid[x][y] == 1 {
                        continue;
                    }
                    if x == n - 1 && y == n - 1 {
                        return cells;
                    }
                    seen[x][y] = true;
                    outer.push((x, y));
                }
            }
            ring = outer;
        }
        -1
    }
}
