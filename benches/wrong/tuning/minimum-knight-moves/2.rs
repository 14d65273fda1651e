// bug: line 17: no visited set, so the queue grows eightfold with each move
use std::collections::VecDeque;

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    let dx = [1, 1, -1, -1, 2, 2, -2, -2];
    let dy = [2, -2, 2, -2, 1, -1, 1, -1];
    let mut queue = VecDeque::new();
    queue.push_back((0, 0));
    let mut moves = 0;
    loop {
        for _ in 0..queue.len() {
            let (cx, cy) = queue.pop_front().unwrap();
            if cx == x && cy == y {
                return moves;
            }
            for i in 0..8 {
                queue.push_back((cx + dx[i], cy + dy[i]));
            }
        }
        moves += 1;
    }
}
