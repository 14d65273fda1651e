const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let (rows, columns) = (image.len(), image[0].len());
    let (sr, sc) = (sr as usize, sc as usize);
    let old = image[sr][sc];
    let mut painted = vec![vec![false; columns]; rows];
    painted[sr][sc] = true;
    image[sr][sc] = color;
    let mut grew = true;
    while grew {
        grew = false;
        for row in 0..rows {
            for column in 0..columns {
                let waiting = image[row][column] == old && !painted[row][column];
                if waiting && touches_paint(&painted, row, column) {
                    painted[row][column] = true;
                    image[row][column] = color;
                    grew = true;
                }
            }
        }
    }
    image
}

fn touches_paint(painted: &[Vec<bool>], row: usize, column: usize) -> bool {
    STEPS.into_iter().any(|(down, right)| {
        let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        r < painted.len() && c < painted[r].len() && painted[r][c]
    })
}
