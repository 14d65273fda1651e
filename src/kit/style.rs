//! `[style]`: a group of cases that clippy and rustfmt decide.

use super::bans::{Named, is_identifier};
use super::document::Section;
use super::formats::{Scoring, StyleTable};
use super::loader::check_amount;
use super::{Body, Case, Group};
use crate::error::{Diagnostic, Place};
use crate::hidden::Guarded;

pub const STYLE_GROUP: &str = "style";
const LINT_GROUPS: [&str; 6] = ["all", "correctness", "suspicious", "style", "complexity", "perf"];

#[derive(Clone, Copy, PartialEq)]
pub enum Linter {
    Clippy,
    Rustfmt,
}

impl Linter {
    pub const ALL: [Self; 2] = [Self::Clippy, Self::Rustfmt];

    /// Also its name as a component of rustup.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clippy => "clippy",
            Self::Rustfmt => "rustfmt",
        }
    }
}

#[derive(Default)]
pub struct Style {
    /// Empty if style is not marked.
    pub linters: Vec<Linter>,
    /// The lints of clippy that cost nothing, without `clippy::`.
    pub allowed: Vec<Named>,
    points: Option<f64>,
    place: Option<Place>,
}

impl Style {
    pub(super) fn read(section: &Section, errors: &mut Vec<Diagnostic>) -> Self {
        let errors_before = errors.len();
        let StyleTable { points, clippy, rustfmt, .. } = section.read(errors);
        check_amount(section, "points", points, errors);
        let chosen = Linter::ALL.into_iter().zip([clippy, rustfmt]);
        let linters: Vec<Linter> = chosen.filter_map(|(one, is_on)| is_on.then_some(one)).collect();
        if linters.is_empty() && errors.len() == errors_before {
            let help = "add `clippy = true`, `rustfmt = true` or both, or remove the table";
            errors.push(section.error("", "[style] turns on no tool").help(help));
        }
        let mut allowed = Named::all(section, "allow");
        for lint in &mut allowed {
            lint.name = lint.name.trim_start_matches("clippy::").replace('-', "_");
            if !is_identifier(&lint.name) || LINT_GROUPS.contains(&lint.name.as_str()) {
                let help = "name each lint, as in \"needless_range_loop\"";
                errors.push(lint.error("is not one of clippy's lints").help(help));
            }
        }
        Self { linters, allowed, points, place: Some(section.place("")) }
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.linters.iter().map(|linter| linter.name()).collect()
    }

    /// Puts its group after the others, if style is marked.
    pub(super) fn add_group(&self, groups: &mut Vec<Group>, errors: &mut Vec<Diagnostic>) {
        let Some(place) = &self.place else { return };
        if let Some(other) = groups.iter().find(|one| one.name.eq_ignore_ascii_case(STYLE_GROUP)) {
            let message = format!("[style] makes the group `{STYLE_GROUP}`, so no other can");
            let help = format!("rename {}", other.label);
            errors.push(Diagnostic::new(message).at(place.clone()).help(help));
        }
        let case = |(position, linter): (usize, &Linter)| Case {
            position,
            name: Some(linter.name().to_owned()),
            why: None,
            is_about_limits: false,
            place: place.clone(),
            body: Body::Style(*linter),
        };
        let cases = (1..).zip(&self.linters).map(case).collect();
        groups.push(Group {
            name: STYLE_GROUP.to_owned(),
            label: place.file.clone(),
            points: self.points,
            scoring: Scoring::Each,
            hidden: false,
            flags: None,
            tests: None,
            cases: Guarded::new(cases, &place.file, false).into(),
        });
    }
}

impl Group {
    /// Whether `[style]` made it. Without that table, a kit's own group may have the same name.
    pub fn is_style(&self) -> bool {
        self.cases.tell(|cases| cases.first().is_some_and(|case| case.linter().is_some()))
    }
}

impl Case {
    /// The tool that decides it, if it is a case of style.
    pub fn linter(&self) -> Option<Linter> {
        if let Body::Style(linter) = self.body { Some(linter) } else { None }
    }
}
