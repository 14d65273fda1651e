// bug: line 18: the memo key leaves out the number of moves left
use std::collections::HashMap;

type Memo = HashMap<(i32, i32), f64>;

impl Solution {
    pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
        Self::survive(n, k, row, column, &mut HashMap::new())
    }

    fn survive(n: i32, k: i32, r: i32, c: i32, memo: &mut Memo) -> f64 {
        if r < 0 || r >= n || c < 0 || c >= n {
            return 0.0;
        }
        if k == 0 {
            return 1.0;
        }
        let key = (r, c);
        if let Some(&p) = memo.get(&key) {
            return p;
        }
        let mut p = 0.0;
        for (a, b) in [(1, 2), (1, -2), (-1, 2), (-1, -2)] {
            p += Self::survive(n, k - 1, r + a, c + b, memo) / 8.0;
            p += Self::survive(n, k - 1, r + b, c + a, memo) / 8.0;
        }
        memo.insert(key, p);
        p
    }
}
