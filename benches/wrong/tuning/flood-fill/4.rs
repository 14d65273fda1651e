// bug: line 12: the clicked pixel is never added to the region, so it stays unpainted when it is alone
use std::collections::HashSet;

pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let at = |r: i32, c: i32| {
        image
            .get(r as usize)
            .and_then(|row| row.get(c as usize))
            .copied()
    };
    let original = at(sr, sc);
    let mut region = HashSet::new();
    let mut todo = vec![(sr, sc)];
    while let Some((r, c)) = todo.pop() {
        for p in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)] {
            if at(p.0, p.1) == original && region.insert(p) {
                todo.push(p);
            }
        }
    }
    for (r, c) in region {
        image[r as usize][c as usize] = color;
    }
    image
}
