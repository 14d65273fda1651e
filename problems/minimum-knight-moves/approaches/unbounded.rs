use std::collections::HashSet;

const MOVES: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    let mut seen = HashSet::from([(0, 0)]);
    let mut level = vec![(0, 0)];
    let mut moves = 0;
    while !level.contains(&(x, y)) {
        let mut next_level = Vec::new();
        for (from_x, from_y) in level {
            for (dx, dy) in MOVES {
                let square = (from_x + dx, from_y + dy);
                if seen.insert(square) {
                    next_level.push(square);
                }
            }
        }
        level = next_level;
        moves += 1;
    }
    moves
}
