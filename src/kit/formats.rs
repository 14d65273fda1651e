//! The keys of each TOML file. The doc comments here become the JSON Schemas that editors show.
//!
//! A field of type `Raw` is read separately, because it needs the signature or its own line numbers.
//! It is listed here so that it counts as a known key.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

/// The newest format that this version reads, and the one it writes.
pub const FORMAT: u128 = 1;

type Raw = Option<IgnoredAny>;
type Free = BTreeMap<String, IgnoredAny>;
#[cfg(test)]
type Json = serde_json::Value;

macro_rules! tables {
    ($($table:item)*) => {$(
        #[derive(Debug, Default, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        #[allow(dead_code, reason = "some keys are only checked, or are read apart")]
        $table
    )*};
}

tables! {
    /// A problem: problems/<slug>/problem.toml.
    pub struct ProblemFile {
        /// The file format. The default is 1.
        pub format: Option<u32>,
        /// The default is made from the slug.
        pub title: Option<String>,
        /// The place in the track, lowest first. Problems with none come last.
        pub order: Option<i64>,
        /// Such as "easy", "medium" or "hard".
        pub difficulty: Option<String>,
        pub tags: Vec<String>,
        /// The slugs of related problems.
        pub related: Vec<String>,
        /// Hints, starting with the one that reveals least.
        pub hints: Vec<String>,
        /// Whether `judge explain` may suggest a line and an edit. The default is true.
        pub repair: Option<bool>,
        /// The address of the original problem.
        pub source: Option<String>,
        /// The terms that the problem may be used under.
        pub license: Option<String>,
        /// Who made the problem, and for what.
        pub credit: Option<String>,
        /// Further files to hand out, as in "figures/*". Those that the statement links to go without
        /// being listed.
        pub handout: Vec<String>,
        /// Whether a solution is a function, a type with methods, a whole program or a library.
        pub kind: KindName,
        /// The ids of the languages that a solution may be in. The default is Rust alone for a
        /// function or with `forbid` or [style], and otherwise all of them for a stdio problem.
        pub languages: Option<Vec<String>>,
        /// The function to write, as in "fn add(a: i32, b: i32) -> i32". Only for a function problem.
        pub signature: Option<String>,
        /// A `&mut` parameter to check beside the returned value. An answer is then the pair of them.
        pub also_check: Option<String>,
        /// For a class problem: the name of the type to write, as in "MinStack".
        #[serde(rename = "type")]
        pub type_name: Option<String>,
        /// For a class problem: the header of each method, as in "fn push(&mut self, val: i32)". The
        /// first is the constructor.
        pub methods: Option<Vec<String>>,
        /// Rust conditions on the parameters, all true for a legal input.
        pub require: Vec<String>,
        /// For a tests problem: what its tests call the solution. The default is the slug with underscores.
        #[serde(rename = "crate")]
        pub crate_name: Option<String>,
        /// For a tests problem: the features that are on, as in `#[cfg(feature = "generic")]`.
        pub features: Vec<String>,
        /// Scales the groups' points to this total.
        pub points: Option<f64>,
        /// In a handout: the points of the hidden groups that were left behind.
        pub hidden_points: Option<f64>,
        /// How an answer is compared with the expected one.
        pub compare: Option<CompareMode>,
        /// For a stdio problem: the flags of the token comparison, or the checker's arguments.
        pub flags: Vec<String>,
        /// For floats: |actual - expected| <= tolerance * max(1, |expected|). The default is 1e-6.
        pub tolerance: Option<f64>,
        /// How the `Err` of a `Result` is compared.
        pub errors: Errors,
        /// What integer overflow does.
        pub overflow: Overflow,
        /// What a solution in Rust may not use: "unsafe", or full paths such as
        /// "std::collections::BinaryHeap" and "slice::sort". A use is a compile error.
        pub forbid: Option<Vec<String>>,
        /// A scored group named `style`, with a case for each tool.
        #[cfg_attr(test, schemars(with = "Option<StyleTable>"))]
        pub style: Raw,
        /// Limits for each case.
        #[cfg_attr(test, schemars(with = "Option<LimitsTable>"))]
        pub limits: Raw,
        /// Inclusive bounds for each parameter, used to validate, generate and shrink. A class has
        /// `calls`, for their number, and a table of parameters for each method.
        #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, super::schemas::Bounds>>"))]
        pub input: Raw,
        /// Correct solvers, in approaches/.
        #[cfg_attr(test, schemars(with = "Option<Vec<ApproachTable>>"))]
        pub approach: Raw,
        /// Wrong solvers, in pitfalls/.
        #[cfg_attr(test, schemars(with = "Option<Vec<PitfallTable>>"))]
        pub pitfall: Raw,
        /// The inputs for `judge bench`, which bench.rs makes.
        #[cfg_attr(test, schemars(with = "Option<BenchTable>"))]
        pub bench: Raw,
        /// What trace.rs can play.
        #[cfg_attr(test, schemars(with = "Option<TraceTable>"))]
        pub trace: Raw,
        /// Anything of your own.
        #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, Json>>"))]
        pub extra: Free,
    }

    pub struct LimitsTable {
        /// CPU time of all the solver's threads. The default is 1000.
        pub time_ms: Option<u64>,
        /// Whether slower languages get more time than that. The default is true.
        pub time_allowance: Option<bool>,
        /// Peak resident memory, stack included. The default is 256.
        pub memory_mib: Option<u64>,
        /// What the solver prints. The default is 1024, plus twice the answer in a stdio problem.
        pub output_kib: Option<u64>,
        /// CPU time for compiling a solution. The default is 30000.
        pub compile_ms: Option<u64>,
    }

    pub struct StyleTable {
        /// The tools share them. The default is one point for each.
        pub points: Option<f64>,
        /// Whether clippy's usual lints must find nothing.
        pub clippy: bool,
        /// Whether the code must be laid out as rustfmt does by default.
        pub rustfmt: bool,
        /// Lints of clippy that cost nothing, such as "needless_range_loop".
        pub allow: Vec<String>,
    }

    pub struct BoundsTable {
        /// The least and greatest number.
        #[cfg_attr(test, schemars(with = "Option<[Json; 2]>"))]
        pub range: Raw,
        /// The least and greatest count of characters, items, keys or nodes.
        pub len: Option<Vec<usize>>,
        /// The characters allowed, as in "a-z0-9".
        pub chars: Option<String>,
        /// Bounds for each item of a list or a set, or each node of a tree.
        #[cfg_attr(test, schemars(with = "Option<Box<BoundsTable>>"))]
        pub item: Raw,
        /// Bounds for each key of a map.
        #[cfg_attr(test, schemars(with = "Option<Box<BoundsTable>>"))]
        pub key: Raw,
        /// Bounds for each value of a map.
        #[cfg_attr(test, schemars(with = "Option<Box<BoundsTable>>"))]
        pub value: Raw,
        /// Bounds for each field: in order, or by name where they have names.
        #[cfg_attr(test, schemars(with = "Option<super::schemas::Fields>"))]
        pub fields: Raw,
        /// Bounds for what each variant of an enum holds, by its name.
        #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, BoundsTable>>"))]
        pub variants: Raw,
        /// Every row has the same length.
        pub rectangular: bool,
        /// Every row is as long as the list.
        pub square: bool,
        /// No item is repeated.
        pub distinct: bool,
        /// The items never decrease.
        pub sorted: bool,
    }

    pub struct ApproachTable {
        /// The file approaches/<name>.rs, a folder of that name, or that name in any other languages.
        #[cfg_attr(test, schemars(required))]
        pub name: Option<String>,
        pub title: Option<String>,
        pub idea: Option<String>,
        pub(super) tradeoff: Option<String>,
        /// The cost in time, as in "O(n)".
        pub time: Option<String>,
        /// The cost in memory.
        pub space: Option<String>,
    }

    pub struct PitfallTable {
        /// The file pitfalls/<name>.rs, a folder of that name, or that name in any other languages.
        #[cfg_attr(test, schemars(required))]
        pub name: Option<String>,
        /// The verdict that this solver must get, or a list of those allowed. The default is "WA".
        #[cfg_attr(test, schemars(with = "Option<super::schemas::OneOrMore<Fault>>"))]
        pub verdict: Raw,
        /// What the learner is told when their failures match this solver's.
        pub says: Option<String>,
    }

    pub struct BenchTable {
        /// What size means. It completes the sentence "n is ...".
        #[cfg_attr(test, schemars(required))]
        pub size: Option<String>,
        /// At least three growing sizes.
        pub sizes: Vec<usize>,
    }

    pub struct TraceTable {
        /// The approaches and pitfalls that it can play. The first is the default.
        pub solvers: Vec<String>,
        /// Inputs that are worth watching. The first is the default.
        #[cfg_attr(test, schemars(with = "Vec<BTreeMap<String, Json>>"))]
        pub presets: Raw,
    }

    /// A quiz: problems/<slug>/quiz.toml.
    pub struct QuizFile {
        /// The file format. The default is 1.
        pub format: Option<u32>,
        #[cfg_attr(test, schemars(with = "Vec<QuestionTable>"))]
        pub question: Raw,
        /// Anything of your own.
        #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, Json>>"))]
        pub extra: Free,
    }

    pub struct QuestionTable {
        /// The question, in Markdown.
        pub ask: String,
        /// Why the right answer is right.
        pub why: String,
        /// From 2 to 26, of which exactly one is correct.
        #[cfg_attr(test, schemars(with = "Vec<ChoiceTable>"))]
        pub choices: Raw,
    }

    pub struct ChoiceTable {
        pub text: String,
        pub correct: bool,
        /// Shown to whoever makes this choice.
        pub why: Option<String>,
    }

    /// A group of cases: cases/<slug>/<group>.toml, or group.toml in a folder of that name.
    pub struct CaseFile {
        /// The file format. The default is 1.
        pub format: Option<u32>,
        /// The default is one point a case.
        pub points: Option<f64>,
        /// How the points are earned.
        pub scoring: Scoring,
        /// Hides everything about these cases but their verdicts.
        pub hidden: bool,
        /// For a stdio problem: replaces the problem's flags.
        pub flags: Option<Vec<String>>,
        #[cfg_attr(test, schemars(with = "Option<Vec<CaseTable>>"))]
        pub case: Raw,
        /// Many inputs that count and show as one case.
        #[cfg_attr(test, schemars(with = "Option<Vec<GeneratedTable>>"))]
        pub generated: Raw,
        /// Anything of your own.
        #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, Json>>"))]
        pub extra: Free,
    }

    pub struct CaseTable {
        /// The default is the input, as in "x = 1, y = 1".
        pub name: Option<String>,
        /// In a folder's group.toml: the NAME of the NAME.in that this entry is about.
        pub file: Option<String>,
        /// For a stdio problem: replaces the group's flags.
        pub flags: Option<Vec<String>>,
        /// A value for each parameter, `calls` for a class, or a string for a stdio problem.
        #[cfg_attr(test, schemars(with = "Option<super::schemas::Input>"))]
        pub input: Raw,
        /// The answer. The reference supplies it if it is left out.
        #[cfg_attr(test, schemars(with = "Option<Json>"))]
        pub expected: Raw,
        /// Describes the case, and is shown when it fails.
        pub why: Option<String>,
        /// The case is there to test time or memory, so `why` is shown for those failures too.
        pub about_limits: bool,
        /// The reason why this case is neither run nor scored. It keeps its place and id.
        pub withdrawn: Option<String>,
    }

    pub struct GeneratedTable {
        pub name: Option<String>,
        /// The NAME of the problem's generators/NAME.rs, which makes the random inputs.
        pub generator: Option<String>,
        /// Passed to the generator as it is. Without it, sizes grow from 1 to 100.
        pub size: Option<usize>,
        /// How many of the smallest legal inputs to try.
        pub smallest: usize,
        /// At most how many inputs from the edges of the bounds to try.
        pub boundary: usize,
        /// How many random inputs to try. With `generator` or `size`, the default is 1.
        pub random: usize,
        /// Decides the random inputs.
        pub seed: u64,
        /// The inputs and answers written out, in place of the counts, as `judge export` does.
        #[cfg_attr(test, schemars(with = "Option<Vec<WrittenTable>>"))]
        pub written: Raw,
        /// What `judge export` writes for each of a generator's inputs, in place of the reference.
        #[cfg_attr(test, schemars(with = "Option<Vec<DigestTable>>"))]
        pub digests: Raw,
        /// Describes the case, and is shown when it fails.
        pub why: Option<String>,
        /// The case is there to test time or memory, so `why` is shown for those failures too.
        pub about_limits: bool,
        /// The reason why this case is neither run nor scored. It keeps its place and id.
        pub withdrawn: Option<String>,
    }

    pub struct DigestTable {
        /// The SHA-256 of the input that the generator must make.
        pub input: String,
        /// The answer, if it is short or is not compared exactly.
        #[cfg_attr(test, schemars(with = "Option<Json>"))]
        pub expected: Raw,
        /// In place of `expected`.
        pub answer: Option<Fingerprint>,
    }

    /// What is kept of a long answer.
    pub struct Fingerprint {
        /// Decides whether an answer is right.
        pub sha256: String,
        pub bytes: u64,
        /// How many items, characters or tokens it has.
        pub items: u64,
        /// A short hash of each of 32 parts, to tell where a wrong answer differs.
        pub parts: String,
        /// How it starts, for reports.
        pub start: String,
    }

    pub struct WrittenTable {
        #[cfg_attr(test, schemars(with = "Option<super::schemas::Input>"))]
        pub input: Raw,
        #[cfg_attr(test, schemars(with = "Option<Json>"))]
        pub expected: Raw,
    }

    /// One week's work: assignments/<name>.toml.
    pub struct AssignmentFile {
        /// The file format. The default is 1.
        pub format: Option<u32>,
        /// The slugs of its problems.
        pub problems: Vec<String>,
        /// The percentage that `judge grade` takes off late work.
        pub late_penalty: Option<f64>,
        /// Anything of your own.
        #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, Json>>"))]
        pub extra: Free,
    }

    /// kit.toml, which `judge init` and `judge export` write and `judge update` reads.
    pub struct KitFile {
        pub format: Option<u32>,
        pub revision: String,
        /// The problems that came from `judge` itself, and the version that they came from.
        pub bundled: Vec<String>,
        pub bundled_by: Option<String>,
        /// The SHA-256 of each file for Cargo and editors, as `judge` wrote it.
        pub editor: BTreeMap<String, String>,
        /// The SHA-256 of each file as it was handed out.
        pub files: BTreeMap<String, String>,
        #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, Json>>"))]
        pub extra: Free,
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Kind"))]
#[serde(rename_all = "kebab-case")]
pub enum KindName {
    /// A function with the problem's signature.
    #[default]
    Function,
    /// A type with the problem's methods, driven by lists of calls.
    Class,
    /// A program that reads standard input and writes standard output.
    Stdio,
    /// A library crate, which the `#[test]`s in cases/ use.
    Tests,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum CompareMode {
    /// The default for a function.
    Exact,
    /// The default for a stdio problem.
    Tokens,
    /// The outer list may come in any order.
    Unordered,
    /// Every list, at every level, may come in any order.
    UnorderedDeep,
    /// The problem's checker decides.
    Checker,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Overflow {
    /// A runtime error that names the line.
    #[default]
    Panic,
    /// The number wraps around.
    Wrap,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Errors {
    /// As any other value.
    #[default]
    Exact,
    /// Any `Err` matches any other.
    Any,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// The cases share the points.
    #[default]
    Each,
    /// All or nothing.
    All,
}

/// A way in which a solution can be at fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Fault {
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
}
