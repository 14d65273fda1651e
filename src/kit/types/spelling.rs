//! Reads a type as Rust spells it, in a signature or in types.rs.

use std::sync::Arc;

use serde::Serialize;
use syn::spanned::Spanned;

use crate::error::Diagnostic;
use crate::values::{Definition, Family, Field, FloatType, IntType, Keyed, Type};

const MOST_TUPLE_FIELDS: usize = 12;

pub const SUPPORTED: &str = "the types are integers, f32, f64, bool, char, String, Vec, VecDeque, \
    arrays, tuples, Option, Result, Box, HashMap, BTreeMap, HashSet, BTreeSet, Ordering, shared \
    references to those, Option<Box<ListNode>>, Option<Rc<RefCell<TreeNode>>>, and the structs and \
    enums of types.rs";

/// The types that a signature may name without a path, and that a solution must import.
pub const IMPORTED: [(&str, &str); 9] = [
    ("borrow", "Cow"),
    ("cell", "RefCell"),
    ("cmp", "Ordering"),
    ("collections", "BTreeMap"),
    ("collections", "BTreeSet"),
    ("collections", "HashMap"),
    ("collections", "HashSet"),
    ("collections", "VecDeque"),
    ("rc", "Rc"),
];

#[derive(Clone, Serialize)]
pub struct Typed {
    pub ty: Type,
    /// The Rust spelling, without lifetimes or paths.
    pub rust: String,
}

/// What the names in types.rs stand for.
pub trait Names {
    fn type_named(&self, name: &str) -> Option<Result<Typed, Diagnostic>>;
    fn length_named(&self, name: &str) -> Option<usize>;

    fn typed(&self, ty: &syn::Type) -> Result<Typed, Diagnostic> {
        let (ty, rust) = match ty {
            syn::Type::Paren(inner) => return self.typed(&inner.elem),
            syn::Type::Reference(to) if to.mutability.is_none() => {
                let target = self.target(&to.elem)?;
                (target.ty, format!("&{}", target.rust))
            }
            syn::Type::Array(array) => {
                let len = match &array.len {
                    syn::Expr::Path(name) => self.length_named(&text_of(name)),
                    other => whole_number(other),
                };
                let len = len.filter(|len| *len > 0).ok_or_else(|| unsupported(ty))?;
                let item = self.typed(&array.elem)?;
                (Type::Array(Box::new(item.ty), len), format!("[{}; {len}]", item.rust))
            }
            syn::Type::Tuple(tuple) if (1..=MOST_TUPLE_FIELDS).contains(&tuple.elems.len()) => {
                let fields = tuple.elems.iter().map(|field| self.typed(field));
                let fields = fields.collect::<Result<Vec<_>, _>>()?;
                let rust =
                    format!("({}{})", joined(&fields), if fields.len() == 1 { "," } else { "" });
                (Type::Tuple(fields.into_iter().map(|field| field.ty).collect()), rust)
            }
            _ if self.is_nesting_of(ty, &["Option", "Box", "ListNode"]) => {
                (Type::LinkedList, "Option<Box<ListNode>>".into())
            }
            _ if self.is_nesting_of(ty, &["Option", "Rc", "RefCell", "TreeNode"]) => {
                (Type::Tree, "Option<Rc<RefCell<TreeNode>>>".into())
            }
            _ => match named(ty).ok_or_else(|| unsupported(ty))? {
                (name, arguments) if !arguments.is_empty() => {
                    return self.generic(&name, &arguments)?.ok_or_else(|| unsupported(ty));
                }
                (name, _) => match plain(&name) {
                    Some(known) => (known, name),
                    None => return self.type_named(&name).unwrap_or_else(|| Err(unknown(ty))),
                },
            },
        };
        Ok(Typed { ty, rust })
    }

    /// What a reference or a box points to, which may be a slice or `str`.
    fn target(&self, target: &syn::Type) -> Result<Typed, Diagnostic> {
        match target {
            syn::Type::Slice(slice) => {
                let item = self.typed(&slice.elem)?;
                Ok(Typed { ty: Type::List(Box::new(item.ty)), rust: format!("[{}]", item.rust) })
            }
            _ if self.is_nesting_of(target, &["str"]) => {
                Ok(Typed { ty: Type::Str, rust: "str".into() })
            }
            _ => self.typed(target),
        }
    }

    /// The type that owns what a reference points to.
    fn owner(&self, target: &syn::Type) -> Result<Typed, Diagnostic> {
        let Typed { ty, rust } = self.target(target)?;
        let rust = match target {
            syn::Type::Slice(slice) => format!("Vec<{}>", self.typed(&slice.elem)?.rust),
            _ if rust == "str" => "String".into(),
            _ => rust,
        };
        Ok(Typed { ty, rust })
    }

