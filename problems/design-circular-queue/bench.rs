//! Fills a queue of n values, then replaces each in turn, so that every removal is from a full queue.

pub fn input(rng: &mut Rng, n: usize) -> Calls {
    let mut queue = Calls::new(n as i32);
    for _ in 0..n {
        queue.en_queue(rng.between(0, 1000));
    }
    for _ in 0..n {
        queue.de_queue();
        queue.en_queue(rng.between(0, 1000));
    }
    queue
}
