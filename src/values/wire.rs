//! Values as the bytes that travel to and from a solver. `build::runtime` is the other end.
//!
//! Numbers are little-endian at their own width; a length is a `u32`; an option, and each slot of
//! a tree, starts with a byte that says whether it is there. A struct or an enum starts with the
//! byte of its variant. The items of a set or a map are in the order of their bytes, so that equal
//! values have equal bytes. The type is known at both ends.

use std::sync::Arc;

use super::{Definition, FloatType, Keyed, MOST_DEPTH, Type, Value, tree};

pub fn encode(ty: &Type, value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    append(ty, value, &mut bytes);
    bytes
}

pub fn append(ty: &Type, value: &Value, out: &mut Vec<u8>) {
    let length = |out: &mut Vec<u8>, len: usize| out.extend((len as u32).to_le_bytes());
    match (ty, value) {
        (Type::Option(inner), _) => append_option(inner, value, out),
        (Type::Int(int), Value::Int(n)) => out.extend(&n.to_le_bytes()[..int.bytes]),
        (Type::Int(_), Value::Huge(n)) => out.extend(n.to_le_bytes()),
        (Type::Float(FloatType::F32), Value::Float(n)) => out.extend((*n as f32).to_le_bytes()),
        (Type::Float(FloatType::F64), Value::Float(n)) => out.extend(n.to_le_bytes()),
        (Type::Bool, Value::Bool(flag)) => out.push(u8::from(*flag)),
        (Type::Char, Value::Char(c)) => out.extend(u32::from(*c).to_le_bytes()),
        (Type::Str, Value::Str(text)) => {
            length(out, text.len());
            out.extend(text.as_bytes());
        }
        (Type::Tuple(fields), Value::List(items)) => {
            fields.iter().zip(items).for_each(|(ty, item)| append(ty, item, out));
        }
        (Type::Calls(types), Value::List(calls)) => {
            length(out, calls.len());
            for call in calls {
                out.push(call.tag() as u8);
                append(&types[call.tag()], call.payload(), out);
            }
        }
        (_, Value::Variant(variant, items)) => {
            out.push(variant.index);
            variant.fields.iter().zip(items).for_each(|(field, item)| append(&field.ty, item, out));
        }
        (_, Value::Keyed(keyed, items)) => {
            length(out, items.len());
            let mut edges = vec![out.len()];
            for item in items {
                append(&keyed.item, item, out);
                edges.push(out.len());
            }
            sort_items(out, &edges);
        }
        (Type::Tree, Value::List(slots)) => {
            length(out, slots.len());
            slots.iter().for_each(|slot| append_option(&Type::NODE_VALUE, slot, out));
        }
        (_, Value::List(items)) => {
            if !matches!(ty, Type::Array(..)) {
                length(out, items.len());
            }
            let item_type = ty.item().unwrap_or(ty);
            items.iter().for_each(|item| append(item_type, item, out));
        }
        _ => debug_assert!(false, "{value} is not {ty:?}"),
    }
}

fn append_option(inner: &Type, value: &Value, out: &mut Vec<u8>) {
    out.push(u8::from(*value != Value::None));
    if *value != Value::None {
        append(inner, value, out);
    }
}

/// Sorts the items that end `out`. `edges` holds where the first starts, and where each ends.
pub fn sort_items(out: &mut Vec<u8>, edges: &[usize]) {
    let mut items: Vec<&[u8]> = edges.windows(2).map(|edge| &out[edge[0]..edge[1]]).collect();
    items.sort_unstable();
    let sorted = items.concat();
    out.truncate(edges[0]);
    out.extend(sorted);
}

pub struct Decoded {
    pub value: Value,
    /// Whether part of the value was dropped to keep within the budget.
    pub cut: bool,
}

/// Reads untrusted bytes. All of them are checked, but only about `budget` values are kept, so a huge
/// answer cannot use up `judge`'s memory.
pub fn decode(ty: &Type, bytes: &[u8], budget: usize) -> Option<Decoded> {
    let mut reader = Reader { bytes, budget, cut: false, depth: 0 };
    let value = reader.value(ty)?;
    reader.bytes.is_empty().then_some(Decoded { value, cut: reader.cut })
}

pub fn decode_whole(ty: &Type, bytes: &[u8]) -> Option<Value> {
    decode(ty, bytes, usize::MAX).map(|decoded| decoded.value)
}

/// Removes the first value from `bytes`, and returns it still encoded.
pub fn take<'a>(ty: &Type, bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let mut reader = Reader { bytes, budget: 0, cut: false, depth: 0 };
    reader.value(ty)?;
    let len = bytes.len() - reader.bytes.len();
    bytes.split_off(..len)
}

