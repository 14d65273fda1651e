// bug: line 11: the paint also spreads across corners
use std::collections::HashSet;

fn collect(image: &[Vec<i32>], r: i32, c: i32, want: i32, region: &mut HashSet<(i32, i32)>) {
    let pixel = image.get(r as usize).and_then(|row| row.get(c as usize));
    if pixel != Some(&want) || !region.insert((r, c)) {
        return;
    }
    for dr in -1..=1 {
        for dc in -1..=1 {
            if dr == 0 && dc == 0 {
                continue;
            }
            collect(image, r + dr, c + dc, want, region);
        }
    }
}

pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let mut region = HashSet::new();
    collect(&image, sr, sc, image[sr as usize][sc as usize], &mut region);
    for (r, c) in region {
        image[r as usize][c as usize] = color;
    }
    image
}
