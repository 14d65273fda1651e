// bug: line 12: the heap is a max-heap, so nodes are settled farthest first
use std::collections::BinaryHeap;

impl Solution {
    pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
        let n = n as usize;
        let mut adj = vec![vec![]; n + 1];
        for t in &times {
            adj[t[0] as usize].push((t[1] as usize, t[2]));
        }
        let mut done = vec![false; n + 1];
        let mut heap = BinaryHeap::new();
        heap.push((0, k as usize));
        let (mut count, mut last) = (0, 0);
        while let Some((d, u)) = heap.pop() {
            if done[u] {
                continue;
            }
            done[u] = true;
            count += 1;
            last = last.max(d);
            for &(v, w) in &adj[u] {
                heap.push((d + w, v));
            }
        }
        if count == n {
            last
        } else {
            -1
        }
    }
}
