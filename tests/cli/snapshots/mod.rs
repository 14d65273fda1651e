//! What judge prints and writes, in full. The .snap files beside this one hold the expected text.

mod commands;
mod problems;
mod verdicts;

use crate::harness::*;

/// Patterns for what differs between runs, machines or releases, and what each is replaced by.
/// Limits are the kit's own, so they stay.
const REDACTIONS: &[(&str, &str)] = &[
    (r"[\d.]+ m?s of ", "[time] of "),
    (r"[\d.]+ MiB of ", "[memory] of "),
    (r#""time_ms":[\d.]+"#, r#""time_ms":[time]"#),
    (r#""memory_kib":\d+"#, r#""memory_kib":[memory]"#),
    (r#" time="[\d.]+""#, r#" time="[time]""#),
    (r"(?m)(pass +)[\d.]+ m?s$", "$1[time]"),
    (r"rounded up, is [\d.]+ m?s", "rounded up, is [time]"),
    (r#""(judge|rustc)":"[^"]+""#, r#""$1":"[version]""#),
    (r"<footer>judge \S+, Rust \S+,", "<footer>judge [version], Rust [version],"),
    (r#"(kit revision |"kit_revision":")[0-9a-f]{16}"#, "$1[revision]"),
    (r"(?s)<style>.*?</style>", "<style>[stylesheet]</style>"),
    // Newer versions of Rust put the thread's id in a panic message.
    (r" \(\d+\) panicked at", " panicked at"),
];

/// On a busy machine, judge says every so often what it is doing, as in "Compiling…".
fn is_progress(line: &str) -> bool {
    line.starts_with(char::is_uppercase) && line.ends_with("…\n")
}

/// Commands that were run in a kit and files that they wrote, as one text.
struct Transcript {
    kit: Kit,
    text: String,
}

impl Transcript {
    fn of(kit: Kit) -> Self {
        Self { kit: kit.env("GITHUB_STEP_SUMMARY", "summary.md"), text: String::new() }
    }

    /// Runs a line in the shell, and records both of its streams and its exit code.
    fn run(&mut self, line: &str) -> &mut Self {
        let run = self.kit.shell(line);
        self.text += &format!("===== $ {line}\n{}", run.stdout);
        let stderr: String =
            run.stderr.split_inclusive('\n').filter(|line| !is_progress(line)).collect();
        if !stderr.is_empty() {
            self.text += &format!("----- stderr\n{stderr}");
        }
        self.text += &format!("----- exit {}\n\n", run.code.unwrap());
        self
    }

    /// Records a file. JSON and HTML are written on one line, so they get line breaks for reading.
    fn file(&mut self, file: &str) -> &mut Self {
        let line_starts: &[&str] = match file.rsplit('.').next() {
            Some("json") => &[r#""results":"#, r#"{"id":"#, r#"{"name":"#, r#"{"max_score":"#],
            Some("html") => &["<meta", "<title", "<body", "<h2", "<p", "<footer"],
            _ => &[],
        };
        let mut content = self.kit.read(file);
        for start in line_starts {
            content = content.replace(start, &format!("\n{start}"));
        }
        self.text += &format!("===== {file}\n{}\n\n", content.trim_end());
        self
    }

    fn assert_matches(&self, snapshot: &str) {
        // Without a layer, every report also carries a warning.
        if !enforces("landlock") || !enforces("seccomp") {
            return;
        }
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(".");
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.set_filters(REDACTIONS.iter().copied());
        settings.bind(|| insta::assert_snapshot!(snapshot, self.text));
    }
}
