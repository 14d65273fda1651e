//! What a problem's trace.rs tells the visualiser while it searches.

use std::collections::HashMap;

/// A recording stops growing here, and is then refused.
pub const MOST_EVENTS: usize = 1_000_000;

/// The kinds of event.
pub const FRONTIER: i32 = 0;
pub const VISIT: i32 = 1;
pub const PATH: i32 = 2;
pub const NOTE: i32 = 3;

/// What the solver is doing at an event.
#[derive(Clone, Copy, PartialEq)]
pub struct Step {
    /// Text that occurs in exactly one line of the solver's file.
    pub line: &'static str,
    /// One sentence, in which `{}` stands for the square.
    pub says: &'static str,
}

/// `(x, y)` on the plane or `(row, column)` on a grid, in any integer type.
pub trait Square: Copy {
    fn pair(self) -> (i32, i32);
}

impl<T: Copy + TryInto<i32>> Square for (T, T) {
    fn pair(self) -> (i32, i32) {
        let narrow = |n: T| n.try_into().ok().expect("a square's coordinates fit in an i32");
        (narrow(self.0), narrow(self.1))
    }
}

type Pair = (i32, i32);
type Names = (String, String);

/// The board: its rows and columns unless it is the plane, the piece's symbol and name, the
/// targets, the walls, the labels, what the walls and the labels are, and the start's number.
pub type Board = (Option<Pair>, Names, Vec<Pair>, Vec<Pair>, Vec<(Pair, String)>, Names, i32);
/// An event's kind, step, group, level, two coordinates and distance.
pub type Event = [i32; 7];
/// New labels and new counts, each after the number of events so far.
pub type Changes = (Vec<(u32, Pair, String)>, Vec<(u32, String, i64)>);
/// The events, the board, each step's line and sentence, the path, and the changes.
pub type Recording = (Vec<Event>, Board, Vec<(String, String)>, Vec<Pair>, Changes);

/// The board is the endless plane unless `grid` is called.
#[derive(Default)]
pub struct Trace {
    board: Board,
    steps: Vec<Step>,
    events: Vec<Event>,
    path: Vec<Pair>,
    changes: Changes,
    group: i32,
    level: i32,
    /// How each group reached each square: from where, and in how many steps from its start.
    routes: HashMap<(i32, Pair), (Option<Pair>, i32)>,
}

impl Trace {
    pub fn grid(&mut self, rows: usize, columns: usize) {
        self.board.0 = Some((rows, columns).pair());
    }

    /// What stands on the square being visited, such as `("♞", "knight")`.
    pub fn piece(&mut self, symbol: &str, name: &str) {
        self.board.1 = (symbol.to_owned(), name.to_owned());
    }

    pub fn target(&mut self, square: impl Square) {
        self.board.2.push(square.pair());
    }

    /// A square that the search may not enter.
    pub fn wall(&mut self, square: impl Square) {
        self.board.3.push(square.pair());
    }

    /// A few characters to write on a square, such as its value.
    pub fn label(&mut self, square: impl Square, text: impl ToString) {
        self.board.4.push((square.pair(), text.to_string()));
    }

    /// What the legend calls the walls, such as "Water".
    pub fn walls_are(&mut self, name: &str) {
        self.board.5.0 = name.to_owned();
    }

    /// What the legend says of the labels, such as "The pixel's colour".
    pub fn labels_are(&mut self, meaning: &str) {
        self.board.5.1 = meaning.to_owned();
    }

    /// Numbers a route from 1, for an answer that counts its squares and not its steps.
    pub fn count_the_start(&mut self) {
        self.board.6 = 1;
    }

    /// Changes what is written on a square, from the latest event on.
    pub fn relabel(&mut self, square: impl Square, text: impl ToString) {
        self.changes.0.push((self.events.len() as u32, square.pair(), text.to_string()));
    }

    /// Sets a counter of the problem's own, such as "Islands", from the latest event on.
    pub fn count(&mut self, name: &str, value: usize) {
        self.changes.1.push((self.events.len() as u32, name.to_owned(), value as i64));
    }

    /// Says which search the next events belong to, where there are several: the two ends of a
    /// bidirectional one, or one for each island. The first is 0.
    pub fn group(&mut self, group: usize) {
        self.group = group as i32;
    }

    /// A search begins at `square`, which joins the frontier. Levels count from 0 and never go
    /// down, so a search that begins after another has ended takes a later one.
    pub fn start(&mut self, square: impl Square, level: usize, step: Step) {
        self.find(square.pair(), None, level, step);
    }

    /// `square` is reached from `from`, and joins the frontier at `level`.
    pub fn frontier<S: Square>(&mut self, square: S, from: S, level: usize, step: Step) {
        self.find(square.pair(), Some(from.pair()), level, step);
    }

    /// `square` is in the frontier already, and is reached by a shorter route through `from`.
    pub fn reroute<S: Square>(&mut self, square: S, from: S, step: Step) {
        let distance = self.distance(from.pair()) + 1;
        self.routes.insert((self.group, square.pair()), (Some(from.pair()), distance));
        self.record(NOTE, square.pair(), step);
        if self.board.4.is_empty() {
            self.relabel(square, distance + self.board.6);
        }
    }

    /// `square` leaves the frontier, to have its neighbours tried.
    pub fn visit(&mut self, square: impl Square, step: Step) {
        self.record(VISIT, square.pair(), step);
    }

    /// Something happens at `square` that changes nothing on the board.
    pub fn note(&mut self, square: impl Square, step: Step) {
        self.record(NOTE, square.pair(), step);
    }

    /// The squares from a start to `square`, as the current group reached them.
    pub fn route_to(&self, square: impl Square) -> Vec<(i32, i32)> {
        let before = |square: &Pair| self.routes.get(&(self.group, *square))?.0;
        let backwards = std::iter::successors(Some(square.pair()), before);
        let mut route: Vec<Pair> = backwards.take(self.routes.len() + 1).collect();
        route.reverse();
        route
    }

    /// The route that the answer counts.
    pub fn path(&mut self, squares: &[(i32, i32)], step: Step) {
        self.path = squares.to_vec();
        self.record(PATH, squares.last().copied().unwrap_or_default(), step);
    }

    fn find(&mut self, square: Pair, from: Option<Pair>, level: usize, step: Step) {
        let distance = from.map_or(0, |from| self.distance(from) + 1);
        self.routes.entry((self.group, square)).or_insert((from, distance));
        self.level = level as i32;
        self.record(FRONTIER, square, step);
    }

    fn distance(&self, square: Pair) -> i32 {
        self.routes.get(&(self.group, square)).map_or(0, |route| route.1)
    }

    fn record(&mut self, kind: i32, (a, b): Pair, step: Step) {
        assert!(self.events.len() < MOST_EVENTS, "the trace has more than {MOST_EVENTS} events");
        let known = self.steps.iter().position(|known| *known == step);
        let index = known.unwrap_or_else(|| {
            self.steps.push(step);
            self.steps.len() - 1
        });
        self.events.push([kind, index as i32, self.group, self.level, a, b, self.distance((a, b))]);
    }

    #[doc(hidden)]
    pub fn into_recording(self) -> Recording {
        let steps = self.steps.iter().map(|step| (step.line.to_owned(), step.says.to_owned()));
        (self.events, self.board, steps.collect(), self.path, self.changes)
    }
}
