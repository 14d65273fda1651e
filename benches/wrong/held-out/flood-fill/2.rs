// bug: line 25: the column is checked against the number of rows
impl Solution {
    pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
        let from = image[sr as usize][sc as usize];
        if from != color {
            Self::paint(&mut image, sr as usize, sc as usize, from, color);
        }
        image
    }

    fn paint(img: &mut Vec<Vec<i32>>, r: usize, c: usize, from: i32, to: i32) {
        if img[r][c] != from {
            return;
        }
        img[r][c] = to;
        if r > 0 {
            Self::paint(img, r - 1, c, from, to);
        }
        if r + 1 < img.len() {
            Self::paint(img, r + 1, c, from, to);
        }
        if c > 0 {
            Self::paint(img, r, c - 1, from, to);
        }
        if c + 1 < img.len() {
            Self::paint(img, r, c + 1, from, to);
        }
    }
}
