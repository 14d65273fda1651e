//! The shapes of all values with one total length. A shape fixes every length, but no scalar.

use std::sync::Arc;

use super::{MOST_VALUES, as_list, row_bounds, row_of_width, usual_chars, usual_float_range};
use crate::values::domain::Domain;
use crate::values::tree::Layout;
use crate::values::{Choices, Definition, FloatType, Keyed, MOST_DEPTH, Value, Variant};

/// How much building the shapes of one length may cost before they count as too many.
const MOST_WORK: usize = 4 * MOST_VALUES;

/// An open scalar is a range of integers: a character is its position in the allowed set.
#[derive(Clone)]
pub enum Shape {
    Fixed(Value),
    Int(i128, i128),
    /// Only whole numbers are enumerated.
    Float(FloatType, i128, i128),
    Bool,
    Char(std::rc::Rc<[char]>),
    Str(usize, std::rc::Rc<[char]>),
    List(Vec<Shape>),
    /// Its keys come in every order, and may repeat.
    Keyed(Arc<Keyed>, Box<Shape>),
    Variant(Arc<Variant>, Box<Shape>),
    /// An enum with no fields, whose variant is an open scalar.
    Name(Arc<Definition>),
}

impl Shape {
    /// Appends the range of each open scalar, in reading order.
    pub fn ranges(&self, out: &mut Vec<(i128, i128)>) {
        match self {
            Shape::Fixed(_) => {}
            Shape::Int(min, max) | Shape::Float(_, min, max) => out.push((*min, *max)),
            Shape::Bool => out.push((0, 1)),
            Shape::Char(chars) => out.push((0, chars.len() as i128 - 1)),
            Shape::Str(len, chars) => {
                out.extend(std::iter::repeat_n((0, chars.len() as i128 - 1), *len));
            }
            Shape::List(items) => items.iter().for_each(|item| item.ranges(out)),
            Shape::Keyed(_, parts) | Shape::Variant(_, parts) => parts.ranges(out),
            Shape::Name(definition) => out.push((0, definition.variants().len() as i128 - 1)),
        }
    }

    pub fn fill(&self, numbers: &mut std::slice::Iter<i128>) -> Value {
        let mut next = || numbers.next().copied().unwrap_or(0);
        match self {
            Shape::Fixed(value) => value.clone(),
            Shape::Int(..) => Value::Int(next()),
            Shape::Float(ty, ..) => Value::Float(ty.round(next() as f64)),
            Shape::Bool => Value::Bool(next() == 1),
            Shape::Char(chars) => Value::Char(chars[next() as usize]),
            Shape::Str(len, chars) => {
                Value::Str((0..*len).map(|_| chars[next() as usize]).collect())
            }
            Shape::List(items) => {
                Value::List(items.iter().map(|item| item.fill(numbers)).collect())
            }
            Shape::Keyed(keyed, items) => {
                Value::Keyed(keyed.clone(), items.fill(numbers).into_items().into())
            }
            Shape::Variant(variant, fields) => variant.with(fields.fill(numbers).into_items()),
            Shape::Name(definition) => definition.variants()[next() as usize].with(Vec::new()),
        }
    }

    fn cost(&self) -> usize {
        match self {
            Shape::List(items) => 1 + items.iter().map(Shape::cost).sum::<usize>(),
            Shape::Keyed(_, parts) | Shape::Variant(_, parts) => parts.cost(),
            Shape::Str(len, _) => 1 + len,
            _ => 1,
        }
    }
}

/// The least and greatest total length: characters, items, nodes and present options.
pub(super) fn total_lengths(domain: &Domain) -> (usize, usize) {
    match domain {
        Domain::Str { len, .. } | Domain::Tree { len, .. } => {
            (len.min, len.max.unwrap_or(usize::MAX))
        }
        Domain::List { len, item, rules } => {
            let longest = len.max.unwrap_or(usize::MAX);
            let (least, mut most) = total_lengths(item);
            if rules.square {
                most = most.min(total_lengths(&row_of_width(item, longest)).1);
            }
            let least = len.min.saturating_mul(least.saturating_add(1));
            (least, longest.saturating_mul(most.saturating_add(1)))
        }
        Domain::Tuple(fields) => fields.iter().map(total_lengths).fold((0, 0), add_lengths),
        Domain::Option(inner) => (0, total_lengths(inner).1.saturating_add(1)),
        Domain::Keyed { keyed, len, item } => total_lengths(&as_list(keyed, *len, item)),
        Domain::Named(choices) if choices.definition.is_recursive => {
            (domain.fewest_nodes().max(choices.len.min), usize::MAX)
        }
        Domain::Named(choices) => {
            let each = choices.variants().map(|(_, fields)| total_lengths(fields));
            each.fold((usize::MAX, 0), |all, one| (all.0.min(one.0), all.1.max(one.1)))
        }
        Domain::Again(_) => (domain.fewest_nodes(), usize::MAX),
        _ => (0, 0),
    }
}

fn add_lengths(a: (usize, usize), b: (usize, usize)) -> (usize, usize) {
    (a.0.saturating_add(b.0), a.1.saturating_add(b.1))
}

/// `None` if there are too many to hold.
pub(super) fn with_length(domain: &Domain, length: usize) -> Option<Vec<Shape>> {
    Builder { work_left: MOST_WORK.checked_sub(length)? }.shapes(domain, length)
}

struct Builder {
    work_left: usize,
}

