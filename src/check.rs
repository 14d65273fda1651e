//! One solution file from source to verdict: built, judged, and explained.

use std::time::Duration;

use crate::build::{CompileError, Profile, line_of_function};
use crate::error::{Blame, Diagnostic, Error, Result};
use crate::judging::{
    Attempt, Blob, CaseDetail, Contestant, Engine, GiveUp, Judgement, Options, Oracle, Prepared,
    Suite, Trial, Verdict, parallel,
};
use crate::kit::formats::Fault;
use crate::kit::solutions::{SolutionFile, label_in};
use crate::kit::{Body, Case, Group, Problem, Source, Streams, Text};
use crate::search;
use crate::values::{Value, wire};
use crate::words::{did_you_mean, listed};

const SHRINKING_TIME: Duration = Duration::from_secs(3);

/// A solution's text, or why it has none that could compile.
pub struct Submission {
    file: SolutionFile,
    source: Result<Source, CompileError>,
}

impl Submission {
    pub fn read(file: SolutionFile) -> Result<Self> {
        let unusable = |error: Diagnostic| CompileError::without_a_place(error.message);
        Ok(Self { source: file.read()?.map_err(unusable), file })
    }

    /// Builds it while `meanwhile` runs. The inner error is the result for a file that does not compile.
    pub fn enter<'a, T: Send>(
        &'a self,
        oracle: &'a Oracle,
        meanwhile: impl FnOnce() -> Result<T> + Send,
    ) -> Result<(Result<Contestant<'a>, CompileError>, T)> {
        oracle.engine.report(&format!("Compiling {}", self.file.label), None);
        let profile =
            if self.file.is_copy { Profile::Throwaway } else { Profile::Edited(&self.file.path) };
        let (other, built) = parallel::both(meanwhile, || self.build(oracle, profile));
        match (built, other) {
            (Ok(built), Ok(other)) => Ok((built, other)),
            (Err(error), _) | (_, Err(error)) => Err(error),
        }
    }

    /// The result for the learner and, with `reveal`, one for staff, both from a single run.
    pub fn grade(
        &self,
        oracle: &Oracle,
        cases: &[&Prepared],
        reveal: bool,
    ) -> Result<(Judgement, Option<Judgement>)> {
        let contestant = match self.build(oracle, Profile::Throwaway)? {
            Ok(contestant) => contestant,
            Err(error) => {
                let result = |reveal| self.compile_error(oracle, error.clone(), cases, reveal);
                return Ok((result(false), reveal.then(|| result(true))));
            }
        };
        let mut public = contestant
            .judge(cases, Options { give_up: GiveUp::Never, reveal, jobs: 1, apart: false })?;
        let staff = reveal.then(|| explained(&contestant, cases, public.clone()));
        public.conceal();
        Ok((explained(&contestant, cases, public), staff))
    }

    fn build<'a>(
        &'a self,
        oracle: &'a Oracle,
        profile: Profile,
    ) -> Result<Result<Contestant<'a>, CompileError>> {
        match &self.source {
            Ok(source) => oracle.enter(source, profile),
            Err(error) => Ok(Err(error.clone())),
        }
    }

    pub fn compile_error(
        &self,
        oracle: &Oracle,
        error: CompileError,
        cases: &[&Prepared],
        reveal: bool,
    ) -> Judgement {
        let verdict = Verdict::Failed(Fault::CompileError);
        Judgement {
            message: Some(error.text),
            line: error.line,
            ..oracle.unjudged(Some(&self.file.label), verdict, cases, reveal)
        }
    }
}

/// Whether `--case` means this case. A hidden case's name is hidden too.
pub fn is_chosen(
    choice: &str,
    problem: &Problem,
    group: &Group,
    case: &Case,
    reveal: bool,
) -> bool {
    case.id == choice
        || group.name == choice
        || ((reveal || !group.hidden) && case.title(problem) == choice)
}

