//! A problem that asks for one function. Its inputs and answers are values in the wire format.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::{Given, Notation};
use crate::blob::Blob;
use crate::error::{Diagnostic, Place, Result};
use crate::kit::document::{Document, Node, Section, not_a_table};
use crate::kit::formats::{CompareMode, Errors, ProblemFile};
use crate::kit::languages::{Dialect, Language};
use crate::kit::loader::Loader;
use crate::kit::types::{TYPES_FILE, Types};
use crate::kit::{Shown, Signature, SourceSet, arguments, bounds, literal};
use crate::values::compare::{Comparison, Order};
use crate::values::domain::Domain;
use crate::values::{Family, Type, Value, encoded, wire};

const DEFAULT_TOLERANCE: f64 = 1e-6;
/// An answer keeps this many values more than the expected one has bytes.
const SPARE_VALUES: usize = 20_000;

#[derive(Serialize)]
pub struct Function {
    pub signature: Arc<Signature>,
    pub domain: Domain,
    pub require: Vec<Rule>,
    pub compare: Compare,
    pub generator: Option<SourceSet>,
    /// The label of problem.toml.
    pub file: String,
}

/// One condition of `require`.
#[derive(Serialize)]
pub struct Rule {
    pub code: String,
    #[serde(skip)]
    pub place: Place,
}

#[derive(Serialize)]
pub enum Compare {
    Values(Comparison),
    Checker(SourceSet),
}

impl Function {
    pub fn answer_type(&self) -> &Type {
        &self.signature.answer().ty
    }

    pub fn encode_input(&self, input: &Value) -> Blob {
        wire::encode(&self.signature.input, input).into()
    }

    pub fn decode_input(&self, input: &Blob) -> Value {
        let bytes = input.bytes().unwrap_or_default();
        wire::decode_whole(&self.signature.input, &bytes).unwrap_or(Value::None)
    }

    /// Cuts short an answer that is far larger than the expected one, so that it cannot fill memory.
    pub fn decode_answer(&self, answer: &Blob, expected_bytes: u64) -> Option<wire::Decoded> {
        // A right answer may be reordered or rounded, but it is no longer than the expected one.
        let is_longer = answer.size() > expected_bytes;
        let budget = if is_longer { expected_bytes as usize + SPARE_VALUES } else { usize::MAX };
        wire::decode(self.answer_type(), &answer.bytes().ok()?, budget)
    }

    pub fn decode_whole_answer(&self, answer: &Blob) -> Value {
        self.decode_answer(answer, u64::MAX).map_or(Value::None, |decoded| decoded.value)
    }

    pub fn show_arguments(&self, input: Value) -> Shown {
        match &self.signature.class {
            Some(class) => Shown::Calls(class.clone(), input),
            None => Shown::Arguments(self.signature.clone(), input),
        }
    }

    /// Checks an input against `[input]`. `require` needs the compiler, so it is checked elsewhere.
    pub fn check_bounds(&self, input: &Value) -> Result<(), Diagnostic> {
        self.domain.check(input).map_err(|violation| {
            let outside = match &self.signature.class {
                Some(class) => class.outside(input, &violation),
                None => {
                    let name = &self.signature.params[violation.path[0]].name;
                    format!(
                        "`{name}{}` {}",
                        input.items()[violation.path[0]].place_of(&violation.path[1..]),
                        violation.reason
                    )
                }
            };
            Diagnostic::new(format!("illegal input: {outside}"))
                .help(format!("the bounds are under [input] in {}", self.file))
        })
    }

    /// An input that is within the bounds.
    pub fn read_arguments(&self, given: Given) -> Result<Value> {
        let input = match given {
            Given::Words(words) => arguments::parse(&self.signature, words)?,
            Given::Toml(document, node) => {
                let Some(table) = node.get_ref().as_table() else {
                    return Err(not_a_table("input", node.get_ref()).into());
                };
                let pairs = table.iter().map(|(key, node)| (key.get_ref().to_string(), node));
                arguments::collect(&self.signature, pairs, |param, node| {
                    read_toml(&param.name, &param.typed.ty, document, node)
                })?
            }
            Given::Json(json) => {
                let pairs = json.as_object().into_iter().flatten();
                let pairs = pairs.map(|(key, json)| (key.clone(), json));
                arguments::collect(&self.signature, pairs, |param, json| {
                    literal::read(&param.typed.ty, json).map_err(|wrong| wrong.about(&param.name))
                })?
            }
        };
        self.check_bounds(&input)?;
        Ok(input)
    }
}

