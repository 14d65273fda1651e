//! A target that is n turns away, with one dead end that is not in the way. The sizes stop at 8,
//! because beyond that the search runs out of new codes and the curve bends too much to fit.

pub fn input(_rng: &mut Rng, n: usize) -> (Vec<String>, String) {
    let target = (0..4).map(|wheel| ((n + wheel) / 4).to_string()).collect();
    (vec!["6666".to_owned()], target)
}
