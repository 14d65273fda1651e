//! A problem that asks for a type with methods. It is judged as one function, from a list of calls
//! to the list of their answers, so it is generated, shrunk and mutated as a function is.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::{Compare, Function, Given, Notation};
use crate::blob::Blob;
use crate::error::{Diagnostic, Result};
use crate::kit::class::written::Reader;
use crate::kit::class::{Interface, MOST_METHODS};
use crate::kit::document::Section;
use crate::kit::formats::{CompareMode, ProblemFile};
use crate::kit::languages::{Dialect, Language};
use crate::kit::loader::Loader;
use crate::kit::{Shown, Signature, SourceSet, bounds, series};
use crate::values::compare::{Comparison, Order};
use crate::values::{Type, Value, wire};
use crate::words::clipped;

/// Answers up to this size are shown whole, since their count says which call panicked.
const WHOLE_ANSWER_BYTES: u64 = 1 << 20;

/// Each key that a class problem cannot have, with what to do instead.
const REFUSED_KEYS: [(&str, &str); 5] = [
    ("signature", "list the headers in `methods`"),
    ("also_check", "remove it; what each method returns is checked"),
    ("require", "`assert!` it in the reference: a call at which that panics is illegal"),
    ("flags", "remove this line"),
    ("trace", "remove it; only a function's search can be played"),
];

#[derive(Serialize)]
pub struct Class {
    pub interface: Arc<Interface>,
    pub function: Function,
}

impl Notation for Class {
    fn name(&self) -> &'static str {
        "class"
    }

    fn read_input(&self, given: Given) -> Result<Blob> {
        let calls = Reader::of(&self.interface, given).calls(given)?;
        self.function.check_bounds(&calls)?;
        Ok(self.function.encode_input(&calls))
    }

    fn read_answer(&self, given: Given, input: Option<&Blob>) -> Result<Blob> {
        // The calls decide the answers' types, and their own error has been reported.
        let Some(input) = input else { return Ok(Blob::empty()) };
        let calls = self.function.decode_input(input);
        let answers = Reader::of(&self.interface, given).answers(given, &calls)?;
        Ok(wire::encode(self.function.answer_type(), &answers).into())
    }

    fn is_bare_input(&self, line: &Map<String, Json>) -> bool {
        !line.contains_key("input")
    }

    fn write_input(&self, input: &Blob, _: u64) -> Option<String> {
        let calls = self.interface.written_calls(&self.function.decode_input(input));
        Some(format!("{{ calls = {} }}", calls.to_toml()))
    }

    fn write_answer(&self, answer: &Blob, _: u64) -> Option<String> {
        Some(self.interface.written_answers(&self.function.decode_whole_answer(answer)).to_toml())
    }

    fn show_input(&self, input: &Blob) -> Shown {
        self.function.show_input(input)
    }

    fn show_answer(&self, answer: &Blob, expected_bytes: u64) -> Shown {
        let decoded = self.function.decode_answer(answer, expected_bytes.max(WHOLE_ANSWER_BYTES));
        Shown::Answers(self.interface.clone(), decoded.map_or(Value::None, |read| read.value))
    }

    fn takes_files(&self) -> bool {
        false
    }

    fn sample_input(&self) -> [String; 2] {
        self.interface.sample_input()
    }

    fn flags(&self) -> &[String] {
        &[]
    }

    fn check_flags(&self, section: &Section, flags: &[String]) -> Option<Diagnostic> {
        self.function.check_flags(section, flags)
    }

    fn checker(&self) -> Option<&SourceSet> {
        None
    }

    fn wanted(&self, language: &Language) -> String {
        if !language.is_rust() {
            return self.function.wanted(language);
        }
        let name = &self.interface.name;
        format!("It should hold a type `{name}`, with:\n{}", self.function.signature.header())
    }

    fn starter(&self, language: &Language) -> String {
        if !language.is_rust() {
            return self.function.starter(language);
        }
        let imports = self.function.signature.imports();
        let name = &self.interface.name;
        let methods = self.interface.block(" {\n        todo!()\n    }", "\n");
        format!("{imports}pub struct {name} {{\n    // Your fields go here.\n}}\n\n{methods}\n")
    }

    fn starter_notes(&self, title: &str, language: &Language) -> String {
        self.function.starter_notes(title, language)
    }
}

