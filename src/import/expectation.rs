//! What a package says of its example submissions: by their folder, and in submissions.yaml.

use super::metadata::Version;
use super::notes::Notes;
use super::yaml::Node;
use crate::error::Diagnostic;
use crate::judging::Verdict;
use crate::kit::files::matches_name;
use crate::kit::formats::Fault::{
    self, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};

const FAULTS: [Fault; 5] = [WrongAnswer, TimeLimit, RuntimeError, MemoryLimit, OutputLimit];
/// The format has no verdict for memory: a program that is denied it crashes.
const CRASH: [Fault; 2] = [RuntimeError, MemoryLimit];
const KEYS: [&str; 7] = [
    "permitted",
    "required",
    "use_for_time_limit",
    "language",
    "entrypoint",
    "authors",
    "model_solution",
];
const MOST_GLOB_FORMS: usize = 1000;

#[derive(Clone, Default)]
pub struct Expectation {
    /// How any case may fail.
    permitted: Vec<Fault>,
    /// For each list, some case must fail in one of its ways.
    required: Vec<Vec<Fault>>,
    /// Whether it may instead pass every case for less than full marks.
    pub(super) is_partial: bool,
    use_for_time_limit: Option<Bound>,
    pub language: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Bound {
    Neither,
    Lower,
    Upper,
}

impl Expectation {
    /// `path` is from submissions/, and `rules` is submissions.yaml.
    pub fn of(path: &str, version: Version, rules: &Node) -> Result<Self, Diagnostic> {
        let folder = path.split('/').next().unwrap_or_default();
        let mut own = Self::of_folder(folder, version);
        let (replacing, adding): (Vec<_>, Vec<_>) =
            rules.entries().partition(|rule| rule.key == folder);
        for rule in replacing {
            if rule.get("permitted").is_some() {
                own.permitted = FAULTS.into();
            }
            if rule.get("required").is_some() {
                own.required.clear();
            }
            own.add(rule)?;
        }
        for rule in adding.into_iter().filter(|rule| matches(&rule.key, path)) {
            own.add(rule)?;
        }
        if version == Version::Legacy && folder != "accepted" {
            own.use_for_time_limit.get_or_insert(Bound::Neither);
        }
        Ok(own)
    }

    fn of_folder(folder: &str, version: Version) -> Self {
        let is_strict = version == Version::Current;
        let brute_force = [TimeLimit, RuntimeError, MemoryLimit];
        let (permitted, required): (&[Fault], &[Fault]) = match folder {
            "accepted" => (&[], &[]),
            "wrong_answer" => (&[WrongAnswer], &[WrongAnswer]),
            "time_limit_exceeded" if is_strict => (&[TimeLimit], &[TimeLimit]),
            "time_limit_exceeded" => (&[TimeLimit, WrongAnswer], &[TimeLimit]),
            "run_time_error" if is_strict => (&CRASH, &CRASH),
            "run_time_error" | "memory_limit_exceeded" => (&FAULTS, &CRASH),
            "output_limit_exceeded" => (&FAULTS, &[OutputLimit]),
            "brute_force" => (&brute_force, &brute_force),
            "rejected" | "partially_accepted" => (&FAULTS, &FAULTS),
            _ => (&FAULTS, &[]),
        };
        Self {
            permitted: permitted.into(),
            required: Vec::from_iter((!required.is_empty()).then(|| required.into())),
            is_partial: folder == "partially_accepted",
            ..Self::default()
        }
    }

    fn add(&mut self, rule: &Node) -> Result<(), Diagnostic> {
        if let Some(node) = rule.get("permitted") {
            let (faults, _) = verdicts(node)?;
            self.permitted.retain(|fault| faults.contains(fault));
        }
        // A verdict that is required in one group is also required in the problem as a whole.
        for scope in [rule].into_iter().chain(rule.entries()) {
            if let Some((faults, false)) = scope.get("required").map(verdicts).transpose()? {
                self.required.push(faults);
            }
            if scope.get("use_for_time_limit").and_then(Node::as_text) == Some("upper") {
                self.required.push(vec![TimeLimit]);
            }
        }
        if let Some(node) = rule.get("use_for_time_limit") {
            self.use_for_time_limit = node.choice(&[
                ("true", None),
                ("false", Some(Bound::Neither)),
                ("lower", Some(Bound::Lower)),
                ("upper", Some(Bound::Upper)),
            ])?;
        }
        if let Some(node) = rule.get("language") {
            self.language = Some(node.text()?.to_owned());
        }
        Ok(())
    }

