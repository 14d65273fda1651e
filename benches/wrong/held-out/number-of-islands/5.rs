// bug: line 5: the visited table has its rows and columns swapped
pub fn num_islands(grid: Vec<Vec<char>>) -> i32 {
    let h = grid.len();
    let w = grid[0].len();
    let mut visited = vec![vec![false; h]; w];
    let mut answer = 0;
    for y in 0..h {
        for x in 0..w {
            if grid[y][x] == '1' && !visited[y][x] {
                explore(&grid, &mut visited, y, x);
                answer += 1;
            }
        }
    }
    answer
}

fn explore(grid: &[Vec<char>], visited: &mut [Vec<bool>], y: usize, x: usize) {
    let mut stack = vec![(y, x)];
    visited[y][x] = true;
    while let Some((y, x)) = stack.pop() {
        for (dy, dx) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let ny = y as isize + dy;
            let nx = x as isize + dx;
            if ny < 0 || nx < 0 {
                continue;
            }
            let (ny, nx) = (ny as usize, nx as usize);
            if ny < grid.len() && nx < grid[0].len() && grid[ny][nx] == '1' && !visited[ny][nx] {
                visited[ny][nx] = true;
                stack.push((ny, nx));
            }
        }
    }
}
