//! What is done once for a toolchain: building the runtime, and finding how to link to it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cache::Held;
use super::glue::{Call, Crate, Form};
use super::runtime::channel::ANSWER;
use super::rustc::{self, Outcome};
use super::toolchain::linker_help;
use super::{Builder, Profile, Whole, write_files};
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::kit::Signature;
use crate::sandbox::{Access, Budget, Feed, Job};

pub const PROGRAM_FILE: &str = "program";
const LIMIT_MS: u64 = 300_000;

const RUNTIME: [(&str, &str); 9] = [
    ("lib.rs", concat!(include_str!("runtime/mod.rs"), "pub mod rng;\n")),
    ("channel.rs", include_str!("runtime/channel.rs")),
    ("decode.rs", include_str!("runtime/decode.rs")),
    ("encode.rs", include_str!("runtime/encode.rs")),
    ("nodes.rs", include_str!("runtime/nodes.rs")),
    ("serve.rs", include_str!("runtime/serve.rs")),
    ("meter.rs", include_str!("runtime/meter.rs")),
    ("trace.rs", include_str!("runtime/trace.rs")),
    ("rng.rs", include_str!("../values/rng.rs")),
];

/// A static solver starts sooner and never needs to open a file.
const STATIC: [&str; 2] = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];
/// Only LLD knows all of these. They skip work that makes a solver smaller but no faster.
const QUICK_LINK: &str = "-Clink-arg=-Wl,--threads=1,--build-id=none,-O0,--no-gc-sections";

pub fn runtime_digest() -> Digest {
    Digest::of_parts(RUNTIME.map(|(_, text)| text))
}

pub struct Runtime {
    pub library: PathBuf,
    pub link_flags: Vec<String>,
    _held: Held,
}

impl Runtime {
    fn new(held: Held, link_flags: Vec<String>) -> Self {
        Self { library: held.path().to_owned(), link_flags, _held: held }
    }
}

/// A built solver.
#[derive(Debug)]
pub struct Program {
    /// Covers its source, its flags and the toolchain.
    pub key: Digest,
    pub(super) body: Body,
}

#[derive(Debug)]
pub(super) enum Body {
    Solver {
        file: Held,
        /// What it must read in order to start: nothing, if it is static.
        libraries: Vec<PathBuf>,
    },
    Whole(Box<Whole>),
}

impl Program {
    pub fn whole(&self) -> Option<&Whole> {
        if let Body::Whole(whole) = &self.body { Some(whole) } else { None }
    }

    /// Makes a whole program stand in for this function, on JSON lines.
    pub fn standing_in_for(mut self, signature: &Signature) -> Self {
        if let Body::Whole(whole) = &mut self.body {
            whole.function = Some(signature.clone());
        }
        self
    }

    pub fn job(&self, budget: Budget) -> Job {
        let (file, libraries) = match &self.body {
            Body::Solver { file, libraries } => (file, libraries),
            Body::Whole(whole) => return whole.job(budget),
        };
        let access = if libraries.is_empty() {
            Access::Solver
        } else {
            Access::ReadingSolver(Access::paths(libraries))
        };
        let (program, folder) = (file.path().into(), "/".into());
        Job { program, arguments: Vec::new(), environment: Vec::new(), folder, access, budget }
    }
}

fn is_static(link_flags: &[String]) -> bool {
    link_flags.iter().any(|flag| flag == STATIC[0])
}

impl Builder {
    pub fn links_statically(&self) -> Result<bool> {
        Ok(is_static(&self.runtime()?.link_flags))
    }

    pub(super) fn cached_program(&self, key: Digest) -> Option<Program> {
        let (file, note) = self.cache.read_file(key, "")?;
        Some(self.program(file, key, note == [1]))
    }

    pub(super) fn keep_program(
        &self,
        key: Digest,
        profile: Profile,
        folder: &Path,
    ) -> Result<Program> {
        let (is_static, built) = (self.links_statically()?, folder.join(PROGRAM_FILE));
        let file = match profile {
            Profile::Throwaway => self.cache.hold(&built, "")?,
            _ => self.cache.write_file(key, &built, "", &[u8::from(is_static)])?,
        };
        Ok(self.program(file, key, is_static))
    }

    fn program(&self, file: Held, key: Digest, is_static: bool) -> Program {
        let libraries = if is_static { Vec::new() } else { self.toolchain.library_paths() };
        Program { key, body: Body::Solver { file, libraries } }
    }

