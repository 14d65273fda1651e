//! Finds the user's Rust compiler and linker.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::Cache;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};

/// The first release with edition 2024.
const OLDEST_MINOR: u32 = 85;
/// These stand in for a compiler, but need files or a network that a confined build cannot reach.
const WRAPPERS: [&str; 4] = ["ccache", "sccache", "distcc", "icecc"];

pub struct Toolchain {
    /// The compiler itself: rustup's proxy costs tens of milliseconds on every call.
    pub rustc: PathBuf,
    pub(super) sysroot: PathBuf,
    pub version: String,
    /// With the commit, which tells nightlies apart.
    pub release: String,
    pub linker: PathBuf,
    pub identity: Digest,
}

impl Toolchain {
    pub fn find(cache: &Cache) -> Result<Self> {
        let name = env::var_os("RUSTC").filter(|name| !name.is_empty()).unwrap_or("rustc".into());
        let found = all_on_path(name.as_ref()).next().ok_or_else(|| {
            let help = "install it from https://rustup.rs, then open a new terminal";
            let message = format!("the Rust compiler, `{}`, was not found", name.display());
            Error::judge(Diagnostic::new(message).help(help))
        })?;
        let linker = all_on_path("cc".as_ref()).next().ok_or_else(|| {
            let message = "the linker, `cc`, was not found, and Rust needs it";
            Error::judge(Diagnostic::new(message).help(linker_help()))
        })?;
        let key = choice_digest(&found);
        let known = cache.read_value(key).filter(|old: &Answer| old.stamp == stamp(&old.rustc).0);
        let ask_anew = || ask(&found).inspect(|answer| cache.write_value(key, answer));
        let answer = known.map_or_else(ask_anew, Ok)?;
        let Answer { rustc, sysroot, release, stamp: rustc_stamp } = answer;
        let version = release.split_whitespace().nth(1).unwrap_or("unknown").to_owned();
        if version.split('.').nth(1).and_then(|minor| minor.parse().ok()) < Some(OLDEST_MINOR) {
            let message =
                format!("rustc {version} is too old: solutions need 1.{OLDEST_MINOR} or later");
            return Err(Error::judge(Diagnostic::new(message).help("run `rustup update`")));
        }
        let identity = Digest::of(&release).with(rustc_stamp).with(stamp(&linker));
        Ok(Self { rustc, sysroot, version, release, linker, identity })
    }

    /// What the compiler and linker need to read. Never a whole prefix such as /usr or /usr/local,
    /// where a kit might be kept.
    pub(super) fn readable_paths(&self) -> Vec<PathBuf> {
        let real_linker = self.linker.canonicalize().unwrap_or_else(|_| self.linker.clone());
        let prefix_of = |program: &Path| program.ancestors().nth(2).map(Path::to_owned);
        let mut paths =
            [self.library_paths(), vec![self.rustc.clone(), real_linker.clone()]].concat();
        let prefixes = [self.sysroot.clone(), "/usr".into()];
        for prefix in prefixes.into_iter().chain(prefix_of(&real_linker)) {
            paths.extend(["bin", "lib", "lib64", "libexec"].map(|folder| prefix.join(folder)));
            // A toolchain from conda, or a cross compiler, keeps its libraries under its target's name.
            let entries = std::fs::read_dir(prefix).into_iter().flatten().flatten();
            let own = entries.filter(|one| one.file_name().to_string_lossy().contains("-linux-"));
            paths.extend(own.map(|entry| entry.path()));
        }
        paths.push("/bin".into());
        paths
    }

    /// What a dynamically linked program needs to read in order to start.
    pub(super) fn library_paths(&self) -> Vec<PathBuf> {
        ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/nix/store"]
            .map(PathBuf::from)
            .into()
    }

