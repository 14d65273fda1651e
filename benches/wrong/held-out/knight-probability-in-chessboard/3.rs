// bug: line 28: the reused buffer is not cleared after the swap
const JUMPS: [(i32, i32); 8] = [
    (-2, -1),
    (-2, 1),
    (-1, -2),
    (-1, 2),
    (1, -2),
    (1, 2),
    (2, -1),
    (2, 1),
];

pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
    let cells = (n * n) as usize;
    let mut cur = vec![0.0; cells];
    let mut next = vec![0.0; cells];
    cur[(row * n + column) as usize] = 1.0;
    for _step in 0..k {
        for pos in 0..n * n {
            for &(dr, dc) in JUMPS.iter() {
                let r = pos / n + dr;
                let c = pos % n + dc;
                if (0..n).contains(&r) && (0..n).contains(&c) {
                    next[(r * n + c) as usize] += cur[pos as usize] * 0.125;
                }
            }
        }
        std::mem::swap(&mut cur, &mut next);
    }
    cur.iter().sum()
}
