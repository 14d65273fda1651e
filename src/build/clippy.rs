//! Asks clippy whether a solution uses a banned item, and what it thinks of its style.
//!
//! Lints are turned on with `--force-warn`, which no attribute in the solution can undo.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::errors::Failure;
use super::harness::Crate;
use super::layout::{file_called, is_called};
use super::linters::{CLIPPY_SETTINGS, ClippyInput, Linted, broken};
use super::rustc::{self, Message, Span};
use super::{Builder, CompileError, Profile, Target, Unit};
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::kit::formats::Overflow;
use crate::kit::languages::Languages;
use crate::kit::{Linter, Named, Source, SourceSet};

/// A ban does not say what sort of item it names, so it goes in the list of each sort.
const BAN_LINTS: [&str; 3] = ["disallowed_types", "disallowed_methods", "disallowed_macros"];

/// These object to names and signatures, which the problem may have chosen for the learner.
const INTERFACE_LINTS: [&str; 16] = [
    "borrowed_box",
    "box_collection",
    "boxed_local",
    "enum_variant_names",
    "inherent_to_string",
    "len_without_is_empty",
    "needless_lifetimes",
    "new_without_default",
    "ptr_arg",
    "result_unit_err",
    "should_implement_trait",
    "too_many_arguments",
    "type_complexity",
    "upper_case_acronyms",
    "vec_box",
    "wrong_self_convention",
];

/// The form that a build settled on. It is cached with the program.
#[derive(Serialize, Deserialize)]
pub(super) struct Steps {
    pub written: Crate,
    /// The flags of each run of the compiler.
    pub passes: Vec<Vec<String>>,
}

/// How a program was compiled, so that clippy can read exactly the same code.
pub struct Compilation {
    key: Digest,
    sources: SourceSet,
    steps: Steps,
    crates: Vec<(String, PathBuf)>,
    limit_ms: u64,
}

impl Compilation {
    pub(super) fn new(unit: Unit, key: Digest, steps: Steps, crates: &[(&str, &Path)]) -> Self {
        let crates = crates.iter().map(|(name, file)| ((*name).into(), file.into())).collect();
        Self { key, sources: unit.sources.clone(), steps, crates, limit_ms: unit.limit_ms }
    }
}

/// A solution for clippy to read.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub solution: &'a Compilation,
    /// Tests to read in its place, for what its macros expand to there. They may be hidden.
    pub dependent: Option<&'a Compilation>,
    /// Those of its files that are the problem's, and so are never at fault.
    pub provided: &'a [(String, Source)],
    pub cancel: Cancel<'a>,
}

impl Builder {
    /// Fails with each ban that names nothing, and each allowed lint that clippy does not have.
    pub fn check_names(&self, bans: &[Named], lints: &[Named]) -> Result<()> {
        let settings = settings(bans);
        let flags = lints.iter().map(|lint| format!("-Aclippy::{}", lint.name)).collect();
        let messages = self.clippy_on_nothing(&settings, flags)?;
        let unknown_bans = bans.iter().filter_map(|ban| {
            let is_about_it = |span: &Span| {
                let rest = settings.get(span.byte_start..).unwrap_or_default();
                span.file_name.ends_with(CLIPPY_SETTINGS) && rest.starts_with(&entry(ban))
            };
            let about_it = messages.iter().filter(|one| one.spans.iter().any(is_about_it));
            let objections: Vec<&Message> = about_it.collect();
            (objections.len() >= BAN_LINTS.len()).then(|| names_nothing(ban, &objections))
        });
        let unknown_lints = lints.iter().filter(|lint| {
            let quoted = format!("`clippy::{}`", lint.name);
            messages.iter().any(|one| one.has_code(&["E0602"]) && one.message.ends_with(&quoted))
        });
        let help = "clippy's messages give each lint's name, as in \"needless_range_loop\"";
        let unknown_lints =
            unknown_lints.map(|lint| lint.error("is not one of clippy's lints").help(help));
        Error::unless_empty(unknown_bans.chain(unknown_lints).collect())
    }

    /// The error for the banned items that it uses.
    pub fn banned_uses(&self, subject: Subject, bans: &[Named]) -> Result<Option<CompileError>> {
        self.objections(subject, &BAN_LINTS, &settings(bans), |message| {
            let path = message.message.split('`').nth(1).unwrap_or_default();
            let text = format!("this problem forbids `{path}`");
            let is_ban = BAN_LINTS.contains(&lint_of(&message)?);
            let span = message.spans.iter().find(|span| span.is_primary);
            let spans = match span.map_or(Author::Learner, |span| subject.author(span)) {
                Author::Learner => message.spans,
                Author::HarnessNamingTheirs => Vec::new(),
                Author::Other => return None,
            };
            is_ban.then(|| Message { message: text, spans, ..Message::default() })
        })
    }

    /// What clippy's usual lints say about it, if anything.
    pub fn lints(&self, subject: Subject, allowed: &[Named]) -> Result<Option<CompileError>> {
        self.objections(subject, &["all"], "", |mut message| {
            let lint = lint_of(&message)?;
            let is_allowed =
                INTERFACE_LINTS.contains(&lint) || allowed.iter().any(|one| one.name == lint);
            let author = subject.author(message.spans.iter().find(|span| span.is_primary)?);
            message.children.retain(|child| !child.message.contains("--force-warn"));
            (!is_allowed && author == Author::Learner).then_some(message)
        })
    }

