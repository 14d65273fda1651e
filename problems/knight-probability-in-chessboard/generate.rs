//! Walks that are short enough for their board. A long walk on a small board has a chance below the
//! tolerance, where 0 would pass. Here every answer is exactly 0 or above 0.00001.

pub fn generate(rng: &mut Rng, size: usize) -> (i32, i32, i32, i32) {
    let largest = (4 + size as i32 / 4).min(25);
    let n = rng.between(largest / 2, largest);
    let longest = (n * n / 3 + 2).min(2 + size as i32).min(100);
    (n, rng.between(longest / 3, longest), rng.between(0, n - 1), rng.between(0, n - 1))
}
