use std::collections::VecDeque;

type Pixel = (usize, usize);

const FOUR: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const EIGHT: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

const START: Step = Step { line: "VecDeque::from", says: "Mark the start, {}, and queue it." };
const TAKE: Step = Step { line: "pop_front", says: "Take {} from the queue and paint it." };
const PUSH: Step =
    Step { line: "push_back", says: "{} has the old colour and no mark. Mark it and queue it." };
const LEAK: Step = Step { line: "push_back", says: "{} is wrongly queued across a corner." };
const SKIP: Step =
    Step { line: "let inside", says: "{} has the old colour, but is wrongly taken to be outside." };

const SAME: Step =
    Step { line: "if old != color", says: "{} has the new colour already, so nothing changes." };
const FIRST_CALL: Step = Step { line: "paint(&mut image", says: "Call paint on the start, {}." };
const PAINT: Step = Step { line: "image[row][column] = new", says: "Paint {}." };
const CALL: Step =
    Step { line: "paint(image, r, c", says: "{} has the old colour. Go there at once." };
const RETURN: Step =
    Step { line: "for (down, right)", says: "Come back to {}, to try any neighbours it has left." };

const SEED: Step = Step { line: "painted[sr][sc] = true", says: "Mark the start, {}." };
const PAINT_SEED: Step = Step { line: "image[sr][sc] = color", says: "Paint {}." };
const SWEEP: Step = Step { line: "grew = false", says: "Begin a sweep of the whole image at {}." };
const TOUCH: Step = Step { line: "if waiting", says: "{} has the old colour and touches paint." };
const PAINT_SWEPT: Step = Step { line: "image[row][column] = color", says: "Paint {}." };

pub fn trace(
    trace: &mut Trace,
    solver: &str,
    image: Vec<Vec<i32>>,
    sr: i32,
    sc: i32,
    color: i32,
) -> Vec<Vec<i32>> {
    let start = (sr as usize, sc as usize);
    let old = image[start.0][start.1];
    trace.grid(image.len(), image[0].len());
    trace.piece("●", "brush");
    trace.walls_are("Another colour");
    trace.labels_are("The pixel's colour now");
    trace.count("Painted", 0);
    for (row, pixels) in image.iter().enumerate() {
        for (column, &pixel) in pixels.iter().enumerate() {
            trace.label((row, column), pixel);
            if pixel != old {
                trace.wall((row, column));
            }
        }
    }
    let seen = vec![vec![false; image[0].len()]; image.len()];
    let mut fill = Fill { trace, image, seen, old, color, painted: 0, calls: 0 };
    match solver {
        "recursion" if old == color => {
            fill.trace.start(start, 0, SAME);
        }
        "recursion" => {
            fill.trace.start(start, 0, FIRST_CALL);
            fill.recurse(start);
        }
        "sweeps" => fill.sweep(start),
        "diagonal_leak" => fill.search(start, &EIGHT, 0),
        "skips_index_zero" => fill.search(start, &FOUR, 1),
        _ => fill.search(start, &FOUR, 0),
    }
    fill.image
}

struct Fill<'a> {
    trace: &'a mut Trace,
    image: Vec<Vec<i32>>,
    seen: Vec<Vec<bool>>,
    old: i32,
    color: i32,
    painted: usize,
    /// A depth-first search has no levels, so each call gets one of its own.
    calls: usize,
}

impl Fill<'_> {
    fn beside(&self, (row, column): Pixel, (down, right): (isize, isize)) -> Option<Pixel> {
        let (r, c) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        (r < self.image.len() && c < self.image[r].len()).then_some((r, c))
    }

    fn waiting(&self, (row, column): Pixel) -> bool {
        self.image[row][column] == self.old && !self.seen[row][column]
    }

    fn paint(&mut self, (row, column): Pixel, step: Step) {
        self.seen[row][column] = true;
        self.image[row][column] = self.color;
        self.painted += 1;
        self.trace.visit((row, column), step);
        self.trace.relabel((row, column), self.color);
        self.trace.count("Painted", self.painted);
    }

    /// `least` is the lowest row or column that the solver will step into.
    fn search(&mut self, start: Pixel, steps: &[(isize, isize)], least: usize) {
        self.trace.start(start, 0, START);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((pixel, level)) = queue.pop_front() {
            self.paint(pixel, TAKE);
            for &step in steps {
                let Some((r, c)) = self.beside(pixel, step).filter(|&next| self.waiting(next))
                else {
                    continue;
                };
                if r < least || c < least {
                    self.trace.note((r, c), SKIP);
                    continue;
                }
                self.seen[r][c] = true;
                let says = if FOUR.contains(&step) { PUSH } else { LEAK };
                self.trace.frontier((r, c), pixel, level + 1, says);
                queue.push_back(((r, c), level + 1));
            }
        }
    }

    fn recurse(&mut self, pixel: Pixel) {
        self.paint(pixel, PAINT);
        for step in FOUR {
            if let Some(next) = self.beside(pixel, step).filter(|&next| self.waiting(next)) {
                self.calls += 1;
                self.trace.frontier(next, pixel, self.calls, CALL);
                self.recurse(next);
                self.trace.note(pixel, RETURN);
            }
        }
    }

    /// Each sweep is a level.
    fn sweep(&mut self, start: Pixel) {
        self.trace.start(start, 0, SEED);
        self.paint(start, PAINT_SEED);
        let (rows, columns) = (self.image.len(), self.image[0].len());
        for level in 1.. {
            self.trace.note((0, 0), SWEEP);
            let mut grew = false;
            for pixel in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                if !self.waiting(pixel) {
                    continue;
                }
                let mut around = FOUR.into_iter().filter_map(|step| self.beside(pixel, step));
                if let Some(from) = around.find(|&(r, c)| self.seen[r][c]) {
                    self.trace.frontier(pixel, from, level, TOUCH);
                    self.paint(pixel, PAINT_SWEPT);
                    grew = true;
                }
            }
            if !grew {
                break;
            }
        }
    }
}
