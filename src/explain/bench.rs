//! Runs solvers on growing inputs, and fits how their work grows.

use crate::blob::Blob;
use crate::build::{Built, Call, Profile};
use crate::cancel::Cancel;
use crate::error::{Diagnostic, Result};
use crate::judging::{Calls, Driver, Failure, Helper, Judge, Trial, parallel};
use crate::kit::formats::Fault;
use crate::kit::teaching::{BENCH, BenchPlan};
use crate::kit::{Function, Kit, Problem, SourceSet};
use crate::values::wire;

/// What the learner's solver is called.
const YOURS: &str = "yours";
const SEED: u64 = 1;
/// A counted build is this many times slower at worst.
const COUNTING_SLOWDOWN: u64 = 20;
/// A shorter time is mostly noise.
const LEAST_FITTED_MS: f64 = 0.02;
const NEAR_TIE: f64 = 1.2;

pub struct Bench {
    pub meaning: String,
    pub sizes: Vec<usize>,
    /// Whether work was counted. If not, growth is fitted to time.
    pub is_counted: bool,
    pub solvers: Vec<Series>,
}

#[derive(serde::Serialize)]
pub struct Series {
    pub name: String,
    /// What the lesson calls it.
    pub title: String,
    pub growth: Option<f64>,
    /// A point for each size, up to the first failure.
    #[serde(rename = "sizes")]
    pub points: Vec<Point>,
    pub stopped: Option<Stop>,
}

/// The size that a solver failed at, and how.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Stop {
    pub size: usize,
    #[serde(rename = "verdict")]
    pub fault: Fault,
}

#[derive(serde::Serialize)]
pub struct Point {
    pub size: usize,
    /// How many basic blocks the call entered.
    pub work: Option<u64>,
    pub time_ms: f64,
    pub memory_kib: u64,
}

impl Bench {
    /// What growth is fitted to.
    pub fn cost(&self, point: &Point) -> Option<f64> {
        match self.is_counted {
            true => point.work.map(|work| work.max(1) as f64),
            false => Some(point.time_ms.max(LEAST_FITTED_MS)),
        }
    }

    pub fn yours(&self) -> Option<&Series> {
        self.solvers.first().filter(|series| series.name == YOURS)
    }

    pub fn is_yours(&self, series: &Series) -> bool {
        self.yours().is_some_and(|yours| std::ptr::eq(yours, series))
    }

    /// The approach that costs least at the largest size. Of those that nearly tie, it is the first.
    pub fn best(&self) -> Option<&Series> {
        let approaches = self.solvers.iter().filter(|series| !self.is_yours(series));
        let finished = approaches.filter(|series| series.stopped.is_none());
        let mut costs =
            finished.filter_map(|series| Some((self.cost(series.points.last()?)?, series)));
        let least = costs.clone().map(|(cost, _)| cost).reduce(f64::min)?;
        costs.find(|(cost, _)| *cost <= least * NEAR_TIE).map(|(_, series)| series)
    }
}

pub fn plan(problem: &Problem) -> Result<(&Function, &BenchPlan)> {
    let function =
        problem.needs_a_function("it has no bench", "`judge check` shows its slowest case")?;
    let lacks = || problem.lacks("bench", &format!("{BENCH} and [bench] in problem.toml"));
    Ok((function, problem.teaching.bench.as_ref().ok_or_else(lacks)?))
}

/// A legal input of each size, with its answer.
pub fn trials(judge: &Judge, kit: &Kit) -> Result<Vec<Trial>> {
    let (function, plan) = plan(judge.problem)?;
    let label = judge.problem.label(BENCH);
    let call = Call::sized_input(&function.signature);
    let maker = Helper::new(judge.engine, judge.problem, kit.source(&label)?, call);
    let input = |size: &usize| {
        let request = [SEED, *size as u64].map(u64::to_le_bytes).concat();
        let decode = |bytes: &[u8]| wire::decode_whole(&function.signature.input, bytes);
        let input =
            maker.ask(&format!("making the input for n = {size}"), request.into(), decode)?;
        if let Some(illegal) = judge.generator()?.objection(&input)? {
            return Err(illegal.prefixed(&format!("for n = {size},")).in_file(&label).into());
        }
        Ok(function.encode_input(&input))
    };
    judge.reference()?.trials(plan.sizes.iter().map(input).collect::<Result<_>>()?)
}

