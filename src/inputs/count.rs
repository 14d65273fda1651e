use super::{as_list, row_bounds, row_of_width};
use crate::values::domain::{Domain, Len};

/// With more lengths than this, a domain is too large to try in full, so it is not counted.
const MOST_LENGTHS: usize = 1000;

/// How many values the bounds allow, counting those that `distinct` or `sorted` would refuse, and
/// each order of a set or a map. `None` if they are endless or beyond counting.
pub fn count(domain: &Domain) -> Option<u64> {
    match domain {
        Domain::Int { min, max, .. } => u64::try_from(max.abs_diff(*min)).ok()?.checked_add(1),
        Domain::Float { .. } => None,
        Domain::Bool => Some(2),
        Domain::Char(set) => Some(set.as_ref()?.chars().len() as u64),
        Domain::Str { len, chars } => {
            let symbols = chars.as_ref()?.chars().len() as u64;
            over_lengths(*len, |len| power(symbols, len))
        }
        Domain::List { len, item, rules } if rules.even_rows() => over_lengths(*len, |rows| {
            let widths = row_bounds(item);
            let grids = |width| power(count(&row_of_width(item, width))?, rows);
            match rows {
                0 => Some(1),
                _ if !rules.square => over_lengths(widths, grids),
                _ if widths.allows(rows) => grids(rows),
                _ => Some(0),
            }
        }),
        Domain::List { len, item, .. } => over_lengths(*len, |len| power(count(item)?, len)),
        Domain::Tuple(fields) => {
            fields.iter().try_fold(1u64, |product, field| product.checked_mul(count(field)?))
        }
        Domain::Calls(bounds) => {
            let mut later = bounds.methods[1..].iter();
            let choices = later.try_fold(0u64, |sum, method| sum.checked_add(count(method)?))?;
            over_lengths(bounds.len, |len| power(choices, len - 1))?
                .checked_mul(count(&bounds.methods[0])?)
        }
        Domain::Keyed { keyed, len, item } => count(&as_list(keyed, *len, item)),
        Domain::Named(choices) => {
            choices.variants().try_fold(0u64, |sum, (_, fields)| sum.checked_add(count(fields)?))
        }
        Domain::Again(_) => None,
        Domain::Option(inner) => count(inner)?.checked_add(1),
        Domain::Tree { len, item } => {
            over_lengths(*len, |nodes| tree_shapes(nodes)?.checked_mul(power(count(item)?, nodes)?))
        }
    }
}

fn power(base: u64, exponent: usize) -> Option<u64> {
    base.checked_pow(u32::try_from(exponent).ok()?)
}

fn over_lengths(len: Len, mut count: impl FnMut(usize) -> Option<u64>) -> Option<u64> {
    let max = len.max.filter(|max| max - len.min < MOST_LENGTHS)?;
    (len.min..=max).try_fold(0u64, |sum, len| sum.checked_add(count(len)?))
}

/// The Catalan number.
fn tree_shapes(nodes: usize) -> Option<u64> {
    (0..nodes as u64).try_fold(1u64, |shapes, n| Some(shapes.checked_mul(4 * n + 2)? / (n + 2)))
}
