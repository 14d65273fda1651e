use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};

use crate::authoring::ci::{Checksum, Service};
use crate::grading::Shard;
use crate::report::gradescope::Visibility;

/// How many inputs `stress` tries.
pub(super) const USUAL_COUNT: u32 = 1000;

/// Judges solutions against a problem's cases, under time and memory limits.
#[derive(Parser)]
#[command(
    name = "judge",
    version,
    after_help = "\
A PROBLEM is its slug, any unambiguous part of it, such as `oranges`, or its number in `judge list`.

Exit codes: 0 accepted, 1 not accepted, 2 wrong usage or a bad kit file, 3 judge could not do its job."
)]
pub struct Arguments {
    /// With none, judge says what to do next
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub(super) common: Common,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Options for every command")]
pub struct Common {
    /// The folder that holds problems/ [default: the nearest at or above this one]
    #[arg(long, global = true, value_name = "DIR")]
    pub kit: Option<PathBuf>,
    /// Who the output is for; only `check` has the last three
    #[arg(long, global = true, value_enum, default_value_t = Format::Human)]
    pub format: Format,
    /// How many cases run at once [default: the number of cores]
    #[arg(long, short, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    /// Multiplies every time limit, for a slow machine
    #[arg(long, global = true, value_name = "X", default_value_t = 1.0, env = "JUDGE_TIME_FACTOR", value_parser = time_factor)]
    pub time_factor: f64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Human,
    Json,
    // These three are for `check` alone.
    Junit,
    Github,
    Gradescope,
}

#[derive(Clone)]
pub struct Destination {
    pub format: Format,
    pub path: PathBuf,
}

#[derive(Subcommand)]
pub enum Command {
    /// Judge solutions against their cases
    Check(Check),
    /// Run a solution on one input, beside the reference
    Run(Run),
    /// Step through a Rust solution on one input, line by line
    Replay(super::replay::Replay),
    /// Search for the smallest input that breaks a solution
    Stress(Stress),
    /// Look for the line that makes a solution fail
    Explain(Explain),
    #[command(flatten)]
    Practice(super::practice::Command),
    /// Bring in new and corrected problems
    Update {
        /// A newer handout: a folder or a zip [default: the problems built into judge]
        source: Option<PathBuf>,
    },
    /// Make a problem: a function with a signature, a type with methods, a whole program, or a library with tests
    New(New),
    /// Work on a problem's cases
    #[command(subcommand)]
    Case(CaseCommand),
    /// Prove that problems, their cases and their solvers agree
    Verify(Verify),
    /// Write the handout for students, without hidden cases or solutions
    Export(Export),
    /// Make a problem from a Cargo exercise, or a Kattis or ICPC problem package
    Import(super::import::Import),
    /// Grade a whole class, from submissions to the gradebook
    Grade(Grade),
    /// Join the shards of a grading run
    Merge(Merge),
    /// Write the set-up files for a CI service
    Ci(Ci),
    /// Check the languages, the cache, the sandbox and this machine's speed
    Doctor,
}

#[derive(Subcommand)]
pub enum CaseCommand {
    /// Add a case, with its answer from the reference
    Add(AddCase),
}

#[derive(Args, Default)]
pub struct Check {
    /// Problems, or solutions' files or folders [default: every problem that has a solution]
    #[arg(value_name = "PROBLEM|FILE")]
    pub targets: Vec<String>,
    /// Judge this file or folder in place of the one in solutions/
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "assignment"])]
    pub solution: Option<PathBuf>,
    /// Run only this case (an id such as edge/2, or a name) or group
    #[arg(long, value_name = "NAME")]
    pub case: Option<String>,
    /// Judge every problem; one with no solution fails
    #[arg(long, conflicts_with_all = ["targets", "assignment"])]
    pub all: bool,
    /// Judge the problems of assignments/NAME.toml; one with no solution fails
    #[arg(long, value_name = "NAME", conflicts_with = "targets")]
    pub assignment: Option<String>,
    /// Show hidden cases like any other
    #[arg(long)]
    pub reveal: bool,
    /// Take the solutions, and nothing else, from a student's folder
    #[arg(long, value_name = "DIR", conflicts_with = "solution")]
    pub solutions: Option<PathBuf>,
    /// Also write a report to a file, as in junit=results.xml; may be repeated
    #[arg(long, value_name = "FORMAT=PATH", value_parser = destination)]
    pub report: Vec<Destination>,
    /// Refuse to run unless every protection is enforced
    #[arg(long)]
    pub(super) require_sandbox: bool,
    /// Stop after this long, and report the problems that are finished
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) deadline: Option<u32>,
    /// When Gradescope shows students the results of hidden groups
    #[arg(long, value_name = "WHEN", default_value = "visible")]
    pub(super) hidden_visibility: Visibility,
    /// For `judge watch`: lead with the case that failed last time, and suggest no commands
    #[arg(skip)]
    pub(super) watched: bool,
}

