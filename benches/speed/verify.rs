//! The speed of `judge verify`, against an earlier commit's.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::bench::{Bench, KNIGHT, timed};

const EARLIER: &str = "3acf465";

/// That commit's files, and its `judge`. `JUDGE_BENCH_EARLIER` names a release build of it, and
/// otherwise one is made the first time.
fn earlier() -> (PathBuf, PathBuf) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(EARLIER);
    std::fs::create_dir_all(&folder).unwrap();
    let archive = folder.join("source.tar");
    timed(Command::new("git").args(["archive", EARLIER, "-o"]).arg(&archive), 0);
    timed(Command::new("tar").arg("-xf").arg(&archive).current_dir(&folder), 0);
    let binary = std::env::var_os("JUDGE_BENCH_EARLIER").map(PathBuf::from).unwrap_or_else(|| {
        let build = ["build", "--release", "--locked", "--target-dir", "target"];
        timed(Command::new("cargo").args(build).current_dir(&folder), 0);
        folder.join("target/release/judge")
    });
    (folder, std::path::absolute(binary).unwrap())
}

pub fn knight(bench: &mut Bench) {
    let (kit, binary) = earlier();
    // Each side has the knight of its own commit, since the old one cannot call today's solvers.
    bench.copy_problem("verify", KNIGHT, true);
    let arguments = format!("verify {KNIGHT}");
    let mut theirs = bench.command(binary, "verify", &arguments);
    theirs.current_dir(kit);
    let sides = [(bench.judge("verify", &arguments), "ours"), (theirs, "theirs")];
    let [ours, theirs] = sides.map(|(mut command, cache)| {
        // With `CI` set, a missing toolchain is an error.
        command.env("CI", "1").env("JUDGE_CACHE_DIR", bench.path(cache));
        [(); 2].map(|()| timed(&mut command, 0).0)
    });
    let what = format!("`verify` of the knight in every language, against {EARLIER}'s");
    bench.compare(&what, [ours[1], theirs[1]], 1.0 / 3.0);
    bench.compare("the same with an empty cache", [ours[0], theirs[0]], 1.0 / 3.0);
}
