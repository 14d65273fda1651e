use super::{usual_chars, usual_float_range};
use crate::values::Value;
use crate::values::domain::Domain;

/// A value with every length at its least and every number nearest zero, unless it could never end.
/// It may break a rule such as `distinct`.
pub fn simplest(domain: &Domain) -> Option<Value> {
    let repeated = |item, len| (0..len).map(|_| simplest(item)).collect::<Option<Vec<_>>>();
    Some(match domain {
        Domain::Int { min, max, .. } => Value::Int(0.clamp(*min, *max)),
        Domain::Float { range, .. } => {
            let (min, max) = usual_float_range(*range);
            Value::Float(0f64.clamp(min, max))
        }
        Domain::Bool => Value::Bool(false),
        Domain::Char(chars) => Value::Char(usual_chars(chars)[0]),
        Domain::Str { len, chars } => Value::Str(usual_chars(chars)[0].to_string().repeat(len.min)),
        Domain::Option(_) => Value::None,
        Domain::Calls(_) => return None,
        Domain::List { len, item, .. } | Domain::Tree { len, item } => {
            Value::List(repeated(item, len.min)?)
        }
        Domain::Keyed { keyed, len, item } => keyed.with(repeated(item, len.min)?),
        Domain::Tuple(fields) => Value::List(fields.iter().map(simplest).collect::<Option<_>>()?),
        Domain::Named(_) | Domain::Again(_) => {
            let variants = domain.choices()?.variants();
            let finite = variants.filter(|(_, fields)| fields.fewest_nodes() < usize::MAX);
            let (variant, fields) = finite.min_by_key(|(_, fields)| fields.fewest_nodes())?;
            variant.with(simplest(fields)?.into_items())
        }
    })
}
