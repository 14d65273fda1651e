// bug: line 7: counts land with no land above or to the left, but one island can have several such corners
pub fn num_islands(grid: Vec<Vec<char>>) -> i32 {
    let land = |r: usize, c: usize| grid[r][c] == '1';
    (0..grid.len())
        .flat_map(|r| (0..grid[0].len()).map(move |c| (r, c)))
        .filter(|&(r, c)| land(r, c))
        .filter(|&(r, c)| (r == 0 || !land(r - 1, c)) && (c == 0 || !land(r, c - 1)))
        .count() as i32
}
