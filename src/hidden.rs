//! The one place that keeps hidden cases out of reports.
//!
//! A hidden group's cases are `Guarded` from the moment they are read. Whatever is worked out from
//! them is guarded too, and every error on the way is concealed. Only a `Harmless` fact comes out,
//! unless a command for staff calls `reveal` or `revealed`.

use std::sync::Arc;

use crate::digest::Digest;
use crate::error::{Blame, Diagnostic, Error, Place, Result};

/// A fact that says too little to give a case away, such as its verdict.
pub trait Harmless {}
impl Harmless for bool {}
impl Harmless for usize {}
impl Harmless for Digest {}
impl<T: Harmless> Harmless for Option<T> {}

#[derive(Clone)]
pub struct Guarded<T> {
    value: T,
    /// While it is hidden, the file or folder that errors name.
    hidden_in: Option<Arc<str>>,
}

impl<T> Guarded<T> {
    /// A value from the file or folder `label`.
    pub fn new(value: T, label: &str, is_hidden: bool) -> Self {
        Self { value, hidden_in: is_hidden.then(|| label.into()) }
    }

    pub fn shown(&self) -> Option<&T> {
        self.hidden_in.is_none().then_some(&self.value)
    }

    pub fn shown_mut(&mut self) -> Option<&mut T> {
        self.hidden_in.is_none().then_some(&mut self.value)
    }

    pub fn tell<H: Harmless>(&self, fact: impl FnOnce(&T) -> H) -> H {
        fact(&self.value)
    }

    pub fn map<'a, U>(&'a self, work: impl FnOnce(&'a T) -> U) -> Guarded<U> {
        Guarded { value: work(&self.value), hidden_in: self.hidden_in.clone() }
    }

    pub fn try_map<'a, U>(&'a self, work: impl FnOnce(&'a T) -> Result<U>) -> Result<Guarded<U>> {
        let value = work(&self.value).map_err(|error| self.conceal(error))?;
        Ok(Guarded { value, hidden_in: self.hidden_in.clone() })
    }

    /// Changes the value with another from the same case.
    pub fn update<U>(&mut self, other: Guarded<U>, change: impl FnOnce(&mut T, U)) {
        self.hidden_in = other.hidden_in.or(self.hidden_in.take());
        change(&mut self.value, other.value);
    }

    /// Replaces each diagnostic with one that says only which group it is about.
    pub fn conceal(&self, error: Error) -> Error {
        let Some(label) = &self.hidden_in else { return error };
        let (message, help) = match error.blame {
            Blame::Input => {
                ("a hidden group of cases has an error here", "`judge verify` shows it")
            }
            Blame::Judge => ("the judge failed on a hidden case", "`--reveal` shows why"),
        };
        let conceal = |diagnostic: Diagnostic| {
            let place = diagnostic.place.as_ref().filter(|place| place.file == **label);
            let place = Place { line: place.and_then(|place| place.line), ..Place::file(&**label) };
            Diagnostic::new(message).at(place).help(help).for_staff(diagnostic.revealed())
        };
        Error { diagnostics: error.diagnostics.into_iter().map(conceal).collect(), ..error }
    }

    /// Only for what staff alone will see.
    pub fn reveal(&mut self) {
        self.hidden_in = None;
    }

    /// Only for what staff alone will see.
    pub fn revealed(&self) -> &T {
        &self.value
    }
}

impl<T> Guarded<Option<T>> {
    pub fn transpose(self) -> Option<Guarded<T>> {
        Some(Guarded { value: self.value?, hidden_in: self.hidden_in })
    }
}

impl<T> Guarded<Vec<T>> {
    pub fn split(self) -> impl Iterator<Item = Guarded<T>> {
        let hidden_in = self.hidden_in;
        self.value.into_iter().map(move |value| Guarded { value, hidden_in: hidden_in.clone() })
    }
}
