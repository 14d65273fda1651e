// bug: line 24: the search is kept to non-negative squares, but the best route to (1, 1) leaves them
use std::collections::{HashSet, VecDeque};

impl Solution {
    pub fn min_knight_moves(x: i32, y: i32) -> i32 {
        let goal = (x.abs(), y.abs());
        let mut seen = HashSet::from([(0, 0)]);
        let mut q = VecDeque::from([(0, 0, 0)]);
        while let Some((a, b, d)) = q.pop_front() {
            if (a, b) == goal {
                return d;
            }
            for (da, db) in [
                (1, 2),
                (2, 1),
                (-1, 2),
                (-2, 1),
                (1, -2),
                (2, -1),
                (-1, -2),
                (-2, -1),
            ] {
                let (na, nb) = (a + da, b + db);
                if na >= 0 && nb >= 0 && seen.insert((na, nb)) {
                    q.push_back((na, nb, d + 1));
                }
            }
        }
        -1
    }
}
