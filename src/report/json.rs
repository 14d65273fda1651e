//! Every command's JSON. Keys may be added here, but never renamed or removed.

use std::io;

use serde::{Serialize, Serializer};

use super::object::object;
use super::page::is_control;
use crate::authoring::verify::ProblemReport;
use crate::error::Diagnostic;
use crate::explain::StressReport;
use crate::judging::{CaseResult, Judgement, score};
use crate::kit::Limits;
use crate::sandbox::Protections;

/// The keys that every command's JSON starts with.
#[derive(Default)]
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
    struct Whole<A, B> {
        #[serde(flatten)]
        header: A,
        #[serde(flatten)]
        body: B,
    }
    let header = object! {
        format: 1,
        judge: env!("CARGO_PKG_VERSION"),
        rustc: &header.rustc,
        kit_revision: &header.kit_revision,
        sandbox: header.sandbox,
        time_factor: header.time_factor,
        errors: &header.errors,
        warnings: &header.warnings,
    };
    write_bare(out, &Whole { header, body })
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

fn case(case: &CaseResult, limits: Limits) -> impl Serialize + '_ {
    let detail = case.detail();
    let attempt = detail.and_then(|detail| detail.attempt.as_ref());
    let usage = attempt.map(|attempt| &attempt.usage);
    object! {
        id: &case.id,
        group: &case.group,
        name: detail.map(|detail| &detail.name),
        verdict: case.verdict,
        hidden: case.hidden,
        input: detail.map(|detail| &detail.input),
        expected: detail.map(|detail| &detail.expected),
        actual: attempt.map(|attempt| &attempt.actual),
        time_ms: usage.map(|usage| usage.time_ms),
        memory_kib: usage.map(|usage| usage.memory_kib),
        stdout: usage.map(|usage| &usage.stdout),
        stderr: usage.map(|usage| &usage.stderr),
        message: case.message(limits),
        line: detail.and_then(|detail| detail.failure()?.place()?.line),
        why: detail.map(|detail| &detail.why),
        generated: detail.map(|detail| detail.generated),
    }
}

pub fn result(judgement: &Judgement) -> impl Serialize + '_ {
    let groups = judgement.groups.iter().map(|group| object! { name: &group.name, score: Score(group.score), max_score: Score(Some(group.max_score)) });
    object! {
        problem: &judgement.slug,
        solution: &judgement.solution,
        verdict: judgement.verdict,
        score: Score(judgement.score),
        max_score: Score(Some(judgement.max_score)),
        groups: groups.collect::<Vec<_>>(),
        message: judgement.message(),
        diagnosis: judgement.diagnosis.as_ref().filter(|diagnosis| diagnosis.is_sure),
        guess: judgement.diagnosis.as_ref().filter(|diagnosis| !diagnosis.is_sure),
        cases: judgement.cases.iter().map(|one| case(one, judgement.limits)).collect::<Vec<_>>(),
    }
}

pub fn results(judgements: &[Judgement]) -> impl Serialize + '_ {
    object! { results: judgements.iter().map(result).collect::<Vec<_>>() }
}

/// `subject` is the solution that was stressed, with its verdict.
pub fn stress<'a>(
    subject: &'a Judgement,
    report: &'a StressReport,
    saved: Option<&'a str>,
) -> impl Serialize + 'a {
    let outcome = report.counterexample.as_ref().unwrap_or(subject);
    object! {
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
        saved: saved,
    }
}

pub fn verify(reports: &[ProblemReport]) -> impl Serialize + '_ {
    fn problem(report: &ProblemReport) -> impl Serialize + '_ {
        let solvers = report.solvers.iter().map(|solver| object! {
            name: &solver.name,
            language: &solver.language,
            role: solver.role,
            verdict: solver.verdict,
            wanted: &solver.wanted,
            ok: solver.is_as_declared(),
            message: &solver.message,
            groups: report.groups.iter().zip(&solver.by_group).map(|(name, verdict)| object! { name: name, verdict: verdict }).collect::<Vec<_>>(),
            slowest_ms: solver.slowest_ms,
        });
        let mutants = report.mutants.as_ref().map(|mutants| {
            object! {
                total: mutants.total,
                killed: mutants.killed,
                survivors: mutants.survivors.iter().map(|survivor| object! {
                    line: survivor.line,
                    change: &survivor.change,
                    killer: &survivor.killer,
                }).collect::<Vec<_>>(),
            }
        });
        object! {
            slug: &report.slug,
            license: &report.license,
            credit: &report.credit,
            ok: report.is_sound(),
            solvers: solvers.collect::<Vec<_>>(),
            skipped: report.skipped.iter().map(|skipped| object! { file: &skipped.file, why: &skipped.cause.message }).collect::<Vec<_>>(),
            suggested_time_ms: report.suggested_time_ms,
            warnings: &report.warnings,
            mutants: mutants,
        }
    }
    object! { problems: reports.iter().map(problem).collect::<Vec<_>>() }
}
