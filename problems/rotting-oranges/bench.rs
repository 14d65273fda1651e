//! One winding line of oranges with the rot at its end, so that it takes as many minutes as there
//! are fresh oranges.

pub fn input(_rng: &mut Rng, n: usize) -> Vec<Vec<i32>> {
    let mut grid = vec![vec![1; n]; n];
    for row in (1..n).step_by(2) {
        grid[row].fill(0);
        grid[row][if row % 4 == 1 { n - 1 } else { 0 }] = 1;
    }
    grid[0][0] = 2;
    grid
}
