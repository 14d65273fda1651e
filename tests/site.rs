//! Runs the end-to-end tests in tests/browser, which drive `judge serve` in headless Chromium and Firefox.

use std::io::Write;
use std::path::Path;
use std::process::Command;

fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

/// What the tests need and cannot get here, if anything.
fn missing(folder: &Path) -> Option<&'static str> {
    let has = |program: &str| succeeds(Command::new(program).arg("--version"));
    let has_packages = || {
        folder.join("node_modules/playwright-core").exists()
            || succeeds(Command::new("npm").args(["ci", "--fetch-retries=0"]).current_dir(folder))
    };
    if !has("chromium") {
        Some("there is no `chromium` on the PATH")
    } else if !has("firefox-esr") {
        Some("there is no `firefox-esr` on the PATH")
    } else if !has("npm") {
        Some("there is no `npm` on the PATH")
    } else {
        (!has_packages()).then_some("`npm ci` fails in tests/browser")
    }
}

#[test]
#[ignore = "it takes two minutes; .ci/run includes it"]
fn the_site_works_in_a_browser() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/browser");
    if let Some(reason) = missing(&folder) {
        assert!(std::env::var_os("CI").is_none(), "{reason}");
        // The test runner hides what `eprintln!` writes.
        writeln!(std::io::stderr(), "skipped the browser tests: {reason}").unwrap();
        return;
    }
    let cache = tempfile::tempdir().unwrap();
    let mut tests = Command::new("npm");
    tests.arg("test").current_dir(folder).env("JUDGE_CACHE_DIR", cache.path());
    assert!(tests.env("JUDGE", env!("CARGO_BIN_EXE_judge")).status().unwrap().success());
}
