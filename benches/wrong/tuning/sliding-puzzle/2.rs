// bug: line 10: the neighbours of place 4 leave out place 1 above it
use std::collections::{HashMap, VecDeque};

fn adjacent(i: usize) -> Vec<usize> {
    match i {
        0 => vec![1, 3],
        1 => vec![0, 2, 4],
        2 => vec![1, 5],
        3 => vec![0, 4],
        4 => vec![3, 5],
        _ => vec![2, 4],
    }
}

pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
    let start: String = board.iter().flatten().map(|v| v.to_string()).collect();
    let mut dist = HashMap::from([(start.clone(), 0)]);
    let mut queue = VecDeque::from([start]);
    while let Some(s) = queue.pop_front() {
        let d = dist[&s];
        if s == "123450" {
            return d;
        }
        let gap = s.find('0').unwrap();
        for j in adjacent(gap) {
            let mut chars: Vec<char> = s.chars().collect();
            chars.swap(gap, j);
            let t: String = chars.into_iter().collect();
            if !dist.contains_key(&t) {
                dist.insert(t.clone(), d + 1);
                queue.push_back(t);
            }
        }
    }
    -1
}
