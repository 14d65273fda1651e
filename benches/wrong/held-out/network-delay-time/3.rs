// bug: line 12: a delay is added to i32::MAX for a node not yet reached
pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
    let mut dist = vec![i32::MAX; n as usize];
    dist[(k - 1) as usize] = 0;

    // Bellman-Ford
    for _ in 1..n {
        for link in times.iter() {
            let u = (link[0] - 1) as usize;
            let v = (link[1] - 1) as usize;
            let w = link[2];
            if dist[u] + w < dist[v] {
                dist[v] = dist[u] + w;
            }
        }
    }

    match dist.into_iter().max() {
        Some(i32::MAX) | None => -1,
        Some(t) => t,
    }
}
