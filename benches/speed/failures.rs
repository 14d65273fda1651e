//! How soon an edit that does not pass is heard of.

use std::fs::File;
use std::io::Read;
use std::time::Instant;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};

use crate::bench::{Bench, edited_search, medians, timed};
use crate::check::{SOLUTION, forty_cases};

/// The knight's own.
const LIMIT_MS: f64 = 3000.0;

pub fn type_error(bench: &mut Bench) {
    forty_cases(bench, "error", "error-package");
    let write = |source: &str| {
        bench.write(&format!("error/{SOLUTION}"), source);
        bench.write("error-package/src/solution.rs", source);
    };
    let both = |[ours, theirs]: [i32; 2]| {
        let cargo = &mut bench.command("cargo", "error-package", "test --release");
        (timed(&mut bench.judge("error", "check"), ours), timed(cargo, theirs).0)
    };
    // Both sides start from a version that compiles, as after a real edit.
    write(&edited_search(0));
    both([0, 0]);
    let times = medians(15, |round| {
        write(&edited_search(round).replace("return moves;", "return moves as usize;"));
        let ((ours, printed), cargo) = both([1, 101]);
        assert!(printed.contains("mismatched types"), "{printed}");
        [ours, cargo]
    });
    bench.compare("a type error to its message, against `cargo test --release`", times, 1.0);
}

pub fn endless_loop(bench: &mut Bench) {
    forty_cases(bench, "endless", "endless-package");
    let [first] = medians(5, |round| {
        let stuck = "while std::hint::black_box(true) {} return moves;";
        let source = edited_search(round).replace("return moves;", stuck);
        bench.write(&format!("endless/{SOLUTION}"), &source);
        [ms_until_on_screen(bench, "at least")]
    });
    let what = "an endless loop to its first failing case on screen, against the time limit";
    bench.compare(what, [first, LIMIT_MS], 1.7);
}

/// Runs `judge check` in a pseudo-terminal until it has shown `text`.
fn ms_until_on_screen(bench: &Bench, text: &str) -> f64 {
    let mut screen = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
    pty::grantpt(&screen).and_then(|()| pty::unlockpt(&screen)).unwrap();
    let name = pty::ptsname(&screen, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let device = rustix::fs::open(name, flags, Mode::empty()).unwrap();
    let started = Instant::now();
    let mut child =
        bench.judge("endless", "check").env("TERM", "xterm").stdout(device).spawn().unwrap();
    let (mut shown, mut bytes) = (Vec::new(), [0; 4096]);
    while !String::from_utf8_lossy(&shown).contains(text) {
        let length = screen.read(&mut bytes).unwrap_or(0);
        assert!(length > 0, "no `{text}` in {}", String::from_utf8_lossy(&shown));
        shown.extend(&bytes[..length]);
    }
    let ms = started.elapsed().as_secs_f64() * 1000.0;
    child.kill().and_then(|()| child.wait()).unwrap();
    ms
}
