//! One breadth-first search fills a table, which then answers every call in the process.

use std::collections::VecDeque;
use std::sync::LazyLock;

const MOVES: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// No shortest route strays more than two squares outside the box around its ends.
const LOW: i32 = -2;
const HIGH: i32 = 302;

static DISTANCES: LazyLock<Vec<Option<i32>>> = LazyLock::new(search);

pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    DISTANCES[index(x.abs(), y.abs())].expect("every square can be reached")
}

fn index(x: i32, y: i32) -> usize {
    ((x - LOW) * (HIGH - LOW + 1) + (y - LOW)) as usize
}

fn search() -> Vec<Option<i32>> {
    let mut distances = vec![None; index(HIGH, HIGH) + 1];
    distances[index(0, 0)] = Some(0);
    let mut queue = VecDeque::from([(0, 0, 0)]);
    while let Some((x, y, moves)) = queue.pop_front() {
        for (dx, dy) in MOVES {
            let (x, y) = (x + dx, y + dy);
            let inside = (LOW..=HIGH).contains(&x) && (LOW..=HIGH).contains(&y);
            if inside && distances[index(x, y)].is_none() {
                distances[index(x, y)] = Some(moves + 1);
                queue.push_back((x, y, moves + 1));
            }
        }
    }
    distances
}
