//! Lets one program hold many versions of a solution, for `judge explain`.
//!
//! An input starts with a `u32`, the version to run, and a `u64`, the most steps that it may take.
//! A reply is the answer, if there is one, then the `u64` of steps taken and one of three endings.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::channel::ANSWER;
use super::decode::Input;
use super::encode::Reply;
use super::serve::Call;

pub const ANSWERED: u8 = 0;
pub const FAILED: u8 = 1;
pub const CUT_OFF: u8 = 2;

/// Recursion is cut off at this depth. The range has an end, so that other threads are not in it.
const TOO_DEEP: std::ops::Range<usize> = 96 << 20..97 << 20;

static VERSION: AtomicU32 = AtomicU32::new(0);
static STEPS_LEFT: AtomicU64 = AtomicU64::new(0);
static STACK_TOP: AtomicUsize = AtomicUsize::new(0);

/// The position of the running version in this list, from 1, or else 0.
#[inline(never)]
pub fn among(versions: &[u32]) -> usize {
    let running = VERSION.load(Relaxed);
    versions.iter().position(|version| *version == running).map_or(0, |index| index + 1)
}

/// Called at the start of each function and of each turn of a loop.
#[inline(never)]
pub fn step() {
    let left = STEPS_LEFT.load(Relaxed);
    let depth = STACK_TOP.load(Relaxed).wrapping_sub(&raw const left as usize);
    let left = if TOO_DEEP.contains(&depth) { 0 } else { left.saturating_sub(1) };
    STEPS_LEFT.store(left, Relaxed);
    if left == 0 && !std::thread::panicking() {
        panic::resume_unwind(Box::new(()));
    }
}

/// Always replies with an answer frame, so that the process goes on to the next input.
pub fn answer(call: Call, bytes: Vec<u8>, reply: &mut Reply) {
    let mut input = Input(&bytes);
    VERSION.store(input.read(), Relaxed);
    let steps: u64 = input.read();
    STEPS_LEFT.store(steps, Relaxed);
    STACK_TOP.store(&raw const steps as usize, Relaxed);
    let returned = panic::catch_unwind(AssertUnwindSafe(|| call(input.0.to_vec(), reply)));
    let left = STEPS_LEFT.load(Relaxed);
    let ending = match returned {
        _ if left == 0 => CUT_OFF,
        Ok(()) if reply.is_answer() => ANSWERED,
        _ => FAILED,
    };
    if ending != ANSWERED {
        reply.restart(ANSWER);
    }
    reply.write(&(steps - left, ending));
}
