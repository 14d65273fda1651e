// bug: line 8: only the first rotten orange of each row is a source
use std::collections::{HashSet, VecDeque};

pub fn oranges_rotting(grid: Vec<Vec<i32>>) -> i32 {
    let mut fresh = HashSet::new();
    let mut rotten = VecDeque::new();
    for (r, row) in grid.iter().enumerate() {
        if let Some(c) = row.iter().position(|&v| v == 2) {
            rotten.push_back((r as i32, c as i32, 0));
        }
        for (c, &v) in row.iter().enumerate() {
            if v == 1 {
                fresh.insert((r as i32, c as i32));
            }
        }
    }
    let mut elapsed = 0;
    while let Some((r, c, t)) = rotten.pop_front() {
        elapsed = t;
        for cell in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)] {
            if fresh.remove(&cell) {
                rotten.push_back((cell.0, cell.1, t + 1));
            }
        }
    }
    if fresh.is_empty() {
        elapsed
    } else {
        -1
    }
}
