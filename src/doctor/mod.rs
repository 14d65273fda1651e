//! Checks the machine by trying things: the toolchain, the cache, each protection, and its speed.

mod languages;
#[cfg(test)]
#[allow(dead_code, reason = "it is compiled as a solver; here it is only linted")]
mod probe;

use std::net::TcpListener;

use serde::Serialize;

pub use languages::{Installed, languages};

use crate::build::{Call, PROOF_LIMIT_MS, Profile, Unit};
use crate::cancel::Cancel;
use crate::error::{Context, Diagnostic, Error, Result};
use crate::judging::{Calls, Driver, Engine};
use crate::kit::formats::{Fault, Overflow};
use crate::kit::languages::Languages;
use crate::kit::{Limits, Linter, Signature, SourceSet};
use crate::sandbox::Shortfall;
use crate::values::{Value, wire};
use crate::words::{duration, listed};

/// The probe's work on the machine that the bundled limits were set on; see docs/performance.md.
const USUAL_WORK_MS: f64 = 280.0;
const SLOW: f64 = 1.5;
const REPORT_IT: &str = "report this as a fault in judge";

#[derive(Serialize)]
pub struct Finding {
    pub name: &'static str,
    pub ok: bool,
    pub detail: String,
    /// How to fix it, if it is not ok.
    pub help: Option<String>,
}

impl Finding {
    fn new(name: &'static str, ok: bool, detail: impl Into<String>, help: &str) -> Self {
        Self { name, ok, detail: detail.into(), help: (!ok).then(|| help.to_owned()) }
    }

    fn good(name: &'static str, detail: String) -> Self {
        Self { name, ok: true, detail, help: None }
    }
}

pub fn examine(engine: &Engine) -> Result<Vec<Finding>> {
    engine.report("Trying this machine", None);
    let builder = engine.builder();
    builder.prove_linking()?;
    let toolchain = builder.toolchain();
    let cache = engine.cache();
    let linking = match builder.links_statically()? {
        true if builder.links_quickly() => "static linking, to a ready image",
        true => "static linking",
        false => "dynamic linking",
    };
    let usage = format!(
        "{}, {} of {} MiB used",
        cache.root().display(),
        cache.size() >> 20,
        cache.cap_bytes >> 20
    );
    let compiler = format!("rustc {} at {}", toolchain.version, toolchain.rustc.display());
    let help =
        "the usual folder cannot be written, so every run starts afresh; set JUDGE_CACHE_DIR";
    let mut findings = vec![
        Finding::good("compiler", compiler),
        Finding::good("linker", format!("{}, {linking}", toolchain.linker.display())),
        Finding::new("cache", !cache.is_temporary(), usage, help),
    ];
    findings.extend(Linter::ALL.map(|linter| installed(engine, linter)));
    let signature = Signature::parse("fn attempt(what: String, target: String) -> bool")?;
    let prober = Prober { engine, call: Call::solver(&signature), signature };
    let program = prober.build(include_str!("probe.rs"))?;
    let program = program.ok_or_else(|| {
        Error::judge(Diagnostic::new("a correct solution does not compile").help("reinstall Rust"))
    })?;
    findings.extend(prober.protections(&program)?);
    findings.extend(prober.limits(&program)?);
    findings.push(inherited_limits());
    Ok(findings)
}

fn installed(engine: &Engine, linter: Linter) -> Finding {
    match engine.builder().prove_linter(linter) {
        Ok(path) => Finding::good(linter.name(), path.display().to_string()),
        Err(error) => {
            let cause = error.diagnostics.into_iter().next();
            let (detail, help) = cause.map(|one| (one.message, one.help)).unwrap_or_default();
            Finding { name: linter.name(), ok: false, detail, help }
        }
    }
}

fn inherited_limits() -> Finding {
    let low = Shortfall::under(Limits::default().memory_mib);
    let detail = match low.is_empty() {
        true => "this machine's own limits leave room for the usual ones".to_owned(),
        false => format!("this machine {}", listed(&low, "and")),
    };
    let help = "a crash that such a limit may have caused is a judge error, not a verdict; raise the limit where judge is started";
    Finding::new("ulimit", low.is_empty(), detail, help)
}

struct Prober<'a> {
    engine: &'a Engine<'a>,
    signature: Signature,
    call: Call,
}

