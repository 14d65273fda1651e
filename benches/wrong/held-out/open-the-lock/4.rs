// bug: line 20: a target of 0000 is not answered with 0
use std::collections::{HashSet, VecDeque};

impl Solution {
    fn spin(code: &str) -> Vec<String> {
        let mut out = vec![];
        for (i, ch) in code.char_indices() {
            let d = ch.to_digit(10).unwrap();
            out.push(format!("{}{}{}", &code[..i], (d + 1) % 10, &code[i + 1..]));
            out.push(format!("{}{}{}", &code[..i], (d + 9) % 10, &code[i + 1..]));
        }
        out
    }

    pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
        let mut closed: HashSet<String> = HashSet::from_iter(deadends);
        if !closed.insert("0000".to_string()) {
            return -1;
        }
        let mut q = VecDeque::from(["0000".to_string()]);
        let mut turns = 0;
        while !q.is_empty() {
            turns += 1;
            for _ in 0..q.len() {
                let cur = q.pop_front().unwrap();
                for next in Self::spin(&cur) {
                    if next == target {
                        return turns;
                    }
                    if closed.insert(next.clone()) {
                        q.push_back(next);
                    }
                }
            }
        }
        -1
    }
}
