//! Mostly land, since water costs each approach only a glance.

pub fn input(rng: &mut Rng, n: usize) -> Vec<Vec<char>> {
    (0..n).map(|_| (0..n).map(|_| if rng.chance(90) { '1' } else { '0' }).collect()).collect()
}