/// It is rejected if the learner's solution does not compile.
pub fn bench(judge: &Judge, kit: &Kit, yours: Option<&Built<SourceSet>>) -> Result<Built<Bench>> {
    let Judge { problem, engine, .. } = *judge;
    let (function, BenchPlan { size, sizes }) = plan(problem)?;
    // Work is counted around a call, by the Rust compiler.
    let is_rust = |sources| problem.language_of(sources).is_ok_and(|language| language.is_rust());
    let yours = match yours {
        Some(Built::Rejected(error)) => return Ok(Built::Rejected(error.clone())),
        Some(Built::Ready(sources)) if !is_rust(sources) => {
            let diagnostic =
                Diagnostic::new("`bench` can measure only Rust").in_file(sources.label());
            return Err(diagnostic.help("`judge check` shows its slowest case").into());
        }
        Some(Built::Ready(sources)) => Some(sources),
        None => None,
    };
    let in_rust = problem.approaches.iter().filter(|one| is_rust(&one.source));
    let approaches = in_rust.map(|one| (&*one.name, &*one.about.title, &one.source));
    let entrants: Vec<_> =
        yours.map(|source| (YOURS, "Yours", source)).into_iter().chain(approaches).collect();
    if entrants.is_empty() {
        let slug = &problem.slug;
        let message =
            format!("there is nothing to measure: {slug} has no solution and no approach");
        return Err(Diagnostic::new(message).help("`judge start` begins a solution").into());
    }
    engine.report("Making the inputs", None);
    let trials = trials(judge, kit)?;
    let call = Call::measured(&function.signature);
    let measured =
        parallel::map(engine.settings.jobs, &entrants, |index, (name, title, sources)| {
            engine.report("Measuring", Some((index, entrants.len())));
            let build = |profile| Calls::build(engine, problem, sources, &call, profile);
            let program = match build(Profile::Optimised)? {
                Built::Rejected(error) if index == 0 && yours.is_some() => {
                    return Ok(Built::Rejected(error));
                }
                built => built.in_kit(sources)?,
            };
            // A toolchain that refuses the counting flags leaves the work unknown.
            let counter = build(Profile::Counted)?.ready();
            let [name, title] = [name, title].map(ToString::to_string);
            let mut series =
                Series { name, title, points: Vec::new(), stopped: None, growth: None };
            for (size, trial) in sizes.iter().zip(&trials) {
                if series.stopped.is_none() {
                    series.measure(judge, &program, counter.as_ref(), *size, trial)?;
                }
            }
            Ok(Built::Ready(series))
        })?;
    let mut solvers = Vec::new();
    for series in measured {
        match series {
            Built::Ready(series) => solvers.push(series),
            Built::Rejected(error) => return Ok(Built::Rejected(error)),
        }
    }
    let is_counted = solvers.iter().flat_map(|one| &one.points).all(|point| point.work.is_some());
    let mut bench =
        Bench { meaning: size.clone(), sizes: sizes.clone(), is_counted, solvers: Vec::new() };
    for series in solvers {
        let costs =
            series.points.iter().filter_map(|point| Some((point.size as f64, bench.cost(point)?)));
        let growth = exponent(&costs.collect::<Vec<_>>());
        bench.solvers.push(Series { growth, ..series });
    }
    Ok(Built::Ready(bench))
}

impl Series {
    /// Adds a point, or stops the series.
    fn measure(
        &mut self,
        judge: &Judge,
        program: &Calls,
        counter: Option<&Calls>,
        size: usize,
        trial: &Trial,
    ) -> Result<()> {
        let run = program.run(&trial.input, judge.limits, Cancel::never())?;
        let reading = run.reply.and_then(|reply| split(&reply).ok_or(Failure::Garbled));
        let fault = match &reading {
            Ok((.., answer)) => (!judge.accepts(trial, answer)?).then_some(Fault::WrongAnswer),
            Err(failure) => Some(failure.fault()),
        };
        self.stopped = fault.map(|fault| Stop { size, fault });
        let (Ok((_, nanoseconds, _)), None) = (reading, self.stopped) else { return Ok(()) };
        let mut room = judge.limits;
        room.time_ms *= COUNTING_SLOWDOWN;
        room.memory_mib *= 2;
        let counted = counter.map(|counter| counter.run(&trial.input, room, Cancel::never()));
        let work = counted.transpose()?.and_then(|run| Some(split(&run.reply.ok()?)?.0));
        // The call's own clock leaves out starting up; the process's leaves out waiting for a core.
        let time_ms = run.usage.time_ms.min(nanoseconds as f64 / 1e6);
        let memory_kib = run.usage.memory_kib;
        self.points.push(Point { size, work: work.filter(|work| *work > 0), time_ms, memory_kib });
        Ok(())
    }
}

/// A measured call's work, nanoseconds and answer.
fn split(reply: &Blob) -> Option<(u64, u64, Blob)> {
    let reply = reply.bytes().ok()?;
    let (work, rest) = reply.split_first_chunk()?;
    let (nanoseconds, answer) = rest.split_first_chunk()?;
    Some((u64::from_le_bytes(*work), u64::from_le_bytes(*nanoseconds), answer.to_vec().into()))
}

/// The least-squares slope of log cost against log size. Only the upper half of the points is used,
/// and at least three, because fixed costs flatten the small ones.
fn exponent(points: &[(f64, f64)]) -> Option<f64> {
    let first = (points.len() / 2).min(points.len().checked_sub(3)?);
    let logs: Vec<(f64, f64)> =
        points[first..].iter().map(|(size, cost)| (size.ln(), cost.ln())).collect();
    let mean = logs.iter().map(|(x, _)| x).sum::<f64>() / logs.len() as f64;
    let rise: f64 = logs.iter().map(|(x, y)| (x - mean) * y).sum();
    let run: f64 = logs.iter().map(|(x, _)| (x - mean).powi(2)).sum();
    Some((rise / run * 100.0).round().max(0.0) / 100.0 + 0.0)
}

#[cfg(test)]
mod tests {
    use super::exponent;

    #[test]
    fn the_fit_finds_the_power_beneath_a_fixed_cost() {
        let of = |cost: fn(f64) -> f64| {
            exponent(&[4.0, 8.0, 16.0, 64.0, 256.0, 1024.0].map(|n| (n, cost(n))))
        };
        assert_eq!(of(|n| 50.0 + 7.0 * n * n), Some(2.0));
        assert_eq!(of(|_| 9.0), Some(0.0));
        assert_eq!(exponent(&[(1.0, 1.0), (2.0, 2.0)]), None);
    }
}
