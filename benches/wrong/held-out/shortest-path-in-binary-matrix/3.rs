// bug: line 20: the ranges stop before +1, so the walk never goes down or right
use std::collections::{HashMap, VecDeque};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Point {
    row: i32,
    col: i32,
}

fn is_open(grid: &Vec<Vec<i32>>, p: Point) -> bool {
    let n = grid.len() as i32;
    p.row >= 0 && p.col >= 0 && p.row < n && p.col < n && grid[p.row as usize][p.col as usize] == 0
}

pub fn shortest_path_binary_matrix(grid: Vec<Vec<i32>>) -> i32 {
    let start = Point { row: 0, col: 0 };
    if !is_open(&grid, start) {
        return -1;
    }
    let offsets = -1..1;
    let mut length = HashMap::from([(start, 1)]);
    let mut queue = VecDeque::from([start]);
    while let Some(p) = queue.pop_front() {
        for dr in offsets.clone() {
            for dc in offsets.clone() {
                let q = Point {
                    row: p.row + dr,
                    col: p.col + dc,
                };
                if is_open(&grid, q) && !length.contains_key(&q) {
                    length.insert(q, length[&p] + 1);
                    queue.push_back(q);
                }
            }
        }
    }
    let last = grid.len() as i32 - 1;
    let end = Point {
        row: last,
        col: last,
    };
    length.get(&end).copied().unwrap_or(-1)
}
