//! The types of a solution's variables, read from the compiler's MIR.
//!
//! They only narrow the edits that are tried. If the MIR's form changes, fewer edits are made.

use std::collections::{HashMap, VecDeque};

/// The type of a whole number with no suffix.
pub(super) const ANY_INTEGER: &str = "{integer}";

/// A function's name, whether the variable is in one of its closures, and the variable's name.
type Key = (String, bool, String);

/// Where a name is bound several times, its types are in source order.
#[derive(Default)]
pub struct Types(HashMap<Key, VecDeque<String>>);

impl Types {
    pub fn from_mir(mir: &str) -> Self {
        let mut types = Self::default();
        for body in mir.split("\nfn ").skip(1) {
            let body = body.split("\n    bb0").next().unwrap_or_default();
            let header = body.lines().next().unwrap_or_default();
            let Some((path, parameters)) = header.split_once('(') else { continue };
            let function = path.rsplit("::").find(|name| !name.starts_with('{')).unwrap_or(path);
            let parameters = format!(", {}", parameters.split(") -> ").next().unwrap_or_default());
            let declared = body.lines().filter_map(|line| {
                line.trim().strip_prefix("let ")?.split_once('_')?.1.strip_suffix(';')
            });
            let slots = parameters.split(", _").chain(declared);
            let slots: HashMap<&str, &str> = slots.filter_map(|one| one.split_once(": ")).collect();
            let named = body.lines().filter_map(|line| {
                let (name, slot) = line.trim().strip_prefix("debug ")?.split_once(" => ")?;
                let slot = slot.strip_suffix(';')?;
                let ty = match slot.strip_prefix("const ") {
                    Some("true" | "false") => "bool",
                    Some(value) => value.rsplit('_').next()?,
                    None => slots.get(slot.strip_prefix('_')?)?,
                };
                Some((name, without_paths(ty)))
            });
            for (name, ty) in named {
                let key = (function.to_owned(), path.ends_with('}'), name.to_owned());
                types.0.entry(key).or_default().push_back(ty);
            }
        }
        types
    }

    /// The type of the next binding of this name.
    pub(super) fn next(&mut self, function: &str, in_closure: bool, name: &str) -> Option<String> {
        let types = self.0.get_mut(&(function.to_owned(), in_closure, name.to_owned()))?;
        if types.len() > 1 { types.pop_front() } else { types.front().cloned() }
    }
}

/// `std::vec::Vec<i32>` as `Vec<i32>`.
pub(super) fn without_paths(ty: &str) -> String {
    ty.split("::").fold(String::new(), |before, part| {
        before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').to_owned() + part
    })
}

pub(super) fn is_signed(ty: &str) -> bool {
    ["i8", "i16", "i32", "i64", "i128", "isize", "f32", "f64"].contains(&ty)
}

pub(super) fn is_integer(ty: &str) -> bool {
    let width = ty.strip_prefix(['i', 'u']).unwrap_or_default();
    ty == ANY_INTEGER || ["8", "16", "32", "64", "128", "size"].contains(&width)
}

pub(super) fn is_scalar(ty: &str) -> bool {
    is_integer(ty) || ["f32", "f64", "bool", "char"].contains(&ty)
}

pub(super) fn referent(ty: &str) -> &str {
    ty.trim_start_matches('&').trim_start_matches("mut ")
}

/// Whether a value of one type is likely to compile in place of the other.
pub(super) fn are_alike(a: &str, b: &str) -> bool {
    a == b
        || (referent(a) == referent(b) && !is_scalar(referent(a)))
        || ([a, b].contains(&ANY_INTEGER) && is_integer(a) && is_integer(b))
}

/// What indexing gives.
pub(super) fn item_of(ty: &str) -> Option<&str> {
    let ty = referent(ty);
    if let Some(inner) = ty.strip_prefix("Vec<").or(ty.strip_prefix("VecDeque<")) {
        return inner.strip_suffix('>');
    }
    let inner = ty.strip_prefix('[')?.strip_suffix(']')?;
    let array = inner.rsplit_once("; ").filter(|(_, len)| !len.contains([']', '>', ')']));
    Some(array.map_or(inner, |(item, _)| item))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_binding_of_a_name_has_its_own_type() {
        let mir = "// x\nfn <impl at a.rs:3:1>::go(_1: &mut Vec<[u8; 2]>, _2: i32) -> () {\n debug g => _1;\n debug n => _2;\n let mut _3: std::vec::Vec<a::B>;\n debug n => _3;\n debug k => const 3_usize;\n    bb0: {}\n}\nfn go::{closure#0}(_1: char) -> () {\n debug n => _1;\n}";
        let mut types = Types::from_mir(mir);
        let found = ["n", "n", "k", "g"].map(|name| types.next("go", false, name).unwrap());
        assert_eq!(found[..3], ["i32", "Vec<B>", "usize"]);
        assert_eq!(item_of(&found[3]).and_then(item_of), Some("u8"));
        assert_eq!(types.next("go", true, "n").as_deref(), Some("char"));
    }
}