#[derive(Args)]
pub struct Subject {
    /// The problem's slug, or part of it
    pub problem: String,
    /// Use this file or folder in place of the one in solutions/
    #[arg(long, value_name = "FILE")]
    pub solution: Option<PathBuf>,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub subject: Subject,
    /// The input, as 'x = 1, nums = [1, 2]', as x=1 'nums=[1, 2]', or as bare values; for a class,
    /// 'calls=[["new"], ["push", 3]]'
    #[arg(value_name = "NAME=VALUE", allow_negative_numbers = true)]
    pub values: Vec<String>,
    /// For a stdio problem: the file with the input, in place of input=TEXT; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "values")]
    pub input: Option<PathBuf>,
}

#[derive(Args)]
pub struct Stress {
    #[command(flatten)]
    pub subject: Subject,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = USUAL_COUNT, value_parser = clap::value_parser!(u32).range(1..))]
    pub count: u32,
    /// Try every legal input
    #[arg(long, conflicts_with = "count")]
    pub exhaustive: bool,
    /// Decides the random inputs [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Keep the failing input as a case in your own group, `mine`
    #[arg(long)]
    pub save: bool,
}

#[derive(Args)]
#[command(group(ArgGroup::new("kind").required(true)))]
pub struct New {
    /// The problem's folder name, such as two-sum
    pub slug: String,
    /// Such as 'fn add(a: i32, b: i32) -> i32', or a whole starter from LeetCode
    #[arg(long, value_name = "SIG", group = "kind")]
    pub signature: Option<String>,
    /// A Rust file with the structs and enums that the signature uses; it is copied to types.rs
    #[arg(long, value_name = "FILE", requires = "signature")]
    pub types: Option<PathBuf>,
    /// A solution is a type with methods, which lists of calls drive
    #[arg(long, group = "kind", conflicts_with = "language")]
    pub class: bool,
    /// A solution is a program that reads standard input and writes standard output
    #[arg(long, group = "kind")]
    pub stdio: bool,
    /// A solution is a library, and the cases are your own #[test]s
    #[arg(long, group = "kind", conflicts_with = "language")]
    pub tests: bool,
    /// The language of a stdio problem's reference [default: rust]
    #[arg(long, value_name = "NAME", conflicts_with = "signature")]
    pub language: Option<String>,
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub subject: Subject,
    /// Show the edit too, and not only its line; your file is never changed
    #[arg(long)]
    pub fix: bool,
    /// For `judge watch`: the key that shows the edit
    #[arg(skip)]
    pub(super) key: Option<char>,
}

#[derive(Args)]
pub struct AddCase {
    /// The problem's slug, or part of it
    pub problem: String,
    /// The input, as 'x = 1, nums = [1, 2]', as x=1 'nums=[1, 2]', or as bare values; for a class,
    /// 'calls=[["new"], ["push", 3]]'
    #[arg(value_name = "NAME=VALUE", allow_negative_numbers = true)]
    pub values: Vec<String>,
    /// For a stdio problem: the file with the input, in place of input=TEXT; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["values", "from"])]
    pub input: Option<PathBuf>,
    /// Take many inputs from a JSON Lines file, all or none; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["values", "name", "expected", "why"])]
    pub from: Option<PathBuf>,
    /// Add a generated case, whose inputs come from the problem's generators/NAME.rs
    #[arg(long, value_name = "NAME", conflicts_with_all = ["values", "input", "from", "expected"])]
    pub generator: Option<String>,
    /// The size that the generator is given [default: growing from 1 to 100]
    #[arg(long, value_name = "N", requires = "generator", value_parser = clap::value_parser!(i64).range(0..))]
    pub size: Option<i64>,
    /// How many inputs the generator makes
    #[arg(long, value_name = "N", requires = "generator", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=crate::kit::Series::MOST_INPUTS as i64))]
    pub random: u16,
    /// Decides the generator's inputs
    #[arg(long, value_name = "N", requires = "generator", default_value_t = 0, value_parser = clap::value_parser!(i64).range(0..))]
    pub seed: i64,
    /// The case's name [default: its input]
    #[arg(long)]
    pub name: Option<String>,
    /// The group to add to [default: extra; in a handout, mine]
    #[arg(long)]
    pub group: Option<String>,
    /// Make the group hidden, if it is new
    #[arg(long, requires = "group")]
    pub hidden: bool,
    /// The answer, which is checked against the reference
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pub expected: Option<String>,
    /// Shown when the case fails
    #[arg(long, value_name = "TEXT")]
    pub why: Option<String>,
}

