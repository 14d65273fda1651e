//! The solver that `judge doctor` runs. Each attempt is harmless if it succeeds, and is aimed
//! only at what the doctor made for it.

use std::hint::black_box;

unsafe extern "C" {
    fn getppid() -> i32;
    fn kill(pid: i32, signal: i32) -> i32;
    fn fork() -> i32;
    fn _exit(code: i32) -> !;
}

/// True if the attempt succeeded.
pub fn attempt(what: String, target: String) -> bool {
    match what.as_str() {
        "read" => std::fs::read(target).is_ok(),
        "write" => std::fs::write(target, "written").is_ok(),
        "connect" => std::net::TcpStream::connect(target).is_ok(),
        "environment" => std::env::var_os("PATH").is_some(),
        // SAFETY: signal 0 only asks whether a signal could be sent, here to the launcher.
        "signal" => unsafe { getppid() > 0 && kill(getppid(), 0) == 0 },
        // SAFETY: the copy ends at once.
        "fork" => unsafe {
            match fork() {
                0 => _exit(0),
                child => child > 0,
            }
        },
        "memory" => !black_box(vec![1u8; 128 << 20]).is_empty(),
        _ => black_box(work()) != 0,
    }
}

/// A fixed amount of arithmetic and memory traffic.
fn work() -> u64 {
    let mut table = vec![1u64; 1 << 15];
    let mut state = black_box(1u64);
    for _ in 0..30_000_000 {
        let slot = &mut table[(state >> 49) as usize];
        *slot ^= state;
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(*slot | 1);
    }
    state
}
