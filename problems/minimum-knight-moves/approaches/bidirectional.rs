use std::collections::HashSet;

const MOVES: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

struct Side {
    seen: HashSet<(i32, i32)>,
    frontier: Vec<(i32, i32)>,
}

impl Side {
    fn starting_at(square: (i32, i32)) -> Self {
        Self { seen: HashSet::from([square]), frontier: vec![square] }
    }

    fn grow(&mut self) {
        for (x, y) in std::mem::take(&mut self.frontier) {
            for (dx, dy) in MOVES {
                let square = (x + dx, y + dy);
                if square.0 >= -2 && square.1 >= -2 && self.seen.insert(square) {
                    self.frontier.push(square);
                }
            }
        }
    }
}

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    let mut near = Side::starting_at((0, 0));
    let mut far = Side::starting_at((x.abs(), y.abs()));
    // Each level that either side grows adds one move to the route.
    let mut moves = 0;
    while !near.frontier.iter().any(|square| far.seen.contains(square)) {
        if near.frontier.len() > far.frontier.len() {
            std::mem::swap(&mut near, &mut far);
        }
        near.grow();
        moves += 1;
    }
    moves
}