impl Prober<'_> {
    fn build(&self, text: &str) -> Result<Option<Calls<'_>>> {
        let sources = SourceSet::single("probe.rs", text);
        let languages = Languages::built_in()?;
        let unit = Unit {
            sources: &sources,
            language: languages.rust(),
            target: crate::build::Target::Called(&self.call),
            overflow: Overflow::Wrap,
            is_linted: false,
            profile: Profile::Throwaway,
            limit_ms: PROOF_LIMIT_MS,
            cancel: Cancel::never(),
        };
        let program = self.engine.builder().build(unit)?.ready();
        Ok(program.map(|program| Calls::of(self.engine, program, sources)))
    }

    /// Whether the attempt succeeded, and how long it took.
    fn run(
        &self,
        program: &Calls,
        what: &str,
        target: &str,
        limits: Limits,
    ) -> Result<(Result<bool, Fault>, f64)> {
        let input = Value::List([what, target].map(|text| Value::Str(text.to_owned())).into());
        let input = wire::encode(&self.signature.input, &input).into();
        let run = program.run(&input, limits, Cancel::never())?;
        let has_succeeded = run.reply.map(|answer| answer.bytes().is_ok_and(|bytes| *bytes == [1]));
        Ok((has_succeeded.map_err(|failure| failure.fault()), run.usage.time_ms))
    }

    fn protections(&self, program: &Calls) -> Result<Vec<Finding>> {
        let folder = self.engine.cache().folder()?;
        let file = folder.path().join("secret");
        std::fs::write(&file, "secret").writing(&file)?;
        let file = file.to_string_lossy();
        let listener = TcpListener::bind("127.0.0.1:0")
            .and_then(|listener| Ok((listener.local_addr()?, listener)));
        let address = listener.as_ref().map(|(address, _)| address.to_string()).ok();
        let on_linux = |help| match cfg!(target_os = "linux") {
            true => help,
            false => "only Linux can enforce this; judge strangers' code there",
        };
        let landlock = on_linux(
            "this needs Landlock: Linux 5.13 or later with `landlock` in its `lsm=` list, and a container that allows it (Docker 23 or later); JUDGE_DISABLE must not name it",
        );
        let seccomp = on_linux(
            "this needs seccomp filters: a kernel with CONFIG_SECCOMP_FILTER, and a container or emulator that allows them; JUDGE_DISABLE must not name seccomp",
        );
        let attempts = [
            ("files", "read", Some(&*file), "read a file", landlock),
            ("writes", "write", Some(&*file), "write a file", landlock),
            ("network", "connect", address.as_deref(), "open a connection", seccomp),
            ("processes", "fork", Some(""), "start a process", seccomp),
            ("signals", "signal", Some(""), "signal another process", seccomp),
            ("environment", "environment", Some(""), "see your environment", REPORT_IT),
        ];
        let finding = |name, who: &str, action: &str, managed: bool, help| {
            let can = if managed { "CAN" } else { "cannot" };
            Finding::new(name, !managed, format!("{who} {can} {action}"), help)
        };
        let mut findings = Vec::new();
        for (name, what, target, action, help) in attempts {
            let Some(target) = target else {
                let detail = "not tried: this machine has no loopback interface";
                findings.push(Finding::new(name, false, detail, "bring it up, and run this again"));
                continue;
            };
            let managed = self.run(program, what, target, Limits::default())?.0 == Ok(true);
            findings.push(finding(name, "a solution", action, managed, help));
        }
        let including = format!(
            "fn attempt(_: String, _: String) -> bool {{ include_str!({file:?}).is_empty() }}"
        );
        let managed = self.build(&including)?.is_some();
        findings.push(finding("compiling", "the compiler", "read your files", managed, landlock));
        Ok(findings)
    }

    fn limits(&self, program: &Calls) -> Result<Vec<Finding>> {
        let within = |time_ms| Limits { time_ms, ..Limits::default() };
        let run = |what, limits| self.run(program, what, "", limits);
        let (time, _) = run("work", within(5))?;
        let (memory, _) = run("memory", Limits { memory_mib: 32, ..within(10_000) })?;
        let mut quickest = f64::MAX;
        for _ in 0..3 {
            quickest = quickest.min(run("work", within(60_000))?.1);
        }
        let slowness = quickest / USUAL_WORK_MS;
        let speed = format!(
            "a fixed task takes {}; the bundled limits assume {}",
            duration(quickest),
            duration(USUAL_WORK_MS)
        );
        let advice = format!(
            "this machine is slow: use `--time-factor {0}`, or set JUDGE_TIME_FACTOR={0}",
            slowness.ceil()
        );
        let is_quick = slowness <= SLOW * self.engine.settings.time_factor.max(1.0);
        let limit = |name, holds, what| {
            let not = if holds { "" } else { "NOT " };
            Finding::new(name, holds, format!("a solution that {what} is {not}stopped"), REPORT_IT)
        };
        Ok(vec![
            limit("time", time == Err(Fault::TimeLimit), "runs too long"),
            limit("memory", memory == Err(Fault::MemoryLimit), "uses too much memory"),
            Finding::new("speed", is_quick, speed, &advice),
        ])
    }
}
