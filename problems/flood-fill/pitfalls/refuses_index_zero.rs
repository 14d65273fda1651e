const STEPS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let old = image[sr as usize][sc as usize];
    if old != color {
        paint(&mut image, sr, sc, old, color);
    }
    image
}

fn paint(image: &mut [Vec<i32>], row: i32, column: i32, old: i32, new: i32) {
    // The mistake: row 0 and column 0 are part of the image.
    if row <= 0 || column <= 0 {
        return;
    }
    let (r, c) = (row as usize, column as usize);
    if r < image.len() && c < image[r].len() && image[r][c] == old {
        image[r][c] = new;
        for (down, right) in STEPS {
            paint(image, row + down, column + right, old, new);
        }
    }
}
