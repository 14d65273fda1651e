//! A solver's main loop: one call for each input, until the inputs end or a call fails.

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read, Write};
use std::os::fd::FromRawFd;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ThreadId};

use super::channel::{ANSWER, BACKTRACE_VARIABLE, INPUT_FD, PANIC, REFUSED_EXIT, REPLY_FD};
use super::encode::Reply;

/// Takes the bytes of one input, so that it can free them before the solver runs.
pub type Call = fn(Vec<u8>, &mut Reply);

const MOST_PANIC_CHARS: usize = 2000;

struct Panic {
    thread: ThreadId,
    /// The message, file, line and backtrace.
    fields: [String; 4],
}

static CAUSE: Mutex<Option<Panic>> = Mutex::new(None);
/// Whether a panic came just after the system refused memory or a thread.
static WAS_REFUSED: AtomicBool = AtomicBool::new(false);

pub fn serve(call: Call) -> i32 {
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
        let cause = CAUSE.lock().unwrap_or_else(PoisonError::into_inner).take();
        if returned.is_err() {
            reply.restart(PANIC);
            reply.write(&cause.map(|panic| panic.fields).unwrap_or_default());
        }
        let _ = std::io::stdout().flush();
        if replies.write_all(reply.frame()).is_err() || !reply.is_answer() {
            return if WAS_REFUSED.load(Ordering::Relaxed) { REFUSED_EXIT } else { 0 };
        }
    }
    0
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
    let payload = info.payload();
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
    let message: String = message.chars().take(MOST_PANIC_CHARS).collect();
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
        *cause = Some(Panic { thread, fields });
    }
}
