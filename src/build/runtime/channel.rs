//! How `judge` and a solver talk. Inputs arrive as frames of a `u32` length and that many bytes.
//! Each reply is a tag byte and then such a frame.

pub const INPUT_FD: i32 = 3;
pub const REPLY_FD: i32 = 4;

pub const ANSWER: u8 = b'A';
/// Holds four strings: the message, the file, the line and a backtrace. For a class, the answers
/// of the calls before the panic follow.
pub const PANIC: u8 = b'P';
/// A test's assertion failed. Holds the same, and then the two values of an `assert_eq!`.
pub const ASSERTION: u8 = b'S';
/// From another language: the solution could not be called. Holds a string with the cause.
pub const UNCALLABLE: u8 = b'U';
/// From another language: it returned something of the wrong type. Holds a string that shows it.
pub const MISFIT: u8 = b'M';
pub const TOO_LARGE: u8 = b'L';
pub const TOO_DEEP: u8 = b'D';
pub const CYCLIC: u8 = b'C';

/// The exit code after a panic that the system may have caused, by refusing memory or a thread.
pub const REFUSED_EXIT: i32 = 75;

pub const HEADER_BYTES: usize = 5;
pub const MOST_ANSWER_BYTES: usize = 32 << 20;

/// When this variable is set, a panic's reply carries a backtrace.
pub const BACKTRACE_VARIABLE: &str = "JUDGE_BACKTRACE";
