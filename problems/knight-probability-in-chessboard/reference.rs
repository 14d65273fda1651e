//! The chance of surviving from each square, for one more move at a time.

const MOVES: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
    let side = n as usize;
    let mut survival = vec![vec![1.0; side]; side];
    for _ in 0..k {
        let mut longer = vec![vec![0.0; side]; side];
        for row in 0..side {
            for column in 0..side {
                for (down, right) in MOVES {
                    let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                    if r < side && c < side {
                        longer[row][column] += survival[r][c] / 8.0;
                    }
                }
            }
        }
        survival = longer;
    }
    survival[row as usize][column as usize]
}
