//! A package's test data, as the groups of a kit.

mod legacy;
mod modern;
mod parts;
mod tree;

use std::collections::HashSet;

pub use tree::{Case, Folder};

use super::metadata::{Metadata, Version};
use super::notes::Notes;
use super::package::Package;
use crate::error::Diagnostic;
use crate::kit::formats::Scoring;
use parts::Part;

/// What a problem is worth when its package gives no total.
const USUAL_POINTS: f64 = 100.0;

pub struct Group<'a> {
    pub name: String,
    pub hidden: bool,
    pub points: f64,
    pub scoring: Scoring,
    /// Each case, with the name that its files get in the kit.
    pub cases: Vec<(String, &'a Case)>,
}

pub struct Marking<'a> {
    pub groups: Vec<Group<'a>>,
    /// The total to scale to, if the groups' points must stay in the validator's own units.
    pub(super) scaled_to: Option<f64>,
}

/// `root` is the folder data/.
pub(super) fn marking<'a>(
    package: &Package,
    metadata: &Metadata,
    root: &'a Folder,
    has_checker: bool,
    notes: &mut Notes,
) -> Result<Marking<'a>, Diagnostic> {
    let mut parts = match (root.find_key(&legacy::KEYS), root.find_key(&modern::KEYS)) {
        _ if !metadata.is_scoring => pass_or_fail(root, notes)?,
        (Some(old), Some(new)) => {
            let keys = format!("`{}` and `{}`", new.key, old.key);
            let message = format!("{keys} in {} are from different ways of scoring", old.path());
            return Err(new.error(message).help("keep the keys of one version of the format"));
        }
        (old, None) if old.is_some() || metadata.version == Version::Legacy => {
            legacy::parts(package, metadata, root, notes)?
        }
        _ => modern::parts(package, root, has_checker)?,
    };
    let scales: Vec<f64> =
        parts.iter().filter(|part| part.points > 0.0).map(|part| part.scale).collect();
    let total: f64 = parts.iter().map(Part::worth).sum();
    let is_scaled = metadata.validator_scores && scales.iter().any(|scale| *scale != 1.0);
    if is_scaled && scales.iter().any(|scale| *scale != scales[0]) {
        let message = "the validator's scores count with a different weight in each group";
        return Err(package.error(&root.path, message).help("average the cases in one group"));
    } else if !is_scaled {
        parts.iter_mut().for_each(|part| part.points = part.worth());
    }
    let mut taken = HashSet::new();
    let group = |part: Part<'a>| {
        let folder = part.folder.path.trim_start_matches("data/");
        let plain = plain_name(folder).replace('.', "-");
        let mut names = (1..).map(|n| if n == 1 { plain.clone() } else { format!("{plain}-{n}") });
        let cases = part.with_required(package);
        Group {
            name: names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default(),
            hidden: !cases.iter().all(|case| case.is_sample()),
            points: part.points,
            scoring: part.scoring,
            cases: case_names(&part.folder.path, &cases).into_iter().zip(cases).collect(),
        }
    };
    Ok(Marking {
        groups: parts.into_iter().map(group).collect(),
        scaled_to: is_scaled.then_some(total),
    })
}

fn pass_or_fail<'a>(root: &'a Folder, notes: &mut Notes) -> Result<Vec<Part<'a>>, Diagnostic> {
    legacy::check_verdicts(root, notes)?;
    let part = |folder: &'a Folder| match folder.is_sample() {
        true => Part::free(folder),
        false => Part::new(folder, folder.all_cases(), USUAL_POINTS, Scoring::All),
    };
    Ok(root.folders().map(part).collect())
}

/// Names that run in the same order as these cases, on any file system.
fn case_names(folder: &str, cases: &[&Case]) -> Vec<String> {
    let name = |case: &&Case| {
        let own = case.path.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/'));
        let other = case.path.trim_start_matches("data/").trim_start_matches("secret/");
        plain_name(own.unwrap_or(other))
    };
    let names: Vec<String> = cases.iter().map(name).collect();
    let distinct: HashSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
    if names.is_sorted() && distinct.len() == names.len() {
        return names;
    }
    let width = names.len().to_string().len();
    (1..).zip(names).map(|(number, name)| format!("{number:0width$}-{name}")).collect()
}

/// A path as one name that is safe in a kit.
pub fn plain_name(path: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || "_.".contains(c) { c } else { '-' };
    let name: String =
        path.chars().map(plain).skip_while(|c| "-.".contains(*c)).take(100).collect();
    if name.is_empty() { "unnamed".to_owned() } else { name }
}
