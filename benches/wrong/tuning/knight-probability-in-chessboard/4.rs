// bug: line 11: the memo key leaves out the number of moves left
use std::collections::HashMap;

fn go(n: i32, left: i32, r: i32, c: i32, memo: &mut HashMap<(i32, i32), f64>) -> f64 {
    if r.min(c) < 0 || r.max(c) >= n {
        return 0.0;
    }
    if left == 0 {
        return 1.0;
    }
    let key = (r, c);
    if let Some(&p) = memo.get(&key) {
        return p;
    }
    let mut p = 0.0;
    for (a, b) in [(1, 2), (2, 1)] {
        for (s, t) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            p += 0.125 * go(n, left - 1, r + a * s, c + b * t, memo);
        }
    }
    memo.insert(key, p);
    p
}

impl Solution {
    pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
        go(n, k, row, column, &mut HashMap::new())
    }
}
