//! A level is a number of steps from the start. A* and the depth-first search do not go level by
//! level, so theirs is the most steps of any path so far.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

type Cell = (usize, usize);
type Grid = Vec<Vec<i32>>;

const OPEN: i32 = 0;
const BLOCKED: i32 = 1;
const START: Cell = (0, 0);
const SIDES: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const AROUND: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

const ARRIVED: &str = "{} is the goal. Return the number of cells on the path to it.";
const NO_PATH: &str = "No cell is left to try and {} was never reached, so return -1.";

pub fn trace(trace: &mut Trace, solver: &str, grid: Vec<Vec<i32>>) -> i32 {
    let n = grid.len();
    let goal = (n - 1, n - 1);
    trace.grid(n, n);
    trace.piece("●", "walker");
    trace.walls_are("Blocked");
    trace.count_the_start();
    trace.target(goal);
    for row in 0..n {
        for column in (0..n).filter(|&column| grid[row][column] == BLOCKED) {
            trace.wall((row, column));
        }
    }
    if grid[0][0] == BLOCKED {
        trace.note(START, Step { line: "if grid[0][0]", says: "{} is blocked, so return -1." });
        return -1;
    }
    match solver {
        "levels" => levels(trace, grid, goal),
        "a_star" => a_star(trace, &grid, goal),
        "four_directions" => one_by_one(trace, grid, goal, &FOUR_DIRECTIONS),
        "depth_first" => one_by_one(trace, grid, goal, &DEPTH_FIRST),
        _ => panic!("there is no trace for {solver}"),
    }
}

fn open_neighbours(grid: &Grid, (row, column): Cell, steps: &[(isize, isize)]) -> Vec<Cell> {
    steps
        .iter()
        .map(|&(down, right)| (row.wrapping_add_signed(down), column.wrapping_add_signed(right)))
        .filter(|&(r, c)| r < grid.len() && c < grid.len() && grid[r][c] == OPEN)
        .collect()
}

fn levels(trace: &mut Trace, mut grid: Grid, goal: Cell) -> i32 {
    const BEGIN: Step = Step { line: "let mut level", says: "The first level holds only {}." };
    const VISIT: Step = Step { line: "mem::take", says: "Look at the cells around {}." };
    const FIND: Step =
        Step { line: "level.push", says: "{} is open and new, so it joins the next level." };

    trace.start(START, 0, BEGIN);
    grid[0][0] = BLOCKED;
    let mut level = vec![START];
    let mut length = 1;
    while !level.is_empty() {
        if level.contains(&goal) {
            trace.path(&trace.route_to(goal), Step { line: "return length", says: ARRIVED });
            return length as i32;
        }
        for cell in std::mem::take(&mut level) {
            trace.visit(cell, VISIT);
            for (r, c) in open_neighbours(&grid, cell, &AROUND) {
                grid[r][c] = BLOCKED;
                level.push((r, c));
                trace.frontier((r, c), cell, length, FIND);
            }
        }
        length += 1;
    }
    trace.note(goal, Step { line: "while !level", says: NO_PATH });
    -1
}

fn a_star(trace: &mut Trace, grid: &Grid, goal: Cell) -> i32 {
    const BEGIN: Step = Step { line: "let mut heap", says: "The heap starts with {}." };
    const VISIT: Step =
        Step { line: "heap.pop", says: "Take {}: no other cell promises a shorter whole path." };
    const FIND: Step = Step { line: "heap.push", says: "{} is new, so it joins the heap." };
    const IMPROVE: Step =
        Step { line: "heap.push", says: "This path to {} is shorter, so it joins the heap again." };
    const STALE: Step =
        Step { line: "continue", says: "Skip {}, which has since been reached by a shorter path." };

    let n = grid.len();
    let steps_left = |(row, column): Cell| n - 1 - row.min(column);
    let mut best = vec![vec![usize::MAX; n]; n];
    let mut deepest = 0;
    best[0][0] = 1;
    trace.start(START, 0, BEGIN);
    let mut heap = BinaryHeap::from([(Reverse(1 + steps_left(START)), 1, START)]);
    while let Some((_, length, cell)) = heap.pop() {
        if length > best[cell.0][cell.1] {
            trace.note(cell, STALE);
            continue;
        }
        trace.visit(cell, VISIT);
        if cell == goal {
            trace.path(&trace.route_to(goal), Step { line: "return length", says: ARRIVED });
            return length as i32;
        }
        for (r, c) in open_neighbours(grid, cell, &AROUND) {
            if length + 1 < best[r][c] {
                let is_new = best[r][c] == usize::MAX;
                best[r][c] = length + 1;
                heap.push((Reverse(length + 1 + steps_left((r, c))), length + 1, (r, c)));
                deepest = deepest.max(length);
                match is_new {
                    true => trace.frontier((r, c), cell, deepest, FIND),
                    false => trace.reroute((r, c), cell, IMPROVE),
                }
            }
        }
    }
    trace.note(goal, Step { line: "heap.pop", says: NO_PATH });
    -1
}

/// A search that takes one cell at a time, from a queue or from a stack.
struct Search {
    steps: &'static [(isize, isize)],
    take: fn(&mut VecDeque<(Cell, usize)>) -> Option<(Cell, usize)>,
    begin: Step,
    visit: Step,
    find: Step,
}

const FOUR_DIRECTIONS: Search = Search {
    steps: &SIDES,
    take: VecDeque::pop_front,
    begin: Step { line: "let mut queue", says: "The queue starts with {}." },
    visit: Step { line: "pop_front", says: "Take {}, and try only four of its eight neighbours." },
    find: Step { line: "push_back", says: "{} is open and new, so it joins the queue." },
};

const DEPTH_FIRST: Search = Search {
    steps: &AROUND,
    take: VecDeque::pop_back,
    begin: Step { line: "let mut stack", says: "The stack starts with {}." },
    visit: Step { line: "stack.pop", says: "Take {}, the newest cell, whether or not it is near." },
    find: Step { line: "stack.push", says: "{} is open and new, so it goes on top of the stack." },
};

fn one_by_one(trace: &mut Trace, mut grid: Grid, goal: Cell, search: &Search) -> i32 {
    trace.start(START, 0, search.begin);
    grid[0][0] = BLOCKED;
    let mut waiting = VecDeque::from([(START, 1)]);
    let mut deepest = 0;
    while let Some((cell, length)) = (search.take)(&mut waiting) {
        trace.visit(cell, search.visit);
        if cell == goal {
            trace.path(&trace.route_to(goal), Step { line: "return length", says: ARRIVED });
            return length as i32;
        }
        for (r, c) in open_neighbours(&grid, cell, search.steps) {
            grid[r][c] = BLOCKED;
            waiting.push_back(((r, c), length + 1));
            deepest = deepest.max(length);
            trace.frontier((r, c), cell, deepest, search.find);
        }
    }
    trace.note(goal, Step { line: search.visit.line, says: NO_PATH });
    -1
}
