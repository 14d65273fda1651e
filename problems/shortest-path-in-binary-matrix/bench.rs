//! One corridor that winds from side to side. A* has to follow all of it, and a sweep of the table
//! gains only one cell wherever it runs to the left.

pub fn input(_rng: &mut Rng, n: usize) -> Vec<Vec<i32>> {
    let mut grid = vec![vec![0; n]; n];
    for row in (1..n - 1).step_by(2) {
        grid[row].fill(1);
        grid[row][if row % 4 == 1 { n - 1 } else { 0 }] = 0;
    }
    grid
}
