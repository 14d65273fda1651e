// bug: line 14: the move (-2, 1) is listed twice and (-2, -1) is missing
use std::collections::VecDeque;

const OFFSET: i32 = 310;
const SIZE: usize = 621;
const JUMPS: [(i32, i32); 8] = [
    (2, 1),
    (2, -1),
    (1, 2),
    (1, -2),
    (-1, 2),
    (-1, -2),
    (-2, 1),
    (-2, 1),
];

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    let mut dist = vec![vec![-1; SIZE]; SIZE];
    let o = OFFSET as usize;
    dist[o][o] = 0;
    let mut q = VecDeque::from([(o, o)]);
    while let Some((i, j)) = q.pop_front() {
        for (a, b) in JUMPS {
            let ni = (i as i32 + a) as usize;
            let nj = (j as i32 + b) as usize;
            if ni < SIZE && nj < SIZE && dist[ni][nj] == -1 {
                dist[ni][nj] = dist[i][j] + 1;
                q.push_back((ni, nj));
            }
        }
    }
    dist[(x + OFFSET) as usize][(y + OFFSET) as usize]
}
