use std::collections::{HashSet, VecDeque};

const START: &str = "0000";

pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
    let mut closed: HashSet<String> = deadends.into_iter().collect();
    if !closed.insert(START.to_owned()) {
        return -1;
    }
    let mut queue = VecDeque::from([(START.to_owned(), 0)]);
    while let Some((code, turns)) = queue.pop_front() {
        for next in neighbours(&code) {
            if closed.insert(next.clone()) {
                // The mistake: only new codes are compared with the target, never the start.
                if next == target {
                    return turns + 1;
                }
                queue.push_back((next, turns + 1));
            }
        }
    }
    -1
}

fn neighbours(code: &str) -> Vec<String> {
    let mut codes = Vec::new();
    for (wheel, digit) in code.bytes().enumerate() {
        for notches in [1, 9] {
            let turned = (digit - b'0' + notches) % 10;
            let mut next = code.as_bytes().to_vec();
            next[wheel] = b'0' + turned;
            codes.push(String::from_utf8(next).expect("digits are valid text"));
        }
    }
    codes
}
