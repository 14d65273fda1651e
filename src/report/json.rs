//! Every command's JSON. Keys may be added here, but never renamed or removed.
//! `json!` sorts its keys, so it is used only where they are in alphabetical order already.

use std::collections::BTreeMap;
use std::io;

use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::explanation::{hint, without_repair};
use super::page::is_control;
use crate::authoring::verify::{ProblemReport, Role, Skipped};
use crate::build::Warning;
use crate::check::Explanation;
use crate::error::Diagnostic;
use crate::explain::{MutantReport, Search, Slip, StressReport};
use crate::judging::{CaseDetail, CaseResult, Diagnosis, Failure, Judgement, Verdict, score};
use crate::kit::{Limits, Origin, Shown};
use crate::sandbox::Protections;

/// The keys that every command's JSON starts with.
#[derive(Default, Serialize)]
pub struct Header {
    pub rustc: Option<String>,
    pub kit_revision: Option<String>,
    pub sandbox: Option<Protections>,
    pub time_factor: f64,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

pub fn write(out: impl io::Write, header: &Header, body: &impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct Whole<'a, B> {
        format: u32,
        judge: &'a str,
        #[serde(flatten)]
        header: &'a Header,
        #[serde(flatten)]
        body: B,
    }
    write_bare(out, &Whole { format: 1, judge: env!("CARGO_PKG_VERSION"), header, body })
}

pub fn write_bare(out: impl io::Write, value: &impl Serialize) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(out, Inert);
    value.serialize(&mut serializer)?;
    serializer.into_inner().write_all(b"\n")
}

/// Also escapes what a terminal or a CI runner would act on, since JSON ends up in logs.
struct Inert;

impl serde_json::ser::Formatter for Inert {
    fn write_string_fragment<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        let mut start = 0;
        for (at, c) in fragment
            .char_indices()
            .filter(|(at, c)| is_control(*c) || (*c == '#' && fragment[..*at].ends_with('#')))
        {
            write!(out, "{}\\u{:04x}", &fragment[start..at], u32::from(c))?;
            start = at + c.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[start..])
    }
}

struct Score(Option<f64>);

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.map(score::rounded) {
            Some(whole) if whole.fract() == 0.0 => serializer.serialize_u64(whole as u64),
            other => other.serialize(serializer),
        }
    }
}

#[derive(Serialize)]
struct Case<'a> {
    id: &'a str,
    group: &'a str,
    name: Option<&'a String>,
    verdict: Verdict,
    hidden: bool,
    input: Option<&'a Shown>,
    expected: Option<&'a Shown>,
    actual: Option<&'a Shown>,
    time_ms: Option<f64>,
    memory_kib: Option<u64>,
    stdout: Option<&'a String>,
    stderr: Option<&'a String>,
    message: Option<String>,
    line: Option<usize>,
    why: Option<&'a str>,
    generated: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    made_by: Option<&'a Origin>,
    #[serde(flatten)]
    sides: Option<Sides<'a>>,
}

/// The values of a failed `assert_eq!`.
#[derive(Serialize)]
struct Sides<'a> {
    left: &'a str,
    right: &'a str,
}

fn case(case: &CaseResult, limits: Limits) -> Case<'_> {
    let detail = case.detail();
    let attempt = detail.and_then(|detail| detail.attempt.as_ref());
    let usage = attempt.filter(|_| !case.is_style()).map(|attempt| &attempt.usage);
    Case {
        id: &case.id,
        group: &case.group,
        name: detail.map(|detail| &detail.name),
        verdict: case.verdict,
        hidden: case.hidden,
        input: detail.and_then(|detail| detail.input.as_deref()),
        expected: detail.and_then(|detail| detail.expected.as_deref()),
        actual: attempt.and_then(|attempt| attempt.actual.as_deref()),
        time_ms: usage.map(|usage| usage.time_ms),
        memory_kib: usage.map(|usage| usage.memory_kib),
        stdout: usage.map(|usage| &usage.stdout),
        stderr: usage.map(|usage| &usage.stderr),
        message: case.message(limits),
        line: detail.and_then(|detail| detail.failure()?.place()?.line),
        why: detail.and_then(|detail| detail.why()),
        generated: detail.and_then(|detail| detail.generated),
        made_by: detail.and_then(|detail| detail.origin()),
        sides: match detail.and_then(CaseDetail::failure) {
            Some(Failure::Assertion { sides: Some(sides), .. }) => {
                Some(Sides { left: &sides[0], right: &sides[1] })
            }
            _ => None,
        },
    }
}

pub fn result(judgement: &Judgement) -> impl Serialize + '_ {
    #[derive(Serialize)]
    struct Group<'a> {
        name: &'a str,
        score: Score,
        max_score: Score,
    }
    #[derive(Serialize)]
    struct Judged<'a> {
        problem: &'a str,
        solution: &'a Option<String>,
        verdict: Verdict,
        score: Score,
        max_score: Score,
        hidden_points: Score,
        groups: Vec<Group<'a>>,
        message: Option<String>,
        diagnosis: Option<&'a Diagnosis>,
        guess: Option<&'a Diagnosis>,
        compiler_warnings: &'a [Warning],
        cases: Vec<Case<'a>>,
    }
    let groups = judgement.groups.iter().map(|group| Group {
        name: &group.name,
        score: Score(group.score),
        max_score: Score(Some(group.max_score)),
    });
    Judged {
        problem: &judgement.slug,
        solution: &judgement.solution,
        verdict: judgement.verdict,
        score: Score(judgement.score),
        max_score: Score(Some(judgement.max_score)),
        hidden_points: Score(Some(judgement.hidden_points)),
        groups: groups.collect(),
        message: judgement.message(),
        diagnosis: judgement.diagnosis.as_ref().filter(|diagnosis| diagnosis.is_sure),
        guess: judgement.diagnosis.as_ref().filter(|diagnosis| !diagnosis.is_sure),
        compiler_warnings: &judgement.compiler_warnings,
        cases: judgement.cases.iter().map(|one| case(one, judgement.limits)).collect(),
    }
}

