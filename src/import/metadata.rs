//! Reads problem.yaml. Packages mix the versions' keys, so each key is taken in any version.

use std::collections::BTreeMap;

use super::credit;
use super::limits::PackageLimits;
use super::notes::Notes;
use super::package::{DOMJUDGE, METADATA, Package};
use super::yaml::Node;
use crate::error::Result;
use crate::kit::languages::{Language, Languages};
use crate::kit::text;
use crate::words::{clipped, listed};

const DECIDING: [&str; 9] = [
    "problem_format_version",
    "type",
    "limits",
    "validation",
    "validator_flags",
    "grading",
    "scoring",
    "languages",
    "constants",
];
const OTHERS: [&str; 12] = [
    "name",
    "uuid",
    "version",
    "author",
    "credits",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "keywords",
    "embargo_until",
    "allow_file_writing",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Legacy,
    /// The draft that later became 2025-09.
    Draft,
    Current,
}

impl Version {
    pub fn name(self) -> &'static str {
        match self {
            Self::Legacy => "legacy",
            Self::Draft => "2023-07-draft",
            Self::Current => "2025-09",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Feature {
    PassFail,
    Scoring,
    DefaultValidator,
    CustomValidator,
    ValidatorScores,
    /// With the reason.
    Unsupported(&'static str),
}

const INTERACTIVE: Feature = Feature::Unsupported(
    "an interactive problem cannot be imported: a solution's input is fixed before it starts",
);
const MULTI_PASS: Feature = Feature::Unsupported(
    "a multi-pass problem cannot be imported: a solution runs once for each case",
);
const SUBMIT_ANSWER: Feature =
    Feature::Unsupported("a submit-answer problem cannot be imported: only programs are judged");
const TYPES: [(&str, Feature); 5] = [
    ("pass-fail", Feature::PassFail),
    ("scoring", Feature::Scoring),
    ("interactive", INTERACTIVE),
    ("multi-pass", MULTI_PASS),
    ("submit-answer", SUBMIT_ANSWER),
];
const VALIDATIONS: [(&str, Feature); 5] = [
    ("default", Feature::DefaultValidator),
    ("custom", Feature::CustomValidator),
    ("score", Feature::ValidatorScores),
    ("interactive", INTERACTIVE),
    ("multi-pass", MULTI_PASS),
];

pub struct Metadata {
    pub file: Node,
    pub version: Version,
    pub is_scoring: bool,
    /// Whether `validation` asks for the package's own validator, if it says.
    pub(super) wants_validator: Option<bool>,
    /// Whether that validator gives each case's score, in place of `accept_score`.
    pub(super) validator_scores: bool,
    /// By language. A name without one is under the empty string.
    names: Vec<(String, String)>,
    pub license: String,
    pub credit: Option<String>,
    pub address: Option<String>,
    pub tags: Vec<String>,
    /// Language ids from the kit's table. An empty list allows all languages.
    pub languages: Vec<String>,
    pub(super) constants: Constants,
    pub limits: PackageLimits,
}

impl Metadata {
    pub fn read(package: &Package, table: &Languages, notes: &mut Notes) -> Result<Self> {
        let file = Node::read(package, METADATA)?;
        let version = file.get("problem_format_version").map_or(Ok(Version::Legacy), |node| {
            node.choice(&[
                ("legacy", Version::Legacy),
                ("legacy-icpc", Version::Legacy),
                ("2023-07-draft", Version::Draft),
                ("2023-07", Version::Draft),
                ("2025-09", Version::Current),
                ("2025-09-draft", Version::Current),
            ])
        })?;
        file.check_keys(&DECIDING, &OTHERS, notes);
        let mut features = features(file.get("type"), &TYPES, notes);
        features.extend(self::features(file.get("validation"), &VALIDATIONS, notes));
        let validator_scores = features.contains(&Feature::ValidatorScores);
        let is_custom = validator_scores || features.contains(&Feature::CustomValidator);
        name_unused_keys(&file, notes);
        let domjudge = domjudge_settings(package, notes)?;
        let mut text = |key| notes.keep(file.get(key)?.text()).filter(|text| !text.is_empty());
        let license = text("license").unwrap_or("unknown").to_owned();
        let mut names: Vec<_> = (file.get("name").into_iter())
            .flat_map(|name| name.entries().map(|one| (one.key.as_str(), one)).chain([("", name)]))
            .filter_map(|(language, name)| Some((language.to_owned(), name.as_text()?.to_owned())))
            .collect();
        names.extend(domjudge.get("name").map(|name| (String::new(), name.clone())));
        Ok(Self {
            version,
            is_scoring: features.contains(&Feature::Scoring),
            wants_validator: file.get("validation").map(|_| is_custom),
            validator_scores,
            names,
            license,
            credit: credit::line(&file),
            address: credit::address(&file),
            tags: tags(&file),
            languages: languages(&file, table, notes),
            constants: Constants::read(&file, notes),
            limits: PackageLimits::read(package, &file, version, domjudge.get("timelimit"), notes),
            file,
        })
    }

    /// The name in this language, or else in any.
    pub fn name(&self, language: &str) -> Option<&str> {
        let named = || self.names.iter().filter(|(_, name)| !name.is_empty());
        let name = named().find(|(key, _)| key == language).or(named().next());
        name.map(|(_, name)| name.as_str())
    }
}

fn features(node: Option<&Node>, choices: &[(&str, Feature)], notes: &mut Notes) -> Vec<Feature> {
    let Some(node) = node else { return Vec::new() };
    // One draft wrote `validation` as a map of switches.
    let switches = || node.entries().filter(|one| one.is_true()).map(|one| one.key.clone());
    let words = match node.is_map() {
        true => switches().map(|word| word.replace("scoring", "score")).collect(),
        false => notes.keep(node.words()).unwrap_or_default(),
    };
    let mut features = Vec::new();
    for word in words {
        match notes.keep(node.choose(word.trim_end_matches(','), choices)) {
            Some(Feature::Unsupported(reason)) => notes.refuse(
                node.error(reason).help("only pass-fail and scoring problems can be judged here"),
            ),
            found => features.extend(found),
        }
    }
    features
}

fn name_unused_keys(file: &Node, notes: &mut Notes) {
    if let Some(node) = file.get("embargo_until") {
        let until = clipped(node.as_text().unwrap_or_default(), 40);
        let warning = node.error(format!("the package is under embargo until {until}"));
        notes
            .warnings
            .push(warning.help("judge does not enforce that; check it before you export"));
    }
    if let Some(node) = file.get("allow_file_writing").filter(|node| node.is_true()) {
        let refusal = node.error("a solution cannot write files here, so one that does would fail");
        notes.refuse(refusal.help("remove this line if the problem can be solved without them"));
    }
}

fn domjudge_settings(package: &Package, notes: &mut Notes) -> Result<BTreeMap<String, String>> {
    let text = if package.has(DOMJUDGE) { package.text(DOMJUDGE)? } else { String::new() };
    let pairs = text.lines().filter_map(|line| line.split_once('='));
    let plain = |text: &str| text.trim().trim_matches(['"', '\'']).to_owned();
    let mut settings = BTreeMap::from_iter(pairs.map(|(key, value)| (plain(key), plain(value))));
    settings.retain(|_, value| !value.is_empty());
    for key in ["special_run", "special_compare"].iter().filter(|key| settings.contains_key(**key))
    {
        let message = format!("`{key}` names a program that is on the contest's server");
        let help = "remove that line if the package has the output validator, or needs none";
        notes.refuse(package.error(DOMJUDGE, message).help(help));
    }
    Ok(settings)
}

fn tags(file: &Node) -> Vec<String> {
    let words = file.get("keywords").and_then(|node| node.words().ok()).unwrap_or_default();
    words.iter().map(|word| word.trim_end_matches(',').to_owned()).collect()
}

fn languages(file: &Node, table: &Languages, notes: &mut Notes) -> Vec<String> {
    let Some(node) = file.get("languages") else { return Vec::new() };
    let codes = notes.keep(node.words()).unwrap_or_default();
    if codes.is_empty() || codes == ["all"] {
        return Vec::new();
    }
    let mut ids = Vec::new();
    let mut unknown = Vec::new();
    for code in &codes {
        match language(table, code) {
            Some(language) if ids.contains(&language.id) => {}
            Some(language) => ids.push(language.id.clone()),
            None => unknown.push(clipped(code, 30)),
        }
    }
    if ids.is_empty() {
        let refusal = node.error("this kit has none of the languages that the problem allows");
        notes.refuse(refusal.help("add one in languages.toml, or remove this line to allow all"));
    } else if !unknown.is_empty() {
        let unknown = listed(unknown, "or");
        notes.leave(METADATA, format!("`languages`: this kit's table has no {unknown}"));
    }
    ids
}

/// The kit's language for one of the package format's codes.
pub fn language<'a>(table: &'a Languages, code: &str) -> Option<&'a Language> {
    let usual = match code {
        "python3" | "python3numpy" => "python",
        "cppgmp" => "cpp",
        "cgmp" => "c",
        "javaalgs4" => "java",
        other => other,
    };
    table.named(code).or_else(|_| table.named(usual)).ok().map(|language| &**language)
}

/// What `{{name}}` stands for.
#[derive(Default)]
pub struct Constants(BTreeMap<String, String>);

impl Constants {
    fn read(file: &Node, notes: &mut Notes) -> Self {
        let mut all = BTreeMap::new();
        for constant in file.section("constants", notes).into_iter().flat_map(Node::entries) {
            let main = constant.get("value").unwrap_or(constant);
            let forms = constant.entries().map(|form| (format!(".{}", form.key), form));
            for (suffix, form) in forms.chain([(String::new(), main), (".value".into(), main)]) {
                match notes.keep(form.text()) {
                    // Each use is filled in, so a long value could multiply without bound.
                    Some(text) if text.len() > 200 => notes.refuse(
                        form.error("this constant is longer than 200 bytes").help("shorten it"),
                    ),
                    Some(text) => drop(all.insert(constant.key.clone() + &suffix, text.to_owned())),
                    None => {}
                }
            }
        }
        Self(all)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// A source or a statement, with its constants filled in.
    pub fn text(&self, package: &Package, path: &str) -> Result<String> {
        package.filled(path, text::Kind::Source, |text| self.fill(text))
    }

    /// Braces around anything else stay, since C++ and Python have their own uses for them.
    pub fn fill(&self, text: &str) -> String {
        let mut filled = String::new();
        for piece in text.split_inclusive("}}") {
            let used = piece.strip_suffix("}}").and_then(|piece| piece.rsplit_once("{{"));
            match used.and_then(|(before, name)| Some([before, self.get(name)?])) {
                Some(parts) => filled.extend(parts),
                None => filled += piece,
            }
        }
        filled
    }
}
