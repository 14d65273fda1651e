use std::collections::HashSet;

const MOVES: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    explore((0, 0), (x, y), &mut HashSet::new()).unwrap_or(-1)
}

// The mistake: the first move is followed to the end before the second is tried.
fn explore(square: (i32, i32), target: (i32, i32), path: &mut HashSet<(i32, i32)>) -> Option<i32> {
    if square == target {
        return Some(0);
    }
    if !path.insert(square) {
        return None;
    }
    let neighbours = MOVES.map(|(dx, dy)| (square.0 + dx, square.1 + dy));
    let best = neighbours.into_iter().filter_map(|next| explore(next, target, path)).min();
    path.remove(&square);
    best.map(|moves| moves + 1)
}
