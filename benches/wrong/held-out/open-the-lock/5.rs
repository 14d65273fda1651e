// bug: line 35: the wheel is not put back before the next wheel is turned
use std::collections::{HashMap, HashSet, VecDeque};

type Code = [u8; 4];

fn parse(text: &str) -> Code {
    let b = text.as_bytes();
    [b[0] - b'0', b[1] - b'0', b[2] - b'0', b[3] - b'0']
}

pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
    let jams: HashSet<Code> = deadends.iter().map(|d| parse(d)).collect();
    let target = parse(&target);
    let mut cost: HashMap<Code, i32> = HashMap::new();
    let mut pending = VecDeque::new();
    cost.insert([0; 4], 0);
    pending.push_back([0; 4]);
    while let Some(mut state) = pending.pop_front() {
        if jams.contains(&state) {
            continue;
        }
        let so_far = cost[&state];
        if state == target {
            return so_far;
        }
        for i in 0..4 {
            let original = state[i];
            for digit in [(original + 1) % 10, (original + 9) % 10] {
                state[i] = digit;
                if !cost.contains_key(&state) {
                    cost.insert(state, so_far + 1);
                    pending.push_back(state);
                }
            }
        }
    }
    -1
}
