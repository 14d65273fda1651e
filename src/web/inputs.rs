//! An input as the fields of a form: one for each parameter, or else one for all of it.

use serde::Serialize;

use crate::blob::Blob;
use crate::error::{Blame, Error, Result};
use crate::judging::Judge;
use crate::kit::{Function, Given, Kind, Param, Problem, arguments};
use crate::values::domain::{Domain, Violation};
use crate::values::{Type, Value};

/// A larger input would not fit in a request.
const MOST_BYTES: usize = 100 << 10;
const CALLS: &str = "calls";

#[derive(Serialize)]
pub struct Field<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    declared: &'a str,
    is_integer: bool,
    /// Whether it is plain text, in which every space and line ending counts.
    is_text: bool,
    range: Option<[f64; 2]>,
}

/// What is wrong with one field, or with the input as a whole.
#[derive(Serialize)]
pub struct Invalid<'a> {
    field: Option<&'a str>,
    message: String,
}

fn params(function: &Function) -> impl Iterator<Item = (&Param, &Domain)> {
    let domains = if let Domain::Tuple(domains) = &function.domain { &domains[..] } else { &[] };
    function.signature.params.iter().zip(domains)
}

/// A tests problem has none.
pub fn fields(problem: &Problem) -> Vec<Field<'_>> {
    let whole = |name, declared, is_text| {
        vec![Field { name, declared, is_integer: false, is_text, range: None }]
    };
    match &*problem.kind {
        Kind::Function(function) => params(function).map(param_field).collect(),
        Kind::Class(_) => whole(CALLS, "A list of calls", false),
        Kind::Stdio(_) => whole("input", "Standard input", true),
        Kind::Tests(_) => Vec::new(),
    }
}

fn param_field<'a>((param, domain): (&'a Param, &Domain)) -> Field<'a> {
    let range = match domain {
        Domain::Int { min, max, declared: true } => Some([*min as f64, *max as f64]),
        _ => None,
    };
    let is_integer = matches!(param.typed.ty, Type::Int(_));
    Field { name: &param.name, declared: &param.declared, is_integer, is_text: false, range }
}

pub fn arguments_as_fields(input: &Value) -> Vec<String> {
    input.items().iter().map(Value::to_toml).collect()
}

/// The text of each field, unless the input is too large.
pub fn write(problem: &Problem, input: &Blob) -> Option<Vec<String>> {
    let values = match &*problem.kind {
        _ if input.size() > 8 * MOST_BYTES as u64 => return None,
        Kind::Function(function) => arguments_as_fields(&function.decode_input(input)),
        Kind::Class(class) => {
            vec![class.interface.written_calls(&class.function.decode_input(input)).to_toml()]
        }
        Kind::Stdio(_) => vec![String::from_utf8(input.bytes().ok()?.to_vec()).ok()?],
        Kind::Tests(_) => return None,
    };
    (values.iter().map(String::len).sum::<usize>() <= MOST_BYTES).then_some(values)
}

/// The outer error is not the input's fault.
pub fn read<'a>(judge: &Judge<'a>, values: &[String]) -> Result<Result<Blob, Vec<Invalid<'a>>>> {
    let problem = judge.problem;
    let text = values.first().map_or("", String::as_str);
    let input = match &*problem.kind {
        Kind::Function(function) => match read_arguments(function, values) {
            Ok(input) => Ok(function.encode_input(&input)),
            Err(invalid) => return Ok(Err(invalid)),
        },
        Kind::Class(_) => problem.notation().read_input(Given::Words(&[format!("{CALLS}={text}")])),
        _ if text.is_empty() || text.ends_with('\n') => Ok(Vec::from(text).into()),
        _ => Ok(format!("{text}\n").into_bytes().into()),
    };
    match input.and_then(|input| judge.check_input(input.clone()).map(|()| input)) {
        Ok(input) => Ok(Ok(input)),
        Err(Error { blame: Blame::Input, diagnostics }) => {
            let invalid = |message| Invalid { field: None, message };
            Ok(Err(diagnostics.into_iter().map(|one| invalid(one.message)).collect()))
        }
        Err(error) => Err(error),
    }
}

fn read_arguments<'a>(
    function: &'a Function,
    values: &[String],
) -> Result<Value, Vec<Invalid<'a>>> {
    let mut items = Vec::new();
    let mut invalid = Vec::new();
    for (index, (param, domain)) in params(function).enumerate() {
        let name = &param.name;
        let ty = &param.typed.ty;
        let read = arguments::parse_value(name, ty, values.get(index).map_or("", String::as_str));
        let read = read.map_err(|error| match ty.item() {
            Some(_) => error.message,
            None => format!("{name} must be {}", ty.described()),
        });
        let outside = |value: &Value, breach: Violation| match domain {
            Domain::Int { min, max, .. } => format!("{name} must be from {min} to {max}"),
            _ => format!("{name}{} {}", value.place_of(&breach.path), breach.reason),
        };
        let legal = read.and_then(|value| {
            domain.check(&value).map_err(|breach| outside(&value, breach)).map(|()| value)
        });
        items.extend(legal.map_err(|message| invalid.push(Invalid { field: Some(name), message })));
    }
    if invalid.is_empty() { Ok(Value::List(items)) } else { Err(invalid) }
}
