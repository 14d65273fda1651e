// bug: line 26: the search may not step onto negative squares, which (1, 1) needs
use std::collections::{HashSet, VecDeque};

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    let (x, y) = (x.abs(), y.abs());
    let moves = [
        (1, 2),
        (2, 1),
        (2, -1),
        (1, -2),
        (-1, -2),
        (-2, -1),
        (-2, 1),
        (-1, 2),
    ];
    let mut seen = HashSet::new();
    let mut queue = VecDeque::new();
    seen.insert((0, 0));
    queue.push_back((0, 0, 0));
    while let Some((cx, cy, steps)) = queue.pop_front() {
        if cx == x && cy == y {
            return steps;
        }
        for (dx, dy) in moves {
            let (nx, ny) = (cx + dx, cy + dy);
            if nx < 0 || ny < 0 || nx > x + 4 || ny > y + 4 {
                continue;
            }
            if seen.insert((nx, ny)) {
                queue.push_back((nx, ny, steps + 1));
            }
        }
    }
    -1
}
