//! One corridor that winds up from the bottom row, against the direction of the sweeps.

pub fn input(_rng: &mut Rng, n: usize) -> (Vec<Vec<i32>>, i32, i32, i32) {
    let mut image = vec![vec![1; n]; n];
    for row in (1..n).step_by(2) {
        let gap = if row % 4 == 1 { n - 1 } else { 0 };
        image[row].fill(0);
        image[row][gap] = 1;
    }
    let sc = if image[n - 2][0] == 1 { n - 1 } else { 0 };
    (image, n as i32 - 1, sc as i32, 2)
}
