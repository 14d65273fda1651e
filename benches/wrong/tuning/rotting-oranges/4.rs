// bug: line 17: returns -1 when nothing is rotten, even if nothing is fresh either
use std::collections::HashSet;

impl Solution {
    pub fn oranges_rotting(grid: Vec<Vec<i32>>) -> i32 {
        let mut fresh = HashSet::new();
        let mut rotten = Vec::new();
        for (i, row) in grid.iter().enumerate() {
            for (j, &v) in row.iter().enumerate() {
                if v == 1 {
                    fresh.insert((i as i32, j as i32));
                } else if v == 2 {
                    rotten.push((i as i32, j as i32));
                }
            }
        }
        if rotten.is_empty() {
            return -1;
        }
        let mut minutes = 0;
        while !fresh.is_empty() {
            rotten = rotten
                .iter()
                .flat_map(|&(i, j)| [(i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)])
                .filter(|p| fresh.remove(p))
                .collect();
            if rotten.is_empty() {
                return -1;
            }
            minutes += 1;
        }
        minutes
    }
}
