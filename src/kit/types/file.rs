//! Reads the structs, enums and aliases of types.rs. The rest of the file is left to the compiler.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::spelling::{is_standard, text_of, whole_number};
use super::{Item, Names, Typed, Types, words};
use crate::error::{Diagnostic, Place};
use crate::kit::Source;
use crate::kit::signature::{MOST_NESTING, nesting};
use crate::parse::parse;
use crate::values::{Definition, Family, Field, Type};

/// This keeps the code that follows one type into another within its stack.
const MOST_ITEMS: usize = 100;
const MOST_VARIANTS: usize = 256;

impl Types {
    pub fn read(source: Source) -> Result<Self, Diagnostic> {
        let read = parse(&source.text, |file| Reader::new(&source, file).map(Reader::types));
        read.unwrap_or_else(|unreadable| {
            let place =
                unreadable.line.map_or(Place::file(&source.label), |line| source.place(line));
            Err(Diagnostic::new(format!("this file {unreadable}")).at(place))
        })
    }
}

struct Written<'a> {
    name: &'a syn::Ident,
    visibility: &'a syn::Visibility,
    generics: &'a syn::Generics,
    body: Body<'a>,
}

enum Body<'a> {
    Variants(Family, Vec<(&'a syn::Ident, &'a syn::Fields)>),
    Alias(&'a syn::Type),
}

impl<'a> Written<'a> {
    fn of(item: &'a syn::Item) -> Option<Self> {
        let (name, visibility, generics, body) = match item {
            syn::Item::Struct(one) => {
                let body = Body::Variants(Family::Struct, vec![(&one.ident, &one.fields)]);
                (&one.ident, &one.vis, &one.generics, body)
            }
            syn::Item::Enum(one) => {
                let variants = one.variants.iter().map(|variant| (&variant.ident, &variant.fields));
                let body = Body::Variants(Family::Enum, variants.collect());
                (&one.ident, &one.vis, &one.generics, body)
            }
            syn::Item::Type(one) => (&one.ident, &one.vis, &one.generics, Body::Alias(&one.ty)),
            _ => return None,
        };
        Some(Self { name, visibility, generics, body })
    }

    /// The text of the types that it is made of.
    fn parts(&self) -> String {
        match &self.body {
            Body::Alias(target) => text_of(target),
            Body::Variants(_, variants) => {
                let fields = variants.iter().flat_map(|(_, fields)| *fields);
                fields.map(|field| text_of(&field.ty) + ",").collect()
            }
        }
    }
}

