// bug: line 14: the intermediate node is the innermost loop of Floyd-Warshall instead of the outermost
pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
    let n = n as usize;
    let inf = i32::MAX / 2;
    let mut d = vec![vec![inf; n]; n];
    for i in 0..n {
        d[i][i] = 0;
    }
    for t in times {
        d[t[0] as usize - 1][t[1] as usize - 1] = t[2];
    }
    for i in 0..n {
        for j in 0..n {
            for via in 0..n {
                if d[i][via] + d[via][j] < d[i][j] {
                    d[i][j] = d[i][via] + d[via][j];
                }
            }
        }
    }
    match d[k as usize - 1].iter().max() {
        Some(&m) if m < inf => m,
        _ => -1,
    }
}
