//! Empty cells are walls, and each orange is labelled with its value.

use std::collections::{HashSet, VecDeque};

type Cell = (usize, usize);
type Grid = Vec<Vec<i32>>;

const EMPTY: i32 = 0;
const FRESH: i32 = 1;
const ROTTEN: i32 = 2;
const SIDES: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const AROUND: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

pub fn trace(trace: &mut Trace, solver: &str, grid: Vec<Vec<i32>>) -> i32 {
    trace.grid(grid.len(), grid[0].len());
    trace.piece("●", "orange");
    trace.walls_are("Empty");
    trace.labels_are("1 is fresh and 2 is rotten");
    for cell in holding(&grid, EMPTY) {
        trace.wall(cell);
    }
    for value in [FRESH, ROTTEN] {
        for cell in holding(&grid, value) {
            trace.label(cell, value);
        }
    }
    match solver {
        "levels" => levels(trace, grid),
        "nearest_rotten" => nearest_rotten(trace, &grid),
        "first_source_only" => with_queue(trace, grid, 1, &SIDES),
        "diagonal_spread" => with_queue(trace, grid, usize::MAX, &AROUND),
        _ => panic!("there is no trace for {solver}"),
    }
}

/// The cells that hold `value`, in reading order.
fn holding(grid: &Grid, value: i32) -> Vec<Cell> {
    let cells = (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |column| (row, column)));
    cells.filter(|&(row, column)| grid[row][column] == value).collect()
}

fn neighbours(grid: &Grid, (row, column): Cell, steps: &[(isize, isize)]) -> Vec<Cell> {
    steps
        .iter()
        .map(|&(down, right)| (row.wrapping_add_signed(down), column.wrapping_add_signed(right)))
        .filter(|&(r, c)| r < grid.len() && c < grid[0].len())
        .collect()
}

/// Shows that `cell` has just rotted, and how many oranges are left.
fn show_rot(trace: &mut Trace, cell: Cell, minute: usize, fresh: usize) {
    trace.relabel(cell, ROTTEN);
    show_counts(trace, minute, fresh);
}

fn show_counts(trace: &mut Trace, minute: usize, fresh: usize) {
    trace.count("Minute", minute);
    trace.count("Fresh", fresh);
}

fn levels(trace: &mut Trace, mut grid: Grid) -> i32 {
    const START: Step =
        Step { line: "ROTTEN => level", says: "{} is rotten already, so it is in the first list." };
    const VISIT: Step = Step { line: "mem::take", says: "Look at the four cells beside {}." };
    const FIND: Step =
        Step { line: "level.push((r, c))", says: "{} rots, and joins the next minute's list." };
    const SURVIVOR: Step =
        Step { line: "if fresh == 0", says: "The rot never reached {}, so the answer is -1." };
    const DONE: Step =
        Step { line: "if fresh == 0", says: "No orange is fresh, so return the minutes counted." };

    let mut level = holding(&grid, ROTTEN);
    let mut fresh = holding(&grid, FRESH).len();
    show_counts(trace, 0, fresh);
    for &cell in &level {
        trace.start(cell, 0, START);
    }
    let mut minutes = 0;
    while fresh > 0 && !level.is_empty() {
        for cell in std::mem::take(&mut level) {
            trace.visit(cell, VISIT);
            for (r, c) in neighbours(&grid, cell, &SIDES) {
                if grid[r][c] == FRESH {
                    grid[r][c] = ROTTEN;
                    fresh -= 1;
                    level.push((r, c));
                    trace.frontier((r, c), cell, minutes + 1, FIND);
                    show_rot(trace, (r, c), minutes + 1, fresh);
                }
            }
        }
        minutes += 1;
    }
    if let Some(&cell) = holding(&grid, FRESH).first() {
        trace.note(cell, SURVIVOR);
        return -1;
    }
    trace.note(level.last().copied().unwrap_or_default(), DONE);
    minutes as i32
}

