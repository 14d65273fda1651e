//! One run of a program, and what its measurements say about how it ended.

use std::time::Duration;

use super::Usage;
use crate::blob::{Blob, KEPT_BYTES};
use crate::build::{Built, Call, Profile, Program};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::judging::{Engine, Failure};
use crate::kit::languages::Language;
use crate::kit::{Limits, Problem, SourceSet};
use crate::sandbox::{Budget, Captured, Ending, Exceeded, Job, Measurement};

/// How much of standard error is searched for the cause of a crash.
const SEARCHED_BYTES: u64 = 256 << 10;

pub struct Process<'a> {
    pub engine: &'a Engine<'a>,
    pub program: Program,
    pub sources: SourceSet,
}

pub struct Ended {
    pub captured: Captured,
    /// Absent if it ended normally, within its limits.
    pub failure: Option<Failure>,
    pub usage: Usage,
    /// With the program's files under their real names.
    pub stderr: String,
}

/// For one input. It may run to 1.5 times the limit, to see whether it missed narrowly.
pub fn budget(limits: Limits) -> Budget {
    let time = Duration::from_millis(limits.time_ms);
    let idle = 2 * time + Duration::from_secs(1);
    Budget { grace: time / 2, idle, ..Budget::of(time, limits.memory_mib, limits.output_kib << 10) }
}

impl<'a> Process<'a> {
    pub fn build(
        engine: &'a Engine<'a>,
        problem: &Problem,
        sources: &SourceSet,
        call: Option<&Call>,
        profile: Profile,
    ) -> Result<Built<Self>> {
        let built = engine.build(problem, sources, call, profile)?;
        Ok(built.map(|program| Self { engine, program, sources: sources.clone() }))
    }

    pub fn run(&self, input: &Blob, limits: Limits, cancel: Cancel) -> Result<Ended> {
        self.run_job(&self.program.job(budget(limits)), input, &[0], cancel)
    }

    /// `normal_codes` are the exit codes that are no crash.
    pub fn run_job(
        &self,
        job: &Job,
        input: &Blob,
        normal_codes: &[i32],
        cancel: Cancel,
    ) -> Result<Ended> {
        let has_crashed = |run: &Captured| {
            !normal_codes.iter().any(|code| run.measurement.ending == Ending::Exited(*code))
        };
        let captured = self.engine.run(job, input, cancel, has_crashed)?;
        let measured = captured.measurement;
        let is_normal = !has_crashed(&captured);
        if !is_normal && measured.exceeded.is_none() {
            let memory_mib = job.budget.memory_kib >> 10;
            self.engine.builder().prove_after(&self.program, measured.ending, memory_mib)?;
        }
        let relabelled =
            |most| self.program.relabelled(&captured.stderr.preview(most), &self.sources);
        let stderr = relabelled(SEARCHED_BYTES);
        let usage = Usage {
            time_ms: measured.cpu.as_micros() as f64 / 1000.0,
            memory_kib: measured.peak_kib,
            stdout: captured.stdout.preview(KEPT_BYTES),
            stderr: match captured.stderr.size() {
                ..=SEARCHED_BYTES => Blob::from(stderr.clone().into_bytes()).preview(KEPT_BYTES),
                _ => relabelled(KEPT_BYTES),
            },
        };
        let failure = classify(&measured, job.budget, is_normal, &stderr, self.program.language());
        Ok(Ended { captured, failure, usage, stderr })
    }
}

/// Whether there is a failure depends only on the measurements. `stderr` can only give it a better name.
fn classify(
    measured: &Measurement,
    budget: Budget,
    is_normal: bool,
    stderr: &str,
    language: &Language,
) -> Option<Failure> {
    let has_faulted = matches!(measured.ending, Ending::Signalled(libc::SIGSEGV | libc::SIGBUS));
    let is_deep = measured.stack_kib > budget.memory_kib / 4;
    let named = || named_by_runtime(stderr, language).filter(|_| !is_normal);
    Some(match (measured.exceeded, measured.ending) {
        (Some(Exceeded::Memory), _) if has_faulted || is_deep => Failure::StackOverflow,
        (Some(Exceeded::Memory), _) => {
            named().unwrap_or(Failure::Memory(language.memory_hint.clone()))
        }
        (Some(Exceeded::Threads), _) => Failure::Threads,
        (Some(Exceeded::Printed), _) => Failure::Output(budget.printed >> 10),
        // The sandbox turns `Wall` into a judge error before this.
        (Some(Exceeded::Idle | Exceeded::Wall), _) => Failure::Idle,
        (Some(Exceeded::Cpu), _) | (_, Ending::Signalled(libc::SIGXCPU)) => Failure::Time,
        _ if measured.longest_input > budget.cpu => Failure::Time,
        _ if is_normal => return None,
        _ if has_faulted && measured.peak_kib > budget.memory_kib / 2 => Failure::StackOverflow,
        // Prints are held to their own limit, so this is the file that answers go to.
        (_, Ending::Signalled(libc::SIGXFSZ)) => Failure::AnswerTooLarge,
        (_, ending) => named().unwrap_or(Failure::Ended(ending)),
    })
}

/// What a language's runtime says when it runs out of stack or memory.
pub(super) fn named_by_runtime(stderr: &str, language: &Language) -> Option<Failure> {
    let says = |signs: &[String]| signs.iter().any(|sign| stderr.contains(sign));
    let refused_bytes = || {
        stderr.rsplit_once("memory allocation of ")?.1.split_once(" bytes failed")?.0.parse().ok()
    };
    if says(&language.stack_overflow) {
        return Some(Failure::StackOverflow);
    }
    says(&language.out_of_memory)
        .then(|| refused_bytes().map_or(Failure::Memory(None), Failure::Allocation))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::languages::Languages;

    const CLEAN: Measurement = Measurement {
        ending: Ending::Exited(0),
        exceeded: None,
        cpu: Duration::from_millis(1000),
        longest_input: Duration::from_millis(1000),
        peak_kib: 2000,
        stack_kib: 132,
        sound_replies: 0,
        largest_stream: 0,
        was_paused: false,
    };

    fn failure(measured: Measurement, stderr: &str) -> Option<Failure> {
        let is_normal = measured.ending == Ending::Exited(0);
        let languages = Languages::built_in().unwrap();
        classify(&measured, budget(Limits::default()), is_normal, stderr, languages.rust())
    }

    #[test]
    fn only_a_clean_run_within_the_limits_passes_whatever_it_prints() {
        assert_eq!(failure(CLEAN, "memory allocation of 9 bytes failed"), None);
        let late = Measurement { longest_input: Duration::from_micros(1_000_001), ..CLEAN };
        assert_eq!(failure(late, ""), Some(Failure::Time));
        let ending = Ending::Exited(3);
        assert_eq!(failure(Measurement { ending, ..CLEAN }, ""), Some(Failure::Ended(ending)));
    }

    #[test]
    fn memory_spent_on_the_stack_is_a_stack_overflow() {
        let over = Measurement { exceeded: Some(Exceeded::Memory), peak_kib: 270_000, ..CLEAN };
        assert_eq!(failure(over, ""), Some(Failure::Memory(None)));
        let faulted = Measurement { ending: Ending::Signalled(libc::SIGSEGV), ..over };
        for measured in [Measurement { stack_kib: 200_000, ..over }, faulted] {
            assert_eq!(failure(measured, ""), Some(Failure::StackOverflow));
        }
    }
}
