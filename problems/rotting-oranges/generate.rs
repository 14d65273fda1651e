//! Crates of mostly fresh oranges. With an even mix, nearly every large crate has the answer -1.

pub fn generate(rng: &mut Rng, size: usize) -> Vec<Vec<i32>> {
    let longest = (2 + size / 10).min(10);
    let shortest = (size / 10).max(1);
    let (rows, columns) = (rng.between(shortest, longest), rng.between(shortest, longest));
    let empty_percent = rng.between(0, 30);
    let mut grid = vec![vec![1; columns]; rows];
    for cell in grid.iter_mut().flatten() {
        if rng.chance(empty_percent) {
            *cell = 0;
        }
    }
    let rotten = if rng.chance(5) { 0 } else { rng.between(1, longest / 2) };
    for _ in 0..rotten {
        grid[rng.between(0, rows - 1)][rng.between(0, columns - 1)] = 2;
    }
    grid
}
