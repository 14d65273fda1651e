//! Keeps the machine's trouble from being blamed on a job. It goes only by what was measured, never
//! by what the job printed.

use super::limits::Shortfall;
use super::protocol::{Access, Ending, Exceeded, Job, Measurement};
use crate::error::{Diagnostic, Error, Result};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Sharing {
    WithOthers,
    Alone,
}

/// A reason not to trust a run.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Doubt {
    /// Other work, or a pause, may have caused the failure. A run alone decides.
    Disturbed,
    Killed,
    Stalled,
    Limited(Shortfall),
}

impl Doubt {
    /// `shortfalls` is called only for a job that crashed.
    pub(super) fn about(
        job: &Job,
        measured: &Measurement,
        has_crashed: bool,
        shortfalls: impl FnOnce() -> Vec<Shortfall>,
    ) -> Option<Self> {
        match measured.exceeded {
            Some(Exceeded::Wall) => return Some(Self::Stalled),
            Some(Exceeded::Cpu | Exceeded::Idle) if measured.was_paused => {
                return Some(Self::Disturbed);
            }
            Some(_) => return None,
            // Cores share caches and clock speed, so other work can slow a job without stopping it.
            None if measured.longest_input > job.budget.cpu => return Some(Self::Disturbed),
            None => {}
        }
        // seccomp lets no solution send these to itself.
        let was_killed =
            matches!(measured.ending, Ending::Signalled(libc::SIGKILL | libc::SIGTERM));
        let suspects = if has_crashed || was_killed { shortfalls() } else { Vec::new() };
        let cause = suspects.into_iter().find(|shortfall| shortfall.could_explain(job, measured));
        let is_compiler = matches!(job.access, Access::Compiler(_));
        match Shortfall::of_full_stream(job, measured).or(cause) {
            Some(shortfall) => Some(Self::Limited(shortfall)),
            None if was_killed => Some(Self::Killed),
            // A part of the compiler may have been killed, and then only its messages say so.
            None if has_crashed && is_compiler => Some(Self::Disturbed),
            None => None,
        }
    }

    /// The judge error for a run that is still in doubt after it ran alone.
    fn error(self, who: &str) -> Option<Diagnostic> {
        let (cause, help) = match self {
            Self::Disturbed => return None,
            Self::Killed => (
                "something else killed it, perhaps for want of memory on this machine".to_owned(),
                "run `judge doctor` to check this machine",
            ),
            Self::Stalled => (
                "it was stopped, or got almost no CPU time, for far longer than its limit".into(),
                "try again when the machine is less busy",
            ),
            Self::Limited(shortfall) => (
                format!("it failed, and that may be because this machine {shortfall}"),
                "start judge where that limit is higher; `judge doctor` lists the low ones",
            ),
        };
        Some(Diagnostic::new(format!("could not run {who}: {cause}")).help(help))
    }
}

/// Runs a job, and once more alone if that run is in doubt. `last_words` gives what a run printed
/// as it failed, which helps to tell whether a limit really was the cause.
pub(super) fn run_fairly<T>(
    who: &str,
    mut run: impl FnMut(Sharing) -> Result<(T, Option<Doubt>)>,
    last_words: impl Fn(&T) -> String,
) -> Result<T> {
    if let (first, None) = run(Sharing::WithOthers)? {
        return Ok(first);
    }
    let (second, doubt) = run(Sharing::Alone)?;
    let Some(mut error) = doubt.and_then(|doubt| doubt.error(who)) else { return Ok(second) };
    error.message = format!("{}\n{}", error.message, last_words(&second)).trim_end().to_owned();
    Err(Error::judge(error))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The result when the runs have these doubts, and how each run shared the machine.
    fn outcome(doubts: &[Option<Doubt>]) -> (Result<usize, String>, Vec<Sharing>) {
        let mut runs = Vec::new();
        let run = |sharing| {
            runs.push(sharing);
            Ok((runs.len(), doubts[runs.len() - 1]))
        };
        let result = run_fairly("it", run, |_| String::new());
        (result.map_err(|error| error.diagnostics[0].message.clone()), runs)
    }

    #[test]
    fn a_run_in_doubt_is_repeated_alone_and_never_blamed_if_the_doubt_stays() {
        let both = vec![Sharing::WithOthers, Sharing::Alone];
        assert_eq!(outcome(&[None]), (Ok(1), vec![Sharing::WithOthers]));
        assert_eq!(outcome(&[Some(Doubt::Killed), None]), (Ok(2), both.clone()));
        assert_eq!(outcome(&[Some(Doubt::Disturbed); 2]), (Ok(2), both));
        assert!(outcome(&[Some(Doubt::Killed); 2]).0.unwrap_err().contains("killed it"));
        assert!(outcome(&[Some(Doubt::Stalled); 2]).0.unwrap_err().contains("no CPU time"));
    }
}
