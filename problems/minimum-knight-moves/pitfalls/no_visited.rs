use std::collections::VecDeque;

const MOVES: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    let mut queue = VecDeque::from([((0, 0), 0)]);
    while let Some((square, moves)) = queue.pop_front() {
        if square == (x, y) {
            return moves;
        }
        for (dx, dy) in MOVES {
            // The mistake: nothing stops a square from being queued again.
            queue.push_back(((square.0 + dx, square.1 + dy), moves + 1));
        }
    }
    unreachable!("the queue only grows")
}
