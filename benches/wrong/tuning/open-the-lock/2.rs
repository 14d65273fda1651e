// bug: line 23: `%` gives -1 when a wheel at 0 is turned down, instead of 9
use std::collections::{HashSet, VecDeque};

fn parse(s: &str) -> Vec<i32> {
    s.chars().map(|c| c.to_digit(10).unwrap() as i32).collect()
}

pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
    let dead: HashSet<Vec<i32>> = deadends.iter().map(|s| parse(s)).collect();
    let goal = parse(&target);
    let mut visited = HashSet::from([vec![0; 4]]);
    let mut q = VecDeque::from([(vec![0; 4], 0)]);
    while let Some((cur, d)) = q.pop_front() {
        if dead.contains(&cur) {
            continue;
        }
        if cur == goal {
            return d;
        }
        for w in 0..4 {
            for delta in [-1, 1] {
                let mut next = cur.clone();
                next[w] = (next[w] + delta) % 10;
                if visited.insert(next.clone()) {
                    q.push_back((next, d + 1));
                }
            }
        }
    }
    -1
}
