// bug: line 16: the step loop stops one short, so the layer for k moves is never filled
pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
    let (n, k) = (n as usize, k as usize);
    let dirs: [(isize, isize); 8] = [
        (2, 1),
        (1, 2),
        (-1, 2),
        (-2, 1),
        (-2, -1),
        (-1, -2),
        (1, -2),
        (2, -1),
    ];
    let mut stay = vec![vec![vec![0.0; n]; n]; k + 1];
    stay[0] = vec![vec![1.0; n]; n];
    for step in 1..k {
        for i in 0..n {
            for j in 0..n {
                let sum: f64 = dirs
                    .iter()
                    .map(|&(a, b)| (i.wrapping_add_signed(a), j.wrapping_add_signed(b)))
                    .filter(|&(x, y)| x < n && y < n)
                    .map(|(x, y)| stay[step - 1][x][y])
                    .sum();
                stay[step][i][j] = sum / 8.0;
            }
        }
    }
    stay[k][row as usize][column as usize]
}
