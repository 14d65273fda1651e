// bug: line 12: the move (-1, 2) is listed twice and (-1, -2) is missing
use std::collections::HashSet;

fn neighbours(x: i32, y: i32) -> [(i32, i32); 8] {
    [
        (x + 1, y + 2),
        (x + 2, y + 1),
        (x + 1, y - 2),
        (x + 2, y - 1),
        (x - 1, y + 2),
        (x - 2, y + 1),
        (x - 1, y + 2),
        (x - 2, y - 1),
    ]
}

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    let mut visited: HashSet<(i32, i32)> = HashSet::new();
    visited.insert((0, 0));
    let mut frontier = vec![(0, 0)];
    let mut count = 0;
    while !visited.contains(&(x, y)) {
        frontier = frontier
            .iter()
            .flat_map(|&(a, b)| neighbours(a, b))
            .filter(|&p| visited.insert(p))
            .collect();
        count += 1;
    }
    count
}
