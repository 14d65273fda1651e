// bug: line 5: no early return when the new colour equals the old, so the recursion never ends
impl Solution {
    pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
        let old = image[sr as usize][sc as usize];
        Self::fill(&mut image, sr, sc, old, color);
        image
    }

    fn fill(image: &mut Vec<Vec<i32>>, r: i32, c: i32, old: i32, color: i32) {
        if r < 0 || c < 0 || r >= image.len() as i32 || c >= image[0].len() as i32 {
            return;
        }
        if image[r as usize][c as usize] != old {
            return;
        }
        image[r as usize][c as usize] = color;
        Self::fill(image, r + 1, c, old, color);
        Self::fill(image, r - 1, c, old, color);
        Self::fill(image, r, c + 1, old, color);
        Self::fill(image, r, c - 1, old, color);
    }
}
