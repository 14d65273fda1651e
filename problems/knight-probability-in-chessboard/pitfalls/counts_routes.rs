use std::collections::HashMap;

const MOVES: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
    // The mistake: the number of routes soon outgrows any integer type.
    let mut level = HashMap::from([((row, column), 1_u64)]);
    for _ in 0..k {
        let mut next = HashMap::new();
        for ((row, column), routes) in level {
            for (down, right) in MOVES {
                let (r, c) = (row + down, column + right);
                if (0..n).contains(&r) && (0..n).contains(&c) {
                    *next.entry((r, c)).or_insert(0) += routes;
                }
            }
        }
        level = next;
    }
    level.values().sum::<u64>() as f64 / 8.0_f64.powi(k)
}
