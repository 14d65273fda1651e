//! Values as Rust expressions.

use super::{Param, Passing};
use crate::values::tree::Nodes;
use crate::values::{Family, Type, Value};

/// What to pass for a parameter.
pub fn argument(param: &Param, value: &Value) -> String {
    let (rust, ty) = (param.typed.rust.as_str(), &param.typed.ty);
    let borrowed = match param.declared.trim_end() {
        declared if declared.ends_with("str") => "str".to_owned(),
        declared if declared.ends_with(']') && rust.starts_with("Vec<") => {
            format!("[{}]", inside(rust)[0])
        }
        _ => rust.to_owned(),
    };
    match param.passing {
        Passing::Owned => expression(rust, ty, value),
        Passing::Shared => expression(&format!("&{borrowed}"), ty, value),
        Passing::Mutable => format!("&mut {}", expression(rust, ty, value)),
    }
}

/// `rust` is the type as `Typed` spells it.
pub fn expression(rust: &str, ty: &Type, value: &Value) -> String {
    if let Some(target) = rust.strip_prefix('&') {
        return format!(
            "{}{}",
            if target == "str" { "" } else { "&" },
            expression(target, ty, value)
        );
    }
    let name = rust.split_once('<').map_or(rust, |(name, _)| name);
    let parts = inside(rust);
    let items =
        |rust: &str, ty: &Type| joined(value.items().iter().map(|item| expression(rust, ty, item)));
    match (name, ty, value) {
        ("Box" | "Cow", ..) => format!("{name}::from({})", expression(parts[0], ty, value)),
        (_, Type::Tree, _) => tree(&Nodes::from_slots(value.items()), Some(0)),
        (_, Type::LinkedList, _) => value.items().iter().rfold("None".into(), |next, val| {
            format!("Some(Box::new(ListNode {{ val: {val}, next: {next} }}))")
        }),
        (.., Value::None) => "None".to_owned(),
        (_, Type::Option(inner), _) => format!("Some({})", expression(parts[0], inner, value)),
        ("String", _, Value::Str(text)) => format!("{text:?}.to_string()"),
        (.., Value::Str(text)) => format!("{text:?}"),
        (.., Value::Char(c)) => format!("{c:?}"),
        (.., Value::Float(n)) if n.is_nan() => format!("{rust}::NAN"),
        (.., Value::Float(n)) if n.is_infinite() => format!("{:?} * {rust}::INFINITY", n.signum()),
        ("Vec", Type::List(item), _) => format!("vec![{}]", items(parts[0], item)),
        ("VecDeque", Type::List(item), _) => format!("{name}::from([{}])", items(parts[0], item)),
        (_, Type::List(item) | Type::Array(item, _), _) => format!("[{}]", items(parts[0], item)),
        (_, Type::Keyed(keyed), _) => {
            let item =
                if keyed.is_map { format!("({})", parts.join(", ")) } else { parts[0].into() };
            format!("{name}::from([{}])", items(&item, &keyed.item))
        }
        (_, Type::Tuple(types), _) => {
            let fields = parts.iter().zip(types).zip(value.items());
            let fields = joined(fields.map(|((rust, ty), field)| expression(rust, ty, field)));
            format!("({fields}{})", if types.len() == 1 { "," } else { "" })
        }
        (.., Value::Variant(variant, values)) => {
            let fields = variant.fields.iter().zip(values).map(|(field, value)| {
                let code = expression(&field.rust, &field.ty, value);
                if variant.has_named_fields() { format!("{}: {code}", field.name) } else { code }
            });
            let owner =
                if variant.family == Family::Enum { format!("{name}::") } else { String::new() };
            let (opening, closing) = value.brackets(None);
            format!("{owner}{opening}{}{closing}", joined(fields))
        }
        _ => value.to_string(),
    }
}

fn tree(nodes: &Nodes, index: Option<usize>) -> String {
    let Some(node) = index.and_then(|index| nodes.0.get(index)) else { return "None".to_owned() };
    let [left, right] = node.children.map(|child| tree(nodes, child));
    let fields = format!("val: {}, left: {left}, right: {right}", node.value);
    format!("Some(Rc::new(RefCell::new(TreeNode {{ {fields} }})))")
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    Vec::from_iter(parts).join(", ")
}

/// What is between a type's outer brackets: `K` and `V` for `HashMap<K, V>`, or `T` and `3` for `[T; 3]`.
fn inside(rust: &str) -> Vec<&str> {
    let Some(opening) = rust.find(['<', '(', '[']) else { return Vec::new() };
    let mut depth = 0;
    let is_between = |c: char| {
        depth += i32::from("<([".contains(c)) - i32::from(">)]".contains(c));
        depth == 0 && ",;".contains(c)
    };
    rust[opening + 1..rust.len() - 1].split(is_between).map(str::trim).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::{Signature, arguments};

    #[test]
    fn each_argument_is_written_as_its_parameter_is_declared() {
        for (ty, written, code) in [
            ("&[&str]", "['a']", r#"&["a"]"#),
            ("&String", "a", r#"&"a".to_string()"#),
            ("&mut [i8]", "[-1]", "&mut vec![-1]"),
            ("&[[char; 1]; 1]", "[['x']]", "&[['x']]"),
            (
                "Option<(f32, Box<str>)>",
                "[-inf, 'a']",
                r#"Some((-1.0 * f32::INFINITY, Box::from("a")))"#,
            ),
            (
                "BTreeMap<(u8,), Ordering>",
                "[[[1], 'Less']]",
                "BTreeMap::from([((1,), Ordering::Less)])",
            ),
            ("VecDeque<Result<(), u8>>", "[{ Ok = {} }]", "VecDeque::from([Ok(())])"),
        ] {
            let signature = Signature::parse(&format!("fn f(x: {ty}) -> u8")).unwrap();
            let param = &signature.params[0];
            let value = arguments::parse_value("x", &param.typed.ty, written).unwrap();
            assert_eq!(argument(param, &value), code);
        }
    }
}
