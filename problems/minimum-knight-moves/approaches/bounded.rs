use std::collections::VecDeque;

const MOVES: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const MARGIN: i32 = 2;

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    // Shifting everything by the margin makes each coordinate an index.
    let target = (x.abs() + MARGIN, y.abs() + MARGIN);
    let (width, height) = (target.0 + MARGIN + 1, target.1 + MARGIN + 1);
    let mut seen = vec![vec![false; height as usize]; width as usize];
    seen[MARGIN as usize][MARGIN as usize] = true;
    let mut queue = VecDeque::from([((MARGIN, MARGIN), 0)]);
    while let Some((square, moves)) = queue.pop_front() {
        if square == target {
            return moves;
        }
        for (dx, dy) in MOVES {
            let (x, y) = (square.0 + dx, square.1 + dy);
            let inside = (0..width).contains(&x) && (0..height).contains(&y);
            if inside && !seen[x as usize][y as usize] {
                seen[x as usize][y as usize] = true;
                queue.push_back(((x, y), moves + 1));
            }
        }
    }
    unreachable!("the box always holds a route")
}
