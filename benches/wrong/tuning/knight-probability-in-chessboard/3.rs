// bug: line 17: paths are counted in u64, which overflows for large k
use std::collections::HashMap;

pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
    let jumps = [
        (-2, -1),
        (-2, 1),
        (-1, -2),
        (-1, 2),
        (1, -2),
        (1, 2),
        (2, -1),
        (2, 1),
    ];
    let mut ways = HashMap::from([((row, column), 1)]);
    for _ in 0..k {
        let mut next: HashMap<(i32, i32), u64> = HashMap::new();
        for (&(r, c), &w) in &ways {
            for (a, b) in jumps {
                if (0..n).contains(&(r + a)) && (0..n).contains(&(c + b)) {
                    *next.entry((r + a, c + b)).or_insert(0) += w;
                }
            }
        }
        ways = next;
    }
    ways.values().map(|&w| w as f64).sum::<f64>() / 8f64.powi(k)
}