struct Reader<'a> {
    source: &'a Source,
    written: BTreeMap<String, Written<'a>>,
    /// Each struct and enum, before its variants are read.
    definitions: BTreeMap<String, Arc<Definition>>,
    lengths: BTreeMap<String, usize>,
    traits: Vec<String>,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source, file: &'a syn::File) -> Result<Self, Diagnostic> {
        let mut reader = Self {
            source,
            written: BTreeMap::new(),
            definitions: BTreeMap::new(),
            lengths: BTreeMap::new(),
            traits: Vec::new(),
        };
        for item in &file.items {
            match item {
                syn::Item::Const(one) => {
                    reader.lengths.extend(whole_number(&one.expr).map(|n| (text_of(&one.ident), n)))
                }
                syn::Item::Trait(one) if is_public(&one.vis) => {
                    reader.traits.push(text_of(&one.ident))
                }
                _ => Written::of(item).into_iter().try_for_each(|one| reader.add(one))?,
            }
        }
        for (name, written) in &reader.written {
            if let Body::Variants(family, _) = written.body {
                let definition = Definition::declare(name, family, reader.leads_back(name, false));
                reader.definitions.insert(name.clone(), definition);
            }
        }
        Ok(reader)
    }

    fn add(&mut self, written: Written<'a>) -> Result<(), Diagnostic> {
        let name = written.name.to_string();
        let place = self.place(written.name);
        let message = if is_standard(&name) || name == "Solution" {
            format!("`{name}` has a meaning already, so this type needs another name")
        } else if self.written.len() == MOST_ITEMS {
            format!("this file may define at most {MOST_ITEMS} types")
        } else if nesting(&written.parts()) > MOST_NESTING {
            format!("a type in `{name}` is nested more than {MOST_NESTING} deep")
        } else if self.written.insert(name.clone(), written).is_some() {
            format!("`{name}` is defined twice")
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(message).at(place))
    }

    fn place(&self, part: &impl Spanned) -> Place {
        self.source.place(part.span().start().line)
    }

    /// Whether a type is made of itself, directly or through others.
    fn leads_back(&self, start: &str, through_aliases_only: bool) -> bool {
        let mut seen = BTreeSet::new();
        let mut open = vec![start];
        while let Some(outer) = open.pop() {
            for word in words(&self.written[outer].parts()) {
                let word = if word == "Self" { outer } else { word };
                let Some((name, inner)) = self.written.get_key_value(word) else { continue };
                let is_followed = !through_aliases_only || matches!(inner.body, Body::Alias(_));
                if is_followed && seen.insert(name.as_str()) {
                    open.push(name);
                }
            }
        }
        seen.contains(start)
    }

    fn types(self) -> Types {
        let item = |(name, written): (&String, &Written)| {
            let typed = self.define(name, written).and_then(|()| self.typed_as(name, written));
            let lifetimes = written.generics.lifetimes().count();
            (name.clone(), Item { typed, place: self.place(written.name), lifetimes })
        };
        let items = self.written.iter().map(item).collect();
        Types {
            source: Some(self.source.clone()),
            items,
            lengths: self.lengths,
            traits: self.traits,
        }
    }

    /// Gives a struct or an enum its variants.
    fn define(&self, name: &str, written: &Written) -> Result<(), Diagnostic> {
        let refuse = |message: String, help: &str| {
            Err(Diagnostic::new(message).at(self.place(written.name)).help(help))
        };
        if !is_public(written.visibility) {
            let help =
                "write `pub` before it, and before each field and method that a solution may use";
            return refuse(format!("`{name}` must be `pub`, since a signature uses it"), help);
        }
        if written.generics.params.len() > written.generics.lifetimes().count() {
            let help =
                "give its fields plain types, or make this a problem with `kind = \"tests\"`";
            return refuse(format!("`{name}` is generic, so a signature cannot use it"), help);
        }
        let Body::Variants(_, variants) = &written.body else { return Ok(()) };
        if !(1..=MOST_VARIANTS).contains(&variants.len()) {
            let message = format!("`{name}` must have from 1 to {MOST_VARIANTS} variants");
            return refuse(message, "change it, or leave it out of the signature");
        }
        let field = |(index, field): (usize, &syn::Field)| -> Result<Field, Diagnostic> {
            let typed = self.part(name, &field.ty)?;
            let name =
                field.ident.as_ref().map_or(index.to_string(), |name| name.unraw().to_string());
            Ok(typed.into_field(name))
        };
        let variant = |(name, fields): &(&syn::Ident, &syn::Fields)| {
            let fields = fields.iter().enumerate().map(field).collect::<Result<_, _>>()?;
            Ok((name.unraw().to_string(), fields))
        };
        let variants = variants.iter().map(variant).collect::<Result<Vec<_>, Diagnostic>>()?;
        self.definitions[name].define(variants);
        Ok(())
    }

    fn typed_as(&self, name: &str, written: &Written) -> Result<Typed, Diagnostic> {
        match written.body {
            Body::Variants(..) => {
                Ok(Typed { ty: Type::Named(self.definitions[name].clone()), rust: name.to_owned() })
            }
            Body::Alias(_) if self.leads_back(name, true) => {
                Err(Diagnostic::new(format!("the alias `{name}` refers to itself"))
                    .at(self.place(written.name))
                    .help("make it a struct or an enum"))
            }
            Body::Alias(target) => self.part(name, target),
        }
    }

    /// A type that is written inside the item called `owner`.
    fn part(&self, owner: &str, ty: &syn::Type) -> Result<Typed, Diagnostic> {
        Within { reader: self, owner }.typed(ty).map_err(|error| error.or_at(self.place(ty)))
    }
}

struct Within<'a> {
    reader: &'a Reader<'a>,
    /// What `Self` means.
    owner: &'a str,
}

impl Names for Within<'_> {
    fn type_named(&self, name: &str) -> Option<Result<Typed, Diagnostic>> {
        let name = if name == "Self" { self.owner } else { name };
        Some(self.reader.typed_as(name, self.reader.written.get(name)?))
    }

    fn length_named(&self, name: &str) -> Option<usize> {
        self.reader.lengths.get(name).copied()
    }
}

fn is_public(visibility: &syn::Visibility) -> bool {
    matches!(visibility, syn::Visibility::Public(_))
}
