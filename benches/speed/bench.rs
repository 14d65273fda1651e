//! A scratch folder, timers, and the report.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Instant;

use tempfile::TempDir;

pub const KNIGHT: &str = "minimum-knight-moves";
const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

pub struct Bench {
    folder: TempDir,
    pub cores: usize,
    pub all_met: bool,
}

impl Bench {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        println!("{cores} cores; times are medians");
        Self { folder: TempDir::new().unwrap(), cores, all_met: true }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    /// Copies a bundled problem, without its cases unless they are wanted, into the kit `kit`.
    pub fn copy_problem(&self, kit: &str, slug: &str, with_cases: bool) {
        for top in ["problems", "cases"].into_iter().filter(|top| with_cases || *top == "problems")
        {
            let entries =
                walkdir::WalkDir::new(Path::new(top).join(slug)).into_iter().map(Result::unwrap);
            for file in entries.filter(|entry| entry.file_type().is_file()) {
                self.write(
                    &format!("{kit}/{}", file.path().display()),
                    &fs::read_to_string(file.path()).unwrap(),
                );
            }
        }
    }

    /// A command as a user's shell would start it, without what `cargo bench` adds.
    pub fn command(&self, program: impl AsRef<Path>, dir: &str, arguments: &str) -> Command {
        let kept = ["PATH", "HOME", "RUSTUP_HOME", "CARGO_HOME"];
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments.split_whitespace())
            .current_dir(self.path(dir))
            .stdin(Stdio::null())
            .env_clear();
        command.envs(std::env::vars_os().filter(|(name, _)| kept.iter().any(|kept| name == kept)));
        command.env("JUDGE_CACHE_DIR", self.path("cache"));
        command
    }

    pub fn judge(&self, kit: &str, arguments: &str) -> Command {
        self.command(JUDGE, kit, arguments)
    }

    /// Milliseconds for each start of a trivial Rust program, started `count` times on all cores.
    pub fn process_start_ms(&self, count: usize) -> f64 {
        if !self.path("trivial/trivial").exists() {
            self.write("trivial/trivial.rs", "fn main() {}");
            timed(&mut self.command("rustc", "trivial", "-O trivial.rs"), 0);
        }
        self.start_ms(count, || {
            let mut command = Command::new(self.path("trivial/trivial"));
            command.env_clear();
            command
        })
    }

    /// The same for any command.
    pub fn start_ms(&self, count: usize, command: impl Fn() -> Command) -> f64 {
        let started = Instant::now();
        std::thread::scope(|scope| {
            for _ in 0..self.cores {
                let mut command = command();
                scope.spawn(move || {
                    (0..count / self.cores)
                        .for_each(|_| assert!(command.status().unwrap().success()))
                });
            }
        });
        started.elapsed().as_secs_f64() * 1000.0 / count as f64
    }

    /// Prints one line, and notes whether `figure` is within its target.
    pub fn report(&mut self, what: &str, sides: &str, figure: f64, target: f64) {
        self.all_met &= figure <= target;
        let outcome = if figure <= target { "met" } else { "MISSED" };
        println!("{what}: {figure:.3} (at most {target}: {outcome})\n    {sides}");
    }

    pub fn compare(&mut self, what: &str, [ours, theirs]: [f64; 2], target: f64) {
        self.report(what, &format!("{ours:.1} ms against {theirs:.1} ms"), ours / theirs, target);
    }
}

/// Milliseconds that a command takes, and what it printed. It must end with `exit`.
pub fn timed(command: &mut Command, exit: i32) -> (f64, String) {
    let started = Instant::now();
    let Output { status, stdout, stderr } = command.output().unwrap();
    let (ms, stdout) =
        (started.elapsed().as_secs_f64() * 1000.0, String::from_utf8(stdout).unwrap());
    assert_eq!(
        status.code(),
        Some(exit),
        "{command:?}\n{stdout}{}",
        String::from_utf8_lossy(&stderr)
    );
    (ms, stdout)
}

/// The median of each side over some rounds, after one round to warm up. The sides take turns, so
/// a change in the machine's load falls on all of them.
pub fn medians<const SIDES: usize>(
    rounds: usize,
    round: impl FnMut(usize) -> [f64; SIDES],
) -> [f64; SIDES] {
    let all: Vec<[f64; SIDES]> = (0..=rounds).map(round).collect();
    std::array::from_fn(|side| {
        let mut times: Vec<f64> = all[1..].iter().map(|round| round[side]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

/// The peak resident memory of the `judge` process itself, in MiB, as Linux reports it.
pub fn peak_mib(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut peak_kib = f64::NAN;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let figure = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak_kib = figure.unwrap_or(peak_kib);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    peak_kib / 1024.0
}

/// A `HashSet` search for the knight. Each `edit` gives different machine code and the same answers.
pub fn edited_search(edit: usize) -> String {
    let source = fs::read_to_string("solutions/minimum_knight_moves.rs").unwrap();
    assert!(source.contains("if square == (x, y) {"), "the worked solution has changed");
    source.replace(
        "if square == (x, y) {",
        &format!("if square == (x, y) || moves > {} {{", 1000 + edit),
    )
}
