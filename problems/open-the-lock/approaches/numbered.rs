use std::collections::VecDeque;

pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
    let number = |code: &str| code.parse::<usize>().expect("a code is four digits");
    let target = number(&target);
    let mut closed = vec![false; 10_000];
    for code in &deadends {
        closed[number(code)] = true;
    }
    if closed[0] {
        return -1;
    }
    closed[0] = true;
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((code, turns)) = queue.pop_front() {
        if code == target {
            return turns;
        }
        for place in [1000, 100, 10, 1] {
            let digit = code / place % 10;
            for turned in [(digit + 1) % 10, (digit + 9) % 10] {
                let next = code - digit * place + turned * place;
                if !closed[next] {
                    closed[next] = true;
                    queue.push_back((next, turns + 1));
                }
            }
        }
    }
    -1
}
