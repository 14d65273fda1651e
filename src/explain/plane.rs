//! A solver's answers over a patch of the plane, for a problem with two integer parameters.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::error::{Diagnostic, Result};
use crate::judging::{Attempt, Judge, Solver, Trial, parallel};
use crate::kit::Problem;
use crate::values::domain::Domain;
use crate::values::{Type, Value};

pub const MOST_RADIUS: u32 = 30;
/// After this long, the squares that are left stay untried.
const PATIENCE: Duration = Duration::from_secs(8);

pub struct Plane {
    /// The centre that was asked for, moved to within the bounds.
    pub centre: [i128; 2],
    pub ranges: [RangeInclusive<i128>; 2],
    /// The legal inputs, nearest the centre first.
    pub squares: Vec<Square>,
}

pub struct Square {
    pub input: Value,
    pub expected: Value,
    pub attempt: Option<Attempt>,
}

/// The bounds of the two parameters, if this problem can be mapped.
pub fn bounds(problem: &Problem) -> Option<[RangeInclusive<i128>; 2]> {
    let function = problem.function()?;
    let (Type::Tuple(types), Domain::Tuple(domains)) =
        (&function.signature.input, &function.domain)
    else {
        return None;
    };
    match (&types[..], &domains[..]) {
        (
            [Type::Int(_), Type::Int(_)],
            [Domain::Int { min, max, .. }, Domain::Int { min: low, max: high, .. }],
        ) if problem.reference.is_some() => Some([*min..=*max, *low..=*high]),
        _ => None,
    }
}

/// Tries the legal inputs within `radius` of `centre`, each in a process of its own.
pub fn map(judge: &Judge, solver: &Solver, centre: [i64; 2], radius: u32) -> Result<Plane> {
    let cancel = judge.engine.cancel;
    let limits = bounds(judge.problem).ok_or_else(|| {
        Diagnostic::new("only a problem with two integer parameters and a reference can be mapped")
    })?;
    let generator = judge.generator()?;
    let function = generator.function;
    let radius = i128::from(radius.min(MOST_RADIUS));
    let centre = [0, 1]
        .map(|axis| i128::from(centre[axis]).clamp(*limits[axis].start(), *limits[axis].end()));
    let ranges = [0, 1].map(|axis| {
        let (least, most) = limits[axis].clone().into_inner();
        centre[axis].saturating_sub(radius).max(least)
            ..=centre[axis].saturating_add(radius).min(most)
    });
    let mut pairs: Vec<[i128; 2]> =
        ranges[0].clone().flat_map(|x| ranges[1].clone().map(move |y| [x, y])).collect();
    pairs.sort_by_key(|[x, y]| (x - centre[0]).abs().max((y - centre[1]).abs()));
    let inputs =
        pairs.iter().map(|pair| function.encode_input(&Value::List(pair.map(Value::Int).into())));
    let trials = judge.reference()?.trials(generator.rules.legal(inputs.collect())?)?;
    let deadline = Instant::now() + PATIENCE;
    let square = |_, trial: &Trial| {
        let attempt =
            (Instant::now() < deadline && !cancel.is_set()).then(|| solver.attempt(trial, cancel));
        Ok(Square {
            input: function.decode_input(&trial.input),
            expected: function.decode_whole_answer(&trial.expected),
            attempt: attempt.transpose()?,
        })
    };
    let squares = parallel::map(judge.engine.settings.jobs, &trials, square)?;
    Ok(Plane { centre, ranges, squares })
}
