// bug: line 21: 0 stands for no link in the matrix, so links with delay 0 are lost
pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
    let n = n as usize;
    let mut w = vec![vec![0; n]; n];
    for t in &times {
        w[(t[0] - 1) as usize][(t[1] - 1) as usize] = t[2];
    }
    let mut best = vec![i32::MAX; n];
    let mut fixed = vec![false; n];
    best[(k - 1) as usize] = 0;
    for _ in 0..n {
        let u = (0..n)
            .filter(|&i| !fixed[i])
            .min_by_key(|&i| best[i])
            .unwrap();
        if best[u] == i32::MAX {
            return -1;
        }
        fixed[u] = true;
        for v in 0..n {
            if w[u][v] > 0 {
                best[v] = best[v].min(best[u] + w[u][v]);
            }
        }
    }
    best.into_iter().max().unwrap()
}