#[derive(Args)]
pub struct Verify {
    /// [default: every problem]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Verify the problems of assignments/NAME.toml
    #[arg(long, value_name = "NAME", conflicts_with = "problems")]
    pub assignment: Option<String>,
    /// Also alter the reference in small ways, to find wrong code that the cases let through
    #[arg(long)]
    pub mutants: bool,
    /// Judge only the approaches and pitfalls in this language; may be repeated
    #[arg(long, value_name = "NAME")]
    pub language: Vec<String>,
}

#[derive(Args)]
pub struct Export {
    /// A new or empty folder
    pub dir: PathBuf,
    /// Hand out only the problems of assignments/NAME.toml
    #[arg(long, value_name = "NAME")]
    pub assignment: Option<String>,
    /// Keep the reference, so that `run` and `stress` work; for practice, not for marks
    #[arg(long)]
    pub with_reference: bool,
    /// Keep the reference and all that teaches: lessons, quizzes, approaches, pitfalls and traces
    #[arg(long)]
    pub with_lessons: bool,
}

#[derive(Args)]
pub struct Grade {
    /// A folder or zip with a folder for each student, or a download from Canvas or Moodle
    pub submissions: PathBuf,
    /// Where the results go; a folder from an earlier run is brought up to date
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Grade the problems of assignments/NAME.toml [default: every problem]
    #[arg(long, value_name = "NAME")]
    pub assignment: Option<String>,
    /// A CSV export from Canvas or Moodle: adds those who submitted nothing, and writes gradebook.csv
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// The title of the marks' column in gradebook.csv [default: the assignment's name]
    #[arg(long, value_name = "TITLE", requires = "roster")]
    pub column: Option<String>,
    /// A CSV of appeals, extensions, excusals, misnamed files and teams [default: the last one given]
    #[arg(long, value_name = "FILE")]
    pub adjust: Option<PathBuf>,
    /// Drop earlier work that is not in these submissions
    #[arg(long)]
    pub fresh: bool,
    /// Give the hidden cases' names and `why` in the feedback, once the deadline has passed
    #[arg(long)]
    pub release_hidden: bool,
    /// Grade only part K of N, for `judge merge` to join
    #[arg(long, value_name = "K/N", default_value = "1/1", hide_default_value = true, value_parser = shard)]
    pub shard: Shard,
    /// Also write a staff copy that shows the hidden cases
    #[arg(long)]
    pub reveal: bool,
    /// Grade even where a protection is not enforced
    #[arg(long)]
    pub allow_unsandboxed: bool,
}

#[derive(Args)]
pub struct Merge {
    /// The `--out` folder of each shard
    #[arg(value_name = "DIR", required = true)]
    pub shards: Vec<PathBuf>,
    /// Where the joined results go
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Ci {
    #[arg(value_name = "TARGET")]
    pub service: Service,
    /// Where CI gets judge: a binary or its URL, a git URL, or a folder with its source
    #[arg(long, value_name = "SOURCE")]
    pub install_from: String,
    /// The commit or tag to install from a git URL
    #[arg(long)]
    pub rev: Option<String>,
    /// The binary's checksum, which one at a URL needs
    #[arg(long, value_name = "CHECKSUM", conflicts_with = "rev")]
    pub sha256: Option<Checksum>,
    /// Judge the problems of assignments/NAME.toml [default: every problem]
    #[arg(long, value_name = "NAME")]
    pub assignment: Option<String>,
    /// The file to write [default: the service's usual one, in the kit]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// How long the Gradescope autograder may take; keep it below the service's time-out
    #[arg(long, value_name = "SECONDS", default_value = "540", value_parser = clap::value_parser!(u32).range(1..))]
    pub deadline: u32,
    /// When Gradescope shows students the results of hidden groups
    #[arg(long, value_name = "WHEN", default_value = "visible")]
    pub hidden_visibility: Visibility,
    /// Let the Gradescope autograder run where a protection is not enforced
    #[arg(long)]
    pub allow_unsandboxed: bool,
}

fn destination(text: &str) -> Result<Destination, &'static str> {
    let (format, path) = text
        .split_once('=')
        .filter(|(_, path)| !path.is_empty())
        .ok_or("write it as in junit=results.xml")?;
    let format = Format::from_str(format, true)
        .map_err(|_| "the formats are human, json, junit, github and gradescope")?;
    Ok(Destination { format, path: path.into() })
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let parsed = text.split_once('/').and_then(|(index, count)| {
        Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
    });
    parsed
        .filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= 1000)
        .ok_or("write it as in 2/3, counting from 1, with at most 1000 shards")
}

fn time_factor(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|factor| (0.01..=100.0).contains(factor))
        .ok_or("it must be a number from 0.01 to 100")
}
