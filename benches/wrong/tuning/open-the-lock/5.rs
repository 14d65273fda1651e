// bug: line 19: the wheel loop covers only three of the four wheels
use std::collections::HashSet;

pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
    let mut used: HashSet<Vec<u8>> = deadends.into_iter().map(String::into_bytes).collect();
    let start = b"0000".to_vec();
    if !used.insert(start.clone()) {
        return -1;
    }
    let goal = target.into_bytes();
    let mut layer = vec![start];
    let mut depth = 0;
    while !layer.is_empty() {
        if layer.contains(&goal) {
            return depth;
        }
        let mut next = vec![];
        for code in &layer {
            for i in 0..3 {
                let digit = code[i] - b'0';
                for d in [(digit + 1) % 10, (digit + 9) % 10] {
                    let mut c = code.clone();
                    c[i] = d + b'0';
                    if used.insert(c.clone()) {
                        next.push(c);
                    }
                }
            }
        }
        layer = next;
        depth += 1;
    }
    -1
}
