use std::collections::HashSet;

const START: &str = "0000";

pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
    let mut closed: HashSet<String> = deadends.into_iter().collect();
    if !closed.insert(START.to_owned()) {
        return -1;
    }
    if target == START {
        return 0;
    }
    closed.insert(target.clone());
    // The newest level of each search. `near` is the one that grows next.
    let mut near = HashSet::from([START.to_owned()]);
    let mut far = HashSet::from([target]);
    let mut turns = 0;
    while !near.is_empty() {
        turns += 1;
        let mut level = HashSet::new();
        for next in near.iter().flat_map(|code| neighbours(code)) {
            // Look for a meeting first, because the other side's codes are closed too.
            if far.contains(&next) {
                return turns;
            }
            if closed.insert(next.clone()) {
                level.insert(next);
            }
        }
        (near, far) = if level.len() <= far.len() { (level, far) } else { (far, level) };
    }
    -1
}

fn neighbours(code: &str) -> Vec<String> {
    let mut codes = Vec::new();
    for (wheel, digit) in code.bytes().enumerate() {
        // Nine notches up is one notch down, and needs no negative number.
        for notches in [1, 9] {
            let turned = (digit - b'0' + notches) % 10;
            let mut next = code.as_bytes().to_vec();
            next[wheel] = b'0' + turned;
            codes.push(String::from_utf8(next).expect("digits are valid text"));
        }
    }
    codes
}
