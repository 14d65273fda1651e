use std::collections::HashMap;

const MOVES: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

type Square = (i32, i32);

pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
    survival(n, (row, column), k, &mut HashMap::new())
}

/// The chance that a knight on `square` is on the board after `left` more moves.
fn survival(n: i32, square: Square, left: i32, known: &mut HashMap<(Square, i32), f64>) -> f64 {
    let (row, column) = square;
    if !(0..n).contains(&row) || !(0..n).contains(&column) {
        return 0.0;
    }
    if left == 0 {
        return 1.0;
    }
    if let Some(&chance) = known.get(&(square, left)) {
        return chance;
    }
    let mut chance = 0.0;
    for (down, right) in MOVES {
        chance += survival(n, (row + down, column + right), left - 1, known) / 8.0;
    }
    known.insert((square, left), chance);
    chance
}
