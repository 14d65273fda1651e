// bug: line 10: neighbours are read from the grid being updated, so rot runs on within a minute
impl Solution {
    pub fn oranges_rotting(grid: Vec<Vec<i32>>) -> i32 {
        let mut now = grid;
        let mut time = 0;
        while now.iter().any(|row| row.contains(&1)) {
            let mut next = now.clone();
            for r in 0..now.len() {
                for c in 0..now[r].len() {
                    if now[r][c] == 1 && Self::touches_rot(&next, r, c) {
                        next[r][c] = 2;
                    }
                }
            }
            if next == now {
                return -1;
            }
            now = next;
            time += 1;
        }
        time
    }

    fn touches_rot(g: &Vec<Vec<i32>>, r: usize, c: usize) -> bool {
        (r > 0 && g[r - 1][c] == 2)
            || (c > 0 && g[r][c - 1] == 2)
            || (r + 1 < g.len() && g[r + 1][c] == 2)
            || (c + 1 < g[r].len() && g[r][c + 1] == 2)
    }
}
