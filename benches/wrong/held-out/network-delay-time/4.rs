// bug: line 24: a link with delay 0 is treated as no link
impl Solution {
    pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
        let n = n as usize;
        let mut delay = [[-1; 101]; 101];
        for t in &times {
            delay[t[0] as usize][t[1] as usize] = t[2];
        }
        let mut best = vec![i32::MAX; n + 1];
        let mut used = vec![false; n + 1];
        best[k as usize] = 0;
        let mut answer = 0;
        for _ in 0..n {
            let u = (1..=n)
                .filter(|&i| !used[i])
                .min_by_key(|&i| best[i])
                .unwrap();
            if best[u] == i32::MAX {
                return -1;
            }
            used[u] = true;
            answer = best[u];
            for v in 1..=n {
                if delay[u][v] > 0 {
                    best[v] = best[v].min(best[u] + delay[u][v]);
                }
            }
        }
        answer
    }
}
