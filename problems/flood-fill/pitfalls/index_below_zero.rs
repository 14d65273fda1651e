use std::collections::VecDeque;

pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let (rows, columns) = (image.len(), image[0].len());
    let (sr, sc) = (sr as usize, sc as usize);
    let old = image[sr][sc];
    let mut seen = vec![vec![false; columns]; rows];
    seen[sr][sc] = true;
    let mut queue = VecDeque::from([(sr, sc)]);
    while let Some((row, column)) = queue.pop_front() {
        image[row][column] = color;
        // The mistake: row - 1 and column - 1 overflow at 0, before the bounds are tested.
        for (r, c) in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)] {
            if r < rows && c < columns && image[r][c] == old && !seen[r][c] {
                seen[r][c] = true;
                queue.push_back((r, c));
            }
        }
    }
    image
}
