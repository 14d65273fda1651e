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
    while let Some(node) = queue.pop_front() {
        for &(next, delay) in &links[node] {
            // The mistake: the first route found has the fewest links, but may not be the quickest.
            if arrival[next] == NEVER {
                arrival[next] = arrival[node] + delay;
                queue.push_back(next);
            }
        }
    }
    arrival.into_iter().max().filter(|&last| last != NEVER).unwrap_or(-1)
}