/// The two pitfalls differ in how many rotten oranges they start from, and in their steps.
fn with_queue(trace: &mut Trace, mut grid: Grid, sources: usize, steps: &[(isize, isize)]) -> i32 {
    const START: Step =
        Step { line: "(row, column, 0)", says: "{} is rotten already, so it joins the queue." };
    const SKIP: Step =
        Step { line: "queue.is_empty()", says: "{} is rotten too, but is left out of the queue." };
    const VISIT: Step = Step { line: "pop_front", says: "Take {} from the front of the queue." };
    const FIND: Step = Step { line: "minute + 1", says: "{} rots, and joins the queue." };
    const CORNER: Step =
        Step { line: "minute + 1", says: "{} rots across a corner, which should not happen." };
    const SURVIVOR: Step =
        Step { line: "contains(&FRESH)", says: "The rot never reached {}, so return -1." };
    const DONE: Step =
        Step { line: "contains(&FRESH)", says: "No orange is fresh, so return the last minute." };

    let mut fresh = holding(&grid, FRESH).len();
    show_counts(trace, 0, fresh);
    let mut queue = VecDeque::new();
    for cell in holding(&grid, ROTTEN) {
        if queue.len() < sources {
            trace.start(cell, 0, START);
            queue.push_back((cell, 0));
        } else {
            trace.note(cell, SKIP);
        }
    }
    let (mut last_cell, mut last_minute) = ((0, 0), 0);
    while let Some((cell, minute)) = queue.pop_front() {
        (last_cell, last_minute) = (cell, minute);
        trace.visit(cell, VISIT);
        for (r, c) in neighbours(&grid, cell, steps) {
            if grid[r][c] == FRESH {
                grid[r][c] = ROTTEN;
                queue.push_back(((r, c), minute + 1));
                let step = if r != cell.0 && c != cell.1 { CORNER } else { FIND };
                trace.frontier((r, c), cell, minute + 1, step);
                fresh -= 1;
                show_rot(trace, (r, c), minute + 1, fresh);
            }
        }
    }
    if let Some(&cell) = holding(&grid, FRESH).first() {
        trace.note(cell, SURVIVOR);
        return -1;
    }
    trace.note(last_cell, DONE);
    last_minute as i32
}

/// Each fresh orange's search is a group, and takes its levels after those of the one before.
fn nearest_rotten(trace: &mut Trace, grid: &Grid) -> i32 {
    const START: Step =
        Step { line: "let mut queue", says: "Begin a new search from the fresh orange at {}." };
    const VISIT: Step = Step { line: "pop_front", says: "Take {} from the front of the queue." };
    const FIND: Step =
        Step { line: "push_back", says: "{} is new to this search, so it joins the queue." };
    const FOUND: Step =
        Step { line: "return Some(steps)", says: "{} is the nearest rotten orange." };
    const SURVIVOR: Step =
        Step { line: "None => return -1", says: "No rot can reach {}, so the answer is -1." };
    const NO_FRESH: Step =
        Step { line: "let mut minutes", says: "No orange is fresh, so the answer stays at 0." };
    const DONE: Step = Step {
        line: "minutes.max(steps)",
        says: "{} is the furthest from any rot, so its steps are the answer.",
    };

    let mut longest = Vec::new();
    let mut first_level = 0;
    for (group, orange) in holding(grid, FRESH).into_iter().enumerate() {
        trace.group(group);
        trace.start(orange, first_level, START);
        let mut seen = HashSet::from([orange]);
        let mut queue = VecDeque::from([(orange, first_level)]);
        let route = loop {
            let Some((cell, level)) = queue.pop_front() else {
                trace.note(orange, SURVIVOR);
                return -1;
            };
            trace.visit(cell, VISIT);
            if grid[cell.0][cell.1] == ROTTEN {
                trace.note(cell, FOUND);
                first_level = queue.back().map_or(level, |&(_, deepest)| deepest) + 1;
                break trace.route_to(cell);
            }
            for (r, c) in neighbours(grid, cell, &SIDES) {
                if grid[r][c] != EMPTY && seen.insert((r, c)) {
                    queue.push_back(((r, c), level + 1));
                    trace.frontier((r, c), cell, level + 1, FIND);
                }
            }
        };
        if route.len() > longest.len() {
            longest = route;
        }
    }
    if longest.is_empty() {
        trace.note((0, 0), NO_FRESH);
        return 0;
    }
    longest.reverse();
    trace.path(&longest, DONE);
    longest.len() as i32 - 1
}
