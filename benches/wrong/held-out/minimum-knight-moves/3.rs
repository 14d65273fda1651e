// bug: line 9: the base case for squares with x + y equal to 2 is missing
use std::collections::HashMap;

fn solve(x: i32, y: i32, cache: &mut HashMap<(i32, i32), i32>) -> i32 {
    let (x, y) = (x.abs(), y.abs());
    if x + y == 0 {
        return 0;
    }
    if let Some(&known) = cache.get(&(x, y)) {
        return known;
    }
    let first = solve(x - 2, y - 1, cache);
    let second = solve(x - 1, y - 2, cache);
    let best = first.min(second) + 1;
    cache.insert((x, y), best);
    best
}

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    let mut cache = HashMap::new();
    solve(x, y, &mut cache)
}
