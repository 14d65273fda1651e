// bug: line 16: the column is checked against the number of rows
use std::collections::VecDeque;

pub fn flood_fill(image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let mut img = image;
    let start = img[sr as usize][sc as usize];
    if start == color {
        return img;
    }
    let n = img.len() as i32;
    let mut q = VecDeque::from([(sr, sc)]);
    img[sr as usize][sc as usize] = color;
    while let Some((r, c)) = q.pop_front() {
        for (dr, dc) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let (nr, nc) = (r + dr, c + dc);
            if nr < 0 || nr >= n || nc < 0 || nc >= n {
                continue;
            }
            if img[nr as usize][nc as usize] == start {
                img[nr as usize][nc as usize] = color;
                q.push_back((nr, nc));
            }
        }
    }
    img
}
