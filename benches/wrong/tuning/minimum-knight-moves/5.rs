// bug: line 6: the goal is only tested on new squares, so the target (0, 0) is not answered with 0
use std::collections::HashSet;

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    let (x, y) = (x.abs(), y.abs());
    let mut frontier = vec![(0, 0)];
    let mut visited: HashSet<(i32, i32)> = frontier.iter().copied().collect();
    let mut steps = 0;
    while !frontier.is_empty() {
        steps += 1;
        let mut next = vec![];
        for (a, b) in frontier {
            for p in [
                (a + 1, b + 2),
                (a + 2, b + 1),
                (a - 1, b + 2),
                (a - 2, b + 1),
                (a + 1, b - 2),
                (a + 2, b - 1),
                (a - 1, b - 2),
                (a - 2, b - 1),
            ] {
                if p == (x, y) {
                    return steps;
                }
                let near = p.0 >= -2 && p.1 >= -2 && p.0 <= x + 2 && p.1 <= y + 2;
                if near && visited.insert(p) {
                    next.push(p);
                }
            }
        }
        frontier = next;
    }
    -1
}
