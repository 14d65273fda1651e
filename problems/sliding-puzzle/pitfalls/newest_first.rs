use std::collections::{HashSet, VecDeque};

/// The two rows end to end.
type Board = [i32; 6];

const SOLVED: Board = [1, 2, 3, 4, 5, 0];
/// For each place, the places that share a side with it.
const BESIDE: [&[usize]; 6] = [&[1, 3], &[0, 2, 4], &[1, 5], &[0, 4], &[1, 3, 5], &[2, 4]];

pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
    let start: Board = board.concat().try_into().expect("a board has six places");
    let mut seen = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, 0)]);
    // The mistake: taking from the back makes this a depth-first search.
    while let Some((board, moves)) = queue.pop_back() {
        if board == SOLVED {
            return moves;
        }
        for next in slides(board) {
            if seen.insert(next) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    -1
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
