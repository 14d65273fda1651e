use std::collections::VecDeque;

const OPEN: i32 = 0;
const BLOCKED: i32 = 1;
const STEPS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

pub fn shortest_path_binary_matrix(mut grid: Vec<Vec<i32>>) -> i32 {
    let n = grid.len();
    if grid[0][0] == BLOCKED {
        return -1;
    }
    grid[0][0] = BLOCKED;
    // The mistake: the first cell is not counted.
    let mut queue: VecDeque<(usize, usize, i32)> = VecDeque::from([(0, 0, 0)]);
    while let Some((row, column, length)) = queue.pop_front() {
        if (row, column) == (n - 1, n - 1) {
            return length;
        }
        for (down, right) in STEPS {
            let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if r < n && c < n && grid[r][c] == OPEN {
                grid[r][c] = BLOCKED;
                queue.push_back((r, c, length + 1));
            }
        }
    }
    -1
}
