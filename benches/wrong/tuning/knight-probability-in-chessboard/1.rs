// bug: line 22: the recursion has no memo, so it takes exponential time
const MOVES: [(i32, i32); 8] = [
    (1, 2),
    (2, 1),
    (-1, 2),
    (-2, 1),
    (1, -2),
    (2, -1),
    (-1, -2),
    (-2, -1),
];

pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
    if row < 0 || column < 0 || row >= n || column >= n {
        return 0.0;
    }
    if k == 0 {
        return 1.0;
    }
    let mut total = 0.0;
    for (dr, dc) in MOVES {
        total += knight_probability(n, k - 1, row + dr, column + dc);
    }
    total / 8.0
}
