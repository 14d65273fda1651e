//! A walk from the centre that grows with the board, and soon covers it.

pub fn input(_rng: &mut Rng, n: usize) -> (i32, i32, i32, i32) {
    let n = n as i32;
    (n, 4 * n, n / 2, n / 2)
}
