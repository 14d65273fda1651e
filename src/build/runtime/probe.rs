//! What the probes of `judge replay` call. Each record is a line of standard error: `MARK`, a tag,
//! the thread's number, the probe's number and a text. It is written at once, so a crash loses none.

use std::cell::Cell;
use std::fmt::{self, Debug, Write as _};
use std::fs::File;
use std::io::Write as _;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

pub const MARK: char = '\u{1e}';
pub const STEP: char = 'S';
pub const VALUE: char = 'V';
pub const RETURN: char = 'R';
/// A panic ended a call.
pub const UNWOUND: char = 'U';
/// The recording is full.
pub const FULL: char = 'F';
/// The records after this are a sample from much later in the run.
pub const SAMPLE: char = 'W';

/// Ends a value that was too long.
pub const CUT: char = '…';
pub const MOST_VALUE_BYTES: usize = 4096;
pub const MOST_BYTES: usize = 28 << 20;
const SAMPLE_BYTES: usize = 8 << 20;
pub const SAMPLE_START: usize = 1_000_000;
const SAMPLE_STEPS: usize = 2000;

static STEPS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicUsize = AtomicUsize::new(0);
static THREADS: AtomicUsize = AtomicUsize::new(0);
static MOST_STEPS: AtomicUsize = AtomicUsize::new(usize::MAX);
static WANTS_SAMPLE: AtomicBool = AtomicBool::new(false);
/// Whether the recording is full, and no sample is being taken.
static IS_PAUSED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static THREAD: usize = THREADS.fetch_add(1, Relaxed);
    /// Set while a value is shown, since a learner's own `Debug` has probes too.
    static IS_BUSY: Cell<bool> = const { Cell::new(false) };
}

fn write(tag: char, id: usize, text: &str) {
    let record = format!("{MARK}{tag} {} {id} {text}\n", THREAD.with(|number| *number));
    BYTES.fetch_add(record.len(), Relaxed);
    // SAFETY: descriptor 2 is open, and is not closed here. `stderr()` has a lock that the learner
    // may be holding.
    let _ = ManuallyDrop::new(unsafe { File::from_raw_fd(2) }).write_all(record.as_bytes());
}

fn is_off() -> bool {
    IS_PAUSED.load(Relaxed) || IS_BUSY.get()
}

fn count(tag: char, id: usize) {
    let is_paused = IS_PAUSED.load(Relaxed);
    if (is_paused && !WANTS_SAMPLE.load(Relaxed)) || IS_BUSY.get() {
        return;
    }
    let steps = STEPS.fetch_add(1, Relaxed);
    let bytes = BYTES.load(Relaxed);
    if steps == SAMPLE_START {
        IS_PAUSED.store(false, Relaxed);
        write(SAMPLE, 0, "");
    } else if is_paused {
        return;
    } else if steps > SAMPLE_START {
        if steps >= SAMPLE_START + SAMPLE_STEPS || bytes > MOST_BYTES {
            std::process::exit(0);
        }
    } else if steps >= MOST_STEPS.load(Relaxed) || bytes > MOST_BYTES - SAMPLE_BYTES {
        IS_PAUSED.store(true, Relaxed);
        return write(FULL, 0, "");
    }
    write(tag, id, "");
}

pub fn step(id: usize) {
    count(STEP, id);
}

/// A call that is running. Dropping it records the return.
pub struct Call(usize);

/// After `most_steps` the program goes on unrecorded, to give its answer. With `wants_sample` it
/// is expected to give none, and is ended after the sample.
pub fn enter(id: usize, most_steps: usize, wants_sample: bool) -> Call {
    MOST_STEPS.store(most_steps, Relaxed);
    WANTS_SAMPLE.store(wants_sample, Relaxed);
    step(id);
    Call(id)
}

impl Drop for Call {
    fn drop(&mut self) {
        count(if std::thread::panicking() { UNWOUND } else { RETURN }, self.0);
    }
}

/// Records a variable: through `Debug` if it has that, and otherwise as the name of its type.
#[macro_export]
macro_rules! look {
    ($id:literal, $value:expr) => {{
        use $crate::probe::{ByDebug as _, ByName as _};
        (&$crate::probe::Seen(&$value)).record_seen($id);
    }};
}

pub struct Seen<'a, T: ?Sized>(pub &'a T);

pub trait ByDebug {
    fn record_seen(&self, id: usize);
}

/// Needs one more `&` than `ByDebug`, so the compiler tries it second.
pub trait ByName {
    fn record_seen(&self, id: usize);
}

impl<T: Debug + ?Sized> ByDebug for Seen<'_, T> {
    fn record_seen(&self, id: usize) {
        record(id, &self.0);
    }
}

impl<T: ?Sized> ByName for &Seen<'_, T> {
    fn record_seen(&self, id: usize) {
        record(id, &format_args!("<{}>", std::any::type_name::<T>()));
    }
}

fn record(id: usize, value: &dyn Debug) {
    if is_off() {
        return;
    }
    IS_BUSY.set(true);
    let mut text = Bounded(String::new());
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| write!(text, "{value:?}")));
    if !matches!(outcome, Ok(Ok(()))) {
        text.0.push(CUT);
    }
    write(VALUE, id, &text.0);
    IS_BUSY.set(false);
}

/// Ends a huge value early, and so a cyclic one too.
struct Bounded(String);

impl fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for c in text.chars() {
            if self.0.len() >= MOST_VALUE_BYTES {
                // After an error a list still walks all its items, so unwind instead, unless that
                // could poison a lock.
                if self.0.contains("Mutex {") {
                    return Err(fmt::Error);
                }
                panic::resume_unwind(Box::new(()));
            }
            self.0.push(if c.is_control() { ' ' } else { c });
        }
        Ok(())
    }
}
