//! Records a learner's Rust on one input, step by step, by running a copy that has probes in it.

mod debug_text;
mod names;
mod placer;
mod probes;
mod recording;
mod repeats;
mod walk;

use std::sync::Arc;

pub use debug_text::{Picture, Shapes, Snapshot};
pub use probes::Event;
pub use recording::{Change, Recording, Step};
pub use repeats::Repeats;

use crate::blob::Blob;
use crate::build::runtime::probe::MOST_BYTES;
use crate::build::{Built, Profile};
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::judging::{Attempt, CaseDetail, Failure, Judge, Solver, Verdict};
use crate::kit::formats::Fault;
use crate::kit::{Limits, SourceSet};
use crate::parse::parse;
use probes::{Dropped, Probes};

const USUAL_STEPS: usize = 5000;
/// For a run that ends at a limit, where most steps would be alike.
const ENDLESS_STEPS: usize = 500;
const MOST_BUILDS: usize = 12;
/// A run that is quicker than this is recorded without optimising, which builds sooner.
const QUICK_MS: f64 = 20.0;
/// How many times to run an input to see whether its answer varies.
const RERUNS: usize = 8;

pub struct Replay {
    pub recording: Recording,
    /// Whether the solution gives different answers to this input from run to run.
    pub varies: bool,
}

/// Records the run that `detail` holds. If the answer varies, `detail` gets the recorded run's.
pub fn record(
    judge: &Judge,
    solver: &Solver,
    detail: &mut CaseDetail,
    most_steps: Option<usize>,
) -> Result<Replay> {
    judge.engine.report(&format!("Recording {}", solver.sources.label()), None);
    let ordinary = detail.attempt.clone().unwrap_or_default();
    let is_endless = hit_a_limit(&ordinary);
    let most_steps = most_steps.unwrap_or(if is_endless { ENDLESS_STEPS } else { USUAL_STEPS });
    let mut sources = solver.sources.clone();
    // The builder would do this, and so move the places of errors.
    sources.files_mut().for_each(|file| file.text = file.text.replace('\u{a0}', " "));
    let probes = Arc::new(place_probes(&sources)?);
    let is_quick = is_endless || ordinary.usage.time_ms < QUICK_MS;
    let recorder = Recorder {
        judge,
        probes: &probes,
        sources: &sources,
        profile: if is_quick { Profile::Quick } else { Profile::Optimised },
        // Some of the probes' steps are joined into one, so they must record more than is kept.
        extent: format!("{}, {is_endless}", 3 * most_steps),
    };
    let mut varies = false;
    // A learner's own `Debug` can change what the code does, so the second try looks at no values.
    for dropped in [Dropped::new(), probes.of_values()] {
        let mut probed = recorder.build(dropped)?;
        probed.limits = roomy(solver.limits, is_endless);
        let (mut attempt, mut stderr) = run(&probed, detail)?;
        if !is_endless && !agree(&ordinary, &attempt) {
            varies = ordinary.is_unsteady;
            for _ in 0..RERUNS {
                varies = varies || !agree(&ordinary, &run(solver, detail)?.0);
            }
            if !varies {
                continue;
            }
            // Prefer a run that ends as the ordinary one did, since that may be the rare failure.
            for _ in 0..RERUNS {
                if attempt.verdict() != ordinary.verdict() {
                    (attempt, stderr) = run(&probed, detail)?;
                }
            }
            detail.attempt = Some(Attempt { usage: ordinary.usage.clone(), ..attempt });
        }
        let stderr = stderr.bytes()?;
        let stderr = String::from_utf8_lossy(&stderr);
        let files = sources.files().cloned().collect();
        let mut recording = Recording::read(probes.clone(), files, &stderr, most_steps);
        recording.repeats = is_endless.then(|| Repeats::find(&probes, &stderr)).flatten();
        recording.is_truncated |= is_endless;
        return Ok(Replay { recording, varies });
    }
    Err(cannot_record(&sources, "it gave another answer while it was being recorded"))
}

fn place_probes(sources: &SourceSet) -> Result<Probes> {
    let mut probes = Probes::default();
    for (index, file) in sources.files().enumerate().filter(|(_, one)| one.label.ends_with(".rs")) {
        let placed =
            parse(&file.text, |syntax| walk::add_probes(&mut probes, index, &file.text, syntax));
        // Another file may be only a piece of Rust, or not be used at all.
        if let (Err(why), 0) = (placed, index) {
            return Err(cannot_record(sources, &format!("it {why}")));
        }
    }
    Ok(probes)
}

fn cannot_record(sources: &SourceSet, why: &str) -> Error {
    let help = "this does not affect its verdict; `judge run` shows what it prints with `dbg!`";
    Error::judge(Diagnostic::new(format!("cannot record {}: {why}", sources.label())).help(help))
}

struct Recorder<'a, 'j> {
    judge: &'a Judge<'j>,
    probes: &'a Probes,
    sources: &'a SourceSet,
    profile: Profile<'a>,
    extent: String,
}

impl<'a> Recorder<'a, '_> {
    /// Drops the probes that the compiler rejects, until the copy builds.
    fn build(&self, mut dropped: Dropped) -> Result<Solver<'a>> {
        let cache = self.judge.engine.cache();
        let all = self.probes.apply(self.sources, &dropped, "").sources;
        let key = self.judge.key.with("dropped probes").with(Digest::of_value(&all));
        dropped.extend(cache.read_value::<Dropped>(key).into_iter().flatten());
        let mut why = String::new();
        for _ in 0..MOST_BUILDS {
            let probed = self.probes.apply(self.sources, &dropped, &self.extent);
            let error = match self.judge.build(&probed.sources, self.profile)? {
                Built::Ready(solver) => {
                    cache.write_value(key, &dropped);
                    return Ok(solver);
                }
                Built::Rejected(error) => error,
            };
            let blamed = self.probes.blamed(&probed, &error.spots);
            why = error.summary;
            if blamed.is_empty() {
                break;
            }
            dropped.extend(blamed);
        }
        Err(cannot_record(self.sources, &format!("the copy with probes does not compile: {why}")))
    }
}

/// The limits for the copy, which is slower and writes its records.
fn roomy(limits: Limits, is_endless: bool) -> Limits {
    let generous = limits.generous();
    Limits {
        time_ms: if is_endless { limits.time_ms + 2000 } else { generous.time_ms },
        output_kib: limits.output_kib + (MOST_BYTES as u64 >> 10) + 1024,
        ..generous
    }
}

fn run(solver: &Solver, detail: &CaseDetail) -> Result<(Attempt, Blob)> {
    let trial = detail.trial.as_ref().expect("a run has an input");
    solver.attempt_keeping_stderr(trial, detail.expected.is_some())
}

fn hit_a_limit(attempt: &Attempt) -> bool {
    use Fault::{MemoryLimit, OutputLimit, TimeLimit};
    matches!(attempt.verdict(), Verdict::Failed(TimeLimit | MemoryLimit | OutputLimit))
        || attempt.failure == Some(Failure::StackOverflow)
}

fn agree(ordinary: &Attempt, other: &Attempt) -> bool {
    let answers_agree = match (&ordinary.actual, &other.actual) {
        (Some(ours), Some(theirs)) => ours.is_like(theirs),
        (ours, theirs) => ours.is_none() && theirs.is_none(),
    };
    let [ours, theirs] =
        [ordinary, other].map(|one| one.failure.as_ref().map(Failure::without_place));
    answers_agree && ours == theirs
}
