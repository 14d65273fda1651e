use std::collections::{HashMap, HashSet};

const MOVES: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
    let mut level = HashMap::from([((row, column), 1.0)]);
    let mut seen = HashSet::from([(row, column)]);
    for _ in 0..k {
        let mut next = HashMap::new();
        for ((row, column), chance) in level {
            for (down, right) in MOVES {
                let (r, c) = (row + down, column + right);
                // The mistake: every route to a square counts, not just the first.
                if (0..n).contains(&r) && (0..n).contains(&c) && seen.insert((r, c)) {
                    *next.entry((r, c)).or_insert(0.0) += chance / 8.0;
                }
            }
        }
        level = next;
    }
    level.values().fold(0.0, |total, chance| total + chance)
}
