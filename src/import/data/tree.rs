//! Reads data/: its folders, their settings and their cases.

use std::collections::{BTreeMap, BTreeSet};

use super::{legacy, modern};
use crate::error::Diagnostic;
use crate::import::metadata::Metadata;
use crate::import::notes::Notes;
use crate::import::package::{Package, joined};
use crate::import::yaml::Node;
use crate::kit::MOST_CASES;
use crate::values::tokens::Rules;
use crate::words::{clipped, counted, grouped};

const SAMPLE: &str = "data/sample";
const SECRET: &str = "data/secret";
const SETTINGS: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const RUNNING_KEYS: [&str; 5] = [
    "args",
    "output_validator_args",
    "output_validator_flags",
    "grading",
    "static_validation_score",
];
const OTHER_KEYS: [&str; 9] = [
    "input_validator_args",
    "input_validator_flags",
    "static_validator_args",
    "input_visualizer_args",
    "output_visualizer_args",
    "full_feedback",
    "hint",
    "description",
    "desc",
];
/// The file endings that a statement shows for a sample. The first one that exists is used.
const SHOWN_INPUT: [&str; 2] = ["in.statement", "in"];
const SHOWN_ANSWER: [&str; 3] = ["ans.statement", "out", "ans"];
const MOST_WHY_CHARS: usize = 2000;

pub struct Folder {
    pub path: String,
    pub settings: Option<Node>,
    /// In the order that they run. Folders without cases are left out.
    pub items: Vec<Item>,
}

pub enum Item {
    Case(Case),
    Folder(Folder),
}

pub struct Case {
    /// From the top of the package, without `.in`.
    pub path: String,
    pub flags: Vec<String>,
    /// Its description and its hint.
    pub why: Option<String>,
}

impl Case {
    pub fn is_sample(&self) -> bool {
        self.path.strip_prefix(SAMPLE).is_some_and(|rest| rest.starts_with('/'))
    }

    pub fn file(&self, ending: &str) -> String {
        format!("{}.{ending}", self.path)
    }

    /// The input and the output for a statement.
    pub fn shown_files(&self, package: &Package) -> [String; 2] {
        [&SHOWN_INPUT[..], &SHOWN_ANSWER].map(|endings| {
            let mut files = endings.iter().map(|end| self.file(end));
            files.find(|file| package.has(file)).unwrap_or_default()
        })
    }
}

impl Folder {
    pub fn read(
        package: &Package,
        metadata: &Metadata,
        has_checker: bool,
        notes: &mut Notes,
    ) -> Self {
        let mut reader = Reader { package, metadata, has_checker, notes, unused: Vec::new() };
        let root = reader.folder("data", None);
        if let [file, rest @ ..] = &reader.unused[..] {
            let reason = match rest.len() {
                0 => "no case reads it".to_owned(),
                more => format!("no case reads it, or {} in data/", counted(more, "more file")),
            };
            notes.leave(file, reason);
        }
        if root.all_cases().len() > MOST_CASES {
            let message = format!("a problem may have at most {} cases", grouped(MOST_CASES));
            notes.refuse(package.error("data", message).help("remove some"));
        } else if !package.below(SECRET).any(|file| file.ends_with(".in")) {
            let help = "it needs NAME.in and NAME.ans files; if the package has generators, run them first";
            notes.refuse(package.error(SECRET, "the package has no secret cases").help(help));
        }
        root
    }

    pub fn is_sample(&self) -> bool {
        self.path == SAMPLE
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.settings.as_ref()?.get(key)
    }

    /// The first of these keys that this folder, or one in it, sets.
    pub(super) fn find_key(&self, keys: &[&str]) -> Option<&Node> {
        let own = keys.iter().find_map(|key| self.get(key));
        own.or_else(|| self.folders().find_map(|folder| folder.find_key(keys)))
    }

    /// An error about the folder's settings, which may be missing.
    pub fn error(&self, package: &Package, message: &str) -> Diagnostic {
        match &self.settings {
            Some(settings) => settings.error(message),
            None => package.error(&self.path, message),
        }
    }

    pub fn folders(&self) -> impl Iterator<Item = &Folder> {
        self.items
            .iter()
            .filter_map(|item| if let Item::Folder(one) = item { Some(one) } else { None })
    }

