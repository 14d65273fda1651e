// bug: line 14: `r > 1` keeps the paint from moving up into row 0
pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let (h, w) = (image.len(), image[0].len());
    let target = image[sr as usize][sc as usize];
    if target == color {
        return image;
    }
    let mut stack = vec![(sr as usize, sc as usize)];
    while let Some((r, c)) = stack.pop() {
        if image[r][c] != target {
            continue;
        }
        image[r][c] = color;
        if r > 1 {
            stack.push((r - 1, c));
        }
        if r + 1 < h {
            stack.push((r + 1, c));
        }
        if c > 0 {
            stack.push((r, c - 1));
        }
        if c + 1 < w {
            stack.push((r, c + 1));
        }
    }
    image
}
