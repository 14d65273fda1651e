//! A problem's types.rs, as a part of each crate that is built for that problem.

use std::sync::Arc;

use super::tools::Tools;
use super::{Builder, Built, Profile, Target, Unit};
use crate::error::Result;
use crate::kit::types::Types;
use crate::kit::{Signature, Source, SourceSet};
use crate::values::{Definition, Family, Field, MOST_DEPTH, Variant};

/// The module that reads and writes the types.
pub(super) const WIRE: &str = "judge_wire";
const MODULE: &str = "supplied_types";
pub(super) const PROBE: &str = "probe_the_types";

#[derive(Clone)]
pub(super) struct SuppliedTypes {
    pub types: Arc<Types>,
    /// Those that inputs and answers can hold.
    pub used: Vec<Arc<Definition>>,
}

impl SuppliedTypes {
    pub fn of(signature: &Signature) -> Self {
        Self { types: signature.types.clone(), used: signature.own_types() }
    }

    /// The lines for the harness, and for its module `supplied`. The harness names the types as the
    /// solution does, so that the solution's own copy of one is used if there is such a copy.
    pub fn declarations(&self) -> (String, String) {
        if self.types.is_absent() {
            return Default::default();
        }
        let names = self.used.iter().map(|definition| definition.name.as_str());
        let imports: String = names.map(|name| format!("use super::{name};")).collect();
        (format!("mod {MODULE}; {imports}"), format!("pub use super::{MODULE}::*;"))
    }

    /// Each has its path from the harness's folder. The code that reads and writes the types is a
    /// child of their module, so that it can see private fields.
    pub fn files(&self) -> Vec<(String, String)> {
        let Some(Source { text, .. }) = &self.types.source else { return Vec::new() };
        let impls: String = self.used.iter().map(|definition| self.impls(definition)).collect();
        vec![
            (format!("{MODULE}.rs"), format!("{text}\nuse super::supplied::*; mod {WIRE};")),
            (format!("{MODULE}/{WIRE}/mod.rs"), format!("use super::super::*;\n{impls}")),
        ]
    }

    fn impls(&self, definition: &Definition) -> String {
        let each = |arm: fn(&Variant) -> String| -> String {
            definition.variants().iter().map(|variant| arm(variant)).collect()
        };
        let reads = each(|variant| {
            let built = constructor(variant, |_, field| format!("input.read::<{}>()", field.rust));
            format!("{} => {built},", variant.index)
        });
        let writes = each(|variant| {
            let pattern = constructor(variant, |index, _| format!("f{index}"));
            let write = |(index, field): (usize, &Field)| {
                format!("reply.write::<{}>(f{index});", field.rust)
            };
            let fields: String = variant.fields.iter().enumerate().map(write).collect();
            format!("{pattern} => {{ reply.write(&{}u8); {fields} }}", variant.index)
        });
        let write = match definition.is_recursive {
            true => format!("reply.node({MOST_DEPTH}, |reply| match self {{ {writes} }})"),
            false => format!("match self {{ {writes} }}"),
        };
        let name = self.types.with_lifetimes(&definition.name);
        format!(
            "impl runtime::decode::Decode for {name} {{
                fn decode(input: &mut runtime::decode::Input) -> Self {{
                    match input.read::<u8>() {{ {reads} _ => std::process::abort() }}
                }}
            }}
            impl runtime::encode::Encode for {name} {{
                fn encode(&self, reply: &mut runtime::encode::Reply) {{ {write} }}
            }}\n"
        )
    }
}

/// The form with braces, which suits every kind of struct and variant, as a value or a pattern.
fn constructor(variant: &Variant, value: impl Fn(usize, &Field) -> String) -> String {
    let raw = if variant.has_named_fields() { "r#" } else { "" };
    let field =
        |(index, field): (usize, &Field)| format!("{raw}{}: {}, ", field.name, value(index, field));
    let fields: String = variant.fields.iter().enumerate().map(field).collect();
    match variant.family {
        Family::Struct => format!("Self {{ {fields} }}"),
        _ => format!("Self::r#{} {{ {fields} }}", variant.name),
    }
}

impl Builder {
    /// After a build has failed, fails with an error in the kit if types.rs does not build by itself.
    pub(super) fn check_types(&self, unit: Unit, tools: &Arc<Tools>) -> Result<()> {
        let Some(call) = unit.target.call().filter(|call| call.function != PROBE) else {
            return Ok(());
        };
        let Some(Source { label, text }) = &call.types.types.source else { return Ok(()) };
        let text = format!("{text}\nfn {PROBE}() -> bool {{ true }}");
        let sources = SourceSet::single(label, text);
        let call = call.types_probe();
        let probe = Unit {
            sources: &sources,
            target: Target::Called(&call),
            profile: Profile::Quick,
            is_linted: false,
            ..unit
        };
        match self.build_with_rustc(probe, tools)? {
            Built::Rejected(error) if error.place.is_some() => Err(error.in_kit(&sources).into()),
            _ => Ok(()),
        }
    }
}
