//! Making inputs from bounds, and making them smaller. Nothing here does I/O or knows `require`.
//!
//! Kits store only counts and seeds, so what `smallest`, `boundary` and `random` give for a
//! domain must never change.

mod boundary;
mod calls;
mod count;
mod distinct_nodes;
mod graphs;
mod random;
mod recursive;
mod shapes;
mod shrink;
mod simplest;
mod smallest;
mod smallest_calls;

pub use boundary::boundary;
pub use count::count;
pub use distinct_nodes::with_distinct_nodes;
pub use random::{LARGEST_SIZE, random};
pub use shrink::smaller;
pub use simplest::simplest;
pub use smallest::Smallest;

use crate::values::domain::{Domain, Len, ListRules};
use crate::values::{CharSet, Keyed};

/// No generated input holds more values than about this.
const MOST_VALUES: usize = 1_000_000;
/// Where a problem states no bound, generated values stay small, so that a solution is not tested on
/// values that the author never meant to allow.
const UNSTATED_MAGNITUDE: i128 = 100;
const UNSTATED_LEN: usize = 12;

fn usual_range(min: i128, max: i128, declared: bool) -> (i128, i128) {
    if declared { (min, max) } else { (min.max(-UNSTATED_MAGNITUDE), UNSTATED_MAGNITUDE) }
}

fn usual_float_range(range: Option<(f64, f64)>) -> (f64, f64) {
    range.unwrap_or((-UNSTATED_MAGNITUDE as f64, UNSTATED_MAGNITUDE as f64))
}

/// The longest length to generate when there is room for `room` values.
fn usual_max(len: Len, room: usize) -> usize {
    len.max.unwrap_or(UNSTATED_LEN).min(room).max(len.min)
}

fn usual_chars(chars: &Option<CharSet>) -> &[char] {
    static LOWERCASE: std::sync::LazyLock<CharSet> = std::sync::LazyLock::new(CharSet::lowercase);
    chars.as_ref().unwrap_or(&LOWERCASE).chars()
}

/// The bounds on the length of a grid's row.
fn row_bounds(row: &Domain) -> Len {
    match row {
        Domain::Str { len, .. } | Domain::List { len, .. } => *len,
        _ => Len::default(),
    }
}

/// A row's domain with its length fixed.
fn row_of_width(row: &Domain, width: usize) -> Domain {
    let mut row = row.clone();
    if let Domain::Str { len, .. } | Domain::List { len, .. } = &mut row {
        *len = Len::exactly(width);
    }
    row
}

/// The bounds on the keys of a set or a map.
fn key_bounds<'d>(keyed: &Keyed, item: &'d Domain) -> &'d Domain {
    match item {
        Domain::Tuple(entry) if keyed.is_map => &entry[0],
        _ => item,
    }
}

/// A set or a map as a list, which is no longer than the number of keys that there are.
fn as_list(keyed: &Keyed, len: Len, item: &Domain) -> Domain {
    let keys = count(key_bounds(keyed, item)).and_then(|keys| usize::try_from(keys).ok());
    let max = [len.max, keys].into_iter().flatten().min().map(|max| max.max(len.min));
    Domain::List { len: Len { max, ..len }, item: item.clone().into(), rules: ListRules::default() }
}
