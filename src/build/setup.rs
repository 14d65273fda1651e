//! What is done once for a toolchain: building the runtime, and finding how to link to it.

use std::path::Path;
use std::time::Duration;

use tempfile::{TempDir, TempPath};

use super::compiler::Outcome;
use super::harness::{Call, Crate, Form};
use super::program::Start;
use super::quick_link::Linker;
use super::runtime::channel::ANSWER;
use super::rust::{PROGRAM_FILE, STRIP, link};
use super::rustc::{self, Message};
use super::tests::ATTRIBUTE;
use super::toolchain::linker_help;
use super::{Builder, CompileError, PROOF_LIMIT_MS, Program, Target, write_files};
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::kit::languages::Languages;
use crate::kit::{Signature, SourceSet};
use crate::sandbox::Budget;
use crate::words::clipped;

const RUNTIME: [(&str, &str); 14] = [
    ("lib.rs", concat!(include_str!("runtime/mod.rs"), "mod assertions; pub mod rng;\n")),
    ("assertions.rs", include_str!("runtime/assertions.rs")),
    ("tests.rs", include_str!("runtime/tests.rs")),
    ("channel.rs", include_str!("runtime/channel.rs")),
    ("class.rs", include_str!("runtime/class.rs")),
    ("decode.rs", include_str!("runtime/decode.rs")),
    ("encode.rs", include_str!("runtime/encode.rs")),
    ("nodes.rs", include_str!("runtime/nodes.rs")),
    ("probe.rs", include_str!("runtime/probe.rs")),
    ("serve.rs", include_str!("runtime/serve.rs")),
    ("meter.rs", include_str!("runtime/meter.rs")),
    ("switch.rs", include_str!("runtime/switch.rs")),
    ("trace.rs", include_str!("runtime/trace.rs")),
    ("rng.rs", include_str!("../values/rng.rs")),
];

/// A static solver starts sooner and never needs to open a file.
const STATIC: [&str; 2] = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];
/// Only LLD knows all of these. They skip work that makes a solver smaller but no faster.
const LESS_WORK: &str = "-Clink-arg=-Wl,--threads=1,--build-id=none,-O0,--no-gc-sections";

/// Needs what a faulty link would break: threads, their own variables, unwinding and the C library.
const PROBE: &str = "fn probe() -> bool {
    thread_local!(static OWN: std::cell::Cell<f64> = const { std::cell::Cell::new(8.0) });
    OWN.set(1.0);
    let thrown = std::thread::spawn(|| std::panic::resume_unwind(Box::new(OWN.get().log2())));
    OWN.get() == 1.0 && thrown.join().is_err_and(|value| value.downcast_ref() == Some(&3.0))
}";

pub(super) fn runtime_digest() -> Digest {
    Digest::of_parts(RUNTIME.map(|(_, text)| text)).with(ATTRIBUTE).with(env!("CARGO_PKG_VERSION"))
}

pub struct Runtime {
    pub(super) library: TempPath,
    pub(super) link_flags: Vec<String>,
}

fn is_static(link_flags: &[String]) -> bool {
    link_flags.iter().any(|flag| flag == STATIC[0])
}

impl Builder {
    pub fn links_statically(&self) -> Result<bool> {
        Ok(is_static(&self.runtime()?.link_flags))
    }

    pub(super) fn runtime(&self) -> Result<&Runtime> {
        self.runtime.get_or_init(|| self.load_runtime()).as_ref().map_err(Error::clone)
    }

    fn load_runtime(&self) -> Result<Runtime> {
        let flags_key = self.identity.with("link flags");
        let flags = "--crate-name=judge_runtime --crate-type=rlib -Copt-level=3 -Cembed-bitcode=no";
        let library = self.own_crate(&RUNTIME, flags, ".rlib")?;
        if let Some(link_flags) = self.cache.read_value(flags_key) {
            return Ok(Runtime { library, link_flags });
        }
        let mut flags = Vec::new();
        if cfg!(target_os = "linux") && self.static_linking {
            let plain = STATIC.map(str::to_owned).to_vec();
            let quick = [&plain[..], &[LESS_WORK.to_owned()]].concat();
            let works = |flags: &Vec<String>| self.try_linking(&library, flags, None).is_ok();
            flags = [quick, plain].into_iter().find(works).unwrap_or_default();
        }
        if flags.is_empty() {
            self.try_linking(&library, &flags, None)?;
        }
        self.cache.write_value(flags_key, &flags);
        Ok(Runtime { library, link_flags: flags })
    }

