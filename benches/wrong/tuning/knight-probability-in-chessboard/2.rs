// bug: line 9: the next table starts as a copy of the current one instead of zeros
impl Solution {
    pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
        let dr = [2, 2, -2, -2, 1, 1, -1, -1];
        let dc = [1, -1, 1, -1, 2, -2, 2, -2];
        let mut dp = vec![vec![0.0; n as usize]; n as usize];
        dp[row as usize][column as usize] = 1.0;
        for _ in 0..k {
            let mut next = dp.clone();
            for r in 0..n {
                for c in 0..n {
                    for i in 0..8 {
                        let (a, b) = (r + dr[i], c + dc[i]);
                        if a >= 0 && a < n && b >= 0 && b < n {
                            next[a as usize][b as usize] += dp[r as usize][c as usize] / 8.0;
                        }
                    }
                }
            }
            dp = next;
        }
        dp.iter().flatten().sum()
    }
}
