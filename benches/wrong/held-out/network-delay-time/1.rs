// bug: line 10: the heap pops the largest time first, so nodes are settled too late
use std::collections::BinaryHeap;

pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
    let mut graph = vec![Vec::new(); n as usize + 1];
    for t in &times {
        graph[t[0] as usize].push((t[1] as usize, t[2]));
    }
    let mut done = vec![false; n as usize + 1];
    let mut heap = BinaryHeap::new();
    heap.push((0, k as usize));
    let mut reached = 0;
    let mut latest = 0;
    while let Some((time, node)) = heap.pop() {
        if done[node] {
            continue;
        }
        done[node] = true;
        reached += 1;
        latest = latest.max(time);
        for &(next, w) in &graph[node] {
            heap.push((time + w, next));
        }
    }
    if reached == n {
        latest
    } else {
        -1
    }
}
