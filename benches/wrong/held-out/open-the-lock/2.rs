// bug: line 27: turning down from 0 gives -1 because % keeps the sign
use std::collections::HashSet;

fn digits(s: &str) -> Vec<i32> {
    s.chars().map(|c| c.to_digit(10).unwrap() as i32).collect()
}

impl Solution {
    pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
        let dead: HashSet<Vec<i32>> = deadends.iter().map(|s| digits(s)).collect();
        let goal = digits(&target);
        let mut visited = HashSet::new();
        let mut layer = vec![vec![0; 4]];
        let mut turns = 0;
        while !layer.is_empty() {
            let mut next_layer = Vec::new();
            for code in layer {
                if dead.contains(&code) || !visited.insert(code.clone()) {
                    continue;
                }
                if code == goal {
                    return turns;
                }
                for wheel in 0..4 {
                    for delta in [-1, 1] {
                        let mut next = code.clone();
                        next[wheel] = (next[wheel] + delta) % 10;
                        next_layer.push(next);
                    }
                }
            }
            layer = next_layer;
            turns += 1;
        }
        -1
    }
}