fn read_toml(name: &str, ty: &Type, document: &Document, node: &Node) -> Result<Value, Diagnostic> {
    literal::read(ty, node).map_err(|mismatch| {
        mismatch.about(name).at(document.place(mismatch.offset.unwrap_or(node.span().start)))
    })
}

impl Notation for Function {
    fn name(&self) -> &'static str {
        "function"
    }

    fn read_input(&self, given: Given) -> Result<Blob> {
        Ok(self.encode_input(&self.read_arguments(given)?))
    }

    fn read_answer(&self, given: Given, _: Option<&Blob>) -> Result<Blob> {
        let ty = self.answer_type();
        let answer = match given {
            Given::Words(words) => arguments::parse_value("expected", ty, &words.join(" ")),
            Given::Toml(document, node) => read_toml("expected", ty, document, node),
            Given::Json(json) => literal::read(ty, json).map_err(|wrong| wrong.about("expected")),
        };
        Ok(wire::encode(ty, &answer?).into())
    }

    fn is_bare_input(&self, line: &Map<String, Json>) -> bool {
        let input = line.get("input").and_then(Json::as_object);
        input.is_none_or(|input| input.is_empty() && !self.signature.params.is_empty())
    }

    fn write_input(&self, input: &Blob, _: u64) -> Option<String> {
        Some(arguments::to_toml(&self.signature, &self.decode_input(input)))
    }

    fn write_answer(&self, answer: &Blob, _: u64) -> Option<String> {
        Some(self.decode_whole_answer(answer).to_toml())
    }

    fn show_input(&self, input: &Blob) -> Shown {
        self.show_arguments(self.decode_input(input))
    }

    fn show_answer(&self, answer: &Blob, expected_bytes: u64) -> Shown {
        let decoded = self.decode_answer(answer, expected_bytes);
        Shown::Answer {
            value: decoded.map_or(Value::None, |decoded| decoded.value),
            ty: self.answer_type().clone(),
            comparison: if let Compare::Values(how) = self.compare { Some(how) } else { None },
        }
    }

    fn outline_input(&self, input: &Blob) -> Shown {
        let bytes = input.bytes().unwrap_or_default();
        let mut rest = &bytes[..];
        let lines = self.signature.params.iter().map_while(|param| {
            let ty = &param.typed.ty;
            Some(format!("{} = {}", param.name, encoded::outline(ty, wire::take(ty, &mut rest)?)))
        });
        Shown::Outline(lines.collect::<Vec<_>>().join("\n"))
    }

    fn outline_answer(&self, answer: &Blob) -> Shown {
        Shown::Outline(encoded::outline(self.answer_type(), &answer.bytes().unwrap_or_default()))
    }

    fn takes_files(&self) -> bool {
        false
    }

    fn sample_input(&self) -> [String; 2] {
        let pairs: Vec<_> = self.signature.names().map(|name| format!("{name}=VALUE")).collect();
        ["{ x = 1 }".to_owned(), pairs.join(" ")]
    }

    fn flags(&self) -> &[String] {
        &[]
    }

    fn check_flags(&self, section: &Section, _: &[String]) -> Option<Diagnostic> {
        let message = "only the cases of a stdio problem have `flags`";
        Some(section.error("flags", message).help("remove this line"))
    }

    fn checker(&self) -> Option<&SourceSet> {
        if let Compare::Checker(sources) = &self.compare { Some(sources) } else { None }
    }

    fn wanted(&self, language: &Language) -> String {
        match Dialect::of(language, &self.signature) {
            _ if language.is_rust() => format!("It should hold:\npub {}", self.signature),
            Some(dialect) => format!("It should hold:\n{}", dialect.wanted(&self.signature)),
            None => format!(
                "It should be a program that reads a line of JSON for each parameter, and prints the answer as JSON, for:\n{}",
                self.signature
            ),
        }
    }

    fn starter(&self, language: &Language) -> String {
        match Dialect::of(language, &self.signature) {
            _ if language.is_rust() => self.signature.starter(),
            Some(dialect) => dialect.starter(&self.signature),
            None => language.starter.clone(),
        }
    }

    fn starter_notes(&self, title: &str, language: &Language) -> String {
        if !language.is_rust() {
            return String::new();
        }
        let title = crate::words::one_line(title);
        let mut text = format!(
            "// {title}\n// Replace `todo!()` with your code. `judge show` has the statement, and `judge check` the verdict.\n"
        );
        // An editor can complete a supplied type only if it is imported by name.
        let nodes = [
            (Type::LinkedList, "ListNode", "val: i32, next: Option<Box<ListNode>>"),
            (Type::Tree, "TreeNode", "val: i32, left and right: Option<Rc<RefCell<TreeNode>>>"),
        ];
        for (_, name, fields) in nodes.iter().filter(|(ty, ..)| self.signature.mentions(ty)) {
            text += &format!("\n// Its fields are {fields}.\nuse super::{name};\n");
        }
        if let (Some(file), names @ [_, ..]) =
            (&self.signature.types.source, &self.signature.own_names()[..])
        {
            let names = match names {
                [only] => (*only).to_owned(),
                _ => format!("{{{}}}", names.join(", ")),
            };
            text += &format!("\n// See {}.\nuse super::{names};\n", file.label);
        }
        text + "\n"
    }
}

