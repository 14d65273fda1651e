use std::collections::BinaryHeap;

const NEVER: i32 = i32::MAX;

pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
    let (nodes, start) = (n as usize, k as usize - 1);
    let mut links = vec![Vec::new(); nodes];
    for link in &times {
        links[link[0] as usize - 1].push((link[1] as usize - 1, link[2]));
    }
    let mut arrival = vec![NEVER; nodes];
    // The mistake: without Reverse, the heap gives the latest time first.
    let mut heap = BinaryHeap::from([(0, start)]);
    while let Some((time, node)) = heap.pop() {
        if arrival[node] != NEVER {
            continue;
        }
        arrival[node] = time;
        for &(next, delay) in &links[node] {
            heap.push((time + delay, next));
        }
    }
    arrival.into_iter().max().filter(|&last| last != NEVER).unwrap_or(-1)
}
