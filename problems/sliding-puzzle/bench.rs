//! A board whose shortest solution has exactly n moves, for n up to 21.

use std::collections::HashSet;

const BESIDE: [&[usize]; 6] = [&[1, 3], &[0, 2, 4], &[1, 5], &[0, 4], &[1, 3, 5], &[2, 4]];

pub fn input(rng: &mut Rng, n: usize) -> Vec<Vec<i32>> {
    let solved = [1, 2, 3, 4, 5, 0];
    let mut seen = HashSet::from([solved]);
    let mut level = vec![(solved, 5)];
    for _ in 0..n {
        for (board, gap) in std::mem::take(&mut level) {
            for &place in BESIDE[gap] {
                let mut next = board;
                next.swap(gap, place);
                if seen.insert(next) {
                    level.push((next, place));
                }
            }
        }
    }
    rng.pick(&level).0.chunks(3).map(<[i32]>::to_vec).collect()
}
