//! What a set of sources is built into, and what that asks of the compiler.

use std::path::Path;

use super::{Call, Foreign, Program};
use crate::kit::Package;

/// The name of the crate that a group of tests becomes.
pub(super) const TESTS_CRATE: &str = "judge_tests";

#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// It starts at its own `main`.
    Program,
    /// A harness calls it.
    Called(&'a Call),
    /// A harness in its own language calls it.
    Foreign(Foreign<'a>),
    /// A crate for tests to use. It cannot see them, or the runtime.
    Library(&'a Package),
    /// A file of `#[test]`s with these paths, linked to such a crate.
    Tests { package: &'a Package, library: &'a Program, paths: &'a [String] },
}

impl<'a> Target<'a> {
    pub(super) fn call(self) -> Option<&'a Call> {
        if let Self::Called(call) = self { Some(call) } else { None }
    }

    /// Whether only `rustc` can build it, whatever commands the kit gives Rust.
    pub fn is_rust(self) -> bool {
        !matches!(self, Self::Program | Self::Foreign(_))
    }

    pub(super) fn flags(self) -> Vec<String> {
        match self {
            Self::Program | Self::Called(_) | Self::Foreign(_) => {
                crate_flags("solution", "bin", &[])
            }
            Self::Library(Package { name, features }) => {
                [crate_flags(name, "rlib", features), vec!["-Cembed-bitcode=no".into()]].concat()
            }
            Self::Tests { package, .. } => tests_flags(package),
        }
    }

    /// The solution that it links to, by the name that it uses.
    pub(super) fn library(self) -> Option<(&'a str, &'a Path)> {
        let Self::Tests { package, library, .. } = self else { return None };
        Some((&package.name, library.file()?))
    }
}

pub(super) fn tests_flags(package: &Package) -> Vec<String> {
    [crate_flags(TESTS_CRATE, "bin", &package.features), vec!["--cfg=test".into()]].concat()
}

fn crate_flags(name: &str, kind: &str, features: &[String]) -> Vec<String> {
    let features = features.iter().map(|feature| format!("--cfg=feature={feature:?}"));
    [format!("--crate-name={name}"), format!("--crate-type={kind}")]
        .into_iter()
        .chain(features)
        .collect()
}
