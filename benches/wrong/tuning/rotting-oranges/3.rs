// bug: line 7: only the first rotten orange of each row is used as a source
use std::collections::VecDeque;

pub fn oranges_rotting(mut grid: Vec<Vec<i32>>) -> i32 {
    let mut queue = VecDeque::new();
    for (r, row) in grid.iter().enumerate() {
        if let Some(c) = row.iter().position(|&v| v == 2) {
            queue.push_back((r as i32, c as i32, 0));
        }
    }
    let mut elapsed = 0;
    while let Some((r, c, t)) = queue.pop_front() {
        elapsed = t;
        for (nr, nc) in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)] {
            let cell = grid
                .get_mut(nr as usize)
                .and_then(|row| row.get_mut(nc as usize));
            if let Some(v) = cell {
                if *v == 1 {
                    *v = 2;
                    queue.push_back((nr, nc, t + 1));
                }
            }
        }
    }
    if grid.concat().contains(&1) {
        return -1;
    }
    elapsed
}
