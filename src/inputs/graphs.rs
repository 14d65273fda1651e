//! Shrinking steps for a graph that is given as a list of links, such as `[from, to, weight]`.
//!
//! Removing one link from a long path cuts the path, and so loses the failure. These steps remove a
//! node instead, and number the others again. Nothing says that a list is a graph, so any list of
//! short rows of numbers is tried as one.

use std::collections::{BTreeSet, HashSet};

use crate::values::Value;
use crate::values::domain::Domain;

const MOST_LINKS: usize = 1000;
const MOST_COLUMNS: usize = 4;

type Link = Vec<i128>;

pub(super) fn steps<'a>(domain: &'a Domain, input: &'a Value) -> impl Iterator<Item = Value> + 'a {
    let parameters = if let Domain::Tuple(all) = domain { &all[..] } else { &[] };
    let graphs = parameters.iter().zip(input.items()).enumerate();
    let graphs = graphs.filter_map(|(index, (domain, value))| {
        let Domain::List { item, rules, .. } = domain else { return None };
        let links = value.items().iter().map(link).collect::<Option<Vec<_>>>()?;
        let is_graph = !rules.even_rows() && links.len() <= MOST_LINKS;
        is_graph.then(|| Graph { input, index, links, heaviest: heaviest(item) })
    });
    graphs.flat_map(|graph| {
        let nodes: BTreeSet<i128> =
            graph.links.iter().flat_map(|link| [link[0], link[1]]).collect();
        // The number below a node is tried too, in case no link uses it.
        let removals =
            BTreeSet::from_iter(nodes.iter().flat_map(|node| [node.saturating_sub(1), *node]));
        let removals = removals.into_iter().rev().map(|node| (node, None));
        let merges = graph.links.iter().enumerate().flat_map(|(at, link)| {
            [(link[1], link[0]), (link[0], link[1])].map(|(node, into)| (node, Some((at, into))))
        });
        let all = Vec::from_iter(removals.chain(merges));
        all.into_iter().filter_map(move |(node, merge)| graph.without(node, merge))
    })
}

fn link(row: &Value) -> Option<Link> {
    let number = |item: &Value| if let Value::Int(n) = item { Some(*n) } else { None };
    let is_link = matches!(row, Value::List(items) if (2..=MOST_COLUMNS).contains(&items.len()));
    is_link.then(|| row.items().iter().map(number).collect())?
}

/// The greatest weight that a link may have.
fn heaviest(link: &Domain) -> i128 {
    let weight = match link {
        Domain::List { item, .. } => Some(&**item),
        Domain::Tuple(fields) => fields.get(2),
        _ => None,
    };
    if let Some(Domain::Int { max, .. }) = weight { *max } else { 0 }
}

struct Graph<'a> {
    input: &'a Value,
    /// Which parameter it is.
    index: usize,
    links: Vec<Link>,
    heaviest: i128,
}

impl Graph<'_> {
    /// `merge` has the index of a link, and the node at its other end, which takes over this node's
    /// links. Every other number parameter is taken to be a node, or the count of them.
    fn without(&self, node: i128, merge: Option<(usize, i128)>) -> Option<Value> {
        let renumbered = |old: i128| {
            let old = if old == node { merge?.1 } else { old };
            Some(old - i128::from(old > node))
        };
        // Numbering again moves towards zero only if no node is negative.
        if node < 0 || merge.is_some_and(|(_, into)| into == node) {
            return None;
        }
        // The other links take on the lost weight, so that a path stays as long as it was.
        let mut spare = merge.and_then(|(at, _)| self.links[at].get(2).copied()).unwrap_or(0);
        let mut pairs = HashSet::new();
        let links = self.links.iter().filter_map(|link| {
            let ends = [renumbered(link[0])?, renumbered(link[1])?];
            let is_repeat = !pairs.insert(ends);
            if merge.is_some() && (is_repeat || (ends[0] == ends[1] && link[0] != link[1])) {
                return None;
            }
            let mut link = [&ends, &link[2..]].concat();
            if let Some(weight) = link.get_mut(2) {
                let taken = spare.min(self.heaviest.saturating_sub(*weight)).max(0);
                (*weight, spare) = (*weight + taken, spare - taken);
            }
            Some(Value::List(link.into_iter().map(Value::Int).collect()))
        });
        let links = Value::List(links.collect());
        let count = self.input.items().iter().filter_map(|value| match value {
            Value::Int(number) => Some(*number),
            _ => None,
        });
        let count = count.max();
        let parameter = |(index, value): (usize, &Value)| match *value {
            _ if index == self.index => links.clone(),
            Value::Int(number) if number == node && Some(number) != count => {
                Value::Int(renumbered(number).unwrap_or(number))
            }
            Value::Int(number) => Value::Int(number - i128::from(number >= node.max(1))),
            _ => value.clone(),
        };
        Some(Value::List(self.input.items().iter().enumerate().map(parameter).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::{Signature, arguments};

    #[test]
    fn a_path_loses_a_node_and_keeps_its_length_and_its_start() {
        let signature = Signature::parse("fn f(links: Vec<[u8; 3]>, n: u8, k: u8) -> u8").unwrap();
        let words = ["links=[[3, 1, 250], [1, 2, 9], [2, 4, 1]]", "n=4", "k=3"].map(String::from);
        let input = arguments::parse(&signature, &words).unwrap();
        let domain = Domain::unbounded(&signature.input);
        let all = Vec::from_iter(steps(&domain, &input).map(|step| step.to_string()));
        assert!(all.contains(&"[[[2, 1, 255], [1, 3, 5]], 3, 2]".to_owned()), "{all:?}");
        assert!(all.contains(&"[[[3, 1, 250], [1, 2, 9]], 3, 3]".to_owned()), "{all:?}");
    }
}
