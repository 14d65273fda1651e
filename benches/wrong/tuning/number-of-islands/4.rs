// bug: line 23: `c - 1 >= 0` is no guard for a usize, which underflows in column 0
impl Solution {
    pub fn num_islands(grid: Vec<Vec<char>>) -> i32 {
        let h = grid.len();
        let w = grid[0].len();
        let mut seen = vec![vec![false; w]; h];
        let mut ans = 0;
        for i in 0..h {
            for j in 0..w {
                if seen[i][j] || grid[i][j] == '0' {
                    continue;
                }
                ans += 1;
                let mut stack = vec![(i, j)];
                while let Some((r, c)) = stack.pop() {
                    if seen[r][c] || grid[r][c] == '0' {
                        continue;
                    }
                    seen[r][c] = true;
                    if r >= 1 {
                        stack.push((r - 1, c));
                    }
                    if c - 1 >= 0 {
                        stack.push((r, c - 1));
                    }
                    if r + 1 < h {
                        stack.push((r + 1, c));
                    }
                    if c + 1 < w {
                        stack.push((r, c + 1));
                    }
                }
            }
        }
        ans
    }
}
