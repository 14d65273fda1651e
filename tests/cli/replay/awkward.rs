// Code that probes could break. Each function gives a number, and `double` checks them all.
use std::cell::RefCell;
use std::collections::{BinaryHeap, HashMap};
use std::fmt;
use std::rc::Rc;

struct Counter {
    hits: i32,
    log: Vec<i32>,
}

struct Job(Box<dyn Fn(i32) -> i32>);

#[derive(Debug)]
struct Ring {
    next: Option<Rc<RefCell<Ring>>>,
}

struct Own(i32);

impl fmt::Debug for Own {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown = self.0 + 100;
        write!(f, "own {shown}")
    }
}

const fn square(n: usize) -> usize {
    n * n
}

fn largest<T: Ord + Copy>(items: &[T]) -> Option<T> {
    let mut best = *items.first()?;
    for &item in items {
        if item > best { best = item }
    }
    Some(best)
}

fn adder(n: i32) -> impl Fn(i32) -> i32 {
    move |m| m + n
}

fn consume(words: Vec<String>, extra: &mut Vec<String>) -> usize {
    extra.extend(words);
    extra.len()
}

impl Counter {
    fn hit(&mut self) -> &mut Vec<i32> {
        let seen = &self.log;
        let mut bump = || self.hits += 1;
        bump();
        assert!(seen.is_empty());
        &mut self.log
    }
}

fn borrows() -> i32 {
    let mut grid = vec![vec![0; 2]; 2];
    for row in grid.iter_mut() {
        row[1] = 7;
    }
    let mut counts: HashMap<i32, i32> = HashMap::new();
    *counts.entry(3).or_default() += 1;
    if let Some(count) = counts.get_mut(&3) {
        *count += 1;
    } else if counts.is_empty() {
        return -1;
    }
    let mut jobs = Vec::new();
    jobs.push(Job(Box::new(adder(1))));
    let mut extra = Vec::new();
    let words = vec!["é".to_owned()];
    let moved = words.into_iter().collect::<Vec<_>>();
    let mut counter = Counter { hits: 0, log: Vec::new() };
    counter.hit().push(4);
    grid[1][1] + counts[&3] + (jobs[0].0)(1) + consume(moved, &mut extra) as i32 + counter.hits
}

fn cells() -> i32 {
    let ring = Rc::new(RefCell::new(Ring { next: None }));
    ring.borrow_mut().next = Some(ring.clone());
    let shared = Rc::new(RefCell::new(vec![1]));
    let mut held = shared.borrow_mut();
    held.push(2);
    drop(held);
    let own = Own(5);
    let mut huge = vec![0u8; 1 << 20];
    huge[99_999] = 9;
    let total = shared.borrow().len() as i32 + own.0 + i32::from(huge[99_999]);
    total
}

fn control() -> i32 {
    let mut heap = BinaryHeap::from([1, 5, 3]);
    let mut sum;
    sum = 0;
    'outer: while let Some(top) = heap.pop() {
        let [first, ..] = [top; square(2)];
        let Some(half) = (first > 1).then(|| first / 2) else { break 'outer };
        match half {
            2 if sum == 0 => sum += 10,
            other => {
                sum += other;
                continue 'outer;
            }
        }
    }
    let sign = |n: i32| match n { 0 => 0, _ => 1 } * 2;
    let worker = std::thread::spawn(move || largest(&[sum, 4]).unwrap());
    worker.join().unwrap() + sign(3) + loop { break 1 }
}

pub fn double(x: i32) -> i32 {
    assert_eq!((borrows(), cells(), control()), (13, 16, 14));
    2 * x
}
