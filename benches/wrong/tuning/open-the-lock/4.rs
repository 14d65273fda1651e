// bug: line 37: the turn counter goes up for every code popped instead of once a level
use std::collections::{HashSet, VecDeque};

fn neighbours(code: &str) -> Vec<String> {
    let mut out = Vec::new();
    for (i, ch) in code.char_indices() {
        let up = if ch == '9' {
            '0'
        } else {
            (ch as u8 + 1) as char
        };
        let down = if ch == '0' {
            '9'
        } else {
            (ch as u8 - 1) as char
        };
        for c in [up, down] {
            out.push(format!("{}{}{}", &code[..i], c, &code[i + 1..]));
        }
    }
    out
}

impl Solution {
    pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
        let mut closed: HashSet<String> = HashSet::from_iter(deadends);
        let mut open = VecDeque::from([String::from("0000")]);
        let mut turns = 0;
        while let Some(code) = open.pop_front() {
            if !closed.insert(code.clone()) {
                continue;
            }
            if code == target {
                return turns;
            }
            open.extend(neighbours(&code));
            turns += 1;
        }
        -1
    }
}
