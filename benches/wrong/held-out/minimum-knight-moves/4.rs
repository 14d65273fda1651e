// bug: line 9: the formula lacks the special case for (2, 2)
impl Solution {
    pub fn min_knight_moves(x: i32, y: i32) -> i32 {
        let a = x.abs().max(y.abs());
        let b = x.abs().min(y.abs());
        if a == 1 && b == 0 {
            return 3;
        }
        let by_long_side = (a + 1) / 2;
        let by_total = (a + b + 2) / 3;
        let mut moves = by_long_side.max(by_total);
        // every move changes the colour of the square
        if (moves + a + b) % 2 != 0 {
            moves += 1;
        }
        moves
    }
}
