//! The function that a problem asks for.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::Interface;
use super::typed::is_same_name;
use super::types::{self, Names, SUPPORTED, Typed, Types};
use crate::error::Diagnostic;
use crate::values::{Definition, Type, Value};
use crate::words::one_line;

/// Both limits keep the recursive parser within its stack.
const MOST_CHARS: usize = 2000;
pub(super) const MOST_NESTING: usize = 16;

#[derive(Clone, Serialize)]
pub struct Signature {
    written: String,
    pub name: String,
    #[serde(skip)]
    pub params: Vec<Param>,
    pub returns: Returns,
    /// The parameters as one tuple.
    pub input: Type,
    /// Present if the function stands for a class, and takes its calls in place of parameters.
    #[serde(skip)]
    pub class: Option<Arc<Interface>>,
    #[serde(skip_serializing_if = "Types::is_absent")]
    pub types: Arc<Types>,
}

#[derive(Clone)]
pub struct Param {
    pub name: String,
    /// The type of the variable that owns the argument: `Vec<i32>` for `&[i32]`.
    pub typed: Typed,
    pub passing: Passing,
    /// The type as the signature writes it.
    pub declared: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Passing {
    Owned,
    Shared,
    Mutable,
}

#[derive(Clone, Serialize)]
pub enum Returns {
    Value(Typed),
    /// The answer is this parameter, after the call.
    InPlace(usize),
    /// The answer is a pair: what is returned, and this parameter after the call.
    Both {
        returned: Typed,
        index: usize,
        pair: Typed,
    },
}

impl Signature {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        Self::with_types(text, &Arc::default())
    }

    pub fn with_types(text: &str, types: &Arc<Types>) -> Result<Self, Diagnostic> {
        let (text, parsed) = header(text)?;
        Self::of(text, &parsed, types, |params| returns(&parsed.output, params, types))
    }

    /// `parsed` is without its `self`. A method need not return anything.
    pub(super) fn of_method(
        text: &str,
        parsed: &syn::Signature,
        types: &Arc<Types>,
    ) -> Result<Self, Diagnostic> {
        let nothing = Ok(Typed { ty: Type::UNIT, rust: "()".into() });
        Self::of(text, parsed, types, |_| {
            returned(&parsed.output).map_or(nothing, |ty| types.typed(ty)).map(Returns::Value)
        })
    }

    /// The function from a class's calls to their answers.
    pub(super) fn of_class(class: Arc<Interface>) -> Self {
        let each =
            |ty: fn(&Self) -> &Type| Type::Calls(class.methods.iter().map(ty).cloned().collect());
        let answers = Typed { ty: each(|method| &method.answer().ty), rust: String::new() };
        Self {
            written: one_line(&class.block(";", "")),
            name: class.methods[0].name.clone(),
            params: Vec::new(),
            returns: Returns::Value(answers),
            input: each(|method| &method.input),
            types: class.methods[0].types.clone(),
            class: Some(class),
        }
    }

    fn of(
        text: &str,
        parsed: &syn::Signature,
        types: &Arc<Types>,
        returns: impl FnOnce(&[Param]) -> Result<Returns, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let params =
            parsed.inputs.iter().map(|input| param(input, types)).collect::<Result<Vec<_>, _>>()?;
        for (index, Param { name, .. }) in params.iter().enumerate() {
            if params[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(Diagnostic::new(format!("two parameters are called `{name}`")));
            }
        }
        let signature = Self {
            written: one_line(text),
            name: parsed.ident.unraw().to_string(),
            returns: returns(&params)?,
            class: None,
            input: Type::Tuple(params.iter().map(|param| param.typed.ty.clone()).collect()),
            params,
            types: types.clone(),
        };
        signature.wholes().into_iter().try_for_each(|whole| types.check(whole))?;
        Ok(signature)
    }

    fn wholes(&self) -> [&Type; 2] {
        [&self.input, &self.answer().ty]
    }

    /// The structs and enums of types.rs that its inputs and answers can hold.
    pub fn own_types(&self) -> Vec<Arc<Definition>> {
        self.types.used_by(self.wholes())
    }

    /// The names in types.rs that a solution is likely to use.
    pub fn own_names(&self) -> Vec<&str> {
        self.types.to_import(&self.written, &self.own_types())
    }

    /// A class's methods, or else the function itself.
    pub fn methods(&self) -> &[Signature] {
        self.class.as_ref().map_or(std::slice::from_ref(self), |class| &class.methods)
    }

    pub fn answer(&self) -> &Typed {
        match &self.returns {
            Returns::Value(typed) | Returns::Both { pair: typed, .. } => typed,
            Returns::InPlace(index) => &self.params[*index].typed,
        }
    }

    /// Makes the `&mut` parameter called `name` part of the answer.
    pub fn also_check(&mut self, name: &str) -> Result<(), Diagnostic> {
        let is_meant = |param: &Param| param.name == name && param.passing == Passing::Mutable;
        let index = self.params.iter().position(is_meant);
        let (Some(index), Returns::Value(returned)) = (index, self.returns.clone()) else {
            return Err(Diagnostic::new(
                "`also_check` must name a `&mut` parameter of a function that returns a value",
            ));
        };
        let changed = &self.params[index].typed;
        let pair = Typed {
            ty: Type::Tuple(vec![returned.ty.clone(), changed.ty.clone()]),
            rust: format!("({}, {})", returned.rust, changed.rust),
        };
        self.returns = Returns::Both { returned, index, pair };
        Ok(())
    }