    pub(super) fn runtime(&self) -> Result<&Runtime> {
        self.runtime.get_or_init(|| self.load_runtime()).as_ref().map_err(Error::clone)
    }

    fn load_runtime(&self) -> Result<Runtime> {
        let (library_key, flags_key) =
            (self.identity.with("runtime"), self.identity.with("link flags"));
        let library = match self.cache.read_file(library_key, ".rlib") {
            Some((library, _)) => library,
            None => self.build_runtime(library_key)?,
        };
        if let Some(flags) =
            self.cache.read(flags_key).and_then(|bytes| serde_json::from_slice(&bytes).ok())
        {
            return Ok(Runtime::new(library, flags));
        }
        let mut flags = Vec::new();
        if cfg!(target_os = "linux") && self.static_linking {
            let choices = [&[STATIC[0], STATIC[1], QUICK_LINK][..], &STATIC];
            let mut choices = choices
                .into_iter()
                .map(|flags| flags.iter().map(|flag| (*flag).to_owned()).collect::<Vec<_>>());
            flags = choices
                .find(|flags| self.try_linking(library.path(), flags).is_ok())
                .unwrap_or_default();
        }
        if flags.is_empty() {
            self.try_linking(library.path(), &flags)?;
        }
        self.cache.write(flags_key, &serde_json::to_vec(&flags).unwrap_or_default());
        Ok(Runtime::new(library, flags))
    }

    fn build_runtime(&self, key: Digest) -> Result<Held> {
        let folder = self.cache.folder()?;
        write_files(
            folder.path(),
            &RUNTIME.map(|(name, text)| (name.to_owned(), text.to_owned())),
        )?;
        let flags = "lib.rs --crate-name=judge_runtime --crate-type=rlib --edition=2024 -Copt-level=3 -Cembed-bitcode=no -o runtime.rlib";
        let flags: Vec<String> = flags.split(' ').map(str::to_owned).collect();
        let outcome = rustc::run(self, &flags, None, folder.path(), LIMIT_MS)?;
        built(
            outcome,
            "the compiler cannot build judge's own runtime",
            "run `judge doctor`; reinstalling Rust may help",
        )?;
        self.cache.write_file(key, &folder.path().join("runtime.rlib"), ".rlib", &[])
    }

    /// Fails unless a correct solution can be built and run right now.
    pub fn prove_linking(&self) -> Result<()> {
        let runtime = self.runtime()?;
        self.try_linking(&runtime.library, &runtime.link_flags)
    }

    fn try_linking(&self, library: &Path, flags: &[String]) -> Result<()> {
        let text = "fn probe() -> bool { std::thread::spawn(|| true).join().unwrap() }";
        let call = Call::solver(&Signature::parse("fn probe() -> bool")?);
        let (written, folder) = (Crate::new(text, &call, Form::likely(text)), self.cache.folder()?);
        let all_flags = [flags, &["-Cstrip=symbols".to_owned()]].concat();
        let outcome =
            self.link_with(library, &written, "2024", all_flags, folder.path(), LIMIT_MS)?;
        built(outcome, "this machine cannot link a Rust program", linker_help())?;
        let file = self.cache.hold(&folder.path().join(PROGRAM_FILE), "")?;
        let budget = Budget::of(Duration::from_secs(30), 256, 1 << 20);
        let program = self.program(file, self.identity, is_static(flags));
        let run = self.sandbox.run(&program.job(budget), Feed::Bytes(&[0; 4]), &|| false)?;
        if run.replies.read(0..6).is_ok_and(|reply| reply == [ANSWER, 1, 0, 0, 0, 1]) {
            return Ok(());
        }
        let printed = run.stderr.text(1000).unwrap_or_default();
        let ending = run.measurement.ending;
        let message = format!("a correct solution {ending} in the sandbox\n{}", printed.trim());
        let help = "if the cache is on a disk mounted `noexec`, set JUDGE_CACHE_DIR to another";
        Err(Error::judge(Diagnostic::new(message).help(help)))
    }
}

fn built(outcome: Outcome, what: &str, help: &str) -> Result<()> {
    let cause = match outcome {
        Outcome::Built => return Ok(()),
        Outcome::Stopped(limit) => format!("it overran its limit ({limit:?})"),
        Outcome::Failed(errors) => errors.first().map(rustc::Message::plain).unwrap_or_default(),
    };
    Err(Error::judge(
        Diagnostic::new(format!("{what}: {}", crate::words::clipped(&cause, 1000))).help(help),
    ))
}
