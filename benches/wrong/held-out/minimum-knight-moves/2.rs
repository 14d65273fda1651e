// bug: line 4: the table has no margin for squares just past 300
use std::collections::VecDeque;

const OFFSET: i32 = 300;
const SIZE: usize = (2 * OFFSET + 1) as usize;

impl Solution {
    pub fn min_knight_moves(x: i32, y: i32) -> i32 {
        let dx = [2, 2, -2, -2, 1, 1, -1, -1];
        let dy = [1, -1, 1, -1, 2, -2, 2, -2];
        let mut dist = vec![vec![-1; SIZE]; SIZE];
        dist[OFFSET as usize][OFFSET as usize] = 0;
        let mut q = VecDeque::from([(OFFSET, OFFSET)]);
        loop {
            let (a, b) = q.pop_front().unwrap();
            let d = dist[a as usize][b as usize];
            if (a - OFFSET, b - OFFSET) == (x, y) {
                return d;
            }
            for i in 0..8 {
                let (na, nb) = (a + dx[i], b + dy[i]);
                if dist[na as usize][nb as usize] == -1 {
                    dist[na as usize][nb as usize] = d + 1;
                    q.push_back((na, nb));
                }
            }
        }
    }
}
