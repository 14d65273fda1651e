//! Shuffled boards. Six numbers drawn freely are seldom all different.

pub fn generate(rng: &mut Rng, _size: usize) -> Vec<Vec<i32>> {
    let mut tiles = [0, 1, 2, 3, 4, 5];
    rng.shuffle(&mut tiles);
    tiles.chunks(3).map(<[i32]>::to_vec).collect()
}
