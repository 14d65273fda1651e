use std::collections::VecDeque;

type Cell = (usize, usize);

const LAND: char = '1';
const WATER: char = '0';
const FOUR: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const EIGHT: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const DOWN_AND_RIGHT: [(isize, isize); 2] = [(1, 0), (0, 1)];

const COUNT: Step =
    Step { line: "islands += 1", says: "The scan finds land at {}. Count one island and sink it." };
const TAKE: Step = Step { line: "pop_front", says: "Take {} from the queue." };
const PUSH: Step = Step { line: "push_back", says: "{} is land. Sink it and queue it." };
const BRIDGE: Step = Step { line: "push_back", says: "{} is wrongly queued across a corner." };
const SINK: Step = Step { line: "grid[row][column] = WATER", says: "Turn {} to water." };
const CALL: Step = Step { line: "sink(grid, r, c)", says: "{} is land. Go there at once." };
const RETURN: Step =
    Step { line: "for (down, right)", says: "Come back to {}, to try any neighbours it has left." };

pub fn trace(trace: &mut Trace, solver: &str, grid: Vec<Vec<char>>) -> i32 {
    let (rows, columns) = (grid.len(), grid[0].len());
    let cells = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    trace.grid(rows, columns);
    trace.piece("●", "explorer");
    trace.walls_are("Water");
    trace.labels_are("The island that it is counted in");
    trace.count("Islands", 0);
    for water in cells().filter(|&(row, column)| grid[row][column] == WATER) {
        trace.wall(water);
    }
    let mut map = Map { trace, grid, level: 0, islands: 0 };
    for (row, column) in cells() {
        if map.grid[row][column] != LAND {
            continue;
        }
        map.trace.group(map.islands);
        map.trace.start((row, column), map.level, COUNT);
        map.islands += 1;
        map.trace.count("Islands", map.islands);
        map.trace.relabel((row, column), map.islands);
        match solver {
            "recursion" => map.recurse((row, column)),
            "diagonal_bridge" => map.search((row, column), &EIGHT),
            "down_and_right_only" => map.search((row, column), &DOWN_AND_RIGHT),
            _ => map.search((row, column), &FOUR),
        }
        map.level += 1;
    }
    map.islands as i32
}

struct Map<'a> {
    trace: &'a mut Trace,
    grid: Vec<Vec<char>>,
    /// The latest level used. A depth-first search has no levels, so each call gets its own.
    level: usize,
    islands: usize,
}

impl Map<'_> {
    fn land_beside(&self, (row, column): Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (r, c) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        (*self.grid.get(r)?.get(c)? == LAND).then_some((r, c))
    }

    fn search(&mut self, start: Cell, steps: &[(isize, isize)]) {
        self.grid[start.0][start.1] = WATER;
        let mut queue = VecDeque::from([(start, self.level)]);
        while let Some((cell, level)) = queue.pop_front() {
            self.trace.visit(cell, TAKE);
            for &step in steps {
                if let Some((r, c)) = self.land_beside(cell, step) {
                    self.grid[r][c] = WATER;
                    self.level = level + 1;
                    let says = if FOUR.contains(&step) { PUSH } else { BRIDGE };
                    self.trace.frontier((r, c), cell, self.level, says);
                    self.trace.relabel((r, c), self.islands);
                    queue.push_back(((r, c), self.level));
                }
            }
        }
    }

    fn recurse(&mut self, cell: Cell) {
        self.grid[cell.0][cell.1] = WATER;
        self.trace.visit(cell, SINK);
        for step in FOUR {
            if let Some(next) = self.land_beside(cell, step) {
                self.level += 1;
                self.trace.frontier(next, cell, self.level, CALL);
                self.trace.relabel(next, self.islands);
                self.recurse(next);
                self.trace.note(cell, RETURN);
            }
        }
    }
}
