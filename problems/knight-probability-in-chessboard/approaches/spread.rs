use std::collections::HashMap;

const MOVES: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
    let mut level = HashMap::from([((row, column), 1.0)]);
    for _ in 0..k {
        let mut next = HashMap::new();
        for ((row, column), chance) in level {
            for (down, right) in MOVES {
                let (r, c) = (row + down, column + right);
                if (0..n).contains(&r) && (0..n).contains(&c) {
                    // Routes that meet have the same future, so they can go on as one.
                    *next.entry((r, c)).or_insert(0.0) += chance / 8.0;
                }
            }
        }
        level = next;
    }
    level.values().fold(0.0, |total, chance| total + chance)
}
