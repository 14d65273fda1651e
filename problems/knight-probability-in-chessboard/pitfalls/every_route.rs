const MOVES: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
    if !(0..n).contains(&row) || !(0..n).contains(&column) {
        return 0.0;
    }
    if k == 0 {
        return 1.0;
    }
    let mut chance = 0.0;
    for (down, right) in MOVES {
        // The mistake: nothing is remembered, so each of up to 8^k routes is walked separately.
        chance += knight_probability(n, k - 1, row + down, column + right) / 8.0;
    }
    chance
}
