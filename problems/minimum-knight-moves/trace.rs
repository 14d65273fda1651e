//! A search that folds its target runs in the first quadrant, as its solver does. Each square is
//! mirrored back as it is recorded, so the knight always heads for the real target.

use std::collections::{HashSet, VecDeque};

type Point = (i32, i32);

const MOVES: [Point; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const ORIGIN: Point = (0, 0);

const FOLDED: &str = "Fold {} into the first quadrant. The board shows the search mirrored back.";

pub fn trace(trace: &mut Trace, solver: &str, x: i32, y: i32) -> i32 {
    trace.piece("♞", "knight");
    trace.target((x, y));
    let target = (x.abs(), y.abs());
    let mirror = Mirror(if x < 0 { -1 } else { 1 }, if y < 0 { -1 } else { 1 });
    let quadrant = Fence { low: -2, high: None };
    match solver {
        "unbounded" => unbounded(trace, (x, y)),
        "bidirectional" => bidirectional(trace, target, mirror, quadrant),
        "bounded" => {
            let fence = Fence { low: -2, high: Some((target.0 + 2, target.1 + 2)) };
            let refuse = Step { line: "let inside", says: "Refuse {}, which is outside the box." };
            fenced(trace, target, mirror, fence, refuse)
        }
        "half_bounded" => {
            let says = "Refuse {}, which is more than two squares behind an axis.";
            fenced(trace, target, mirror, quadrant, Step { line: "next.0 >= -2", says })
        }
        "prune_at_zero" => {
            let says = "Refuse {}, which is behind an axis. A shortest route may need it.";
            let fence = Fence { low: 0, high: None };
            fenced(trace, target, mirror, fence, Step { line: "next.0 >= 0", says })
        }
        _ => panic!("there is no trace for {solver}"),
    }
}

/// The signs that carry a square from the first quadrant to the target's.
#[derive(Clone, Copy)]
struct Mirror(i32, i32);

impl Mirror {
    fn real(self, (x, y): Point) -> Point {
        (x * self.0, y * self.1)
    }
}

/// The least coordinate that a search may enter, and the far corner if it has one.
#[derive(Clone, Copy)]
struct Fence {
    low: i32,
    high: Option<Point>,
}

impl Fence {
    fn allows(self, (x, y): Point) -> bool {
        x >= self.low && y >= self.low && self.high.is_none_or(|high| x <= high.0 && y <= high.1)
    }

    /// Walls off the squares just outside. An endless fence is drawn as far as the search went.
    fn draw(self, trace: &mut Trace, mirror: Mirror, seen: &HashSet<Point>) {
        let furthest = seen.iter().fold(ORIGIN, |far, &(x, y)| (far.0.max(x), far.1.max(y)));
        let (right, top) = self.high.map_or(furthest, |(x, y)| (x + 1, y + 1));
        for x in self.low - 1..=right {
            for y in self.low - 1..=top {
                if !self.allows((x, y)) {
                    trace.wall(mirror.real((x, y)));
                }
            }
        }
    }
}

fn neighbours((x, y): Point) -> [Point; 8] {
    MOVES.map(|(dx, dy)| (x + dx, y + dy))
}

fn unbounded(trace: &mut Trace, target: Point) -> i32 {
    const START: Step = Step { line: "let mut level", says: "The first level holds only {}." };
    const VISIT: Step = Step { line: "in level {", says: "Try the eight moves from {}." };
    const FIND: Step =
        Step { line: "next_level.push", says: "{} is new, so it joins the next level." };
    const DONE: Step =
        Step { line: "level.contains", says: "This level holds {}, so its number is the answer." };

    trace.start(ORIGIN, 0, START);
    let mut seen = HashSet::from([ORIGIN]);
    let mut level = vec![ORIGIN];
    let mut moves = 0;
    while !level.contains(&target) {
        for from in std::mem::take(&mut level) {
            trace.visit(from, VISIT);
            for square in neighbours(from) {
                if seen.insert(square) {
                    trace.frontier(square, from, moves + 1, FIND);
                    level.push(square);
                }
            }
        }
        moves += 1;
    }
    trace.path(&trace.route_to(target), DONE);
    moves as i32
}

/// The three searches with a queue differ only in their fence.
fn fenced(trace: &mut Trace, target: Point, mirror: Mirror, fence: Fence, refuse: Step) -> i32 {
    const FOLD: Step = Step { line: "let target", says: FOLDED };
    const START: Step = Step { line: "let mut queue", says: "The queue starts with {}." };
    const VISIT: Step = Step { line: "pop_front", says: "Take {} from the front of the queue." };
    const FIND: Step = Step { line: "push_back", says: "{} is new, so it joins the queue." };
    const DONE: Step =
        Step { line: "return moves", says: "{} is the target. Return the moves that led here." };

    trace.start(ORIGIN, 0, START);
    if mirror.real(target) != target {
        trace.note(mirror.real(target), FOLD);
    }
    let mut seen = HashSet::from([ORIGIN]);
    let mut refused = HashSet::new();
    let mut queue = VecDeque::from([(ORIGIN, 0)]);
    while let Some((square, moves)) = queue.pop_front() {
        trace.visit(mirror.real(square), VISIT);
        if square == target {
            fence.draw(trace, mirror, &seen);
            trace.path(&trace.route_to(mirror.real(target)), DONE);
            return moves as i32;
        }
        for next in neighbours(square) {
            if !fence.allows(next) {
                if refused.insert(next) {
                    trace.note(mirror.real(next), refuse);
                }
            } else if seen.insert(next) {
                trace.frontier(mirror.real(next), mirror.real(square), moves + 1, FIND);
                queue.push_back((next, moves + 1));
            }
        }
    }
    unreachable!("every fence leaves a route")
}

struct Side {
    group: usize,
    seen: HashSet<Point>,
    frontier: Vec<Point>,
}

/// A level here counts the rounds of both sides together, as the solver's `moves` does.
fn bidirectional(trace: &mut Trace, target: Point, mirror: Mirror, fence: Fence) -> i32 {
    const NEAR: Step = Step { line: "let mut near", says: "One search starts at {}." };
    const FAR: Step = Step { line: "let mut far", says: "The other starts at the target, {}." };
    const FOLD: Step = Step { line: "let mut far", says: FOLDED };
    const VISIT: Step =
        Step { line: "mem::take", says: "This side grows next. Try the eight moves from {}." };
    const FIND: Step =
        Step { line: "frontier.push", says: "{} is new to this side, so it joins its frontier." };
    const MEET: Step = Step { line: "far.seen.contains", says: "Both searches have reached {}." };
    const DONE: Step =
        Step { line: "far.seen.contains", says: "Their two routes join into one that ends at {}." };

    let mut begin = |group, square, step| {
        trace.group(group);
        trace.start(mirror.real(square), 0, step);
        Side { group, seen: HashSet::from([square]), frontier: vec![square] }
    };
    let (mut near, mut far) = (begin(0, ORIGIN, NEAR), begin(1, target, FAR));
    if mirror.real(target) != target {
        trace.note(mirror.real(target), FOLD);
    }
    let mut moves = 0;
    let meeting = loop {
        if let Some(&square) = near.frontier.iter().find(|square| far.seen.contains(square)) {
            break mirror.real(square);
        }
        if near.frontier.len() > far.frontier.len() {
            std::mem::swap(&mut near, &mut far);
        }
        trace.group(near.group);
        for from in std::mem::take(&mut near.frontier) {
            trace.visit(mirror.real(from), VISIT);
            for square in neighbours(from) {
                if fence.allows(square) && near.seen.insert(square) {
                    trace.frontier(mirror.real(square), mirror.real(from), moves + 1, FIND);
                    near.frontier.push(square);
                }
            }
        }
        moves += 1;
    };
    trace.note(meeting, MEET);
    near.seen.extend(far.seen);
    fence.draw(trace, mirror, &near.seen);

    trace.group(1);
    let from_target = trace.route_to(meeting);
    trace.group(0);
    let mut route = trace.route_to(meeting);
    route.extend(from_target.into_iter().rev().skip(1));
    trace.path(&route, DONE);
    moves as i32
}
