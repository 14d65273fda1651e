use std::collections::{HashSet, VecDeque};

const START: &str = "0000";

pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
    let mut closed: HashSet<String> = deadends.into_iter().collect();
    if !closed.insert(START.to_owned()) {
        return -1;
    }
    let mut queue = VecDeque::from([(START.to_owned(), 0)]);
    while let Some((code, turns)) = queue.pop_front() {
        if code == target {
            return turns;
        }
        for next in neighbours(&code) {
            if closed.insert(next.clone()) {
                queue.push_back((next, turns + 1));
            }
        }
    }
    -1
}

fn neighbours(code: &str) -> Vec<String> {
    let mut codes = Vec::new();
    for (wheel, digit) in code.bytes().enumerate() {
        // The mistake: a wheel turns down as well as up.
        for notches in [1] {
            let turned = (digit - b'0' + notches) % 10;
            let mut next = code.as_bytes().to_vec();
            next[wheel] = b'0' + turned;
            codes.push(String::from_utf8(next).expect("digits are valid text"));
        }
    }
    codes
}