    /// All that the compiler gets of the environment, since `env!` can read it.
    pub fn environment(&self, folder: &Path) -> Vec<(String, OsString)> {
        let linker_dir = self.linker.parent().unwrap_or(Path::new("/usr/bin"));
        let path =
            env::join_paths([linker_dir, "/usr/bin".as_ref(), "/bin".as_ref()]).unwrap_or_default();
        let mut variables = vec![("PATH".to_owned(), path), ("TMPDIR".to_owned(), folder.into())];
        if cfg!(target_os = "macos") {
            let sdk = ["SDKROOT", "DEVELOPER_DIR"].into_iter();
            variables.extend(sdk.filter_map(|name| Some((name.to_owned(), env::var_os(name)?))));
        }
        variables
    }
}

pub(super) fn linker_help() -> &'static str {
    if cfg!(target_os = "macos") {
        "run `xcode-select --install`"
    } else {
        "run `sudo apt install build-essential` (Debian, Ubuntu, WSL) or `sudo dnf install gcc` (Fedora)"
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Answer {
    rustc: PathBuf,
    sysroot: PathBuf,
    release: String,
    stamp: [u8; 32],
}

#[derive(PartialEq)]
pub(super) enum ExitCode {
    Counts,
    /// A `locate` script may end on a test that fails.
    Ignored,
}

/// What a tool says about itself, or its error. Asking from / keeps a rust-toolchain file or the
/// like in a student's folder from choosing the version.
pub(super) fn answer_of(
    tool: &OsStr,
    arguments: &[OsString],
    exit: ExitCode,
) -> Result<String, String> {
    let output = Command::new(tool).args(arguments).current_dir("/").stdin(Stdio::null()).output();
    let output = output.map_err(|cause| cause.to_string())?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
    let has_failed = exit == ExitCode::Counts && !output.status.success();
    match text(&output.stderr) {
        _ if !has_failed && !output.stdout.is_empty() => Ok(text(&output.stdout)),
        error if has_failed && error.is_empty() => Err(format!("it ended with {}", output.status)),
        error => Err(error),
    }
}

fn ask(found: &Path) -> Result<Answer> {
    let print = |argument: &str| {
        answer_of(found.as_os_str(), &[argument.into()], ExitCode::Counts).map_err(|cause| {
            let message = format!("{} does not work: {cause}", found.display());
            let help = "run `rustup default stable`, or install Rust from https://rustup.rs";
            Error::judge(Diagnostic::new(message).help(help))
        })
    };
    let sysroot = PathBuf::from(print("--print=sysroot")?);
    let release = print("--version")?;
    let rustc =
        Some(sysroot.join("bin/rustc")).filter(|own| own.is_file()).unwrap_or(found.to_owned());
    Ok(Answer { stamp: stamp(&rustc).0, rustc, sysroot, release })
}

/// Changes when `rustc` could come to mean another compiler.
fn choice_digest(found: &Path) -> Digest {
    let rustup_home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let rustup_home =
        rustup_home.or_else(|| Some(env::home_dir()?.join(".rustup"))).unwrap_or_default();
    stamp(found)
        .with(stamp(&rustup_home.join("settings.toml")))
        .with(env::var_os("RUSTUP_TOOLCHAIN").unwrap_or_default().as_encoded_bytes())
}

/// Changes when the file at this path does.
pub(super) fn stamp(path: &Path) -> Digest {
    let facts = path
        .metadata()
        .ok()
        .map(|about| (about.ino(), about.len(), about.mtime(), about.mtime_nsec()));
    Digest::of_value(&facts).with(path.as_os_str().as_encoded_bytes())
}

pub(super) fn all_on_path(name: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let candidates: Vec<PathBuf> = match name.components().count() {
        // A relative entry would find a program in a student's folder.
        ..=1 => env::split_paths(&env::var_os("PATH").unwrap_or_default())
            .filter(|dir| dir.is_absolute())
            .map(|dir| dir.join(name))
            .collect(),
        _ => std::path::absolute(name).into_iter().collect(),
    };
    let is_program = |path: &PathBuf| {
        path.metadata()
            .is_ok_and(|about| about.is_file() && about.permissions().mode() & 0o111 != 0)
    };
    let is_wrapper = |path: &PathBuf| {
        path.canonicalize().is_ok_and(|real| WRAPPERS.iter().any(|name| real.ends_with(name)))
    };
    candidates.into_iter().filter(is_program).filter(move |path| !is_wrapper(path))
}