    pub(super) fn is_correct(&self) -> bool {
        self.permitted.is_empty() && self.required.is_empty()
    }

    /// The failures that it is expected to have. Empty if it does not have to fail.
    pub fn faults(&self) -> Vec<Fault> {
        let narrowest = self.required.iter().min_by_key(|faults| faults.len());
        let faults = narrowest.into_iter().flatten().copied();
        faults.filter(|fault| self.permitted.contains(fault)).collect()
    }

    pub(super) fn permits(&self, verdict: Verdict) -> bool {
        verdict == Verdict::Accepted
            || self.permitted.iter().any(|one| verdict == Verdict::Failed(*one))
    }

    /// Whether the time limit must be long enough for it.
    pub(super) fn bounds_from_below(&self) -> bool {
        self.use_for_time_limit
            .map_or(!self.permitted.contains(&TimeLimit), |use_| use_ == Bound::Lower)
    }

    /// Whether it should be well over the time limit.
    pub(super) fn bounds_from_above(&self, version: Version) -> bool {
        let is_free = self.use_for_time_limit == Some(Bound::Neither) && version != Version::Legacy;
        self.faults() == [TimeLimit] && !is_free
    }
}

/// Reports the rules in submissions.yaml that `verify` does not check.
pub(super) fn name_unchecked(rules: &Node, notes: &mut Notes) {
    let mut keys = rules.entries().flat_map(Node::entries);
    if keys.any(|key| !KEYS.contains(&key.key.as_str())) {
        notes.leave(rules.path(), "its scores, messages and verdicts by group: `verify` checks one verdict for each submission");
    }
}

/// The failures in a list of verdicts, and whether the list also has `AC`.
fn verdicts(node: &Node) -> Result<(Vec<Fault>, bool), Diagnostic> {
    let known: [(&str, &[Fault]); 6] = [
        ("AC", &[]),
        ("WA", &[WrongAnswer]),
        ("TLE", &[TimeLimit]),
        ("RTE", &CRASH),
        ("MLE", &[MemoryLimit]),
        ("OLE", &[OutputLimit]),
    ];
    let each: Vec<_> =
        node.words()?.iter().map(|word| node.choose(word, &known)).collect::<Result<_, _>>()?;
    Ok((each.concat(), each.iter().any(|faults| faults.is_empty())))
}

/// Whether a glob matches the path, or a folder that it is in.
fn matches(glob: &str, path: &str) -> bool {
    let mut forms = vec![glob.trim_end_matches('/').to_owned()];
    for _ in 0..MOST_GLOB_FORMS {
        let Some(form) = forms.pop() else { break };
        let braces =
            form.split_once('}').and_then(|(start, end)| Some((start.rsplit_once('{')?, end)));
        if let Some(((start, choices), end)) = braces {
            forms.extend(
                choices.split(',').take(MOST_GLOB_FORMS).map(|one| format!("{start}{one}{end}")),
            );
            continue;
        }
        let mut names = path.split('/');
        if form.split('/').all(|part| names.next().is_some_and(|name| matches_name(part, name))) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn globs_match_names_and_their_folders() {
        for glob in ["accepted", "*/a*b*.py", "accepted/{x,a{b,c}}.{cpp,py}", "{accepted,other}/"] {
            assert!(matches(glob, "accepted/ab.py"), "{glob}");
        }
        for glob in ["accept", "*.py", "accepted/ab*b.py", "accepted/ab.py/*", "accepted/{a,b}.py"]
        {
            assert!(!matches(glob, "accepted/ab.py"), "{glob}");
        }
    }
}
