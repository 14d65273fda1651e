use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// The two rows end to end.
type Board = [i32; 6];

const SOLVED: Board = [1, 2, 3, 4, 5, 0];
/// For each place, the places that share a side with it.
const BESIDE: [&[usize]; 6] = [&[1, 3], &[0, 2, 4], &[1, 5], &[0, 4], &[1, 3, 5], &[2, 4]];

pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
    let start: Board = board.concat().try_into().expect("a board has six places");
    let mut fewest = HashMap::from([(start, 0)]);
    let mut heap = BinaryHeap::from([Reverse((estimate(start), 0, start))]);
    while let Some(Reverse((_, moves, board))) = heap.pop() {
        if board == SOLVED {
            return moves as i32;
        }
        if moves > fewest[&board] {
            // A shorter route was found after this entry was pushed.
            continue;
        }
        for next in slides(board) {
            if fewest.get(&next).is_none_or(|&known| moves + 1 < known) {
                fewest.insert(next, moves + 1);
                heap.push(Reverse((moves + 1 + estimate(next), moves + 1, next)));
            }
        }
    }
    -1
}

/// The rows and columns between each tile and its home, added up. No solution is shorter.
fn estimate(board: Board) -> usize {
    let tiles = board.into_iter().enumerate().filter(|&(_, tile)| tile != 0);
    tiles
        .map(|(place, tile)| {
            let home = tile as usize - 1;
            (place / 3).abs_diff(home / 3) + (place % 3).abs_diff(home % 3)
        })
        .sum()
}

/// The boards that are one move from `board`.
fn slides(board: Board) -> impl Iterator<Item = Board> {
    let gap = board.iter().position(|&tile| tile == 0).expect("a board has a gap");
    BESIDE[gap].iter().map(move |&place| {
        let mut next = board;
        next.swap(gap, place);
        next
    })
}
