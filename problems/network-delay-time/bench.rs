//! Every node links to all the later ones, and each extra link on a route saves a little time. The
//! links are listed from the far end, so a pass over them makes only one more node's time final.

pub fn input(_rng: &mut Rng, n: usize) -> (Vec<Vec<i32>>, i32, i32) {
    let n = n as i32;
    let mut times = Vec::new();
    for from in (1..n).rev() {
        for to in (from + 1..=n).rev() {
            times.push(vec![from, to, to - from - 1]);
        }
    }
    (times, n, 1)
}
