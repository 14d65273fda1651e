use std::collections::VecDeque;

const NEVER: i32 = i32::MAX;

pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
    let (nodes, start) = (n as usize, k as usize - 1);
    let mut links = vec![Vec::new(); nodes];
    for link in &times {
        links[link[0] as usize - 1].push((link[1] as usize - 1, link[2]));
    }
    let mut arrival = vec![NEVER; nodes];
    arrival[start] = 0;
    let mut queue = VecDeque::from([start]);
    let mut in_queue = vec![false; nodes];
    while let Some(node) = queue.pop_front() {
        in_queue[node] = false;
        for &(next, delay) in &links[node] {
            if arrival[node] + delay < arrival[next] {
                arrival[next] = arrival[node] + delay;
                // A node that is already waiting will use its new time when its turn comes.
                if !in_queue[next] {
                    in_queue[next] = true;
                    queue.push_back(next);
                }
            }
        }
    }
    arrival.into_iter().max().filter(|&last| last != NEVER).unwrap_or(-1)
}
