// bug: line 10: the search never steps upwards
fn sink(grid: &mut Vec<Vec<char>>, i: i32, j: i32) {
    if i < 0 || j < 0 || i >= grid.len() as i32 || j >= grid[0].len() as i32 {
        return;
    }
    if grid[i as usize][j as usize] == '0' {
        return;
    }
    grid[i as usize][j as usize] = '0';
    sink(grid, i + 1, j);
    sink(grid, i, j + 1);
    sink(grid, i, j - 1);
}

pub fn num_islands(grid: Vec<Vec<char>>) -> i32 {
    let mut grid = grid;
    let mut islands = 0;
    for i in 0..grid.len() {
        for j in 0..grid[0].len() {
            if grid[i][j] == '1' {
                islands += 1;
                sink(&mut grid, i as i32, j as i32);
            }
        }
    }
    islands
}