impl Loader<'_> {
    pub(in crate::kit) fn function(
        &mut self,
        top: &mut Section,
        file: &ProblemFile,
    ) -> Option<Function> {
        let input = top.take_section("input", self.errors);
        let signature = self.signature(top, file)?;
        let nodes = top.get("require").and_then(|node| node.get_ref().as_array());
        let places = nodes.into_iter().flatten().map(|node| top.document.place(node.span().start));
        let rule = |(code, place): (&String, Place)| Rule { code: code.clone(), place };
        Some(Function {
            domain: bounds::read(&signature, input, self.errors),
            require: file.require.iter().zip(places).map(rule).collect(),
            compare: self.compare(top, file, &signature.answer().ty),
            generator: self.optional_source("generate.rs"),
            signature: signature.into(),
            file: self.label("problem.toml"),
        })
    }

    pub(super) fn types(&mut self) -> Option<Arc<Types>> {
        let label = self.label(TYPES_FILE);
        if self.kit.path(&label).symlink_metadata().is_err() {
            return Some(Arc::default());
        }
        self.keep(self.kit.source(&label).and_then(|file| Types::read(file.main))).map(Arc::new)
    }

    pub(super) fn comparison<'t>(
        &mut self,
        top: &Section,
        file: &ProblemFile,
        order: Order,
        answers: impl IntoIterator<Item = &'t Type>,
    ) -> Comparison {
        let any_error = file.errors == Errors::Any;
        let is_result = |ty: &Type| matches!(ty, Type::Named(one) if one.family == Family::Result);
        if any_error && !answers.into_iter().any(|answer| answer.contains(&is_result)) {
            let diagnostic = top.error("errors", "no answer holds a `Result`");
            self.errors.push(diagnostic.help("remove this line"));
        }
        Comparison { order, tolerance: file.tolerance.unwrap_or(DEFAULT_TOLERANCE), any_error }
    }

    fn signature(&mut self, top: &Section, file: &ProblemFile) -> Option<Signature> {
        if top.get("signature").is_none() {
            let help = "add a line such as `signature = \"fn add(a: i32, b: i32) -> i32\"` above the first [table], or `kind = \"stdio\"` for a whole program";
            self.errors.push(top.error("signature", "the problem has no `signature`").help(help));
        }
        let signature = Signature::with_types(file.signature.as_deref()?, &self.types()?);
        let mut signature =
            self.keep(signature.map_err(|error| error.or_at(top.place("signature"))))?;
        if let Some(Err(error)) = file.also_check.as_deref().map(|name| signature.also_check(name))
        {
            self.errors.push(error.at(top.place("also_check")));
        }
        if top.get("flags").is_some() || file.compare == Some(CompareMode::Tokens) {
            let key = if top.get("flags").is_some() { "flags" } else { "compare" };
            self.errors.push(
                top.error(key, "only a stdio problem compares tokens").help("remove this line"),
            );
        }
        Some(signature)
    }

    fn compare(&mut self, top: &Section, file: &ProblemFile, answer: &Type) -> Compare {
        let order = match file.compare.unwrap_or(CompareMode::Exact) {
            CompareMode::Exact | CompareMode::Tokens => Order::Exact,
            CompareMode::Unordered => Order::Outer,
            CompareMode::UnorderedDeep => Order::Deep,
            CompareMode::Checker => {
                if let Some(source) = self.optional_source("checker.rs") {
                    return Compare::Checker(source);
                }
                let help = "it holds `pub fn check(<the parameters>, expected: R, actual: R) -> Result<(), String>`";
                let message = format!("`compare = \"checker\"` needs {}", self.label("checker.rs"));
                self.errors.push(top.error("compare", message).help(help));
                Order::Exact
            }
        };
        let comparison = self.comparison(top, file, order, [answer]);
        if let Err(cause) = comparison.for_type(answer) {
            self.errors
                .push(top.error("compare", cause).help("remove this line, or write a checker"));
        }
        Compare::Values(comparison)
    }
}
