//! Pairs the items of two lists when "equal" only means "close enough".
//!
//! An item may be close to several others, so taking the first that fits can use up the only
//! partner of a later one. This finds a maximum matching by augmenting paths, and looks for
//! partners in a k-d tree so that it need not try every pair.

use std::ops::Range;

/// What decides whether two items may be paired. Items are known by their index on their side.
pub trait Rules {
    /// Whether these coordinates are close. Moving `actual` towards `expected` must keep them so.
    fn is_close(&self, expected: f64, actual: f64) -> bool;
    /// The final check of two items whose coordinates are all close.
    fn fits(&self, expected: usize, actual: usize) -> bool;
    /// Whether this expected item is a copy of the one before it.
    fn is_repeat(&self, expected: usize) -> bool;
}

/// The items of each side that are left when as many as possible are paired. Every point has the
/// same number of coordinates, all finite.
pub(super) fn unpaired(
    expected: &[&[f64]],
    actual: &[&[f64]],
    rules: &impl Rules,
) -> [Vec<usize>; 2] {
    let tree = Tree::new(actual);
    let mut free = tree.all();
    let mut partner_of: Vec<Option<usize>> = vec![None; actual.len()];
    let mut waiting: Vec<usize> = (0..expected.len()).collect();
    let take = |from: &mut Subset, item: usize| {
        tree.take(from, 0..actual.len(), expected[item], rules, item)
    };
    loop {
        let mut unvisited = tree.all();
        let mut failed: Vec<usize> = Vec::new();
        for &start in &waiting {
            if failed.last().is_some_and(|last| last + 1 == start) && rules.is_repeat(start) {
                failed.push(start);
                continue;
            }
            // Each step is an expected item, and the partner that it would take from the next.
            let mut path: Vec<(usize, usize)> = Vec::new();
            let mut item = start;
            let mut end = take(&mut free, item);
            while end.is_none() {
                if let Some(wanted) = take(&mut unvisited, item) {
                    let Some(owner) = partner_of[wanted] else { continue };
                    path.push((item, wanted));
                    item = owner;
                    end = take(&mut free, item);
                } else if let Some((earlier, _)) = path.pop() {
                    item = earlier;
                } else {
                    break;
                }
            }
            let Some(end) = end else {
                failed.push(start);
                continue;
            };
            path.push((item, end));
            for (item, partner) in path {
                partner_of[partner] = Some(item);
            }
        }
        // A round that pairs nothing has tried every path.
        if failed.len() == waiting.len() || failed.is_empty() {
            let extra = (0..actual.len()).filter(|item| partner_of[*item].is_none());
            return [failed, extra.collect()];
        }
        waiting = failed;
    }
}

/// A k-d tree in one array. The subtree over a range of nodes has its root in the middle.
struct Tree<'a> {
    points: &'a [&'a [f64]],
    /// The index of each node's point.
    nodes: Vec<usize>,
    /// The least and greatest coordinate on each axis, in each node's subtree.
    bounds: Vec<Vec<(f64, f64)>>,
}

/// Some of a tree's nodes.
struct Subset {
    has_node: Vec<bool>,
    has_any_in_subtree: Vec<bool>,
}

fn split(range: &Range<usize>) -> (Range<usize>, usize, Range<usize>) {
    let root = range.start.midpoint(range.end);
    (range.start..root, root, root + 1..range.end)
}

impl<'a> Tree<'a> {
    fn new(points: &'a [&'a [f64]]) -> Self {
        let count = points.len();
        let mut tree =
            Self { points, nodes: (0..count).collect(), bounds: vec![Vec::new(); count] };
        tree.build(0..count);
        tree
    }

    fn build(&mut self, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        let points = self.points;
        let nodes = &mut self.nodes[range.clone()];
        let mut bounds = vec![(f64::MAX, f64::MIN); points[0].len()];
        for node in nodes.iter() {
            for ((least, greatest), value) in bounds.iter_mut().zip(points[*node]) {
                *least = least.min(*value);
                *greatest = greatest.max(*value);
            }
        }
        // The spread is relative, because the tolerance is.
        let spread = |axis: usize| {
            let (least, greatest) = bounds[axis];
            (greatest - least) / least.abs().max(greatest.abs()).max(1.0)
        };
        let (left, root, right) = split(&range);
        if let Some(axis) = (0..bounds.len()).max_by(|a, b| spread(*a).total_cmp(&spread(*b))) {
            nodes.select_nth_unstable_by(left.len(), |a, b| {
                points[*a][axis].total_cmp(&points[*b][axis]).then(a.cmp(b))
            });
        }
        self.bounds[root] = bounds;
        self.build(left);
        self.build(right);
    }

    fn all(&self) -> Subset {
        let all = vec![true; self.nodes.len()];
        Subset { has_node: all.clone(), has_any_in_subtree: all }
    }

    /// Removes from `subset` the first partner in `range` for the expected `item` at `point`.
    fn take(
        &self,
        subset: &mut Subset,
        range: Range<usize>,
        point: &[f64],
        rules: &impl Rules,
        item: usize,
    ) -> Option<usize> {
        let has_any = |subset: &Subset, range: &Range<usize>| {
            !range.is_empty() && subset.has_any_in_subtree[split(range).1]
        };
        let reaches = |(value, (least, greatest)): (&f64, &(f64, f64))| {
            rules.is_close(*value, value.clamp(*least, *greatest))
        };
        let (left, root, right) = split(&range);
        if !has_any(subset, &range) || !point.iter().zip(&self.bounds[root]).all(reaches) {
            return None;
        }
        let mut found = self.take(subset, left.clone(), point, rules, item);
        let own = self.nodes[root];
        if found.is_none()
            && subset.has_node[root]
            && point.iter().zip(self.points[own]).all(|(e, a)| rules.is_close(*e, *a))
            && rules.fits(item, own)
        {
            subset.has_node[root] = false;
            found = Some(own);
        }
        let found = found.or_else(|| self.take(subset, right.clone(), point, rules, item))?;
        subset.has_any_in_subtree[root] =
            subset.has_node[root] || has_any(subset, &left) || has_any(subset, &right);
        Some(found)
    }
}