    /// The `&mut` parameter whose changes nothing looks at, if the function returns a value.
    pub fn unchecked(&self) -> Option<&str> {
        let mutable = self.params.iter().find(|param| param.passing == Passing::Mutable)?;
        matches!(self.returns, Returns::Value(_)).then_some(&mutable.name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.params.iter().map(|param| param.name.as_str())
    }

    /// The parameter called `name`, which may be in camelCase.
    pub fn param_like(&self, name: &str) -> Option<&Param> {
        let alike = || self.params.iter().find(|param| is_same_name(&param.name, name));
        self.params.iter().find(|param| param.name == name).or_else(alike)
    }

    pub fn mentions(&self, ty: &Type) -> bool {
        self.wholes().iter().any(|whole| whole.contains(&|part| part == ty))
    }

    /// An input on one line, as in `x = 1, y = 1`.
    pub fn describe(&self, input: &Value) -> String {
        let pair = |(name, value): (&str, &Value)| format!("{name} = {}", value.brief(60));
        let pairs: Vec<String> = self.names().zip(input.items()).map(pair).collect();
        if pairs.is_empty() { "no input".to_owned() } else { pairs.join(", ") }
    }

    /// A solution that compiles and fails.
    pub fn starter(&self) -> String {
        format!("{}pub {self} {{\n    todo!()\n}}\n", self.imports())
    }

    /// The `use` lines that its types need.
    pub(super) fn imports(&self) -> String {
        types::imports_for(&self.written)
    }

    /// What a solution must have, as Rust. For a class it is several lines.
    pub fn header(&self) -> String {
        self.class.as_ref().map_or_else(|| format!("pub {self}"), |class| class.block(";", ""))
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

/// A function's header, as it is written and as it parses.
pub(super) fn header(text: &str) -> Result<(&str, syn::Signature), Diagnostic> {
    let text = text.trim().trim_end_matches([';', '{', '}', ' ', '\n']);
    let text = text.strip_prefix("pub ").unwrap_or(text).trim();
    if text.len() > MOST_CHARS || nesting(text) > MOST_NESTING {
        return Err(Diagnostic::new(format!(
            "the signature is longer than {MOST_CHARS} characters or nested more than {MOST_NESTING} deep"
        )));
    }
    let parsed: syn::Signature = syn::parse_str(text).map_err(|error| {
        Diagnostic::new(format!("the signature is not a Rust function header: {error}"))
            .help("write it like `fn add(a: i32, b: i32) -> i32`")
    })?;
    let generic = parsed.generics.params.len() > parsed.generics.lifetimes().count();
    if generic || parsed.asyncness.is_some() || !matches!(parsed.safety, syn::Safety::Default) {
        return Err(
            Diagnostic::new("the function cannot be generic, async or unsafe").help(SUPPORTED)
        );
    }
    Ok((text, parsed))
}

pub(super) fn written(part: &impl Spanned) -> String {
    part.span().source_text().unwrap_or_default()
}

/// An upper bound on how deep the parser will recurse. Each `&` adds a level, as a bracket does.
pub(super) fn nesting(text: &str) -> usize {
    let mut brackets = 0usize;
    let mut prefixes = vec![0];
    let mut deepest = 0;
    for c in text.replace("->", "*").chars() {
        match c {
            '<' | '(' | '[' | '{' => brackets += 1,
            '>' | ')' | ']' | '}' => brackets = brackets.saturating_sub(1),
            ',' => prefixes[brackets] = 0,
            _ if "&*-!|=@.".contains(c) => prefixes[brackets] += 1,
            _ => {}
        }
        prefixes.resize(brackets + 1, 0);
        deepest = deepest.max(brackets + prefixes.iter().sum::<usize>());
    }
    deepest
}

fn param(argument: &syn::FnArg, types: &Types) -> Result<Param, Diagnostic> {
    let syn::FnArg::Typed(argument) = argument else {
        return Err(
            Diagnostic::new("the function cannot take `self`").help("remove that parameter")
        );
    };
    let syn::Pat::Ident(pattern) = &*argument.pat else {
        return Err(Diagnostic::new("each parameter needs a plain name, as in `x: i32`"));
    };
    let (passing, typed) = match &*argument.ty {
        syn::Type::Reference(to) if to.mutability.is_some() => {
            (Passing::Mutable, types.owner(&to.elem)?)
        }
        // No variable of the harness lives for `'static`, so such a reference is read as a value.
        syn::Type::Reference(to)
            if to.lifetime.as_ref().is_none_or(|name| name.ident != "static") =>
        {
            (Passing::Shared, types.owner(&to.elem)?)
        }
        other => (Passing::Owned, types.typed(other)?),
    };
    let declared = argument.ty.span().source_text().unwrap_or_default();
    Ok(Param { name: pattern.ident.unraw().to_string(), typed, passing, declared })
}

/// The return type, unless it is `()`.
fn returned(output: &syn::ReturnType) -> Option<&syn::Type> {
    let syn::ReturnType::Type(_, ty) = output else { return None };
    (!matches!(&**ty, syn::Type::Tuple(unit) if unit.elems.is_empty())).then_some(ty)
}

fn returns(
    output: &syn::ReturnType,
    params: &[Param],
    types: &Types,
) -> Result<Returns, Diagnostic> {
    if let Some(ty) = returned(output) {
        return types.typed(ty).map(Returns::Value);
    }
    let first_mutable = params.iter().position(|param| param.passing == Passing::Mutable);
    first_mutable.map(Returns::InPlace).ok_or_else(|| {
        Diagnostic::new("the function has no answer to check")
            .help("give it a return type, or a `&mut` parameter")
    })
}
