//! Pairs that agree with a hidden order, sometimes with one that closes a cycle. Pairs drawn freely
//! would give nearly every large input a cycle.

use std::collections::BTreeSet;

pub fn generate(rng: &mut Rng, size: usize) -> (i32, Vec<Vec<i32>>) {
    let count = (2 + size / 4 + size.pow(3) / 500).min(2000);
    let mut hidden: Vec<i32> = (0..count as i32).collect();
    rng.shuffle(&mut hidden);
    // Short reaches make long chains, and long ones make wide levels.
    let reach = *rng.pick(&[3, 10, count]);
    let mut pairs = BTreeSet::new();
    for _ in 0..rng.between(count / 2, count * 4) {
        let later = rng.between(1, count - 1);
        pairs.insert((later, later - rng.between(1, reach.min(later))));
    }
    if rng.chance(30) {
        let &(last, mut first) = *rng.pick(&pairs.iter().collect::<Vec<_>>());
        while let Some(&(_, earlier)) = pairs.range((first, 0)..(first + 1, 0)).next_back() {
            if rng.chance(20) {
                break;
            }
            first = earlier;
        }
        pairs.insert((first, last));
    }
    let mut prerequisites: Vec<Vec<i32>> =
        pairs.into_iter().map(|(course, needed)| vec![hidden[course], hidden[needed]]).collect();
    rng.shuffle(&mut prerequisites);
    (count as i32, prerequisites)
}
