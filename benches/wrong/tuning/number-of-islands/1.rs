// bug: line 7: the search only goes down and right, never up or left
fn sink(grid: &mut Vec<Vec<char>>, i: usize, j: usize) {
    if i >= grid.len() || j >= grid[0].len() || grid[i][j] != '1' {
        return;
    }
    grid[i][j] = '0';
    sink(grid, i + 1, j);
    sink(grid, i, j + 1);
}

pub fn num_islands(mut grid: Vec<Vec<char>>) -> i32 {
    let mut count = 0;
    for i in 0..grid.len() {
        for j in 0..grid[0].len() {
            if grid[i][j] == '1' {
                count += 1;
                sink(&mut grid, i, j);
            }
        }
    }
    count
}
