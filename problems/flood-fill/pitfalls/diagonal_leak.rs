use std::collections::VecDeque;

// The mistake: the four diagonal steps do not belong here.
const STEPS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let (rows, columns) = (image.len(), image[0].len());
    let (sr, sc) = (sr as usize, sc as usize);
    let old = image[sr][sc];
    let mut seen = vec![vec![false; columns]; rows];
    seen[sr][sc] = true;
    let mut queue = VecDeque::from([(sr, sc)]);
    while let Some((row, column)) = queue.pop_front() {
        image[row][column] = color;
        for (down, right) in STEPS {
            let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if r < rows && c < columns && image[r][c] == old && !seen[r][c] {
                seen[r][c] = true;
                queue.push_back((r, c));
            }
        }
    }
    image
}
