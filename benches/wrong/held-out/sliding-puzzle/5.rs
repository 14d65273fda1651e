// bug: line 4: the depth limit of 20 is below the 21 moves the hardest board needs
use std::collections::HashMap;

const MAX_DEPTH: i32 = 20;
const SWAPS: [(usize, usize); 7] = [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)];

fn search(tray: &mut [i32; 6], depth: i32, fewest: &mut HashMap<[i32; 6], i32>) {
    if depth > MAX_DEPTH {
        return;
    }
    if fewest.get(tray).is_some_and(|&d| d <= depth) {
        return;
    }
    fewest.insert(*tray, depth);
    for (a, b) in SWAPS {
        if tray[a] == 0 || tray[b] == 0 {
            tray.swap(a, b);
            search(tray, depth + 1, fewest);
            tray.swap(a, b);
        }
    }
}

pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
    let mut tray = [0; 6];
    for i in 0..6 {
        tray[i] = board[i / 3][i % 3];
    }
    let mut fewest = HashMap::new();
    search(&mut tray, 0, &mut fewest);
    match fewest.get(&[1, 2, 3, 4, 5, 0]) {
        Some(&d) => d,
        None => -1,
    }
}
