use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub fn shortest_path_binary_matrix(grid: Vec<Vec<i32>>) -> i32 {
    let last = grid.len() - 1;
    if grid[0][0] == 1 {
        return -1;
    }
    // Walls can only add steps, so this never overestimates what is left.
    let steps_left = |row: usize, column: usize| (last - row.min(column)) as i32;
    let mut best = vec![vec![i32::MAX; grid.len()]; grid.len()];
    best[0][0] = 1;
    let mut heap = BinaryHeap::from([(Reverse(1 + steps_left(0, 0)), 1, 0_usize, 0_usize)]);
    while let Some((_, length, row, column)) = heap.pop() {
        if (row, column) == (last, last) {
            return length;
        }
        // A shorter path to this cell has been found since this one was queued.
        if length > best[row][column] {
            continue;
        }
        for r in row.saturating_sub(1)..=last.min(row + 1) {
            for c in column.saturating_sub(1)..=last.min(column + 1) {
                if grid[r][c] == 0 && length + 1 < best[r][c] {
                    best[r][c] = length + 1;
                    heap.push((Reverse(length + 1 + steps_left(r, c)), length + 1, r, c));
                }
            }
        }
    }
    -1
}
