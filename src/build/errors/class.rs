//! What is wrong with a type that compiles, but that the harness cannot call.

use std::collections::BTreeMap;

use super::{CompileError, Failure, Piece, expansions, module_path};
use crate::build::harness::method_at;
use crate::build::rustc::Message;
use crate::kit::Interface;
use crate::words::nearest;

impl<'a> Failure<'a> {
    pub(super) fn wrong_class(&self, class: &Interface) -> CompileError {
        self.wrong_type(class).unwrap_or_else(|| self.wrong_methods(class))
    }

    fn wrong_type(&self, class: &Interface) -> Option<CompileError> {
        let sources = self.unit.sources;
        let name = &class.name;
        let has = |codes: &[&str]| self.errors.iter().any(|error| error.has_code(codes));
        let types = [self.names_after("struct "), self.names_after("enum ")].concat();
        let near = nearest(name, types.iter().map(spelling));
        let place = types.iter().find(|piece| Some(spelling(piece)) == near).cloned();
        let mut help = wanted(class, 0..class.methods.len());
        let summary = match (near, place.as_ref().and_then(|(file, _)| module_path(sources, file)))
        {
            _ if has(&["E0107"]) => format!("`{name}` cannot have type parameters in this problem"),
            _ if !has(&["E0412", "E0425", "E0433"]) => return None,
            (Some(near), _) if near != name => {
                format!("there is no type `{name}`; is `{near}` a misspelling of it?")
            }
            (_, Some(module)) => {
                help = format!(
                    "add this line to it, and make the type and its methods `pub`:\npub use {module}::{name};"
                );
                format!("`{name}` cannot be used from {}", sources.main.label)
            }
            (Some(_), _) => {
                format!("`{name}` is inside a function or module, where it cannot be used")
            }
            _ if sources.main.text.trim().is_empty() => {
                format!("the file is empty, so there is no type `{name}`")
            }
            _ => format!("there is no type `{name}`"),
        };
        Some(self.own_error(&summary, place, Some(help)))
    }

    /// Describes the first method that cannot be called, and lists them all.
    fn wrong_methods(&self, class: &Interface) -> CompileError {
        let name = &class.name;
        let faults: BTreeMap<usize, &Message> =
            self.errors.iter().filter_map(|error| Some((self.method_of(error)?, error))).collect();
        let Some((index, error)) = faults.first_key_value() else {
            let summary = format!("`{name}` does not have the methods that the problem asks for");
            return self.own_error(&summary, None, Some(wanted(class, 0..class.methods.len())));
        };
        let method = class.methods[*index].name.as_str();
        // Another type may have a method of the same name, so look after this one's `impl` first.
        let opening = format!("impl {name} ");
        let mut functions = self.names_after("fn ");
        functions.sort_by_cached_key(|(file, range)| !file.text[..range.start].contains(&opening));
        let is_extra = |function: &&str| class.names().all(|wanted| wanted != *function);
        let near = nearest(method, functions.iter().map(spelling).filter(is_extra));
        let (summary, blamed) = match (error.has_code(&["E0599"]), near) {
            (true, Some(near)) => {
                let guess = format!("is `{near}` a misspelling of it?");
                (format!("`{name}` has no method `{method}`; {guess}"), Some(near))
            }
            (true, None) => (format!("`{name}` has no method `{method}`"), None),
            _ if error.has_code(&["E0624"]) => {
                (format!("`{method}` is inside a module, so it must be `pub`"), Some(method))
            }
            _ => (
                format!("`{method}` does not have the signature that the problem asks for"),
                Some(method),
            ),
        };
        let place = functions.iter().find(|piece| Some(spelling(piece)) == blamed).cloned();
        self.own_error(&summary, place, Some(wanted(class, faults.into_keys())))
    }

    fn names_after(&self, keyword: &str) -> Vec<Piece<'a>> {
        let files = self.unit.sources.files();
        files.flat_map(|file| std::iter::repeat(file).zip(file.names_after(keyword))).collect()
    }

    fn method_of(&self, error: &Message) -> Option<usize> {
        let harness = format!("{}/mod.rs", self.written.module);
        let (_, text) = self.written.files.iter().find(|(name, _)| name.ends_with(&harness))?;
        let mut spans = error.spans.iter().filter(|span| span.is_primary).flat_map(expansions);
        method_at(text, spans.find(|span| span.file_name.ends_with(&harness))?.byte_start)
    }
}

fn spelling<'a>((file, range): &Piece<'a>) -> &'a str {
    &file.text[range.clone()]
}

fn wanted(class: &Interface, methods: impl Iterator<Item = usize>) -> String {
    let headers = methods.map(|index| format!("\npub {} {{ ... }}", class.methods[index]));
    format!("`impl {}` must have:{}", class.name, String::from_iter(headers))
}
