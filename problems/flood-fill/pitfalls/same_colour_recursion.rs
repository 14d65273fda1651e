const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let (sr, sc) = (sr as usize, sc as usize);
    let old = image[sr][sc];
    // The mistake: if color equals old, two neighbours call each other without end.
    paint(&mut image, sr, sc, old, color);
    image
}

fn paint(image: &mut [Vec<i32>], row: usize, column: usize, old: i32, new: i32) {
    image[row][column] = new;
    for (down, right) in STEPS {
        let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        if r < image.len() && c < image[r].len() && image[r][c] == old {
            paint(image, r, c, old, new);
        }
    }
}
