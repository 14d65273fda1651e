// bug: line 24: 8 to the power k overflows u64
pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
    let dx = [1, 2, 2, 1, -1, -2, -2, -1];
    let dy = [2, 1, -1, -2, -2, -1, 1, 2];
    let size = n as usize;
    let mut ways = vec![vec![0.0_f64; size]; size];
    ways[row as usize][column as usize] = 1.0;
    for _ in 0..k {
        let mut next = vec![vec![0.0; size]; size];
        for i in 0..n {
            for j in 0..n {
                for d in 0..8 {
                    let x = i + dx[d];
                    let y = j + dy[d];
                    if x >= 0 && x < n && y >= 0 && y < n {
                        next[x as usize][y as usize] += ways[i as usize][j as usize];
                    }
                }
            }
        }
        ways = next;
    }
    let good: f64 = ways.iter().flatten().sum();
    let all = 8u64.pow(k as u32) as f64;
    good / all
}
