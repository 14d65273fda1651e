// bug: line 7: no early return when the region already has the new colour
pub fn flood_fill(image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let mut image = image;
    let rows = image.len() as i32;
    let cols = image[0].len() as i32;
    let old = image[sr as usize][sc as usize];
    let mut stack = vec![(sr, sc)];
    while let Some((r, c)) = stack.pop() {
        if r < 0 || c < 0 || r >= rows || c >= cols {
            continue;
        }
        if image[r as usize][c as usize] != old {
            continue;
        }
        image[r as usize][c as usize] = color;
        stack.extend([(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]);
    }
    image
}
