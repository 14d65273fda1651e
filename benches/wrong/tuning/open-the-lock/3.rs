// bug: line 17: a turn is done as arithmetic on the whole number, so it carries into the next wheel
use std::collections::VecDeque;

pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
    let mut blocked = [false; 10000];
    for d in &deadends {
        blocked[d.parse::<usize>().unwrap()] = true;
    }
    if blocked[0] {
        return -1;
    }
    let mut dist = vec![-1; 10000];
    dist[0] = 0;
    let mut q = VecDeque::from([0]);
    while let Some(code) = q.pop_front() {
        for place in [1, 10, 100, 1000] {
            for next in [(code + place) % 10000, (code + 10000 - place) % 10000] {
                if !blocked[next] && dist[next] < 0 {
                    dist[next] = dist[code] + 1;
                    q.push_back(next);
                }
            }
        }
    }
    dist[target.parse::<usize>().unwrap()]
}
