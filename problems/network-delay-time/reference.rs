//! Dijkstra's algorithm without a heap: scan for the earliest node that is not yet settled.

pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
    let (nodes, start) = (n as usize, k as usize - 1);
    let mut links = vec![Vec::new(); nodes];
    for link in &times {
        links[link[0] as usize - 1].push((link[1] as usize - 1, link[2]));
    }
    let mut arrival = vec![None; nodes];
    arrival[start] = Some(0);
    let mut settled = vec![false; nodes];
    let mut clock = 0;
    for _ in 0..nodes {
        let waiting = (0..nodes).filter(|&node| !settled[node]);
        let Some((time, node)) = waiting.filter_map(|node| Some((arrival[node]?, node))).min()
        else {
            return -1;
        };
        settled[node] = true;
        clock = time;
        for &(next, delay) in &links[node] {
            let offer = time + delay;
            arrival[next] = Some(arrival[next].map_or(offer, |best: i32| best.min(offer)));
        }
    }
    clock
}
