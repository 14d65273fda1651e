//! The types that a signature may use: the standard library's, and those of a problem's types.rs.

mod file;
mod spelling;

use std::collections::BTreeMap;
use std::sync::Arc;

use spelling::IMPORTED;
pub(super) use spelling::Names;
pub(super) use spelling::SUPPORTED;
pub use spelling::Typed;

use super::Source;
use crate::error::{Diagnostic, Place};
use crate::values::domain::Domain;
use crate::values::{Definition, Type};

pub const TYPES_FILE: &str = "types.rs";

/// What a problem's types.rs defines. The default is for a problem without that file.
#[derive(Default)]
pub struct Types {
    pub source: Option<Source>,
    items: BTreeMap<String, Item>,
    /// The constants that can be the length of an array.
    lengths: BTreeMap<String, usize>,
    /// The public traits, which code must import to call their methods.
    traits: Vec<String>,
}

/// A struct, an enum or an alias.
struct Item {
    /// Why no signature can use it, if none can. That is not an error until one does.
    typed: Result<Typed, Diagnostic>,
    place: Place,
    lifetimes: usize,
}

impl Names for Types {
    fn type_named(&self, name: &str) -> Option<Result<Typed, Diagnostic>> {
        Some(self.items.get(name)?.typed.clone())
    }

    fn length_named(&self, name: &str) -> Option<usize> {
        self.lengths.get(name).copied()
    }
}

impl Types {
    pub fn is_absent(&self) -> bool {
        self.source.is_none()
    }

    pub fn defines(&self, name: &str) -> bool {
        self.items.contains_key(name)
    }

    /// The file's structs and enums that values of these types can hold, by name.
    pub fn used_by<'t>(&self, wholes: impl IntoIterator<Item = &'t Type>) -> Vec<Arc<Definition>> {
        let own = |ty: &Type| match ty {
            Type::Named(definition) if self.defines(&definition.name) => {
                Some((definition.name.clone(), definition.clone()))
            }
            _ => None,
        };
        let found = wholes.into_iter().flat_map(Type::reached).filter_map(own);
        found.collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// A type's name as an `impl` block needs it.
    pub fn with_lifetimes(&self, name: &str) -> String {
        let lifetimes = self.items.get(name).map_or(0, |item| item.lifetimes);
        format!("{name}<{}>", "'_, ".repeat(lifetimes))
    }

    /// What a solution to this signature is likely to name.
    pub(super) fn to_import(&self, signature: &str, used: &[Arc<Definition>]) -> Vec<&str> {
        let is_needed = |name: &&String| {
            words(signature).any(|word| word == *name) || used.iter().any(|one| one.name == **name)
        };
        let known = self.items.keys().chain(self.lengths.keys());
        known.filter(is_needed).chain(&self.traits).map(String::as_str).collect()
    }

    /// Fails if something inside the type cannot be read, written or made. Only a whole type can be
    /// checked, since its parts may refer to each other.
    pub(super) fn check(&self, whole: &Type) -> Result<(), Diagnostic> {
        for definition in self.used_by([whole]) {
            self.items[&definition.name].typed.as_ref().map_err(Diagnostic::clone)?;
        }
        for definition in self.used_by([whole]) {
            let place = self.items[&definition.name].place.clone();
            if Domain::unbounded(&Type::Named(definition.clone())).fewest_nodes() == usize::MAX {
                let message = format!("no value of `{}` can ever end", definition.name);
                let help = "give it a variant or an `Option` that does not hold another";
                return Err(Diagnostic::new(message).at(place).help(help));
            }
        }
        whole.reached().into_iter().try_for_each(|ty| match (ty, ty.present()) {
            (Type::Keyed(keyed), _) if keyed.key_type().has_floats() => {
                Err(Diagnostic::new("a set's items and a map's keys cannot hold floats")
                    .help("use integers, or a `Vec` with `compare = \"unordered\"`"))
            }
            (Type::Option(_), Type::Named(inner)) if inner.is_unit() => {
                let name = &inner.name;
                Err(Diagnostic::new(format!("the type `Option<{name}>` is not supported"))
                    .help(format!("a case file writes both `None` and `{name}` as {{}}")))
            }
            _ => Ok(()),
        })
    }
}

/// The `use` lines for the standard library's types that some code names without a path.
pub fn imports_for(code: &str) -> String {
    let with_short_paths = code.replace("::", "_");
    let is_named = |(_, name): &&(&str, &str)| words(&with_short_paths).any(|word| word == *name);
    let line = |(module, name): &(&str, &str)| format!("use std::{module}::{name};\n");
    let lines: String = IMPORTED.iter().filter(is_named).map(line).collect();
    if lines.is_empty() { lines } else { lines + "\n" }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// What the file says stands for all that is read from it.
impl serde::Serialize for Types {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::{Signature, SourceSet};

    fn parsed(file: &str, ty: &str) -> Result<Signature, Diagnostic> {
        let types = Types::read(SourceSet::single(TYPES_FILE, file).main)?;
        Signature::with_types(&format!("fn f(x: {ty}) -> bool"), &types.into())
    }

    #[test]
    fn a_type_that_cannot_be_used_is_refused_at_its_line() {
        for (file, ty, line, cause) in [
            ("\nstruct A;", "A", Some(2), "`A` must be `pub`"),
            ("pub struct A<T>(T);", "A<u8>", None, "`A<u8>` is not supported"),
            ("pub struct A<T>(T);", "A", Some(1), "`A` is generic"),
            ("pub struct A(B);\npub struct B {\nx: Rc<u8> }", "Vec<A>", Some(3), "`Rc<u8>`"),
            ("pub enum A {}", "A", Some(1), "from 1 to 256 variants"),
            ("pub struct A(Box<B>);\npub struct B(A);", "Option<B>", Some(1), "can ever end"),
            ("pub type A = B;\npub type B = Vec<A>;", "A", Some(1), "refers to itself"),
            ("pub struct A(f32);", "BTreeSet<A>", None, "cannot hold floats"),
            ("pub struct A;", "Option<A>", None, "`Option<A>` is not supported"),
            ("pub type A = Option<u8>;", "Option<Box<A>>", None, "is not supported"),
            ("\npub struct Result;", "u8", Some(2), "`Result` has a meaning"),
            ("pub struct A;\npub enum A { B }", "u8", Some(2), "defined twice"),
            ("\n\npub struct A { x i32 }", "u8", Some(3), "cannot be parsed"),
            ("", "Vec<()>", None, "`()` is not supported"),
        ] {
            let error = parsed(file, ty).err().unwrap();
            assert!(error.message.contains(cause), "{file}: {}", error.message);
            assert_eq!(error.place.and_then(|place| place.line), line, "{file}");
        }
    }

    #[test]
    fn aliases_constants_and_self_are_resolved_and_unused_items_are_left_alone() {
        let file = "pub const N: usize = 2; pub type Row<'a> = [ListNode<'a>; N]; struct Own<T>(T);
            pub struct ListNode<'a> { name: &'a str, next: Option<Box<Self>> }";
        let signature = parsed(file, "&[Row]").unwrap();
        assert_eq!(signature.params[0].typed.rust, "Vec<[ListNode; 2]>");
        assert!(signature.own_types()[0].is_recursive && !signature.mentions(&Type::LinkedList));
    }
}