    /// Runs these lints, and reports the messages that `counted` keeps as errors.
    fn objections(
        &self,
        subject: Subject,
        lints: &[&str],
        settings: &str,
        counted: impl Fn(Message) -> Option<Message>,
    ) -> Result<Option<CompileError>> {
        let Compilation { key, steps, crates, limit_ms, .. } = subject.read();
        let mut flags = vec!["--cap-lints=allow".to_owned()];
        flags.extend(lints.iter().map(|lint| format!("--force-warn=clippy::{lint}")));
        let passes = steps.passes.iter().map(|pass| [&pass[..], &flags].concat()).collect();
        let files = &steps.written.files;
        let input = ClippyInput { files, passes, crates, key: *key, settings, limit_ms: *limit_ms };
        let mut errors: Vec<Message> = match self.clippy(input, subject.cancel)? {
            Linted::Finished(printed) => rustc::messages(&printed).filter_map(counted).collect(),
            Linted::PastLimit(error) => return Ok(Some(error)),
            // Clippy refuses a little that the compiler takes, such as a `#[clippy::...]` that it
            // does not know. Then it has not read the rest, so the solution cannot pass.
            Linted::Failed(printed) => {
                let is_theirs = |span: &Span| subject.author(span) == Author::Learner;
                let errors = rustc::messages(&printed).filter(Message::is_error);
                let errors: Vec<Message> =
                    errors.filter(|error| error.spans.iter().any(is_theirs)).collect();
                match (errors.is_empty(), subject.dependent) {
                    (true, None) => return Err(broken(Linter::Clippy, &printed)),
                    (true, Some(_)) => return Err(broken(Linter::Clippy, "it fails on the tests")),
                    (false, None) => errors,
                    (false, Some(_)) => {
                        let summary = "clippy cannot read what the solution's macros expand to";
                        return Ok(Some(CompileError::without_a_place(summary.to_owned())));
                    }
                }
            }
        };
        let place =
            |one: &Message| one.spans.first().map(|span| (span.file_name.clone(), span.byte_start));
        errors.sort_by_cached_key(place);
        errors.dedup_by(|a, b| a.message == b.message && place(a) == place(b));
        if errors.is_empty() {
            return Ok(None);
        }
        let languages = Languages::built_in()?;
        let unit = Unit {
            sources: &subject.solution.sources,
            language: languages.rust(),
            target: Target::Program,
            overflow: Overflow::Panic,
            is_linted: true,
            profile: Profile::Throwaway,
            limit_ms: *limit_ms,
            cancel: subject.cancel,
        };
        Ok(Some(
            Failure::new(unit, subject.solution.steps.written.clone(), errors, Vec::new())
                .explain(),
        ))
    }
}

/// Who wrote the code that a message is about.
#[derive(PartialEq)]
enum Author {
    Learner,
    /// The harness did, but with a name that the solution gives its meaning to.
    HarnessNamingTheirs,
    Other,
}

impl Subject<'_> {
    fn read(&self) -> &Compilation {
        self.dependent.unwrap_or(self.solution)
    }

    /// A file can be reached by many paths, so any that is not known to be another's is the learner's.
    fn author(&self, span: &Span) -> Author {
        let name = span.file_name.as_str();
        let Compilation { sources, steps, .. } = self.solution;
        if let Some(file) = file_called(sources, name) {
            let is_theirs = match std::ptr::eq(file, &sources.main) {
                true => steps.written.source.contains(&span.byte_start),
                false => !self
                    .provided
                    .iter()
                    .any(|(_, one)| one.label == file.label && one.text == file.text),
            };
            return if is_theirs { Author::Learner } else { Author::Other };
        }
        let Compilation { sources, steps, .. } = self.read();
        // The runtime's macros, which tests use, are in files with bare names.
        if self.dependent.is_some() && (file_called(sources, name).is_some() || !name.contains('/'))
        {
            return Author::Other;
        }
        let mut generated = steps.written.files.iter();
        if let Some((_, text)) = generated.find(|(path, _)| is_called(sources, path, name)) {
            let is_theirs =
                text.get(span.byte_start..).is_some_and(|rest| rest.starts_with("super::"));
            return if is_theirs { Author::HarnessNamingTheirs } else { Author::Other };
        }
        // What one of the standard library's macros expands to.
        let is_in_std = name.starts_with("/rustc/") || name.contains("/rustlib/src/rust/library/");
        let is_in_std = is_in_std && name.starts_with('/') && !name.contains("/../");
        if is_in_std && span.expansion.is_some() { Author::Other } else { Author::Learner }
    }
}

fn lint_of(message: &Message) -> Option<&str> {
    message.code.as_ref()?.code.strip_prefix("clippy::")
}

fn entry(ban: &Named) -> String {
    format!("\"{}\",\n", ban.name)
}

fn settings(bans: &[Named]) -> String {
    let entries: String = bans.iter().map(entry).collect();
    BAN_LINTS.map(|lint| format!("{} = [\n{entries}]\n", lint.replace('_', "-"))).concat()
}

fn names_nothing(ban: &Named, objections: &[&Message]) -> Diagnostic {
    if objections.iter().any(|objection| objection.message.ends_with("found a module")) {
        return ban.error("is a module, which cannot be forbidden whole").help("list its items");
    }
    let help = "check its spelling; a method goes under what defines it, as in \"slice::sort\" or \"std::iter::Iterator::max\"";
    ban.error("names no type, trait, function, method or macro").help(help)
}
