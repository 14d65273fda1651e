//! Targets on the diagonal. Along an axis the box is five squares wide however far the target is,
//! which would make `bounded` look linear.

pub fn input(_rng: &mut Rng, n: usize) -> (i32, i32) {
    let n = n as i32;
    (n - n / 2, n / 2)
}
