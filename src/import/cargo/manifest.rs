//! What an import needs from a Cargo.toml.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::error::{Diagnostic, Place, Result};
use crate::import::package::Package;
use crate::kit::document::Document;

pub struct Manifest {
    pub crate_name: String,
    /// The library's root file.
    pub root: String,
    pub license: Option<String>,
    pub authors: Vec<String>,
    pub dependencies: Vec<Dependency>,
    pub tests: Vec<TestTarget>,
    /// What each feature switches on: other features, and dependencies.
    features: BTreeMap<String, Vec<String>>,
}

pub struct Dependency {
    pub name: String,
    pub place: Place,
    /// Whether it is a dev-dependency, which the library cannot use.
    pub is_for_tests: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct TestTarget {
    name: String,
    path: Option<String>,
    pub harness: Option<bool>,
    #[serde(default)]
    pub required_features: Vec<String>,
}

impl TestTarget {
    pub fn path(&self) -> String {
        let stated = self.path.as_deref().map(|path| path.trim_start_matches("./").to_owned());
        stated.unwrap_or_else(|| format!("tests/{}.rs", self.name))
    }
}

#[derive(Deserialize)]
struct File {
    package: Option<PackageTable>,
    #[serde(default)]
    lib: LibTable,
    #[serde(default)]
    features: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    test: Vec<TestTarget>,
    #[serde(default)]
    dependencies: DependencyTable,
    #[serde(default, rename = "dev-dependencies", alias = "dev_dependencies")]
    dev_dependencies: DependencyTable,
}

type DependencyTable = BTreeMap<Spanned<String>, Value>;

/// A `Value` may be a table that points to the workspace, which is not read.
#[derive(Deserialize)]
struct PackageTable {
    name: String,
    license: Option<Value>,
    authors: Option<Value>,
}

#[derive(Default, Deserialize)]
struct LibTable {
    name: Option<String>,
    path: Option<String>,
}

impl Manifest {
    pub fn read(package: &Package, path: &str) -> Result<Self> {
        let document = Document::new(&package.label(path), package.text(path)?);
        let file: File = toml::from_str(document.text()).map_err(|error| {
            Diagnostic::new(format!("not a valid Cargo.toml: {}", error.message().trim()))
                .at(document.place(error.span().map_or(0, |span| span.start)))
                .help("`cargo check` in the exercise's folder says more")
        })?;
        let about = file.package.ok_or_else(|| {
            let help = "if this is a workspace, import its members' folders one at a time";
            package.error(path, "this has no [package]").help(help)
        })?;
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let authors = about.authors.as_ref().and_then(Value::as_array);
        let root = file.lib.path.as_deref().unwrap_or("src/lib.rs");
        let mut manifest = Self {
            crate_name: file.lib.name.unwrap_or(about.name).replace('-', "_"),
            root: root.trim_start_matches("./").to_owned(),
            license: about.license.as_ref().and_then(text),
            authors: authors.into_iter().flatten().filter_map(text).collect(),
            dependencies: Vec::new(),
            tests: file.test,
            features: file.features,
        };
        let switched_on = manifest.reached_from(["default"]);
        for (table, is_for_tests) in [(file.dependencies, false), (file.dev_dependencies, true)] {
            for (key, settings) in table {
                let place = document.place(key.span().start);
                let name = key.into_inner();
                let is_optional = settings.get("optional") == Some(&Value::Boolean(true));
                let names_it = |entry: &String| {
                    entry.trim_start_matches("dep:").split('/').next() == Some(&name)
                };
                if !is_optional || switched_on.iter().any(names_it) {
                    manifest.dependencies.push(Dependency { name, place, is_for_tests });
                }
            }
        }
        Ok(manifest)
    }

    /// The features that are on when Cargo is given none.
    pub fn default_features(&self) -> Vec<String> {
        self.features_with("default")
    }

    /// The same when Cargo is given this one.
    pub fn features_with(&self, feature: &str) -> Vec<String> {
        let is_own = |name: &String| name != "default" && self.features.contains_key(name);
        self.reached_from(["default", feature]).into_iter().filter(is_own).collect()
    }

    pub fn optional_features(&self) -> impl Iterator<Item = &String> {
        let switched_on = self.reached_from(["default"]);
        self.features.keys().filter(move |name| !switched_on.contains(*name))
    }

    fn reached_from<'a>(&'a self, starts: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
        let mut reached = BTreeSet::new();
        let mut pending = Vec::from_iter(starts);
        while let Some(name) = pending.pop() {
            if reached.insert(name.to_owned()) {
                pending.extend(self.features.get(name).into_iter().flatten().map(String::as_str));
            }
        }
        reached
    }
}
