use std::collections::VecDeque;

const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let (rows, columns) = (image.len(), image[0].len());
    let (sr, sc) = (sr as usize, sc as usize);
    let mut seen = vec![vec![false; columns]; rows];
    seen[sr][sc] = true;
    let mut queue = VecDeque::from([(sr, sc)]);
    while let Some((row, column)) = queue.pop_front() {
        image[row][column] = color;
        for (down, right) in STEPS {
            let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            // The mistake: the start has been painted, so image[sr][sc] is the new colour.
            if r < rows && c < columns && image[r][c] == image[sr][sc] && !seen[r][c] {
                seen[r][c] = true;
                queue.push_back((r, c));
            }
        }
    }
    image
}