impl Loader<'_> {
    pub(in crate::kit) fn class(&mut self, top: &mut Section, file: &ProblemFile) -> Option<Class> {
        self.refuse_for_a_class(top);
        let input = top.take_section("input", self.errors);
        let name = self.type_name(top, file);
        let methods = self.methods(top, file)?;
        let comparison = self.comparison_of_methods(top, file, &methods);
        let interface = Arc::new(Interface { name: name?, methods, comparison });
        let function = Function {
            domain: bounds::read_calls(&interface, input, self.errors),
            require: Vec::new(),
            compare: Compare::Values(comparison),
            generator: self.optional_source("generate.rs"),
            signature: Signature::of_class(interface.clone()).into(),
            file: self.label("problem.toml"),
        };
        let named =
            file.languages.iter().flatten().filter_map(|name| self.languages.named(name).ok());
        for language in
            named.filter(|one| !one.is_rust() && Dialect::of(one, &function.signature).is_none())
        {
            let diagnostic = top
                .error("languages", format!("this class cannot be written in {}", language.name));
            let help =
                "with plain types, a class may be in Rust, Python, C++, Java, JavaScript or Kotlin";
            self.errors.push(diagnostic.help(help));
        }
        Some(Class { interface, function })
    }

    /// The keys of a class, in a problem of another kind.
    pub(in crate::kit) fn refuse_class_keys(&mut self, top: &Section) {
        for key in ["type", "methods"].into_iter().filter(|key| top.get(key).is_some()) {
            let diagnostic = top.error(key, format!("only a class problem has `{key}`"));
            self.errors.push(diagnostic.help("set `kind = \"class\"`, or remove this line"));
        }
    }

    fn refuse_for_a_class(&mut self, top: &mut Section) {
        for (key, help) in REFUSED_KEYS {
            let diagnostic = top.error(key, format!("a class problem has no `{key}`")).help(help);
            self.errors.extend(top.take(key).map(|_| diagnostic));
        }
        let folder = self.label(series::FOLDER);
        if self.kit.path(&folder).exists() {
            let diagnostic = Diagnostic::new("a class problem has no named generators");
            let help = "remove this; its calls are made from [input], or by generate.rs";
            self.errors.push(diagnostic.in_file(&folder).help(help));
        }
    }

    fn type_name(&mut self, top: &Section, file: &ProblemFile) -> Option<String> {
        // The parser recurses on brackets, so it gets only a word.
        let is_word = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let message = match &file.type_name {
            Some(name) if is_word(name) && syn::parse_str::<syn::Ident>(name).is_ok() => {
                return Some(name.clone());
            }
            Some(name) => format!("`{}` is not the plain name of a type", clipped(name, 60)),
            None if top.get("type").is_some() => return None,
            None => "the problem has no `type`".to_owned(),
        };
        let help = "write a line such as `type = \"MinStack\"`, with no type parameters, above the first [table]";
        self.errors.push(top.error("type", message).help(help));
        None
    }

    fn methods(&mut self, top: &Section, file: &ProblemFile) -> Option<Vec<Signature>> {
        let help = "list their headers, as in `methods = [\"fn new() -> Self\", \"fn len(&self) -> usize\"]`";
        let Some(texts) = &file.methods else {
            let missing = top.error("methods", "the problem has no `methods`").help(help);
            self.errors.extend(top.get("methods").is_none().then_some(missing));
            return None;
        };
        let nodes = top.get("methods")?.get_ref().as_array()?;
        let type_name = file.type_name.as_deref().unwrap_or("Self");
        let types = self.types()?;
        let mut methods: Vec<Signature> = Vec::new();
        for (index, (text, node)) in texts.iter().zip(nodes).enumerate() {
            let method =
                Interface::parse_method(text, type_name, index == 0, &types).and_then(|method| {
                    match methods.iter().any(|earlier| earlier.name == method.name) {
                        true => Err(Diagnostic::new(format!(
                            "two methods are called `{}`",
                            method.name
                        ))),
                        false => Ok(method),
                    }
                });
            let place = top.document.place(node.span().start);
            methods.extend(self.keep(method.map_err(|error| error.or_at(place))));
        }
        let refusal = match methods.len() {
            parsed if parsed < texts.len() => return None,
            count if count > MOST_METHODS => {
                format!("a class may have at most {MOST_METHODS} methods")
            }
            _ if methods.iter().any(|method| method.answer().ty != Type::UNIT) => {
                return Some(methods);
            }
            _ => "no method returns a value, so there is nothing to check".to_owned(),
        };
        self.errors.push(top.error("methods", refusal).help(help));
        None
    }

    fn comparison_of_methods(
        &mut self,
        top: &Section,
        file: &ProblemFile,
        methods: &[Signature],
    ) -> Comparison {
        let order = match file.compare.unwrap_or(CompareMode::Exact) {
            CompareMode::Exact => Order::Exact,
            CompareMode::Unordered => Order::Outer,
            CompareMode::UnorderedDeep => Order::Deep,
            CompareMode::Tokens | CompareMode::Checker => {
                let message =
                    "a class problem's `compare` is \"exact\", \"unordered\" or \"unordered-deep\"";
                let help = "where a call has several right answers, use `kind = \"tests\"`";
                self.errors.push(top.error("compare", message).help(help));
                Order::Exact
            }
        };
        let answers = methods.iter().map(|method| &method.answer().ty);
        let comparison = self.comparison(top, file, order, answers);
        if methods.iter().all(|method| comparison.for_type(&method.answer().ty).is_err()) {
            let diagnostic =
                top.error("compare", "no method returns a list that could be unordered");
            self.errors.push(diagnostic.help("remove this line"));
        }
        comparison
    }
}