/// Fails unless `--case` means at least one case that can run.
pub fn check_choice(choice: &str, problem: &Problem, reveal: bool) -> Result<()> {
    let all = || {
        problem.groups.iter().flat_map(|group| group.cases.iter().map(move |case| (group, case)))
    };
    let chosen: Vec<&Case> = all()
        .filter(|(group, case)| is_chosen(choice, problem, group, case, reveal))
        .map(|(_, case)| case)
        .collect();
    if chosen.iter().any(|case| !case.is_withdrawn()) {
        return Ok(());
    }
    if let Some(Case { body: Body::Withdrawn(reason), id, place, .. }) = chosen.first() {
        return Err(Diagnostic::new(format!("the case {id} was withdrawn: {reason}"))
            .at(place.clone())
            .into());
    }
    let names = all()
        .filter(|(group, _)| !group.hidden)
        .flat_map(|(_, case)| case.name.iter().chain([&case.id]));
    let example = all().next().map_or("edge/1", |(_, case)| case.id.as_str());
    let help = did_you_mean(choice, names.map(String::as_str))
        .unwrap_or_else(|| format!("give a case's name, a group, or an id such as {example}"));
    Err(Diagnostic::new(format!("{} has no case `{choice}`", problem.slug)).help(help).into())
}

/// Judges a solution, or the lack of one. A failure of the judge's own becomes a result with no score.
pub fn check(
    engine: &Engine,
    problem: &Problem,
    file: Option<SolutionFile>,
    choice: Option<&str>,
    options: Options,
) -> Result<Judgement> {
    let oracle = Oracle::new(engine, problem);
    let label = file.as_ref().map(|file| file.label.clone());
    match judge(&oracle, file, choice, options) {
        Err(Error { blame: Blame::Judge, diagnostics }) => Ok(Judgement {
            message: diagnostics.first().map(|first| first.message.clone()),
            errors: diagnostics,
            ..Judgement::blank(problem, oracle.limits, label.as_deref(), Verdict::JudgeError)
        }),
        other => other,
    }
}

fn judge(
    oracle: &Oracle,
    file: Option<SolutionFile>,
    choice: Option<&str>,
    options: Options,
) -> Result<Judgement> {
    let chosen = |prepared: &&Prepared| {
        choice.is_none_or(|choice| {
            is_chosen(choice, oracle.problem, prepared.group, prepared.case, options.reveal)
        })
    };
    let Some(submission) = file.map(Submission::read).transpose()? else {
        let suite = Suite::prepare(oracle)?;
        let cases: Vec<&Prepared> = suite.cases.iter().filter(chosen).collect();
        return Ok(missing(oracle, &cases, options.reveal));
    };
    let (built, suite) = submission.enter(oracle, || Suite::prepare(oracle))?;
    let cases: Vec<&Prepared> = suite.cases.iter().filter(chosen).collect();
    let contestant = match built {
        Ok(contestant) => contestant,
        Err(error) => return Ok(submission.compile_error(oracle, error, &cases, options.reveal)),
    };
    Ok(explained(&contestant, &cases, contestant.judge(&cases, options)?))
}

pub fn missing(oracle: &Oracle, cases: &[&Prepared], reveal: bool) -> Judgement {
    let (problem, language) = (oracle.problem, oracle.problem.usual_language());
    let others = problem.takes.iter().filter(|other| other.id != language.id);
    let others = listed(others.map(|other| format!(".{}", other.extension())), "or");
    let mut message = format!("{} does not exist", label_in(&problem.slug, language));
    if !others.is_empty() {
        message += &format!(", nor does that name with {others}");
    }
    message += &match (problem.is_stdio(), language.is_rust()) {
        (true, _) => ". It should be a program that reads standard input.".to_owned(),
        (false, true) => format!(". It should hold:\npub {}", problem.signature),
        (false, false) => {
            format!(". It should be a program on JSON lines for:\n{}", problem.signature)
        }
    };
    Judgement { message: Some(message), ..oracle.unjudged(None, Verdict::Missing, cases, reveal) }
}

fn explained(contestant: &Contestant, cases: &[&Prepared], mut judgement: Judgement) -> Judgement {
    if let Verdict::Failed(_) = judgement.verdict {
        judgement.line = line_of_function(&contestant.source.text, &judgement.signature.name);
        // The marks are settled. An explanation that cannot be had must not unsettle them.
        if contestant.oracle.problem.is_stdio() {
            judgement.diagnosis =
                search::diagnose_program(contestant, cases, &judgement).ok().flatten();
        } else {
            let _ = explain(contestant, &mut judgement);
        }
    }
    judgement
}

