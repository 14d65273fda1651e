use std::cmp::Reverse;
use std::collections::BinaryHeap;

const NEVER: i32 = i32::MAX;

pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
    let (nodes, start) = (n as usize, k as usize - 1);
    let mut links = vec![Vec::new(); nodes];
    for link in &times {
        links[link[0] as usize - 1].push((link[1] as usize - 1, link[2]));
    }
    let mut arrival = vec![NEVER; nodes];
    arrival[start] = 0;
    // A BinaryHeap gives its greatest item first. Reverse makes that the earliest time.
    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((time, node))) = heap.pop() {
        if time > arrival[node] {
            // A quicker route was found after this entry was pushed.
            continue;
        }
        for &(next, delay) in &links[node] {
            if time + delay < arrival[next] {
                arrival[next] = time + delay;
                heap.push(Reverse((time + delay, next)));
            }
        }
    }
    arrival.into_iter().max().filter(|&last| last != NEVER).unwrap_or(-1)
}
