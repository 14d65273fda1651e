//! A Cargo package for each tests problem, so that plain `cargo test` runs its visible tests.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::case_text::{list, quoted};
use super::scaffold::is_plain_name;
use crate::kit::formats::KindName;
use crate::kit::{OWN_GROUP, Package};

#[cfg(test)]
#[allow(dead_code, reason = "kits use it; here it is only linted")]
#[path = "templates/editor/tests.rs"]
mod build_script;

/// The text of a kit's file, by its label.
pub type Read<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    kind: KindName,
    #[serde(rename = "crate")]
    name: Option<String>,
    features: Vec<String>,
    hidden: bool,
}

/// The packages' files, and what the kit's own Cargo.toml must end with. `labels` are the kit's files.
pub(super) fn packages(labels: &[&String], read: Read) -> (Vec<(String, String)>, String) {
    let slugs = labels
        .iter()
        .filter_map(|label| label.strip_prefix("problems/")?.strip_suffix("/problem.toml"));
    let (mut files, mut members) = (Vec::new(), vec![".".to_owned()]);
    for slug in slugs.filter(|slug| is_plain_name(slug)) {
        let problem: Settings = parsed(read, &format!("problems/{slug}/problem.toml"));
        let name = Package::name_for(slug, problem.name.as_deref());
        if problem.kind != KindName::Tests || !Package::may_be_called(&name) {
            continue;
        }
        let cases = format!("cases/{slug}/");
        let groups =
            labels.iter().filter_map(|label| label.strip_prefix(&cases)?.strip_suffix(".rs"));
        let is_visible =
            |group: &&str| !parsed::<Settings>(read, &format!("{cases}{group}.toml")).hidden;
        let folder = format!("editor/{slug}");
        for group in
            groups.filter(|group| is_plain_name(group)).filter(is_visible).chain([OWN_GROUP])
        {
            files.push((format!("{folder}/tests/{group}.rs"), built(&format!("{group}.rs"))));
        }
        files.push((format!("{folder}/src/lib.rs"), built("library")));
        files.push((format!("{folder}/Cargo.toml"), manifest(slug, &name, &problem.features)));
        members.push(folder);
    }
    if files.is_empty() {
        return (files, String::new());
    }
    files.push(("editor/tests.rs".into(), include_str!("templates/editor/tests.rs").into()));
    let members = list(&members);
    (files, format!("members = {members}\ndefault-members = {members}\n"))
}

/// A file with an error is reported by whatever loads the problem.
fn parsed<T: DeserializeOwned + Default>(read: Read, label: &str) -> T {
    read(label).and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
}

fn built(file: &str) -> String {
    format!("// ../../tests.rs writes this.\ninclude!(concat!(env!(\"OUT_DIR\"), \"/{file}\"));\n")
}

fn manifest(slug: &str, name: &str, features: &[String]) -> String {
    let declared: String =
        features.iter().map(|feature| format!("{} = []\n", quoted(feature))).collect();
    format!(
        include_str!("templates/editor/tests.toml"),
        package = quoted(&format!("tests-{slug}")),
        name = quoted(name),
        features = list(features),
        declared = declared
    )
}