/// Shrinks the generated inputs that failed, finds the line of a panic, and names the mistake.
fn explain(contestant: &Contestant, judgement: &mut Judgement) -> Result<()> {
    let oracle = contestant.oracle;
    for detail in judgement.cases.iter_mut().filter_map(|case| case.detail.as_mut()) {
        if let (Some(_), Some((trial, attempt)), Some(_)) =
            (detail.generated, replay(oracle, detail), &oracle.problem.reference)
        {
            let found = search::shrink(contestant, trial, attempt.clone(), SHRINKING_TIME)?;
            detail.set_trial(oracle, &found.trial);
            detail.set_attempt(contestant, found.attempt);
        }
    }
    let first = judgement.cases.iter().position(|case| case.verdict.is_failure());
    for index in first
        .into_iter()
        .chain(judgement.leading_failure().filter(|leading| Some(*leading) != first))
    {
        if let Some(detail) = &mut judgement.cases[index].detail {
            contestant.locate_in(detail)?;
        }
    }
    judgement.take_message_from_cases();
    let details = judgement.cases.iter().filter_map(|case| case.detail.as_ref());
    let evidence: Vec<_> = details.filter_map(|detail| replay(oracle, detail)).collect();
    judgement.diagnosis = search::diagnose(contestant, &evidence)?;
    Ok(())
}

fn replay<'d>(oracle: &Oracle, detail: &'d CaseDetail) -> Option<(Trial, &'d Attempt)> {
    let (input, expected) = (
        oracle.encode_input(detail.input.as_ref()?),
        wire::encode(oracle.answer_type(), detail.expected.as_ref()?),
    );
    Some((Trial { input, expected }, detail.attempt.as_ref()?))
}

/// Runs a solution on one input. Without a reference, the answer comes from a visible case with
/// that input, if there is one.
pub fn run(oracle: &Oracle, submission: &Submission, input: Value) -> Result<Judgement> {
    let encoded = oracle.encode_input(&input);
    let (built, trial) = submission.enter(oracle, || {
        oracle.check_input(&input)?;
        if oracle.problem.reference.is_some() {
            return Ok(oracle.trials(vec![encoded.clone()])?.pop());
        }
        let visible = oracle
            .problem
            .groups
            .iter()
            .filter(|group| !group.hidden)
            .flat_map(|group| &group.cases);
        let known = visible.flat_map(Case::examples).find(|example| example.input == input);
        Ok(oracle.settle(known.as_slice())?.pop())
    })?;
    let contestant = match built {
        Ok(contestant) => contestant,
        Err(error) => return Ok(submission.compile_error(oracle, error, &[], false)),
    };
    let attempt = match &trial {
        Some(trial) => contestant.attempt(trial, &|| false)?,
        None => contestant.call(&encoded)?,
    };
    let expected = trial.map(|trial| oracle.expected_of(&trial));
    contestant.judge_outside(
        "run",
        CaseDetail { input: Some(input), expected, ..CaseDetail::default() },
        attempt,
    )
}

/// The same for a stdio problem.
pub fn run_program(oracle: &Oracle, submission: &Submission, input: Text) -> Result<Judgement> {
    let (problem, cache) = (oracle.problem, &oracle.engine.builder.cache);
    let given = Blob::of(&input, cache)?;
    let (built, exchange) = submission.enter(oracle, || {
        let visible = problem.groups.iter().filter(|group| !group.hidden);
        for case in visible.flat_map(|group| &group.cases) {
            if let Body::Streams(streams) = &case.body
                && Blob::of(&streams.input, cache)?.digest == given.digest
            {
                return oracle.exchange(streams).map(Some);
            }
        }
        let flags = problem.output().map(|output| output.flags.clone()).unwrap_or_default();
        let streams = Streams { input, expected: None, flags };
        problem.reference.as_ref().map(|_| oracle.exchange(&streams)).transpose()
    })?;
    let contestant = match built {
        Ok(contestant) => contestant,
        Err(error) => return Ok(submission.compile_error(oracle, error, &[], false)),
    };
    let mut detail =
        CaseDetail { input: Some(Value::Str(given.preview())), ..CaseDetail::default() };
    let attempt = match &exchange {
        Some(exchange) => {
            detail.set_exchange(exchange);
            contestant.attempt_exchange(exchange, &|| false)?
        }
        None => contestant.feed(&given)?,
    };
    contestant.judge_outside("run", detail, attempt)
}