    /// One of the standard library's types that hold others, unless it is not supported.
    fn generic(&self, name: &str, arguments: &[&syn::Type]) -> Result<Option<Typed>, Diagnostic> {
        let read = |argument: &&syn::Type| match (name, argument) {
            ("Box" | "Cow", _) => self.target(argument),
            ("Result", syn::Type::Tuple(unit)) if unit.elems.is_empty() => {
                Ok(Typed { ty: Type::UNIT, rust: "()".into() })
            }
            _ => self.typed(argument),
        };
        if !is_standard(name) {
            return Ok(None);
        }
        let arguments = arguments.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let rust = format!("{name}<{}>", joined(&arguments));
        let keyed = |item, is_map| Type::Keyed(Arc::new(Keyed { item, is_map }));
        let ty = match (name, &arguments[..]) {
            ("Box", [inner]) => inner.ty.clone(),
            ("Cow", [inner]) if inner.rust == "str" => Type::Str,
            ("Vec" | "VecDeque", [item]) => Type::List(Box::new(item.ty.clone())),
            // A case file could not tell `None` from `Some(None)`.
            ("Option", [inner]) if !matches!(inner.ty, Type::Option(_)) => {
                Type::Option(Box::new(inner.ty.clone()))
            }
            ("HashSet" | "BTreeSet", [item]) => keyed(item.ty.clone(), false),
            ("HashMap" | "BTreeMap", [key, value]) => {
                keyed(Type::Tuple(vec![key.ty.clone(), value.ty.clone()]), true)
            }
            ("Result", [ok, error]) => {
                let only = |one: &Typed| vec![one.clone().into_field("0".into())];
                enumeration(&rust, Family::Result, [("Ok", only(ok)), ("Err", only(error))])
            }
            _ => return Ok(None),
        };
        Ok(Some(Typed { ty, rust }))
    }

    /// A name that types.rs defines does not count, since it means something else there.
    fn is_nesting_of(&self, ty: &syn::Type, names: &[&str]) -> bool {
        let Some((name, arguments)) = named(ty) else { return false };
        match (&arguments[..], names) {
            ([], [only]) => name == *only && self.type_named(&name).is_none(),
            ([inner], [first, rest @ ..]) => name == *first && self.is_nesting_of(inner, rest),
            _ => false,
        }
    }
}

impl Typed {
    pub(super) fn into_field(self, name: String) -> Field {
        Field { name, ty: self.ty, rust: self.rust }
    }
}

/// Whether the name has a meaning of its own in a signature.
pub(super) fn is_standard(name: &str) -> bool {
    ["Box", "Option", "Result", "Vec", "str"].contains(&name)
        || IMPORTED.iter().any(|(_, known)| *known == name)
        || plain(name).is_some()
}

fn plain(name: &str) -> Option<Type> {
    Some(match name {
        "f32" => Type::Float(FloatType::F32),
        "f64" => Type::Float(FloatType::F64),
        "bool" => Type::Bool,
        "char" => Type::Char,
        "String" => Type::Str,
        "Ordering" => {
            let variants = ["Less", "Equal", "Greater"].map(|name| (name, Vec::new()));
            enumeration(name, Family::Enum, variants)
        }
        _ => Type::Int(IntType::named(name)?),
    })
}

fn enumeration<const N: usize>(
    name: &str,
    family: Family,
    variants: [(&str, Vec<Field>); N],
) -> Type {
    let definition = Definition::declare(name, family, false);
    definition.define(variants.map(|(name, fields)| (name.to_owned(), fields)));
    Type::Named(definition)
}

/// The last name of a path type, with its arguments other than lifetimes.
fn named(ty: &syn::Type) -> Option<(String, Vec<&syn::Type>)> {
    let syn::Type::Path(path) = ty else { return None };
    let last = path.path.segments.last()?;
    let mut arguments = Vec::new();
    match &last.arguments {
        syn::PathArguments::None => {}
        syn::PathArguments::AngleBracketed(list) => {
            for argument in &list.args {
                match argument {
                    syn::GenericArgument::Type(argument) => arguments.push(argument),
                    syn::GenericArgument::Lifetime(_) => {}
                    _ => return None,
                }
            }
        }
        _ => return None,
    }
    Some((last.ident.to_string(), arguments))
}

pub(super) fn whole_number(expression: &syn::Expr) -> Option<usize> {
    let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) = expression else {
        return None;
    };
    number.base10_parse().ok()
}

fn joined(types: &[Typed]) -> String {
    types.iter().map(|one| one.rust.as_str()).collect::<Vec<_>>().join(", ")
}

pub(super) fn text_of(part: &impl Spanned) -> String {
    part.span().source_text().unwrap_or_default()
}

fn unsupported(ty: &syn::Type) -> Diagnostic {
    Diagnostic::new(format!("the type `{}` is not supported", text_of(ty))).help(SUPPORTED)
}

fn unknown(ty: &syn::Type) -> Diagnostic {
    unsupported(ty).help(format!(
        "{SUPPORTED}. That file is beside problem.toml, and `judge new` takes it as `--types FILE`"
    ))
}
