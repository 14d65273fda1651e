//! Networks in which the signal usually reaches every node, and detours often beat direct links.

use std::collections::BTreeMap;

pub fn generate(rng: &mut Rng, size: usize) -> (Vec<Vec<i32>>, i32, i32) {
    let n = (3 + size / 5 + size * size / 125).min(100);
    let mut nodes: Vec<i32> = (1..=n as i32).collect();
    rng.shuffle(&mut nodes);
    let slowest = if size == 100 { 100 } else { *rng.pick(&[3, 20, 100, 100]) };
    let mut links = BTreeMap::new();
    // A tree from the start. In some networks, no link leads to the last node.
    let reached = if size < 100 && rng.chance(15) { n - 1 } else { n };
    for to in 1..reached {
        links.insert((rng.between(to.saturating_sub(3), to - 1), to), rng.between(0, slowest));
    }
    let most = ((n - 1) * reached).min(6000);
    let wanted = match size {
        100 => most,
        _ if rng.chance(20) => rng.between(n, most),
        _ => rng.between(n, most.min(4 * n)),
    };
    while links.len() < wanted {
        let (from, to) = (rng.between(0, n - 1), rng.between(0, reached - 1));
        if from != to {
            links.insert((from, to), rng.between(0, slowest));
        }
    }
    let mut times: Vec<Vec<i32>> =
        links.into_iter().map(|((from, to), delay)| vec![nodes[from], nodes[to], delay]).collect();
    rng.shuffle(&mut times);
    (times, n as i32, nodes[0])
}
