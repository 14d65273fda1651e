//! Maps from scattered rocks to solid land. Sizes from 95 up give the full 300 × 300, which is too
//! large to write in a case file.

pub fn generate(rng: &mut Rng, size: usize) -> Vec<Vec<char>> {
    if size >= 95 {
        return match size % 3 {
            0 => map(300, 300, |row, column| (row + column) % 2 == 0),
            1 => map(300, 300, |_, _| true),
            _ => map(300, 300, |row, column| row % 2 == 0 || column == [299, 0][row / 2 % 2]),
        };
    }
    let longest = 3 + size * size * size / 3000;
    let shortest = longest / 2;
    let (rows, columns) = (rng.between(shortest, longest), rng.between(shortest, longest));
    // Near 60% land, islands are at their most tangled.
    let land_percent = *rng.pick(&[20, 40, 50, 60, 60, 70, 90]);
    map(rows, columns, |_, _| rng.chance(land_percent))
}

fn map(
    rows: usize,
    columns: usize,
    mut is_land: impl FnMut(usize, usize) -> bool,
) -> Vec<Vec<char>> {
    let mut cell = |row, column| if is_land(row, column) { '1' } else { '0' };
    (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect()
}
