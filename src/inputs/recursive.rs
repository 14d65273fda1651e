//! Random values of recursive types. The number of nodes is chosen first, and then shared out.

use super::random::Draw;
use super::usual_max;
use crate::values::domain::Domain;
use crate::values::{Choices, MOST_DEPTH, Value};

/// Inputs stay short of the limit, since an answer may be a little deeper than its input.
const USUAL_DEPTH: usize = MOST_DEPTH - 56;

/// A value of a recursive type with as near `nodes` nodes as its variants allow. If it `is_deep`,
/// each node passes all that it can to one child.
pub(super) fn grow(
    draw: &mut Draw,
    domain: &Domain,
    nodes: usize,
    is_deep: bool,
    room: usize,
) -> Value {
    let levels = domain.choices().map_or(0, |choices| choices.len.min);
    let room = room / (nodes + 1);
    let mut grower = Grower { draw, is_deep, room, made: 0 };
    grower.value(domain, nodes, levels.clamp(USUAL_DEPTH, MOST_DEPTH))
}

struct Grower<'d, 'r> {
    draw: &'d mut Draw<'r>,
    is_deep: bool,
    /// For the other values in each node.
    room: usize,
    made: usize,
}

impl Grower<'_, '_> {
    fn value(&mut self, domain: &Domain, nodes: usize, levels: usize) -> Value {
        match (domain, domain.choices()) {
            _ if !domain.has_nodes() => self.draw.value(domain, self.room),
            (_, Some(choices)) => self.variant(choices, nodes, levels),
            (Domain::Option(inner), _) if nodes >= inner.fewest_nodes().max(1) => {
                self.value(inner, nodes, levels)
            }
            (Domain::Tuple(fields), _) => {
                Value::List(self.parts(&Vec::from_iter(fields), nodes, levels))
            }
            (Domain::List { len, item, .. } | Domain::Keyed { len, item, .. }, _) => {
                let most = usual_max(*len, nodes / item.fewest_nodes().max(1));
                let least = len.min.max(1).min(most);
                let count = if self.is_deep { least } else { self.draw.rng.between(least, most) };
                let items = self.parts(&vec![&**item; count], nodes, levels);
                match domain {
                    Domain::Keyed { keyed, .. } => keyed.with(items),
                    _ => Value::List(items),
                }
            }
            _ => Value::None,
        }
    }

    fn variant(&mut self, choices: &Choices, nodes: usize, levels: usize) -> Value {
        let own = usize::from(choices.definition.is_recursive);
        self.made += own;
        let levels = levels.saturating_sub(own);
        let nodes = if levels == 0 { 0 } else { nodes.saturating_sub(own) };
        let fewest = choices.variants().map(|(_, fields)| fields.fewest_nodes()).min().unwrap_or(0);
        let fits = |fields: &Domain| fields.fewest_nodes() <= nodes.max(fewest);
        let mut open: Vec<_> = choices.variants().filter(|(_, fields)| fits(fields)).collect();
        if nodes > 0 && open.iter().any(|(_, fields)| fields.has_nodes()) {
            open.retain(|(_, fields)| fields.has_nodes());
        }
        let (variant, fields) = *self.draw.rng.pick(&open);
        variant.with(self.value(fields, nodes, levels).into_items())
    }

    /// Each part gets the nodes that it needs and a share of the rest. What it leaves goes to the next.
    fn parts(&mut self, parts: &[&Domain], nodes: usize, levels: usize) -> Vec<Value> {
        let needed = parts.iter().map(|part| part.fewest_nodes()).fold(0, usize::saturating_add);
        let spare = nodes.saturating_sub(needed);
        let takers = parts.iter().filter(|part| part.has_nodes()).count();
        let mut cut = || match self.is_deep {
            true => spare * usize::from(self.draw.rng.chance(50)),
            false => self.draw.rng.between(0, spare),
        };
        let mut cuts: Vec<usize> = (1..takers).map(|_| cut()).chain([spare]).collect();
        cuts.sort_unstable();
        let mut cuts = cuts.into_iter();
        let start = self.made;
        let mut needed_so_far = 0;
        let mut values = Vec::with_capacity(parts.len());
        for part in parts {
            needed_so_far += part.fewest_nodes();
            let spare_so_far = if part.has_nodes() { cuts.next().unwrap_or(spare) } else { 0 };
            let share = (needed_so_far + spare_so_far).saturating_sub(self.made - start);
            values.push(self.value(part, share, levels));
        }
        values
    }
}
