use std::collections::{HashSet, VecDeque};

const MOVES: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    let target = (x, y);
    let mut seen = HashSet::from([(0, 0)]);
    let mut queue = VecDeque::from([((0, 0), 0)]);
    while let Some((square, moves)) = queue.pop_front() {
        if square == target {
            return moves;
        }
        for (dx, dy) in MOVES {
            let next = (square.0 + dx, square.1 + dy);
            // The mistake: these margins suit only a target in the first quadrant.
            if (-2..=x + 2).contains(&next.0) && (-2..=y + 2).contains(&next.1) && seen.insert(next)
            {
                queue.push_back((next, moves + 1));
            }
        }
    }
    -1
}