    pub fn all_cases(&self) -> Vec<&Case> {
        let mut cases = Vec::new();
        for item in &self.items {
            match item {
                Item::Case(case) => cases.push(case),
                Item::Folder(folder) => cases.extend(folder.all_cases()),
            }
        }
        cases
    }
}

struct Reader<'a> {
    package: &'a Package,
    metadata: &'a Metadata,
    has_checker: bool,
    notes: &'a mut Notes,
    unused: Vec<String>,
}

impl Reader<'_> {
    /// `inherited` holds the validator's flags from the nearest folder above that sets them.
    fn folder(&mut self, path: &str, inherited: Option<&Node>) -> Folder {
        let package = self.package;
        let mut present =
            SETTINGS.iter().map(|name| joined(path, name)).filter(|file| package.has(file));
        let settings = present.next().and_then(|file| self.settings(&file));
        if let Some(file) = present.next() {
            let refusal = package.error(&file, format!("this folder has {} too", SETTINGS[0]));
            self.notes.refuse(refusal.help("keep only one of them"));
        }
        let flags = settings.as_ref().and_then(own_flags).or(inherited);
        let names = package.names(path);
        let stems: BTreeSet<&str> = (names.iter().filter(|name| package.has(&joined(path, name))))
            .filter_map(|name| name.strip_suffix(".in"))
            .collect();
        let mut items = Vec::new();
        for name in names.into_iter().filter(|name| !SETTINGS.contains(name)) {
            let inner = joined(path, name);
            let is_of_a_case = |ending: &str| {
                name.strip_suffix(&format!(".{ending}")).is_some_and(|stem| stems.contains(stem))
            };
            let mut read = ["in", "ans", "yaml", "hint", "desc"].iter();
            let mut shown =
                SHOWN_INPUT.iter().chain(&SHOWN_ANSWER).filter(|_| path.starts_with(SAMPLE));
            if path == "data" && ![SAMPLE, SECRET].contains(&inner.as_str()) {
                self.outside_groups(&inner, name);
            } else if !package.has(&inner) && is_of_a_case("files") {
                let message =
                    "a case cannot bring files of its own: a solution has only standard input";
                let help = "remove the folder if solutions do not need it";
                self.notes.refuse(package.error(&inner, message).help(help));
            } else if !package.has(&inner) {
                let folder = self.folder(&inner, flags);
                items.extend((!folder.items.is_empty()).then_some((name, Item::Folder(folder))));
            } else if let Some(stem) = name.strip_suffix(".in") {
                items.push((stem, Item::Case(self.case(joined(path, stem), flags))));
            } else if name.ends_with(".ans") && !is_of_a_case("ans") {
                let help = "add its .in file, which may be empty, or remove it";
                self.notes.refuse(package.error(&inner, "this answer has no input").help(help));
            } else if !read.any(|end| is_of_a_case(end)) && !shown.any(|end| is_of_a_case(end)) {
                self.unused.push(inner);
            }
        }
        items.sort_by_key(|(name, _)| *name);
        let items = items.into_iter().map(|(_, item)| item).collect();
        Folder { path: path.to_owned(), items, settings }
    }

    fn outside_groups(&mut self, path: &str, name: &str) {
        if self.package.has(path) {
            self.unused.push(path.to_owned());
        } else if ["invalid_", "valid_", "bad"].iter().any(|start| name.starts_with(start)) {
            self.notes.leave(format!("{path}/"), "these test the validators, not solutions");
        } else {
            self.notes.leave(format!("{path}/"), "only data/sample and data/secret are judged");
        }
    }

    fn case(&mut self, path: String, inherited: Option<&Node>) -> Case {
        let package = self.package;
        let mut case = Case { path, flags: Vec::new(), why: None };
        if !package.has(&case.file("ans")) {
            let refusal = package.error(&case.file("in"), "this case has no answer");
            self.notes.refuse(
                refusal.help("add its .ans file; if the package has generators, run them first"),
            );
        }
        let settings = Some(case.file("yaml")).filter(|file| package.has(file));
        let settings = settings.and_then(|file| self.settings(&file));
        let flags = self.flags(settings.as_ref().and_then(own_flags).or(inherited));
        case.flags = self.notes.keep(flags).unwrap_or_default();
        let mut said = |ending: &str, keys: &[&str]| {
            let written = keys.iter().find_map(|key| settings.as_ref()?.get(key)?.as_text());
            let file = Some(case.file(ending)).filter(|file| package.has(file));
            let text =
                written.map(str::to_owned).or_else(|| self.notes.keep(package.text(&file?)))?;
            Some(clipped(text.trim(), MOST_WHY_CHARS)).filter(|text| !text.is_empty())
        };
        case.why = match (said("desc", &["description", "desc"]), said("hint", &["hint"])) {
            (Some(description), Some(hint)) => Some(format!("{description}\nHint: {hint}")),
            (description, hint) => description.or(hint),
        };
        case
    }

    fn settings(&mut self, file: &str) -> Option<Node> {
        let constants = &self.metadata.constants;
        let node =
            self.notes.keep(Node::read_with(self.package, file, |text| constants.fill(text)))?;
        let deciding = [&RUNNING_KEYS[..], &legacy::KEYS, &modern::KEYS].concat();
        node.check_keys(&deciding, &OTHER_KEYS, self.notes);
        let mut refuse =
            |node: &Node, message, help| self.notes.refuse(node.error(message).help(help));
        let is_empty = |args: &Node| args.words().is_ok_and(|all| all.is_empty());
        if let Some(args) = node.get("args").filter(|args| !is_empty(args)) {
            let message = "a solution cannot be given arguments: it has only standard input";
            refuse(args, message, "remove this line if solutions do not need them");
        }
        if let Some(grading) = node.get("grading").filter(|one| one.as_text() != Some("default")) {
            let message =
                "a custom grader cannot be imported, and scores would be wrong without it";
            let help =
                "use `grader_flags` and `accept_score` instead, if they can give the same scores";
            refuse(grading, message, help);
        }
        if let Some(score) = node.get("static_validation_score") {
            let message = "a solution's source cannot be scored: only its output is judged";
            refuse(score, message, "remove this line to score the cases alone");
        }
        if !file.starts_with(SAMPLE) && node.get("full_feedback").is_some_and(Node::is_true) {
            let reason = "`full_feedback`: secret cases stay hidden, so that no handout has them";
            self.notes.leave(file, reason);
        }
        Some(node)
    }

    /// The flags of problem.yaml, followed by those of a group or a case.
    fn flags(&self, own: Option<&Node>) -> Result<Vec<String>, Diagnostic> {
        let mut flags = Vec::new();
        let shared = self.metadata.file.get("validator_flags");
        for node in shared.into_iter().chain(own) {
            flags.extend(node.words()?);
            // Every case has its own copy.
            if flags.len() > 100 || flags.iter().map(String::len).sum::<usize>() > 2000 {
                return Err(node
                    .error("there are too many flags")
                    .help("give at most 100, in 2,000 bytes"));
            }
        }
        let Some(last) = own.or(shared).filter(|_| !self.has_checker) else { return Ok(flags) };
        let Err(bad) = Rules::parse(&flags) else { return Ok(flags) };
        let merged = last_tolerances(&flags);
        if Rules::parse(&merged).is_ok() {
            return Ok(merged);
        }
        let is_bad = |all: Vec<String>| Rules::parse(&last_tolerances(&all)).is_err();
        let blamed = shared.filter(|node| node.words().is_ok_and(is_bad));
        Err(blamed.unwrap_or(last).error(bad.message).help(bad.help))
    }
}

fn own_flags(settings: &Node) -> Option<&Node> {
    let node = settings.get("output_validator_args").or(settings.get("output_validator_flags"))?;
    Some(node.get("flags").unwrap_or(node))
}

/// The same flags with each tolerance once. A group's tolerance comes after the problem's, and wins.
fn last_tolerances(flags: &[String]) -> Vec<String> {
    let names = ["float_absolute_tolerance", "float_relative_tolerance"];
    let mut merged = Vec::new();
    let mut amounts = BTreeMap::new();
    let mut rest = flags.iter().peekable();
    while let Some(flag) = rest.next() {
        let sets = |name: &&str| flag == name || flag == "float_tolerance";
        match rest.next_if(|_| names.iter().any(sets)) {
            Some(amount) => amounts.extend(names.into_iter().filter(sets).map(|key| (key, amount))),
            None => merged.push(flag.clone()),
        }
    }
    merged.extend(amounts.into_iter().flat_map(|(name, amount)| [name.to_owned(), amount.clone()]));
    merged
}