impl Builder {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.checked_sub(work)?;
        Some(())
    }

    fn shapes(&mut self, domain: &Domain, length: usize) -> Option<Vec<Shape>> {
        self.spend(1)?;
        let (least, most) = total_lengths(domain);
        if length < least || length > most {
            return Some(Vec::new());
        }
        Some(match domain {
            Domain::Int { min, max, .. } => vec![Shape::Int(*min, *max)],
            Domain::Float { ty, range } => {
                let (min, max) = usual_float_range(*range);
                if min.ceil() <= max.floor() {
                    vec![Shape::Float(*ty, min.ceil() as i128, max.floor() as i128)]
                } else {
                    vec![Shape::Fixed(Value::Float(0f64.clamp(min, max)))]
                }
            }
            // `SmallestCalls` orders these.
            Domain::Calls(_) => return None,
            Domain::Bool => vec![Shape::Bool],
            Domain::Char(chars) => vec![Shape::Char(usual_chars(chars).into())],
            Domain::Str { chars, .. } => vec![Shape::Str(length, usual_chars(chars).into())],
            Domain::Option(_) if length == 0 => vec![Shape::Fixed(Value::None)],
            Domain::Option(inner) => self.shapes(inner, length - 1)?,
            Domain::Tuple(fields) => self.sequences(&fields.iter().collect::<Vec<_>>(), length)?,
            Domain::Keyed { keyed, len, item } => {
                let lists = self.shapes(&as_list(keyed, *len, item), length)?.into_iter();
                lists.map(|list| Shape::Keyed(keyed.clone(), list.into())).collect()
            }
            Domain::Named(_) | Domain::Again(_) => self.variants(domain.choices()?, length)?,
            Domain::Tree { item, .. } => self.trees(item, length)?,
            Domain::List { len, item, rules } => {
                let (least, most) = total_lengths(item);
                let fewest = length.div_ceil(most.saturating_add(1)).max(len.min);
                let most_items = (length / least.saturating_add(1)).min(len.max.unwrap_or(length));
                let mut shapes = Vec::new();
                for count in fewest..=most_items {
                    let inner = length - count;
                    if count == 0 || !rules.even_rows() {
                        shapes.extend(self.sequences(&vec![&**item; count], inner)?);
                        continue;
                    }
                    let widths =
                        (0..=inner / count).filter(|width| row_bounds(item).allows(*width));
                    for width in widths.filter(|width| !rules.square || *width == count) {
                        let row = row_of_width(item, width);
                        shapes.extend(self.sequences(&vec![&row; count], inner)?);
                    }
                }
                shapes
            }
        })
    }

    fn variants(&mut self, choices: &Choices, length: usize) -> Option<Vec<Shape>> {
        let definition = &choices.definition;
        if definition.has_no_fields() {
            return Some(vec![Shape::Name(definition.clone())]);
        }
        // Each node is one more level of recursion here.
        if definition.is_recursive && length > MOST_DEPTH / 4 {
            return None;
        }
        let mut shapes = Vec::new();
        for (variant, fields) in choices.variants() {
            let found = self.shapes(fields, length - usize::from(definition.is_recursive))?;
            self.spend(found.len())?;
            shapes.extend(found.into_iter().map(|one| Shape::Variant(variant.clone(), one.into())));
        }
        Some(shapes)
    }

    /// Every way to share `length` among `parts`.
    fn sequences(&mut self, parts: &[&Domain], length: usize) -> Option<Vec<Shape>> {
        self.spend(parts.len())?;
        let mut after = vec![(0, 0); parts.len() + 1];
        for (index, part) in parts.iter().enumerate().rev() {
            after[index] = add_lengths(after[index + 1], total_lengths(part));
        }
        let mut partial = vec![(Vec::new(), length)];
        for (part, (least_after, most_after)) in parts.iter().zip(&after[1..]) {
            let mut longer = Vec::new();
            for (prefix, left) in partial {
                let Some(room) = usize::checked_sub(left, *least_after) else { continue };
                let (least, most) = total_lengths(part);
                let mut choices = Vec::new();
                for share in least.max(left.saturating_sub(*most_after))..=most.min(room) {
                    let shapes = self.shapes(part, share)?;
                    choices.extend(shapes.into_iter().map(|shape| (shape, share)));
                }
                if choices.len() > 1 {
                    self.spend(choices.len() * prefix.iter().map(Shape::cost).sum::<usize>())?;
                }
                let prefixes = std::iter::repeat_n(prefix, choices.len());
                for (mut prefix, (shape, share)) in prefixes.zip(choices) {
                    prefix.push(shape);
                    longer.push((prefix, left - share));
                }
            }
            partial = longer;
        }
        let complete = partial.into_iter().filter(|(_, left)| *left == 0);
        Some(complete.map(|(items, _)| Shape::List(items)).collect())
    }

    fn trees(&mut self, item: &Domain, nodes: usize) -> Option<Vec<Shape>> {
        let node = self.shapes(item, 0)?.pop()?;
        let mut trees = Vec::new();
        let mut pending = vec![(Vec::new(), Layout::default())];
        while let Some((slots, layout)) = pending.pop() {
            self.spend(slots.len())?;
            if layout.nodes() == nodes {
                trees.push(Shape::List(slots));
                continue;
            }
            for (is_node, slot) in [(true, node.clone()), (false, Shape::Fixed(Value::None))] {
                let mut layout = layout.clone();
                if layout.push(is_node) && layout.open_slots() > 0 {
                    pending.push(([slots.as_slice(), &[slot]].concat(), layout));
                }
            }
        }
        Some(trees)
    }
}
