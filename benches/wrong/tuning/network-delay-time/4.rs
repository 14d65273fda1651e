// bug: line 15: a node keeps the first time found for it, as in unweighted BFS, even if a faster route turns up
use std::collections::{HashMap, VecDeque};

impl Solution {
    pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
        let mut links: HashMap<i32, Vec<(i32, i32)>> = HashMap::new();
        for t in times {
            links.entry(t[0]).or_default().push((t[1], t[2]));
        }
        let mut arrival = HashMap::from([(k, 0)]);
        let mut queue = VecDeque::from([k]);
        while let Some(u) = queue.pop_front() {
            let now = arrival[&u];
            for &(v, w) in links.get(&u).into_iter().flatten() {
                if !arrival.contains_key(&v) {
                    arrival.insert(v, now + w);
                    queue.push_back(v);
                }
            }
        }
        if arrival.len() < n as usize {
            return -1;
        }
        arrival.into_values().max().unwrap()
    }
}
