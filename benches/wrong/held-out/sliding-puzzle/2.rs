// bug: line 25: place 4 is missing its neighbour 1
use std::collections::{HashSet, VecDeque};

impl Solution {
    pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
        let start: String = board.iter().flatten().map(|v| v.to_string()).collect();
        let mut visited = HashSet::new();
        visited.insert(start.clone());
        let mut q = VecDeque::new();
        q.push_back(start);
        let mut depth = 0;
        while !q.is_empty() {
            let size = q.len();
            for _ in 0..size {
                let s = q.pop_front().unwrap();
                if s == "123450" {
                    return depth;
                }
                let zero = s.find('0').unwrap();
                let beside = match zero {
                    0 => vec![1, 3],
                    1 => vec![0, 2, 4],
                    2 => vec![1, 5],
                    3 => vec![0, 4],
                    4 => vec![3, 5],
                    _ => vec![2, 4],
                };
                for other in beside {
                    let mut chars: Vec<char> = s.chars().collect();
                    chars.swap(zero, other);
                    let t: String = chars.into_iter().collect();
                    if visited.insert(t.clone()) {
                        q.push_back(t);
                    }
                }
            }
            depth += 1;
        }
        -1
    }
}
