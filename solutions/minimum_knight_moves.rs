//! A worked solution. Change it and run `judge check` to see what a mistake looks like.

use std::collections::{HashSet, VecDeque};

const MOVES: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    // The board is symmetric, so every target can be mirrored into the first quadrant.
    let (x, y) = (x.abs(), y.abs());
    let is_useful = |(a, b): (i32, i32)| a >= -2 && b >= -2 && a <= x + 2 && b <= y + 2;

    let mut seen = HashSet::from([(0, 0)]);
    let mut queue = VecDeque::from([((0, 0), 0)]);
    // Squares leave the queue nearest first, so the first arrival is by a shortest route.
    while let Some((square, moves)) = queue.pop_front() {
        if square == (x, y) {
            return moves;
        }
        for (dx, dy) in MOVES {
            let next = (square.0 + dx, square.1 + dy);
            if is_useful(next) && seen.insert(next) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    unreachable!("every square can be reached")
}
