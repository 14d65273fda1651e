// bug: line 23: a node whose time improves is not queued again
use std::collections::{HashMap, VecDeque};

pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
    let mut links: HashMap<i32, Vec<(i32, i32)>> = HashMap::new();
    for t in times {
        links.entry(t[0]).or_default().push((t[1], t[2]));
    }
    let mut arrival = HashMap::from([(k, 0)]);
    let mut queue = VecDeque::from([k]);
    while let Some(from) = queue.pop_front() {
        let Some(outgoing) = links.get(&from) else {
            continue;
        };
        for &(to, w) in outgoing {
            let t = arrival[&from] + w;
            match arrival.get(&to) {
                None => {
                    arrival.insert(to, t);
                    queue.push_back(to);
                }
                Some(&old) if t < old => {
                    arrival.insert(to, t);
                }
                _ => {}
            }
        }
    }
    if arrival.len() < n as usize {
        return -1;
    }
    *arrival.values().max().unwrap()
}
