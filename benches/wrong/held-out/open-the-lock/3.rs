// bug: line 18: turning a wheel up from 9 carries into the next wheel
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
    let mut queue: VecDeque<usize> = VecDeque::from([0]);
    while let Some(code) = queue.pop_front() {
        for place in [1, 10, 100, 1000] {
            let digit = code / place % 10;
            let up = (code + place) % 10000;
            let down = if digit == 0 {
                code + 9 * place
            } else {
                code - place
            };
            for next in [up, down] {
                if !blocked[next] && dist[next] < 0 {
                    dist[next] = dist[code] + 1;
                    queue.push_back(next);
                }
            }
        }
    }
    dist[target.parse::<usize>().unwrap()]
}
