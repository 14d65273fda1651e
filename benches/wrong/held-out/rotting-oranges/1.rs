// bug: line 21: the last round, in which nothing rots, is counted as a minute
use std::collections::VecDeque;

pub fn oranges_rotting(mut grid: Vec<Vec<i32>>) -> i32 {
    let (m, n) = (grid.len(), grid[0].len());
    let mut queue = VecDeque::new();
    let mut fresh = 0;
    for i in 0..m {
        for j in 0..n {
            match grid[i][j] {
                1 => fresh += 1,
                2 => queue.push_back((i, j)),
                _ => {}
            }
        }
    }
    if fresh == 0 {
        return 0;
    }
    let mut minutes = 0;
    while !queue.is_empty() {
        for _ in 0..queue.len() {
            let (i, j) = queue.pop_front().unwrap();
            for (di, dj) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let a = (i as i32 + di) as usize;
                let b = (j as i32 + dj) as usize;
                if a < m && b < n && grid[a][b] == 1 {
                    grid[a][b] = 2;
                    fresh -= 1;
                    queue.push_back((a, b));
                }
            }
        }
        minutes += 1;
    }
    if fresh > 0 {
        -1
    } else {
        minutes
    }
}