pub fn results(judgements: &[Judgement]) -> impl Serialize + '_ {
    BTreeMap::from([("results", Vec::from_iter(judgements.iter().map(result)))])
}

/// `subject` is the solution that was stressed, with its verdict.
pub fn stress<'a>(
    subject: &'a Judgement,
    report: &'a StressReport,
    saved: Option<&'a str>,
) -> impl Serialize + 'a {
    #[derive(Serialize)]
    struct Stress<'a> {
        problem: &'a str,
        solution: &'a Option<String>,
        verdict: Verdict,
        message: Option<String>,
        tried: usize,
        exhaustive: bool,
        seed: u64,
        counterexample: Option<Case<'a>>,
        minimal: Option<bool>,
        diagnosis: Option<&'a Diagnosis>,
        kept_state: &'a Option<Shown>,
        saved: Option<&'a str>,
    }
    let outcome = report.counterexample.as_ref().unwrap_or(subject);
    Stress {
        problem: &subject.slug,
        solution: &subject.solution,
        verdict: outcome.verdict,
        message: outcome.message(),
        tried: report.tried,
        exhaustive: report.exhaustive,
        seed: report.seed,
        counterexample: outcome.cases.first().map(|one| case(one, subject.limits)),
        minimal: report.counterexample.as_ref().map(|_| report.is_minimal),
        diagnosis: outcome.diagnosis.as_ref().filter(|diagnosis| diagnosis.is_sure),
        kept_state: &report.kept_state,
        saved,
    }
}

/// The edit is left out unless `shows_fix`.
pub fn explanation(explanation: &Explanation, shows_fix: bool) -> impl Serialize + '_ {
    #[derive(Serialize)]
    struct Edit<'a> {
        file: &'a str,
        line: usize,
        kind: Slip,
        hint: &'a str,
        before: Option<&'a str>,
        after: Option<&'a str>,
        cases: usize,
        fresh_inputs: usize,
    }
    #[derive(Serialize)]
    struct Explained<'a> {
        problem: &'a str,
        solution: &'a Option<String>,
        verdict: Verdict,
        message: Option<String>,
        counterexample: Option<Case<'a>>,
        diagnosis: Option<&'a Diagnosis>,
        guess: Option<&'a Diagnosis>,
        repair: Option<Edit<'a>>,
        no_repair: Option<String>,
    }
    let Explanation { judgement, search, .. } = explanation;
    let repair = if let Some(Search::Found(repair)) = search { Some(repair) } else { None };
    let failing = judgement.leading_failure().map(|index| &judgement.cases[index]);
    Explained {
        problem: &judgement.slug,
        solution: &judgement.solution,
        verdict: judgement.verdict,
        message: judgement.message(),
        counterexample: failing.map(|one| case(one, judgement.limits)),
        diagnosis: judgement.diagnosis.as_ref().filter(|diagnosis| diagnosis.is_sure),
        guess: judgement.diagnosis.as_ref().filter(|diagnosis| !diagnosis.is_sure),
        repair: repair.map(|repair| Edit {
            file: &repair.file,
            line: repair.line,
            kind: repair.slip,
            hint: hint(repair.slip),
            before: shows_fix.then_some(&repair.before),
            after: shows_fix.then_some(&repair.after),
            cases: repair.cases,
            fresh_inputs: repair.fresh_inputs,
        }),
        no_repair: search.as_ref().and_then(without_repair),
    }
}

pub fn verify(reports: &[ProblemReport]) -> impl Serialize + '_ {
    BTreeMap::from([("problems", Vec::from_iter(reports.iter().map(verified)))])
}

fn verified(report: &ProblemReport) -> impl Serialize + '_ {
    #[derive(Serialize)]
    struct Solver<'a> {
        name: &'a str,
        language: &'a str,
        role: Role,
        verdict: Verdict,
        wanted: &'a [Verdict],
        ok: bool,
        message: &'a Option<String>,
        groups: Vec<Json>,
        slowest_ms: f64,
    }
    #[derive(Serialize)]
    struct Verified<'a> {
        slug: &'a str,
        license: &'a Option<String>,
        credit: &'a Option<String>,
        ok: bool,
        solvers: Vec<Solver<'a>>,
        skipped: Vec<Json>,
        suggested_time_ms: Option<u64>,
        warnings: &'a [Diagnostic],
        mutants: &'a Option<MutantReport>,
    }
    let group = |(name, verdict)| json!({ "name": name, "verdict": verdict });
    let skipped = |one: &Skipped| json!({ "file": one.file, "why": one.cause.message });
    let solvers = report.solvers.iter().map(|solver| Solver {
        name: &solver.name,
        language: &solver.language,
        role: solver.role,
        verdict: solver.verdict,
        wanted: &solver.wanted,
        ok: solver.is_as_declared(),
        message: &solver.message,
        groups: report.groups.iter().zip(&solver.by_group).map(group).collect(),
        slowest_ms: solver.slowest_ms,
    });
    Verified {
        slug: &report.slug,
        license: &report.license,
        credit: &report.credit,
        ok: report.is_sound(),
        solvers: solvers.collect(),
        skipped: report.skipped.iter().map(skipped).collect(),
        suggested_time_ms: report.suggested_time_ms,
        warnings: &report.warnings,
        mutants: &report.mutants,
    }
}
