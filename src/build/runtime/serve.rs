//! A solver's main loop: one call for each input, until the inputs end or a call fails.

use std::any::Any;
use std::fs::File;
use std::io::{BufReader, ErrorKind, Read, Write};
use std::os::fd::FromRawFd;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ThreadId};

use super::channel::{
    ANSWER, ASSERTION, BACKTRACE_VARIABLE, INPUT_FD, PANIC, REFUSED_EXIT, REPLY_FD,
};
use super::class::Recording;
use super::encode::Reply;

/// Takes the bytes of one input, so that it can free them before the solver runs.
pub type Call = fn(Vec<u8>, &mut Reply);

const MOST_PANIC_CHARS: usize = 2000;

struct Panic {
    thread: ThreadId,
    /// The message, file, line and backtrace.
    fields: [String; 4],
    /// Present for a test's assertion, with the two values that it compared, if it did.
    assertion: Option<Option<[String; 2]>>,
}

static CAUSE: Mutex<Option<Panic>> = Mutex::new(None);
/// Whether a panic came just after the system refused memory or a thread.
static WAS_REFUSED: AtomicBool = AtomicBool::new(false);

pub fn serve(call: Call) -> i32 {
    // A second caller would get the channel for replies, with no `unsafe` of its own.
    static IS_SERVING: AtomicBool = AtomicBool::new(false);
    if IS_SERVING.swap(true, Ordering::Relaxed) {
        return 1;
    }
    // Where the main thread's stack cannot be made large, a new thread's can.
    if cfg!(target_os = "linux") && std::env::var_os("JUDGE_SMALL_STACK").is_none() {
        return answer_all(call);
    }
    thread::spawn(move || answer_all(call)).join().unwrap_or(1)
}

fn answer_all(call: Call) -> i32 {
    // SAFETY: the launcher opens both descriptors for this process, and nothing else owns them.
    let (inputs, mut replies) =
        unsafe { (File::from_raw_fd(INPUT_FD), File::from_raw_fd(REPLY_FD)) };
    let serving = thread::current().id();
    panic::set_hook(Box::new(move |info| remember(info, serving)));
    let mut inputs = BufReader::new(inputs);
    let mut reply = Reply::default();
    while let Some(input) = next_input(&mut inputs) {
        reply.restart(ANSWER);
        let returned = panic::catch_unwind(AssertUnwindSafe(|| call(input, &mut reply)));
        let cause = take_cause();
        if let Err(payload) = returned {
            let (fields, assertion) = cause.map(|panic| (panic.fields, panic.assertion)).unzip();
            let assertion = assertion.flatten();
            reply.restart(if assertion.is_some() { ASSERTION } else { PANIC });
            reply.write(&fields.unwrap_or_default());
            assertion.flatten().iter().for_each(|sides| reply.write(sides));
            payload.downcast_ref::<Recording>().iter().for_each(|answers| reply.write(*answers));
        }
        let _ = std::io::stdout().flush();
        if replies.write_all(reply.frame()).is_err() || !reply.is_answer() {
            return if WAS_REFUSED.load(Ordering::Relaxed) { REFUSED_EXIT } else { 0 };
        }
    }
    0
}

/// The message, file, line and backtrace of the latest panic, which is then forgotten.
pub(super) fn take_panic() -> [String; 4] {
    take_cause().map(|panic| panic.fields).unwrap_or_default()
}

fn take_cause() -> Option<Panic> {
    CAUSE.lock().unwrap_or_else(PoisonError::into_inner).take()
}

fn next_input(inputs: &mut impl Read) -> Option<Vec<u8>> {
    let mut len = [0; 4];
    inputs.read_exact(&mut len).ok()?;
    let mut input = vec![0; u32::from_le_bytes(len) as usize];
    inputs.read_exact(&mut input).ok()?;
    Some(input)
}

fn remember(info: &PanicHookInfo, serving: ThreadId) {
    let last_error = std::io::Error::last_os_error().kind();
    if matches!(last_error, ErrorKind::OutOfMemory | ErrorKind::WouldBlock) {
        WAS_REFUSED.store(true, Ordering::Relaxed);
    }
    let message: String = message_of(info.payload()).chars().take(MOST_PANIC_CHARS).collect();
    let (file, line) = info.location().map_or(("", 0), |at| (at.file(), at.line()));
    let thread = thread::current().id();
    if thread != serving {
        // The call may yet return or hang, and then this is the only trace of the panic.
        let _ = writeln!(std::io::stderr(), "a thread panicked at {file}:{line}: {message}");
    }
    let backtrace = std::env::var_os(BACKTRACE_VARIABLE)
        .map(|_| std::backtrace::Backtrace::force_capture().to_string());
    let fields = [message, file.to_owned(), line.to_string(), backtrace.unwrap_or_default()];
    let mut cause = CAUSE.lock().unwrap_or_else(PoisonError::into_inner);
    // When a worker panics, the thread that joins it panics too. The worker's is the cause.
    if cause.as_ref().is_none_or(|earlier| earlier.thread == thread || earlier.thread == serving) {
        *cause = Some(Panic { thread, fields, assertion: None });
    }
}

pub(super) fn message_of(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default()
}

/// Says that this thread's panic is a failed assertion.
pub(super) fn blame_assertion(sides: Option<[String; 2]>) {
    let mut cause = CAUSE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(panic) = cause.as_mut().filter(|panic| panic.thread == thread::current().id()) {
        panic.assertion = Some(sides);
    }
}
