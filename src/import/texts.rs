//! The TOML files of an imported problem.

use std::collections::BTreeSet;

use super::data::{Group, Marking};
use super::metadata::Metadata;
use super::submissions::ExampleSubmission;
use crate::authoring::case_text::{entry, lines, list, quoted, text_line};
use crate::kit::formats::{FORMAT, Scoring};

const WHY_WRAP: &str = "  # as in the package format, which builds Rust for release";

pub struct TomlWriter<'a> {
    pub title: &'a str,
    pub metadata: &'a Metadata,
    pub(super) marking: &'a Marking<'a>,
    pub has_checker: bool,
    pub handout: Vec<String>,
}

/// The flags of all these groups' cases, if they are the same.
fn shared_flags<'a>(groups: &'a [Group]) -> Option<&'a [String]> {
    let mut all = groups.iter().flat_map(|group| &group.cases).map(|(_, case)| &case.flags[..]);
    all.next().filter(|first| all.all(|flags| flags == *first))
}

impl TomlWriter<'_> {
    /// `None` if they are not the same for every case.
    pub(super) fn shared_flags(&self) -> Option<&[String]> {
        shared_flags(&self.marking.groups)
    }

    fn flags(&self) -> &[String] {
        self.shared_flags().unwrap_or_default()
    }

    pub fn problem(&self, time_ms: u64, submissions: &[ExampleSubmission]) -> String {
        let Metadata { limits, .. } = self.metadata;
        let unless_empty = |items: &[String]| (!items.is_empty()).then(|| list(items));
        let top = lines([
            ("format", Some(FORMAT.to_string())),
            ("kind", Some(quoted("stdio"))),
            ("title", Some(quoted(self.title))),
            ("tags", unless_empty(&self.metadata.tags)),
            ("source", self.metadata.address.as_deref().map(quoted)),
            ("license", Some(quoted(&self.metadata.license))),
            ("credit", self.metadata.credit.as_deref().map(quoted)),
            ("handout", unless_empty(&self.handout)),
            ("languages", unless_empty(&self.metadata.languages)),
            ("points", self.marking.scaled_to.map(|points| points.to_string())),
            ("compare", self.has_checker.then(|| quoted("checker"))),
            ("flags", unless_empty(self.flags())),
            ("overflow", Some(quoted("wrap") + WHY_WRAP)),
        ]);
        let limits = lines([
            ("time_ms", Some(time_ms.to_string())),
            ("time_allowance", Some("false  # a package has one limit for all languages".into())),
            ("memory_mib", Some(limits.memory_mib.to_string())),
            ("output_kib", Some(limits.output_kib.to_string())),
            ("compile_ms", Some(limits.compile_ms.to_string())),
        ]);
        let mut text = format!("{}\n\n[limits]\n{}\n", top.join("\n"), limits.join("\n"));
        let (approaches, pitfalls): (Vec<_>, Vec<_>) =
            submissions.iter().partition(|one| one.is_approach());
        for name in approaches.iter().map(|one| &one.name).collect::<BTreeSet<_>>() {
            text += &entry("approach", &text_line("name", Some(name)));
        }
        for one in pitfalls {
            // A list of short words is the same in JSON.
            let verdicts =
                serde_json::to_string(&one.verdicts).unwrap_or_default().replace(',', ", ");
            let own = lines([("name", Some(quoted(&one.name))), ("verdict", Some(verdicts))]);
            text += &entry("pitfall", &own);
        }
        text
    }

    pub fn group(&self, group: &Group) -> String {
        let flags = shared_flags(std::slice::from_ref(group)).unwrap_or(self.flags());
        let top = lines([
            ("format", Some(FORMAT.to_string())),
            ("points", Some(group.points.to_string())),
            ("scoring", (group.scoring == Scoring::All).then(|| quoted("all"))),
            ("hidden", group.hidden.then(|| true.to_string())),
            ("flags", (flags != self.flags()).then(|| list(flags))),
        ]);
        let mut text = top.join("\n") + "\n";
        for (name, case) in &group.cases {
            let own = lines([
                ("why", case.why.as_deref().map(quoted)),
                ("flags", (case.flags != flags).then(|| list(&case.flags))),
            ]);
            if !own.is_empty() {
                text += &entry("case", &[text_line("file", Some(name)), own].concat());
            }
        }
        text
    }
}
