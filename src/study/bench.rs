//! Runs solvers on growing inputs, and fits how their work grows.

use crate::build::{Call, CompileError, Profile, Program};
use crate::error::{Diagnostic, Error, Result};
use crate::judging::{Failure, Oracle, Trial, parallel};
use crate::kit::solutions::SolutionFile;
use crate::kit::teaching::{BENCH, BenchPlan};
use crate::kit::{Kit, Limits, Problem};
use crate::values::wire;

/// What the learner's solver is called.
pub const YOURS: &str = "yours";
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

pub struct Series {
    pub name: String,
    /// A point for each size, up to the first failure.
    pub points: Vec<Point>,
    /// The size that it failed at, and how.
    pub stopped: Option<(usize, Failure)>,
    pub growth: Option<f64>,
}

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

pub fn plan(problem: &Problem) -> Result<&BenchPlan> {
    problem.needs_a_function("it has no bench", "`judge check` shows its slowest case")?;
    let lacks = || problem.lacks("bench", &format!("{BENCH} and [bench] in problem.toml"));
    Ok(problem.teaching.bench.as_ref().ok_or_else(lacks)?)
}

/// A legal input of each size, with its answer.
pub(super) fn trials(oracle: &Oracle, kit: &Kit) -> Result<Vec<Trial>> {
    let (problem, label) = (oracle.problem, oracle.problem.label(BENCH));
    let sizes = &plan(problem)?.sizes;
    let maker = oracle.helper(kit.source(&label)?, &Call::sized_input(&problem.signature))?;
    let input = |size: &usize| {
        let request = [SEED, *size as u64].map(u64::to_le_bytes).concat();
        let decode = |bytes: &[u8]| wire::decode_whole(&problem.signature.input, bytes);
        let input = maker.ask(&format!("making the input for n = {size}"), &request, decode)?;
        super::check_own_input(oracle, &input, &label, &format!("for n = {size},"))?;
        Ok(oracle.encode_input(&input))
    };
    oracle.trials(sizes.iter().map(input).collect::<Result<_>>()?)
}

/// The inner error is for a learner's file that does not compile.
pub fn bench(
    oracle: &Oracle,
    kit: &Kit,
    yours: Option<&SolutionFile>,
) -> Result<Result<Bench, CompileError>> {
    let (problem, engine) = (oracle.problem, oracle.engine);
    let BenchPlan { size, sizes } = plan(problem)?;
    // Work is counted around a call, by the Rust compiler.
    let is_rust =
        |label: &str| problem.languages.of_file(label).is_ok_and(|language| language.is_rust());
    if let Some(file) = yours.filter(|file| !is_rust(&file.label)) {
        let diagnostic = Diagnostic::new("`bench` can measure only Rust").in_file(&file.label);
        return Err(diagnostic.help("`judge check` shows its slowest case").into());
    }
    let yours = match yours.map(SolutionFile::read).transpose()?.transpose() {
        Ok(source) => source,
        Err(unreadable) => return Ok(Err(CompileError::without_a_place(unreadable.message))),
    };
    let approaches = problem
        .approaches
        .iter()
        .filter(|one| is_rust(&one.source.label))
        .map(|one| (one.name.as_str(), &one.source));
    let entrants: Vec<_> =
        yours.as_ref().map(|source| (YOURS, source)).into_iter().chain(approaches).collect();
    if entrants.is_empty() {
        let message = format!(
            "there is nothing to measure: {} has no solution and no approach",
            problem.slug
        );
        return Err(Diagnostic::new(message).help("`judge start` begins a solution").into());
    }
    engine.report("Making the inputs", None);
    let (trials, call) = (trials(oracle, kit)?, Call::measured(&problem.signature));
    let measured = parallel::map(engine.settings.jobs, &entrants, |index, (name, source)| {
        engine.report("Measuring", Some((index, entrants.len())));
        let program = match oracle.build_with(source, &call, Profile::Optimised)? {
            Ok(program) => program,
            Err(error) if index == 0 && yours.is_some() => return Ok(Err(error)),
            Err(error) => return Err(Error::from(error.in_kit_file(source))),
        };
        // A toolchain that refuses the counting flags leaves the work unknown.
        let counter = oracle.build_with(source, &call, Profile::Counted)?.ok();
        let mut series =
            Series { name: (*name).to_owned(), points: Vec::new(), stopped: None, growth: None };
        for (size, trial) in sizes.iter().copied().zip(&trials) {
            match measure(oracle, &program, counter.as_ref(), size, trial)? {
                Ok(point) => series.points.push(point),
                Err(failure) => {
                    series.stopped = Some((size, failure));
                    break;
                }
            }
        }
        Ok(Ok(series))
    })?;
    Ok(measured.into_iter().collect::<Result<Vec<_>, _>>().map(|solvers| {
        let is_counted =
            solvers.iter().flat_map(|series| &series.points).all(|point| point.work.is_some());
        let mut bench =
            Bench { meaning: size.clone(), sizes: sizes.clone(), is_counted, solvers: Vec::new() };
        for series in solvers {
            let costs = series
                .points
                .iter()
                .filter_map(|point| Some((point.size as f64, bench.cost(point)?)));
            let growth = exponent(&costs.collect::<Vec<_>>());
            bench.solvers.push(Series { growth, ..series });
        }
        bench
    }))
}

fn measure(
    oracle: &Oracle,
    program: &Program,
    counter: Option<&Program>,
    size: usize,
    trial: &Trial,
) -> Result<Result<Point, Failure>> {
    let run = oracle.engine.run_one(program, &trial.input, oracle.limits, &|| false)?;
    let reply = run.reply.as_deref().map_err(Failure::clone);
    let (_, nanoseconds, answer) =
        match reply.and_then(|bytes| split(bytes).ok_or(Failure::Garbled)) {
            Ok(parts) => parts,
            Err(failure) => return Ok(Err(failure)),
        };
    if let Some(failure) = oracle.faults(&[(trial, answer)])?.pop().flatten() {
        return Ok(Err(failure));
    }
    let Limits { time_ms, memory_mib, .. } = oracle.limits;
    let room = Limits {
        time_ms: time_ms * COUNTING_SLOWDOWN,
        memory_mib: memory_mib * 2,
        ..oracle.limits
    };
    let counted =
        counter.map(|counter| oracle.engine.run_one(counter, &trial.input, room, &|| false));
    let work = counted.transpose()?.and_then(|run| Some(split(&run.reply.ok()?)?.0));
    // The call's own clock leaves out starting up; the process's leaves out waiting for a core.
    let time_ms = run.usage.time_ms.min(nanoseconds as f64 / 1e6);
    Ok(Ok(Point {
        size,
        work: work.filter(|work| *work > 0),
        time_ms,
        memory_kib: run.usage.memory_kib,
    }))
}

/// A measured call's work, nanoseconds and answer.
fn split(reply: &[u8]) -> Option<(u64, u64, &[u8])> {
    let (work, rest) = reply.split_first_chunk()?;
    let (nanoseconds, answer) = rest.split_first_chunk()?;
    Some((u64::from_le_bytes(*work), u64::from_le_bytes(*nanoseconds), answer))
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
