// bug: line 15: the clicked pixel is not painted when it has no matching neighbour
use std::collections::VecDeque;

const DIRS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub fn flood_fill(image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let start_color = image[sr as usize][sc as usize];
    if start_color == color {
        return image;
    }
    let mut result = image.clone();
    let height = image.len() as i32;
    let width = image[0].len() as i32;
    let mut queue = VecDeque::new();
    queue.push_back((sr, sc));
    while let Some((r, c)) = queue.pop_front() {
        for (dr, dc) in DIRS {
            let (nr, nc) = (r + dr, c + dc);
            if (0..height).contains(&nr) && (0..width).contains(&nc) {
                let pixel = &mut result[nr as usize][nc as usize];
                if *pixel == start_color {
                    *pixel = color;
                    queue.push_back((nr, nc));
                }
            }
        }
    }
    result
}
