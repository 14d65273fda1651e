use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant, UNIX_EPOCH};

use serde_json::Value;
use tempfile::TempDir;

pub const KNIGHT: &str = "minimum-knight-moves";
pub const DOUBLE: &str = "fn double(x: i32) -> i32";
pub const DOUBLES: &str = "pub fn double(x: i32) -> i32 { 2 * x }\n";

/// `JUDGE_TEST_BINARY` lets the tests run as a user who cannot reach the build folder.
pub static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    std::env::var_os("JUDGE_TEST_BINARY").map_or(env!("CARGO_BIN_EXE_judge").into(), PathBuf::from)
});

/// Shared by the tests of one build, so that the runtime is compiled once.
static CACHE: LazyLock<PathBuf> = LazyLock::new(|| {
    let built = BINARY.metadata().unwrap().modified().unwrap().duration_since(UNIX_EPOCH).unwrap();
    let all = BINARY.with_file_name("test-cache");
    let current = all.join(built.as_nanos().to_string());
    for old in fs::read_dir(all).into_iter().flatten().flatten().filter(|old| old.path() != current)
    {
        let _ = fs::remove_dir_all(old.path());
    }
    current
});

pub struct Kit {
    _folder: TempDir,
    pub root: PathBuf,
    environment: Vec<(String, String)>,
}

impl Kit {
    pub fn empty() -> Self {
        Self::empty_in("kit")
    }

    pub fn empty_in(subfolder: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap().join(subfolder);
        fs::create_dir_all(&root).unwrap();
        Self { _folder: folder, root, environment: Vec::new() }
    }

    /// A kit with one problem, `p`, whose group `main` has a case for each input and answer.
    pub fn with(signature: &str, settings: &str, cases: &[(&str, &str)]) -> Self {
        let kit = Self::empty();
        kit.write("problems/p/problem.toml", format!("signature = \"{signature}\"\n{settings}\n"));
        kit.write("cases/p/main.toml", case_file(cases));
        kit
    }

    pub fn doubling(settings: &str) -> Self {
        Self::with(DOUBLE, settings, &[("x = 1", "2"), ("x = 2", "4")])
    }

    /// A copy of one of the bundled problems.
    pub fn bundled(slug: &str) -> Self {
        let kit = Self::empty();
        for top in ["problems", "cases"] {
            for (path, bytes) in files_below(Path::new(top).join(slug).as_path()) {
                kit.write(&format!("{top}/{slug}/{path}"), bytes);
            }
        }
        kit
    }

    pub fn env(mut self, name: &str, value: impl AsRef<Path>) -> Self {
        self.environment.push((name.to_owned(), value.as_ref().display().to_string()));
        self
    }

    pub fn with_own_cache(self) -> Self {
        let cache = self.path("../cache");
        self.env("JUDGE_CACHE_DIR", cache)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root.join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
        self
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn solve(&self, code: &str) -> &Self {
        self.write("solutions/p.rs", code)
    }

    /// Runs `program` in the kit, with an environment that does not depend on the caller's.
    pub fn process(&self, program: impl AsRef<Path>) -> Command {
        let kept = ["PATH", "HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "CARGO_HOME"];
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.root).stdin(Stdio::null()).env_clear();
        command.envs(std::env::vars_os().filter(|(name, _)| kept.iter().any(|kept| name == kept)));
        command.env("JUDGE_CACHE_DIR", &*CACHE).envs(self.environment.iter().cloned());
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.process(&*BINARY);
        command.args(arguments);
        command
    }

    /// Runs a line in the shell, with `judge` on the path.
    pub fn shell(&self, line: &str) -> Run {
        let script = format!("judge() {{ \"$JUDGE\" \"$@\"; }}\n{line}");
        Run::of(self.process("/bin/sh").args(["-ec", &script]).env("JUDGE", &*BINARY))
    }

    /// The arguments are separated by single spaces.
    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(&arguments.split(' ').collect::<Vec<_>>()))
    }

    pub fn json(&self, arguments: &str, exit: i32) -> Value {
        self.run(&format!("{arguments} --format json")).exits(exit).json()
    }

    /// The result of judging `code` as the solution to `p`.
    pub fn judge(&self, code: &str) -> Value {
        let run = self.solve(code).run("check p --format json");
        let result = run.json()["results"][0].take();
        assert!(result.is_object(), "{run}");
        run.exits(match result["verdict"].as_str() {
            Some("AC") => 0,
            Some("JE") => 3,
            _ => 1,
        });
        result
    }
}

pub fn case_file(cases: &[(&str, &str)]) -> String {
    let case = |(input, expected): &(&str, &str)| match *expected {
        "" => format!("[[case]]\ninput = {{ {input} }}\n"),
        _ => format!("[[case]]\ninput = {{ {input} }}\nexpected = {expected}\n"),
    };
    cases.iter().map(case).collect()
}

/// Every file below a folder, with its path from there.
pub fn files_below(root: &Path) -> Vec<(String, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter().map(Result::unwrap);
    let read = |file: walkdir::DirEntry| {
        (
            file.path().strip_prefix(root).unwrap().display().to_string(),
            fs::read(file.path()).unwrap(),
        )
    };
    entries.filter(|entry| entry.file_type().is_file()).map(read).collect()
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{self}");
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.has(text), "no `{text}` in {self}");
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Self {
        assert!(!self.has(text), "`{text}` in {self}");
        self
    }

    /// Where lines wrap, and how columns are padded, does not matter.
    fn has(&self, text: &str) -> bool {
        let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        flat(&format!("{} {}", self.stdout, self.stderr)).contains(&flat(text))
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self}"))
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "exit {:?}\n--- stdout\n{:.6000}\n--- stderr\n{:.6000}",
            self.code, self.stdout, self.stderr
        )
    }
}

/// The verdict of each case, with spaces between.
pub fn verdicts(result: &Value) -> String {
    let cases = result["cases"].as_array().unwrap().iter();
    cases.map(|case| case["verdict"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// Asserts the verdict of a result or a case, and that its message holds `text`.
#[track_caller]
pub fn assert_verdict(result: &Value, verdict: &str, text: &str) {
    let message = result["message"].as_str().unwrap_or_default();
    assert!(
        result["verdict"] == verdict && message.contains(text),
        "wanted {verdict} `{text}`: {:.3000}",
        result.to_string()
    );
}

/// Waits for something that must happen. The deadline only keeps a failing test from hanging.
#[track_caller]
pub fn eventually<T>(what: &str, mut happened: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(value) = happened() {
            return value;
        }
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Whether this machine enforces a layer. Tests of a missing one say so and end; CI must have both.
pub fn enforces(layer: &str) -> bool {
    static SANDBOX: LazyLock<Value> =
        LazyLock::new(|| Kit::doubling("").solve(DOUBLES).json("check", 0)["sandbox"].take());
    SANDBOX[layer] == true || skip(&format!("no {layer}"))
}

/// Says that a test is being skipped, which under CI fails it. It is always false.
pub fn skip(lack: &str) -> bool {
    assert!(std::env::var_os("CI").is_none(), "{lack} here");
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    // `eprintln!` would be captured.
    let _ = std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("skipped {test}: {lack} here\n").as_bytes(),
    );
    false
}

pub fn zip_of<N: ToString, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, B)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name.to_string(), zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, bytes.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
