//! Adds probes to one file, and keeps track of the variables in scope. `walk` says where.

use std::ops::Range;

use proc_macro2::Span;

use super::names::{self, Use, Uses};
use super::probes::{Edit, Event, Look, Point, Probe, Probes, Role, Variable};

const MOST_VISIBLE: usize = 40;
const MOST_ORIGINS: usize = 8;

pub struct Placer<'a> {
    pub text: &'a str,
    pub file: usize,
    pub probes: &'a mut Probes,
    pub scope: Vec<Binding>,
    pub body: Body,
}

/// The function or closure that is being walked.
#[derive(Clone, Default)]
pub struct Body {
    pub function: usize,
    /// The bytes of the `fn` that it is, or is in.
    pub reach: Range<usize>,
    /// Its return type, if a `let` can have that.
    pub returns: Option<String>,
    pub parameters: Vec<usize>,
}

#[derive(Clone, Default)]
pub struct Binding {
    pub variable: usize,
    /// Whether a function that is given it could change it, or something through it.
    pub lends: bool,
    /// The variables that may change when it does.
    pub origins: Vec<usize>,
    /// A closure has no value to show.
    pub is_closure: bool,
}

/// Where a probe's text goes, and the statement that it is about.
#[derive(Clone, Copy)]
pub struct At {
    pub offset: usize,
    pub about: Span,
    pub needs: Option<usize>,
}

impl At {
    pub fn new(offset: usize, about: Span) -> Self {
        Self { offset, about, needs: None }
    }

    pub fn inside(self, probe: usize) -> Self {
        Self { needs: Some(probe), ..self }
    }
}

impl Placer<'_> {
    pub fn probe(&mut self, role: Role, needs: Option<usize>) -> usize {
        let reach = self.body.reach.clone();
        self.probes.probes.push(Probe { role, file: self.file, reach, needs });
        self.probes.probes.len() - 1
    }

    pub fn insert(&mut self, probe: usize, offset: usize, text: impl Into<String>) {
        self.probes.edits.push(Edit { probe, range: offset..offset, text: text.into() });
    }

    /// Starts a probe whose text goes around the learner's.
    pub fn open(&mut self, role: Role, offset: usize, text: impl Into<String>) -> usize {
        let probe = self.probe(role, None);
        self.insert(probe, offset, text);
        probe
    }

    pub fn point(&mut self, about: Span, event: Event) -> usize {
        let shown = self.scope.iter().rev().filter(|binding| !binding.is_closure);
        let mut visible: Vec<usize> = shown.take(MOST_VISIBLE).map(|one| one.variable).collect();
        visible.reverse();
        self.probes.points.push(Point {
            file: self.file,
            line: about.start().line,
            bytes: about.byte_range(),
            function: self.body.function,
            event,
            visible,
        });
        self.probes.points.len() - 1
    }

    pub fn step(&mut self, at: At, event: Event) {
        let point = self.point(at.about, event);
        let probe = self.probe(Role::Step, at.needs);
        self.insert(probe, at.offset, format!(" ::judge_runtime::probe::step({point});"));
    }

    /// Looks at the variables that are new here, and then at those that may have changed.
    pub fn look(&mut self, at: At, event: Event, new: &[usize], old: &[usize]) {
        let is_shown = |variable: &&usize| {
            let found = self.find(&self.probes.variables[**variable].name);
            found.is_some_and(|found| found.variable == **variable && !found.is_closure)
        };
        let shown: Vec<usize> = new.iter().chain(old).filter(is_shown).copied().collect();
        if shown.is_empty() {
            return;
        }
        let point = self.point(at.about, event);
        for variable in shown {
            let is_new = new.contains(&variable);
            self.add_look(at, Look { point, variable: Some(variable), is_new });
        }
    }

    pub fn add_look(&mut self, at: At, look: Look) {
        let variable = look.variable.map(|variable| &self.probes.variables[variable]);
        let is_captured = variable.is_some_and(|one| one.function != self.body.function);
        let name = variable.map_or("__replay_result", |variable| &variable.name);
        let text = format!(" ::judge_runtime::look!({}, {name});", self.probes.looks.len());
        self.probes.looks.push(look);
        let probe = self.probe(if is_captured { Role::Captured } else { Role::Look }, at.needs);
        self.insert(probe, at.offset, text);
    }

    /// Looks at one place in a variable, in case the whole is too long to show the change.
    pub fn look_at_part(&mut self, at: At, place: &syn::Expr, text: &str) {
        let Some(whole) = names::root(place).and_then(|name| self.find(&name)) else { return };
        let part_of = Some(whole.variable);
        let function = self.probes.variables[whole.variable].function;
        self.probes.variables.push(Variable { name: text.to_owned(), function, part_of });
        let variable = Some(self.probes.variables.len() - 1);
        let point = self.point(at.about, Event::Resume);
        self.add_look(at, Look { point, variable, is_new: true });
    }

    fn find(&self, name: &str) -> Option<&Binding> {
        self.scope.iter().rfind(|binding| self.probes.variables[binding.variable].name == name)
    }

    pub fn mentioned(&self, uses: &Uses) -> Vec<usize> {
        distinct(uses.found.iter().filter_map(|(name, _)| Some(self.find(name)?.variable)))
    }

    /// The variables that these uses may change.
    pub fn changed(&self, uses: &Uses) -> Vec<usize> {
        let changed = uses.found.iter().filter_map(|(name, how)| {
            let binding = self.find(name)?;
            (*how == Use::Changed || (*how == Use::Passed && binding.lends)).then_some(binding)
        });
        distinct(changed.flat_map(|one| [one.variable].into_iter().chain(one.origins.clone())))
    }

    /// What a variable is like, if it is declared with this text and made from these uses.
    pub fn made_from(&self, declaration: &str, uses: &Uses, is_closure: bool) -> Binding {
        let is_lender = |(name, _): &(String, Use)| self.find(name).is_some_and(|one| one.lends);
        let lends = is_closure || names::may_lend(declaration) || uses.found.iter().any(is_lender);
        let mut origins = if lends { self.changed(uses) } else { Vec::new() };
        origins.truncate(MOST_ORIGINS);
        Binding { variable: 0, lends, origins, is_closure }
    }

    pub fn declare(&mut self, names: Vec<String>, like: &Binding) -> Vec<usize> {
        let first = self.probes.variables.len();
        for name in names {
            self.scope.push(Binding { variable: self.probes.variables.len(), ..like.clone() });
            let function = self.body.function;
            self.probes.variables.push(Variable { name, function, part_of: None });
        }
        (first..self.probes.variables.len()).collect()
    }
}

fn distinct(variables: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut variables: Vec<usize> = variables.collect();
    variables.sort_unstable();
    variables.dedup();
    variables
}
