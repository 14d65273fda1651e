/// The two rows end to end.
type Board = [i32; 6];

const SOLVED: Board = [1, 2, 3, 4, 5, 0];
/// For each place, the places that share a side with it.
const BESIDE: [&[usize]; 6] = [&[1, 3], &[0, 2, 4], &[1, 5], &[0, 4], &[1, 3, 5], &[2, 4]];

pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
    let start: Board = board.concat().try_into().expect("a board has six places");
    // The loop below would never end on a board that cannot be solved.
    if inversions(start) % 2 == 1 {
        return -1;
    }
    let mut limit = 0;
    while !solvable_within(limit, start, None) {
        limit += 1;
    }
    limit
}

fn solvable_within(limit: i32, board: Board, previous: Option<Board>) -> bool {
    if limit == 0 {
        return board == SOLVED;
    }
    // A shortest solution never undoes the move that it has just made.
    slides(board)
        .filter(|&next| Some(next) != previous)
        .any(|next| solvable_within(limit - 1, next, Some(board)))
}

/// How many pairs of tiles have the larger one first.
fn inversions(board: Board) -> usize {
    let smaller_after = |place: usize| {
        board[place + 1..].iter().filter(|&&tile| tile != 0 && tile < board[place]).count()
    };
    (0..board.len()).map(smaller_after).sum()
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
