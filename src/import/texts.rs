//! The TOML files of an imported problem.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::data::{Group, Marking};
use super::metadata::Metadata;
use super::submissions::Submission;
use crate::kit::formats::{FORMAT, Scoring};
use crate::values::Value;

pub struct Settings<'a> {
    pub title: &'a str,
    pub metadata: &'a Metadata,
    pub marking: &'a Marking<'a>,
    pub has_checker: bool,
}

fn quoted(text: &str) -> String {
    Value::Str(text.to_owned()).to_toml()
}

fn list(items: &[String]) -> String {
    format!("[{}]", items.iter().map(|item| quoted(item)).collect::<Vec<_>>().join(", "))
}

/// One `key = value` line for each that has a value.
fn lines<'a>(pairs: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    pairs.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

/// The flags of all these groups' cases, if they are the same.
fn shared_flags<'a>(groups: &'a [Group]) -> Option<&'a [String]> {
    let mut all = groups.iter().flat_map(|group| &group.cases).map(|(_, case)| &case.flags[..]);
    all.next().filter(|first| all.all(|flags| flags == *first))
}

impl Settings<'_> {
    /// `None` if they are not the same for every case.
    pub fn shared_flags(&self) -> Option<&[String]> {
        shared_flags(&self.marking.groups)
    }

    fn flags(&self) -> &[String] {
        self.shared_flags().unwrap_or_default()
    }

    pub fn problem(&self, time_ms: u64, submissions: &[Submission]) -> String {
        let Metadata { limits, .. } = self.metadata;
        let unless_empty = |items: &[String]| (!items.is_empty()).then(|| list(items));
        let mut text = lines([
            ("format", Some(FORMAT.to_string())),
            ("kind", Some(quoted("stdio"))),
            ("title", Some(quoted(self.title))),
            ("tags", unless_empty(&self.metadata.tags)),
            ("source", self.metadata.address.as_deref().map(quoted)),
            ("license", Some(quoted(&self.metadata.license))),
            ("credit", self.metadata.credit.as_deref().map(quoted)),
            ("languages", unless_empty(&self.metadata.languages)),
            ("points", self.marking.scaled_to.map(|points| points.to_string())),
            ("compare", self.has_checker.then(|| quoted("checker"))),
            ("flags", unless_empty(self.flags())),
            (
                "overflow",
                Some(
                    quoted("wrap") + "  # as in the package format, which builds Rust for release",
                ),
            ),
        ]);
        text += "\n[limits]\n";
        text += &lines([
            ("time_ms", Some(time_ms.to_string())),
            ("time_allowance", Some("false  # a package has one limit for all languages".into())),
            ("memory_mib", Some(limits.memory_mib.to_string())),
            ("output_kib", Some(limits.output_kib.to_string())),
            ("compile_ms", Some(limits.compile_ms.to_string())),
        ]);
        let (approaches, pitfalls): (Vec<_>, Vec<_>) =
            submissions.iter().partition(|one| one.is_approach());
        for name in approaches.iter().map(|one| &one.name).collect::<BTreeSet<_>>() {
            let _ = write!(text, "\n[[approach]]\nname = {}\n", quoted(name));
        }
        for one in pitfalls {
            // A list of short words is the same in JSON.
            let verdicts =
                serde_json::to_string(&one.verdicts).unwrap_or_default().replace(',', ", ");
            let _ =
                write!(text, "\n[[pitfall]]\nname = {}\nverdict = {verdicts}\n", quoted(&one.name));
        }
        text
    }

    pub fn group(&self, group: &Group) -> String {
        let flags = shared_flags(std::slice::from_ref(group)).unwrap_or(self.flags());
        let mut text = lines([
            ("format", Some(FORMAT.to_string())),
            ("points", Some(group.points.to_string())),
            ("scoring", (group.scoring == Scoring::All).then(|| quoted("all"))),
            ("hidden", group.hidden.then(|| true.to_string())),
            ("flags", (flags != self.flags()).then(|| list(flags))),
        ]);
        for (name, case) in &group.cases {
            let own = lines([
                ("why", case.why.as_deref().map(quoted)),
                ("flags", (case.flags != flags).then(|| list(&case.flags))),
            ]);
            if !own.is_empty() {
                let _ = write!(text, "\n[[case]]\nfile = {}\n{own}", quoted(name));
            }
        }
        text
    }
}
