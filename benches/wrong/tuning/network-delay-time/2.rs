// bug: line 12: the unused slot 0 is included in the maximum, so the answer is always -1
pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
    const INF: i32 = 1_000_000_000;
    let mut dist = vec![INF; n as usize + 1];
    dist[k as usize] = 0;
    for _ in 1..n {
        for e in &times {
            let (u, v) = (e[0] as usize, e[1] as usize);
            dist[v] = dist[v].min(dist[u] + e[2]);
        }
    }
    let worst = *dist.iter().max().unwrap();
    if worst == INF {
        -1
    } else {
        worst
    }
}
