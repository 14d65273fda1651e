// bug: line 31: the visited key includes the move count, so an unsolvable board never ends
use std::collections::{HashSet, VecDeque};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    board: Vec<Vec<i32>>,
    moves: i32,
}

fn find_gap(board: &Vec<Vec<i32>>) -> (usize, usize) {
    for r in 0..2 {
        for c in 0..3 {
            if board[r][c] == 0 {
                return (r, c);
            }
        }
    }
    unreachable!()
}

impl Solution {
    pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
        let solved = vec![vec![1, 2, 3], vec![4, 5, 0]];
        let mut visited = HashSet::new();
        let mut queue = VecDeque::new();
        queue.push_back(Node { board, moves: 0 });
        while let Some(node) = queue.pop_front() {
            if node.board == solved {
                return node.moves;
            }
            if !visited.insert(node.clone()) {
                continue;
            }
            let (r, c) = find_gap(&node.board);
            let mut options = vec![(1 - r, c)];
            if c > 0 {
                options.push((r, c - 1));
            }
            if c < 2 {
                options.push((r, c + 1));
            }
            for (nr, nc) in options {
                let mut next = node.clone();
                next.board[r][c] = next.board[nr][nc];
                next.board[nr][nc] = 0;
                next.moves += 1;
                queue.push_back(next);
            }
        }
        -1
    }
}
