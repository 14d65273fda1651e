//! Guesses what a value could be drawn as: squares on a board, a grid, or trees.

use serde::Serialize;

use super::{Reader, Snapshot, Term};

/// A longer text would not fit on a square.
const MOST_LABEL_CHARS: usize = 4;
const COORDINATES: [[&str; 2]; 5] =
    [["x", "y"], ["row", "col"], ["row", "column"], ["r", "c"], ["i", "j"]];

/// Two coordinates, and what is kept with them, such as a distance.
type Labelled = (i32, i32, Option<String>);

/// One value may have several: `[[0, 1], [1, 2]]` is a grid, and a list of squares.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Shapes {
    square: Option<Labelled>,
    squares: Option<Vec<Labelled>>,
    grid: Option<Vec<Vec<String>>>,
    /// Each tree in it, level by level.
    trees: Vec<Vec<Option<String>>>,
}

impl Snapshot {
    pub fn shapes(&self) -> Shapes {
        let Some(term) = Reader::whole(&self.text) else { return Shapes::default() };
        let is_collection = term.head.is_empty() && matches!(term.bracket, Some('[' | '{'));
        let mut trees = Vec::new();
        term.find_trees(&mut trees);
        Shapes {
            square: if is_collection { None } else { term.square(false) },
            squares: is_collection.then(|| term.items.iter().map(Term::entry).collect()).flatten(),
            grid: term.grid(),
            trees,
        }
    }
}

impl Term<'_> {
    fn number(&self) -> Option<i32> {
        self.head.parse().ok()
    }

    fn label(&self) -> Option<String> {
        let term =
            if let ("Reverse", [inner]) = (self.head, &self.items[..]) { inner } else { self };
        Some(term.short()).filter(|text| text.chars().count() <= MOST_LABEL_CHARS)
    }

    /// An item of a list or a set, or an entry of a map whose keys are squares.
    fn entry(&self) -> Option<Labelled> {
        let Some(key) = &self.key else { return self.square(false) };
        let (a, b, _) = Reader::whole(key)?.square(false)?;
        Some((a, b, self.label()))
    }

    /// In a heap's item, which `is_ranked`, the cost comes before the coordinates.
    fn square(&self, is_ranked: bool) -> Option<Labelled> {
        let items = &self.items[..];
        if let ("Some" | "Reverse", [inner]) = (self.head, items) {
            return inner.square(self.head == "Reverse");
        }
        let labelled = |(a, b), used: &[usize]| {
            let other = (0..items.len()).find(|at| !used.contains(at));
            Some((a, b, other.and_then(|at| items[at].label())))
        };
        let at = |a: usize, b: usize| {
            labelled((items.get(a)?.number()?, items.get(b)?.number()?), &[a, b])
        };
        let field = |name| items.iter().position(|item| item.key.as_deref() == Some(name));
        let nested = items.iter().enumerate().find_map(|(index, item)| {
            let (a, b, _) = item.square(false).filter(|_| item.items.len() == 2)?;
            labelled((a, b), &[index])
        });
        match self.bracket? {
            '{' => COORDINATES.iter().find_map(|[a, b]| at(field(a)?, field(b)?)).or(nested),
            '[' if !self.head.is_empty() || items.len() > 3 => None,
            _ if nested.is_some() => nested,
            _ if is_ranked || items.first()?.head == "Reverse" => {
                at(items.len().checked_sub(2)?, items.len() - 1)
            }
            _ => at(0, 1),
        }
    }

    fn find_trees(&self, trees: &mut Vec<Vec<Option<String>>>) {
        if self.head == "tree" && self.bracket == Some('[') {
            let slot = |slot: &Self| (slot.head != "null").then(|| slot.short());
            trees.push(self.items.iter().map(slot).collect());
        } else {
            self.items.iter().for_each(|item| item.find_trees(trees));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shapes(text: &str) -> Shapes {
        Snapshot::of(text).shapes()
    }

    #[test]
    fn squares_are_found_however_a_search_keeps_them() {
        let ways = [
            "[((1, -2), 7)]",
            "[(1, -2, 7)]",
            "[[1, -2, 7]]",
            "{(1, -2): 7}",
            "[Reverse((7, 1, -2))]",
            "[(Reverse(7), (1, -2))]",
            "[State { moves: 7, x: 1, y: -2 }]",
            "[State { at: Point(1, -2), moves: 7 }]",
        ];
        for text in ways {
            assert_eq!(shapes(text).squares, Some(vec![(1, -2, Some("7".to_owned()))]), "{text}");
        }
        assert_eq!(shapes("{(0, 0), (3, 4)}").squares, Some(vec![(0, 0, None), (3, 4, None)]));
        assert_eq!(shapes("{}").squares, Some(Vec::new()));
        assert_eq!(shapes("Some((3, 4))").square, Some((3, 4, None)));
    }

    #[test]
    fn other_values_are_not_squares() {
        for text in ["7", "()", "[3, 4]", "[(1, \"a\")]", "{1: 2}", "[(1, 2), (3…", "\"(1, 2)\""]
        {
            assert_eq!(shapes(text), Shapes::default(), "{text}");
        }
    }

    #[test]
    fn a_grid_may_be_one_row_and_a_queue_may_hold_trees() {
        assert_eq!(shapes("[['1', '0']]").grid, Some(vec![vec!["1".to_owned(), "0".to_owned()]]));
        let leaf = "Some(N { val: 2, left: None, right: None })";
        let queue = format!("[(Some(N {{ val: 1, left: None, right: {leaf} }}), 0), ({leaf}, 1)]");
        let [one, two] = ["1", "2"].map(|text| Some(text.to_owned()));
        assert_eq!(shapes(&queue).trees, [vec![one, None, two.clone()], vec![two]]);
    }
}
