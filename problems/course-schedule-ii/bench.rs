//! One chain through all the courses, so that only one is ready at a time.

pub fn input(rng: &mut Rng, n: usize) -> (i32, Vec<Vec<i32>>) {
    let mut chain: Vec<i32> = (0..n as i32).collect();
    rng.shuffle(&mut chain);
    let mut prerequisites = Vec::new();
    for later in 1..n {
        prerequisites.push(vec![chain[later], chain[later - 1]]);
        if later >= 2 {
            prerequisites.push(vec![chain[later], chain[rng.between(0, later - 2)]]);
        }
    }
    rng.shuffle(&mut prerequisites);
    (n as i32, prerequisites)
}
