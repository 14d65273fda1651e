// bug: line 6: diagonal pixels are treated as neighbours
fn paint(img: &mut [Vec<i32>], r: usize, c: usize, from: i32, to: i32) {
    img[r][c] = to;
    for i in r.saturating_sub(1)..=(r + 1).min(img.len() - 1) {
        for j in c.saturating_sub(1)..=(c + 1).min(img[0].len() - 1) {
            if img[i][j] == from {
                paint(img, i, j, from, to);
            }
        }
    }
}

impl Solution {
    pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
        let (r, c) = (sr as usize, sc as usize);
        let from = image[r][c];
        if from != color {
            paint(&mut image, r, c, from, color);
        }
        image
    }
}
