pub fn min_knight_moves(x: i32, y: i32) -> i32 {
    let (long, short) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
    match (long, short) {
        // These two are near enough for fewer moves, but no such route exists.
        (1, 0) => 3,
        (2, 2) => 4,
        _ => {
            // A move gains at most 2 along one axis, and at most 3 along both together.
            let at_least = ((long + 1) / 2).max((long + short + 2) / 3);
            // Every move changes the square's colour, which fixes whether the count is odd.
            at_least + (at_least + long + short) % 2
        }
    }
}
