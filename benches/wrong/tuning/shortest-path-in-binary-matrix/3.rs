// bug: line 10: the table only allows steps down and right, but a path may need to go up or left
pub fn shortest_path_binary_matrix(grid: Vec<Vec<i32>>) -> i32 {
    let n = grid.len();
    let big = 1_000_000;
    let mut dp = vec![vec![big; n + 1]; n + 1];
    dp[0][0] = 0;
    for i in 1..=n {
        for j in 1..=n {
            if grid[i - 1][j - 1] == 0 {
                dp[i][j] = 1 + dp[i - 1][j - 1].min(dp[i - 1][j]).min(dp[i][j - 1]);
            }
        }
    }
    if dp[n][n] >= big {
        -1
    } else {
        dp[n][n]
    }
}