struct Reader<'a> {
    bytes: &'a [u8],
    budget: usize,
    cut: bool,
    /// How many values of recursive types are open.
    depth: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        self.bytes.split_off(..len)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn length(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.array()?) as usize)
    }

    fn flag(&mut self) -> Option<bool> {
        let [byte] = self.array()?;
        (byte < 2).then_some(byte == 1)
    }

    fn value(&mut self, ty: &Type) -> Option<Value> {
        Some(match ty {
            Type::Int(int) => {
                let bytes = self.take(int.bytes)?;
                let negative = int.signed && bytes.last()? & 0x80 != 0;
                let mut wide = [if negative { 0xff } else { 0 }; 16];
                wide[..int.bytes].copy_from_slice(bytes);
                if negative {
                    Value::Int(i128::from_le_bytes(wide))
                } else {
                    Value::unsigned(u128::from_le_bytes(wide))
                }
            }
            Type::Float(FloatType::F32) => {
                Value::Float(FloatType::F32.round(f32::from_le_bytes(self.array()?).into()))
            }
            Type::Float(FloatType::F64) => Value::Float(f64::from_le_bytes(self.array()?)),
            Type::Bool => Value::Bool(self.flag()?),
            Type::Char => Value::Char(char::from_u32(u32::from_le_bytes(self.array()?))?),
            Type::Str => Value::Str(self.text()?),
            Type::Option(inner) => self.option(inner)?,
            Type::Tuple(fields) => {
                Value::List(fields.iter().map(|ty| self.value(ty)).collect::<Option<_>>()?)
            }
            Type::Calls(types) => {
                let len = self.length()?;
                self.list(len, |reader| {
                    let [tag] = reader.array()?.map(usize::from);
                    Some(Value::tagged(tag, reader.value(types.get(tag)?)?))
                })?
            }
            Type::Keyed(keyed) => self.keyed(keyed)?,
            Type::Named(definition) => self.variant(definition)?,
            Type::Array(item, len) => self.list(*len, |reader| reader.value(item))?,
            Type::List(_) | Type::LinkedList => {
                let len = self.length()?;
                let item = ty.item()?;
                self.list(len, |reader| reader.value(item))?
            }
            Type::Tree => {
                let len = self.length()?;
                let mut layout = tree::Layout::default();
                let slots = self.list(len, |reader| {
                    let slot = reader.option(&Type::NODE_VALUE)?;
                    layout.push(slot != Value::None).then_some(slot)
                })?;
                layout.is_canonical().then_some(slots)?
            }
        })
    }

    fn option(&mut self, inner: &Type) -> Option<Value> {
        if self.flag()? { self.value(inner) } else { Some(Value::None) }
    }

    fn variant(&mut self, definition: &Definition) -> Option<Value> {
        let [index] = self.array()?;
        let variant = definition.variants().get(usize::from(index))?;
        let outer = self.depth;
        self.depth =
            Some(outer + usize::from(variant.is_recursive)).filter(|n| *n <= MOST_DEPTH)?;
        let mut fields = variant.fields.iter();
        let values = self.list(fields.len(), |reader| reader.value(&fields.next()?.ty))?;
        self.depth = outer;
        Some(variant.with(values.into_items()))
    }

    /// Refuses keys that repeat or are out of order.
    fn keyed(&mut self, keyed: &Arc<Keyed>) -> Option<Value> {
        let len = self.length()?;
        let mut last_key: &[u8] = &[];
        let items = self.list(len, |reader| {
            let start = reader.bytes;
            let key = reader.value(keyed.key_type())?;
            let key_bytes = &start[..start.len() - reader.bytes.len()];
            (std::mem::replace(&mut last_key, key_bytes) < key_bytes).then_some(())?;
            match keyed.entry_types() {
                Some([_, value]) => Some(Value::List(vec![key, reader.value(value)?])),
                None => Some(key),
            }
        })?;
        Some(keyed.with(items.into_items()))
    }

    fn text(&mut self) -> Option<String> {
        let len = self.length()?;
        let text = std::str::from_utf8(self.take(len)?).ok()?;
        let room = self.budget.saturating_add(1).saturating_mul(size_of::<Value>());
        let kept = (0..=len.min(room)).rfind(|end| text.is_char_boundary(*end))?;
        self.budget = self.budget.saturating_sub(kept / size_of::<Value>());
        self.cut |= kept < len;
        Some(text[..kept].to_owned())
    }

    /// Every item takes at least a byte, so a false length soon runs out of input.
    fn list(
        &mut self,
        len: usize,
        mut item: impl FnMut(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        let mut items = Vec::with_capacity(len.min(self.budget).min(1024));
        for _ in 0..len {
            let keep = self.budget > 0;
            self.budget = self.budget.saturating_sub(1);
            let value = item(self)?;
            if keep {
                items.push(value);
            } else {
                self.cut = true;
            }
        }
        Some(Value::List(items))
    }
}
