// bug: line 24: insert overwrites the chance already gathered for a square
use std::collections::HashMap;

fn moves_from(r: i32, c: i32, n: i32) -> Vec<(i32, i32)> {
    let mut list = Vec::new();
    for dr in -2i32..=2 {
        for dc in -2i32..=2 {
            if (dr * dc).abs() == 2 {
                list.push((r + dr, c + dc));
            }
        }
    }
    list.retain(|&(a, b)| a >= 0 && b >= 0 && a < n && b < n);
    list
}

pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
    let mut chances: HashMap<(i32, i32), f64> = HashMap::from([((row, column), 1.0)]);
    let mut left = k;
    while left > 0 {
        let mut after = HashMap::new();
        for ((r, c), chance) in chances {
            for square in moves_from(r, c, n) {
                after.insert(square, chance / 8.0);
            }
        }
        chances = after;
        left -= 1;
    }
    chances.values().fold(0.0, |total, p| total + p)
}
