// bug: line 4: the small-board shortcut returns 0 even when k is 0
impl Solution {
    pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
        if n < 3 {
            return 0.0;
        }
        let n = n as usize;
        let k = k as usize;
        // two squares of padding on every side
        let mut dp = vec![vec![vec![0f64; n + 4]; n + 4]; k + 1];
        for i in 2..n + 2 {
            for j in 2..n + 2 {
                dp[0][i][j] = 1.0;
            }
        }
        for t in 1..=k {
            for i in 2..n + 2 {
                for j in 2..n + 2 {
                    let p = &dp[t - 1];
                    let up = p[i - 2][j - 1] + p[i - 2][j + 1] + p[i - 1][j - 2] + p[i - 1][j + 2];
                    let dn = p[i + 2][j - 1] + p[i + 2][j + 1] + p[i + 1][j - 2] + p[i + 1][j + 2];
                    dp[t][i][j] = (up + dn) / 8.0;
                }
            }
        }
        dp[k][row as usize + 2][column as usize + 2]
    }
}
