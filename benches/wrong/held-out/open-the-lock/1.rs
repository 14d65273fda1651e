// bug: line 7: the starting code is never checked against the dead ends
use std::collections::{HashSet, VecDeque};

pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
    let mut seen: HashSet<String> = deadends.into_iter().collect();
    let start = String::from("0000");
    seen.insert(start.clone());
    let mut queue = VecDeque::new();
    queue.push_back((start, 0));
    while let Some((code, turns)) = queue.pop_front() {
        if code == target {
            return turns;
        }
        for i in 0..4 {
            for step in [1, 9] {
                let mut bytes = code.clone().into_bytes();
                bytes[i] = b'0' + (bytes[i] - b'0' + step) % 10;
                let next = String::from_utf8(bytes).unwrap();
                if !seen.contains(&next) {
                    seen.insert(next.clone());
                    queue.push_back((next, turns + 1));
                }
            }
        }
    }
    -1
}
