// bug: line 10: a depth-first search never revisits a board reached in fewer moves
use std::collections::HashSet;

const NEXT: [&[usize]; 6] = [&[1, 3], &[0, 2, 4], &[1, 5], &[0, 4], &[1, 3, 5], &[2, 4]];

fn search(tiles: &mut Vec<i32>, gap: usize, seen: &mut HashSet<Vec<i32>>) -> Option<i32> {
    if *tiles == [1, 2, 3, 4, 5, 0] {
        return Some(0);
    }
    if !seen.insert(tiles.clone()) {
        return None;
    }
    NEXT[gap]
        .iter()
        .filter_map(|&j| {
            tiles.swap(gap, j);
            let found = search(tiles, j, seen);
            tiles.swap(gap, j);
            found
        })
        .min()
        .map(|m| m + 1)
}

impl Solution {
    pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
        let mut tiles = board.concat();
        let gap = tiles.iter().position(|t| *t == 0).unwrap();
        search(&mut tiles, gap, &mut HashSet::new()).unwrap_or(-1)
    }
}