    pub(super) fn attribute(&self) -> Result<&Path> {
        let flags = "--crate-name=judge_attribute --crate-type=proc-macro -Cstrip=debuginfo";
        let build =
            || self.own_crate(&[("lib.rs", ATTRIBUTE)], flags, std::env::consts::DLL_SUFFIX);
        self.attribute.get_or_init(build).as_deref().map_err(Error::clone)
    }

    /// One of the crates that `judge` brings, from the cache or newly built.
    pub(super) fn own_crate(
        &self,
        files: &[(&str, &str)],
        flags: &str,
        extension: &str,
    ) -> Result<TempPath> {
        let key = self.identity.with(flags);
        if let Some((file, _)) = self.cache.read_file(key, extension) {
            return Ok(file);
        }
        let folder = self.cache.folder()?;
        let files = files.iter().map(|(name, text)| ((*name).to_owned(), (*text).to_owned()));
        write_files(folder.path(), &files.collect::<Vec<_>>())?;
        let flags = format!("lib.rs {flags} --edition=2024 -o {PROGRAM_FILE}");
        let flags: Vec<String> = flags.split(' ').map(str::to_owned).collect();
        let job = rustc::job(self, &flags, &[], folder.path(), PROOF_LIMIT_MS);
        let outcome = rustc::run(self, job, Cancel::never())?;
        let help = "run `judge doctor`; reinstalling Rust may help";
        built(outcome, "the compiler cannot build judge's own runtime", help)?;
        self.cache.write_file(key, &folder.path().join(PROGRAM_FILE), extension, &[])
    }

    /// Fails unless a correct solution can be built and run right now.
    pub fn prove_linking(&self) -> Result<()> {
        let runtime = self.runtime()?;
        self.try_linking(&runtime.library, &runtime.link_flags, None)
    }

    /// Returns the folder that it was built in.
    pub(super) fn build_probe(
        &self,
        library: &Path,
        flags: &[String],
        linker: Option<&Linker>,
    ) -> Result<TempDir> {
        let call = Call::solver(&Signature::parse("fn probe() -> bool")?);
        let sources = SourceSet::single("probe.rs", PROBE);
        let written = Crate::new(&sources, Some(&call), Form::likely(PROBE));
        let folder = self.cache.folder()?;
        let linking = link(&written, "2024", folder.path())?;
        let all_flags = [flags, &linking, &Target::Program.flags(), &[STRIP.to_owned()]].concat();
        let crates = [("judge_runtime", library)];
        let mut job = rustc::job(self, &all_flags, &crates, folder.path(), PROOF_LIMIT_MS);
        linker.iter().for_each(|linker| linker.serve(&mut job));
        let outcome = rustc::run(self, job, Cancel::never())?;
        built(outcome, "this machine cannot link a Rust program", linker_help())?;
        Ok(folder)
    }

    pub(super) fn try_linking(
        &self,
        library: &Path,
        flags: &[String],
        linker: Option<&Linker>,
    ) -> Result<()> {
        let folder = self.build_probe(library, flags, linker)?;
        let file = self.cache.hold(&folder.path().join(PROGRAM_FILE), "")?;
        let program = Program::new(
            self.identity,
            self.tools(Languages::built_in()?.rust())?,
            Start::Harness { file, with_backtraces: false },
            if is_static(flags) { Vec::new() } else { self.toolchain.library_paths() },
        );
        let budget = Budget::of(Duration::from_secs(30), 256, 1 << 20);
        let run = self.sandbox.run(&program.job(budget), &vec![0; 4].into(), Cancel::never())?;
        if *run.replies.bytes()? == [ANSWER, 1, 0, 0, 0, 1] {
            return Ok(());
        }
        let printed = run.stderr.preview(1000);
        let ending = run.measurement.ending;
        let message = format!("a correct solution {ending} in the sandbox\n{}", printed.trim());
        let help = "if the cache is on a disk mounted `noexec`, set JUDGE_CACHE_DIR to another";
        Err(Error::judge(Diagnostic::new(message).help(help)))
    }
}

fn built(outcome: Outcome<Vec<Message>>, what: &str, help: &str) -> Result<()> {
    let cause = match outcome {
        Outcome::Built(_) => return Ok(()),
        Outcome::Stopped(limit) => CompileError::overrun(limit, PROOF_LIMIT_MS).summary,
        Outcome::Failed(errors) => errors.first().map(Message::plain).unwrap_or_default(),
    };
    Err(Error::judge(Diagnostic::new(format!("{what}: {}", clipped(&cause, 1000))).help(help)))
}
