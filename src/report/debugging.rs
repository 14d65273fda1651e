//! What `check --case` adds for someone who wants to debug: the whole input, and a `#[test]` for it.

use super::page::{Page, Tone::*};
use crate::blob::Blob;
use crate::judging::{CaseDetail, Judgement};
use crate::kit::{Kind, Passing, Problem, Returns, Shown, Signature, rust_code};
use crate::values::compare::Comparison;
use crate::values::{Type, Value};

/// A longer text goes to a file.
const MOST_SHOWN_BYTES: u64 = 1500;
const MOST_SHOWN_LINES: usize = 20;
/// The report above may have cut a longer value short.
const MOST_BRIEF_CHARS: usize = 60;
/// The compiler would take too long over more values than this, or over a deeper tree or list.
const MOST_VALUES: usize = 100_000;
const MOST_NODES: usize = 200;

pub struct Aid {
    pub text: Blob,
    /// For the name of its file.
    pub extension: &'static str,
    is_test: bool,
}

impl Aid {
    pub fn needs_a_file(&self) -> bool {
        self.text.size() > MOST_SHOWN_BYTES || self.shown().lines().count() > MOST_SHOWN_LINES
    }

    fn shown(&self) -> String {
        self.text.preview(MOST_SHOWN_BYTES)
    }

    /// `file` is where it was written, if it needs one.
    pub fn show(&self, page: &mut Page, judgement: &Judgement, file: Option<&str>) {
        let solution = judgement.solution.as_deref().unwrap_or_default();
        let title = match self.is_test {
            true => format!("For your editor's debugger, add this test to {solution}"),
            false => "The whole input".to_owned(),
        };
        page.section(2, Strong, &title);
        match file {
            Some(file) => page.pieces(4, [(Plain, "It is in "), (Command, file)]),
            None => page.block(4, &self.shown()),
        }
    }
}

/// `source` is the solution's text, if it is Rust.
pub fn aids(problem: &Problem, id: &str, detail: &CaseDetail, source: Option<&str>) -> Vec<Aid> {
    let Some(trial) = &detail.trial else { return Vec::new() };
    let text = |text: String, extension| Aid {
        text: text.into_bytes().into(),
        extension,
        is_test: extension == "rs",
    };
    let Some(function) = problem.function() else {
        let input = Aid { text: trial.input.clone(), extension: "in", is_test: false };
        let is_cut = matches!(*problem.kind, Kind::Stdio(_))
            && (input.needs_a_file() || input.shown().lines().any(|line| line.len() > 200));
        return Vec::from_iter(is_cut.then_some(input));
    };
    let input = function.decode_input(&trial.input);
    let signature = &function.signature;
    let is_cut =
        !input.items().iter().all(|value| value.fits(MOST_BRIEF_CHARS)) || input.items().len() > 12;
    let whole = is_cut.then(|| match &signature.class {
        Some(class) => format!("calls = {}\n", class.written_calls(&input).to_toml()),
        None => {
            let line = |(name, value): (&str, &Value)| format!("{name} = {}\n", value.to_toml());
            signature.names().zip(input.items()).map(line).collect()
        }
    });
    let has_nodes = signature.mentions(&Type::Tree) || signature.mentions(&Type::LinkedList);
    let most = if has_nodes { MOST_NODES } else { MOST_VALUES };
    let test = source.filter(|_| input.weight() <= most).map(|source| {
        let body = statements(signature, &input, detail.expected.as_deref(), source, most);
        let body: String = body.iter().map(|line| format!("    {line}\n")).collect();
        let name = id.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_lowercase();
        format!("#[test]\nfn case_{name}() {{\n{body}}}\n")
    });
    whole
        .map(|whole| text(whole, "toml"))
        .into_iter()
        .chain(test.map(|test| text(test, "rs")))
        .collect()
}

fn statements(
    signature: &Signature,
    input: &Value,
    expected: Option<&Shown>,
    source: &str,
    most: usize,
) -> Vec<String> {
    if let Some(class) = &signature.class {
        let answers = if let Some(Shown::Answers(_, all)) = expected { all.items() } else { &[] };
        let statement = |(index, call): (usize, &Value)| {
            let code = class.statement_within(call, usize::MAX);
            let answer = answers.get(index).filter(|_| class.returns_a_value(call));
            let method = &class.methods[call.tag()];
            answer.map_or(format!("{code};"), |answer| {
                checked(method, &code, answer.payload(), class.wants_equality())
            })
        };
        return input.items().iter().enumerate().map(statement).collect();
    }
    let mut lines = Vec::new();
    let arguments = signature.params.iter().zip(input.items()).map(|(param, value)| {
        if param.passing != Passing::Mutable {
            return rust_code::argument(param, value);
        }
        let (name, typed) = (&param.name, &param.typed);
        lines.push(format!(
            "let mut {name} = {};",
            rust_code::expression(&typed.rust, &typed.ty, value)
        ));
        format!("&mut {name}")
    });
    let arguments = Vec::from_iter(arguments).join(", ");
    let owner = if source.contains("impl Solution") { "Solution::" } else { "" };
    let call = format!("{owner}{}({arguments})", signature.name);
    let answer = match signature.returns {
        Returns::Value(_) => call,
        Returns::InPlace(index) => {
            lines.push(format!("{call};"));
            signature.params[index].name.clone()
        }
        Returns::Both { index, .. } => format!("({call}, {})", signature.params[index].name),
    };
    lines.push(match expected {
        Some(Shown::Answer { value, comparison, .. }) if value.weight() <= most => {
            let is_only_answer = comparison.is_some_and(Comparison::is_equality);
            checked(signature, &answer, value, is_only_answer)
        }
        _ => format!("let _answer = {answer};"),
    });
    lines
}

/// Asserts the answer only where `==` is what judge asks for, and is sure to exist.
fn checked(signature: &Signature, answer: &str, expected: &Value, is_only_answer: bool) -> String {
    let typed = signature.answer();
    let is_plain = !typed.ty.has_floats() && signature.types.used_by([&typed.ty]).is_empty();
    let code = rust_code::expression(&typed.rust, &typed.ty, expected);
    match is_only_answer && is_plain {
        // An empty list does not say what it is a list of.
        true if code.contains("[]") => {
            format!("let expected: {} = {code}; assert_eq!({answer}, expected);", typed.rust)
        }
        true => format!("assert_eq!({answer}, {code});"),
        false => {
            format!("let _answer = {answer}; // {} is right", expected.brief(MOST_BRIEF_CHARS))
        }
    }
}
