//! Where a CI service gets `judge`, and the commands that install it from there.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::{Service, Setup, VERSION, refuse, word};
use crate::digest::Digest;
use crate::error::{Diagnostic, Result};
use crate::kit::{Kit, files};

/// The binary's name in an autograder's zip.
const ZIPPED_BINARY: &str = "judge-binary";
const GET_A_BINARY: &str =
    "give the release whose name ends in x86_64-linux, which scripts/build-release makes";

/// A SHA-256 checksum, in lower-case hex.
#[derive(Clone, PartialEq)]
pub struct Checksum(String);

impl FromStr for Checksum {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        (text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit()))
            .then(|| Self(text.to_ascii_lowercase()))
            .ok_or("write the 64 hex digits that start the binary's .sha256 file")
    }
}

/// Each `String` is safe to put in a script.
pub(super) enum Source {
    Git { url: String, rev: Option<String> },
    Folder { path: PathBuf, in_script: String },
    Download { url: String, checksum: Checksum },
    File { bytes: Vec<u8>, in_script: String, checksum: Checksum },
}

impl Source {
    pub fn of(kit: &Kit, setup: &Setup) -> Result<Self> {
        if setup.install_from.contains("://") {
            Self::at_url(setup)
        } else if setup.rev.is_some() {
            let help = "write the URL in full, as in https://host/path.git";
            refuse("`--rev` goes with a git URL", help)
        } else {
            Self::at_path(kit, setup)
        }
    }

    fn at_url(setup: &Setup) -> Result<Self> {
        let url = word("--install-from", setup.install_from)?.to_owned();
        let name = url.rsplit('/').next().unwrap_or_default();
        let is_named_as_a_release =
            name.starts_with("judge-") && (name.contains("64-linux") || name.contains("64-macos"));
        match setup.sha256 {
            None if is_named_as_a_release => refuse(
                "a binary at a URL needs its checksum",
                "add `--sha256` with the 64 hex digits that start its .sha256 file",
            ),
            None => {
                let rev = setup.rev.map(|rev| word("--rev", rev)).transpose()?;
                Ok(Self::Git { url, rev: rev.map(str::to_owned) })
            }
            Some(_) if !["https://", "http://"].iter().any(|start| url.starts_with(start)) => {
                refuse(format!("a binary cannot be fetched from {url}"), "give an https:// URL")
            }
            Some(_) if is_named_as_a_release && !name.ends_with("x86_64-linux") => {
                refuse(format!("{name} is not a program for Linux on x86-64"), GET_A_BINARY)
            }
            Some(checksum) => Ok(Self::Download { url, checksum: checksum.clone() }),
        }
    }

    fn at_path(kit: &Kit, setup: &Setup) -> Result<Self> {
        let given = setup.install_from;
        let is_zipped = setup.service == Service::Gradescope;
        let path = if is_zipped { PathBuf::from(given) } else { kit.path(given) };
        let in_script = |name_in_zip: &str| {
            if is_zipped {
                Ok(format!("\"$source/{name_in_zip}\""))
            } else if Path::new(given).is_absolute() || given.contains("..") {
                let message = "a workflow can install only from a path inside its own repository";
                refuse(message, "give a URL, or a path within the kit")
            } else {
                Ok(word("--install-from", given)?.to_owned())
            }
        };
        if !path.is_file() {
            check_source(&path)?;
            if setup.sha256.is_some() {
                return refuse("`--sha256` goes with a binary", "leave it out for a folder");
            }
            return Ok(Self::Folder { in_script: in_script("judge")?, path });
        }
        let bytes = std::fs::read(&path).map_err(|cause| {
            files::error(&path, format!("cannot read it: {cause}"), "check its permissions")
        })?;
        if !is_for_linux_on_x86(&bytes) {
            let message = "this is not a program for Linux on x86-64";
            return Err(files::error(&path, message, GET_A_BINARY));
        }
        let checksum = Checksum(Digest::of(&bytes).to_string());
        if setup.sha256.is_some_and(|expected| *expected != checksum) {
            let message = format!("its checksum is {}, not the one given", checksum.0);
            return Err(files::error(&path, message, "fetch the binary again"));
        }
        Ok(Self::File { in_script: in_script(ZIPPED_BINARY)?, bytes, checksum })
    }

