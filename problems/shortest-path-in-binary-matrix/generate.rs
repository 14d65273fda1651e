//! Grids that mostly have a path. With an even mix, three in four have a blocked corner.

pub fn generate(rng: &mut Rng, size: usize) -> Vec<Vec<i32>> {
    let n = size.max(rng.between(2, 5));
    let mut grid = if rng.chance(60) { scattered(rng, n) } else { corridors(rng, n) };
    for corner in [0, n - 1] {
        grid[corner][corner] = i32::from(rng.chance(4));
    }
    grid
}

/// Blocked cells anywhere. Beyond about half of them, paths become rare.
fn scattered(rng: &mut Rng, n: usize) -> Vec<Vec<i32>> {
    let percent = rng.between(10, 50);
    (0..n).map(|_| (0..n).map(|_| i32::from(rng.chance(percent))).collect()).collect()
}

/// Parallel walls with a gap or two in each, so that the path has to double back.
fn corridors(rng: &mut Rng, n: usize) -> Vec<Vec<i32>> {
    let mut grid = vec![vec![0; n]; n];
    let mut row = 1;
    while row < n - 1 {
        grid[row].fill(1);
        for _ in 0..rng.between(1, 2) {
            grid[row][rng.between(0, n - 1)] = 0;
        }
        row += rng.between(2, 4);
    }
    if rng.chance(50) {
        grid = (0..n).map(|column| grid.iter().map(|row| row[column]).collect()).collect();
    }
    grid
}
