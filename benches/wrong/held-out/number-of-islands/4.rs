// bug: line 27: a step right from the last column wraps to the next row
impl Solution {
    pub fn num_islands(grid: Vec<Vec<char>>) -> i32 {
        let width = grid[0].len();
        let mut land: Vec<bool> = grid.iter().flatten().map(|&ch| ch == '1').collect();
        let mut found = 0;
        for start in 0..land.len() {
            if !land[start] {
                continue;
            }
            found += 1;
            let mut todo = vec![start];
            while let Some(p) = todo.pop() {
                if !land[p] {
                    continue;
                }
                land[p] = false;
                if p >= width {
                    todo.push(p - width);
                }
                if p + width < land.len() {
                    todo.push(p + width);
                }
                if p % width != 0 {
                    todo.push(p - 1);
                }
                if p + 1 < land.len() {
                    todo.push(p + 1);
                }
            }
        }
        found
    }
}