    pub fn is_compiled_there(&self) -> bool {
        matches!(self, Self::Git { .. } | Self::Folder { .. })
    }

    /// Shell lines that leave `judge` in the folder `bin` of `root`.
    pub fn commands(&self, root: &str) -> String {
        let cargo = format!("cargo install --locked --root \"{root}\"");
        let (fetch, checksum) = match self {
            Self::Git { url, rev } => {
                let rev = rev.as_ref().map(|rev| format!(" --rev {rev}")).unwrap_or_default();
                return format!("{cargo} --git {url}{rev} --version ={VERSION} judge");
            }
            Self::Folder { in_script, .. } => return format!("{cargo} --path {in_script}"),
            Self::Download { url, checksum } => {
                (format!("curl -fsSL --retry 3 {url} --output"), checksum)
            }
            Self::File { in_script, checksum, .. } => (format!("cp {in_script}"), checksum),
        };
        include_str!("../templates/install-binary.sh")
            .replace("@ROOT@", root)
            .replace("@VERSION@", VERSION)
            .replace("@CHECKSUM@", &checksum.0)
            .replace("@FETCH@", &fetch)
    }

    /// Gives `add` each file that an autograder must carry, with its name in the zip.
    pub fn zip(
        &self,
        mut add: impl FnMut(&str, &[u8]) -> std::io::Result<()>,
    ) -> std::io::Result<()> {
        match self {
            Self::Git { .. } | Self::Download { .. } => Ok(()),
            Self::File { bytes, .. } => add(ZIPPED_BINARY, bytes),
            Self::Folder { path, .. } => {
                // Cargo wants every target that the manifest names, and the problems are built in.
                ["Cargo.toml", "Cargo.lock", "README.md", "src", "benches", "problems", "cases"]
                    .into_iter()
                    .flat_map(|top| files::walk(path, top))
                    .try_for_each(|label| {
                        add(&format!("judge/{label}"), &std::fs::read(path.join(&label))?)
                    })
            }
        }
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        let (message, help) = match self {
            Self::Git { rev: None, .. } => (
                format!(
                    "the installation will fail once that repository moves past version {VERSION}"
                ),
                "pin a commit or tag with `--rev`",
            ),
            Self::File { bytes, .. } if needs_a_loader(bytes) => (
                "this binary is not static, so it may not start with the service's C library"
                    .into(),
                GET_A_BINARY,
            ),
            _ => return None,
        };
        Some(Diagnostic::new(message).help(help))
    }
}

fn check_source(dir: &Path) -> Result<()> {
    let text = std::fs::read_to_string(dir.join("Cargo.toml")).unwrap_or_default();
    let manifest: toml::Table = text.parse().unwrap_or_default();
    let field = |key: &str| manifest.get("package")?.get(key)?.as_str();
    if (field("name"), field("version")) == (Some("judge"), Some(VERSION))
        && dir.join("Cargo.lock").exists()
    {
        return Ok(());
    }
    refuse(
        format!(
            "{} does not hold the source of judge {VERSION}, and is not a binary",
            dir.display()
        ),
        "give `--install-from` a released binary, a checkout of this version, or a git URL such as https://host/judge.git",
    )
}

/// The services' usual machines. This reads the ELF header's class, byte order and processor.
fn is_for_linux_on_x86(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x7fELF\x02\x01") && bytes.get(18..20) == Some(&[62, 0])
}

/// A dynamic program names its loader just after its headers.
fn needs_a_loader(bytes: &[u8]) -> bool {
    bytes.windows(4).take(4096).any(|text| text == b"/ld-")
}
