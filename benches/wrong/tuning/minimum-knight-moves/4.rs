// bug: line 23: the target is not folded into the first quadrant, so negative coordinates can hit a base case wrongly
use std::collections::HashMap;

fn solve(x: i32, y: i32, cache: &mut HashMap<(i32, i32), i32>) -> i32 {
    if x + y == 0 {
        return 0;
    }
    if x + y == 2 {
        return 2;
    }
    if let Some(v) = cache.get(&(x, y)) {
        return *v;
    }
    let a = solve((x - 1).abs(), (y - 2).abs(), cache);
    let b = solve((x - 2).abs(), (y - 1).abs(), cache);
    cache.insert((x, y), a.min(b) + 1);
    a.min(b) + 1
}

impl Solution {
    pub fn min_knight_moves(x: i32, y: i32) -> i32 {
        let mut cache = HashMap::new();
        solve(x, y, &mut cache)
    }
}
