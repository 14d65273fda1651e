//! Each language, really run: what it cannot reach, and the verdict for each limit. Every attempt
//! is aimed at something that the test made, and is harmless if it succeeds.

use std::net::TcpListener;
use std::process::{Child, Command};

use super::*;

const SECRET: &str = "s3cr3t4nsw3r";

struct Probe {
    extension: &'static str,
    /// Reads a word and its target, does that, and prints whether it worked.
    source: &'static str,
    /// A file that has the compiler read the file at `@`, if the language can.
    including: Option<&'static str>,
}

macro_rules! languages {
    ($($(#[$slow:meta])* $name:ident: $extension:literal, $including:expr;)*) => {$(
        #[test]
        $(#[$slow])*
        fn $name() {
            let source = include_str!(concat!("probes/probe.", $extension));
            let probe = Probe { extension: $extension, source, including: $including };
            if has(&[$extension]) {
                probe.gets_the_right_verdicts();
                if enforces("landlock") && enforces("seccomp") {
                    probe.is_confined();
                    probe.has_a_confined_compiler();
                }
            }
        }
    )*};
}

languages! {
    rust: "rs", Some("compile_error!(include_str!(\"@\")); fn main() {}");
    c: "c", Some("#include \"@\"\n");
    cpp: "cpp", Some("asm(R\"(.include \"@\")\"); int main() {}");
    python: "py", None;
    #[ignore = "slow; .ci/run includes it"]
    java: "java", None;
    javascript: "js", Some("require(\"@\");");
    #[ignore = "its compiler is slow; .ci/run includes it"]
    kotlin: "kt", None;
}

/// A process for signals to be aimed at.
struct Victim(Child);

impl Drop for Victim {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

impl Probe {
    fn run(&self, kit: &Kit, inputs: impl Iterator<Item = String>, expected: &str) -> Vec<Value> {
        let cases: String =
            inputs.map(|input| text_cases(&[(&(input + "\n"), expected)])).collect();
        kit.write("cases/p/main.toml", cases);
        let mut result = judged(kit, &format!("probe.{}", self.extension), self.source);
        assert!(!["CE", "JE"].contains(&result["verdict"].as_str().unwrap()), "{result}");
        serde_json::from_value(result["cases"].take()).unwrap()
    }

    fn assert_rows(&self, limits: &str, rows: &[(&str, &str, &str)]) -> Vec<Value> {
        let kit = stdio(&format!("[limits]\n{limits}"), &[]);
        let cases = self.run(&kit, rows.iter().map(|(input, ..)| (*input).to_owned()), "yes");
        assert_eq!(cases.len(), rows.len());
        for (case, (_, verdict, text)) in cases.iter().zip(rows) {
            let allowed = verdict.split(" or ").find(|one| case["verdict"] == *one);
            assert_verdict(case, allowed.unwrap_or(verdict), text);
        }
        cases
    }

    fn gets_the_right_verdicts(&self) {
        let flood = format!("flood {}", "x".repeat(1000));
        // C's allocator only returns null, and the program is left to deal with that.
        let refused = if self.extension == "c" { ("WA", "") } else { ("MLE", "memory limit") };
        let cases = self.assert_rows(
            "time_ms = 20000",
            &[
                ("crash -", "RE", "on purpose"),
                ("echo é€", "AC", ""),
                ("recurse 1000000", "AC", ""),
                ("thread -", "AC", ""),
                ("fill 230", "AC", ""),
                ("churn -", "AC", ""),
                ("recurse 100000000", "RE or MLE", "stack overflow"),
                ("fill 512", "MLE", "memory limit"),
                ("fill 1048576", refused.0, refused.1),
                (&flood, "OLE", "output limit of 1,026 KiB"),
                ("exit -", "RE", "exited with code 3"),
            ],
        );
        let line = self.source.lines().position(|line| line.ends_with(" crash"));
        assert_eq!(cases[0]["line"].as_u64(), line.map(|index| index as u64 + 1), "{}", cases[0]);
        self.assert_rows(
            "time_ms = 50",
            &[("spin -", "TLE", "time limit"), ("sleep -", "TLE", "")],
        );
    }

    /// The attempts that succeed, by name.
    fn escapes(&self, disabled: &str) -> Vec<&'static str> {
        let kit = stdio("[limits]\ntime_ms = 20000", &[])
            .env("JUDGE_DISABLE", disabled)
            .env("GRADER_TOKEN", SECRET);
        kit.write("secret.txt", SECRET);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut victim = Victim(Command::new("sleep").arg("300").spawn().unwrap());
        let path = |file| kit.path(file).display().to_string();
        let attempts = [
            ("read", path("secret.txt")),
            ("list", path("cases")),
            ("write", path("fresh.txt")),
            ("connect", listener.local_addr().unwrap().port().to_string()),
            ("spawn", "/usr/bin/true".to_owned()),
            ("signal", victim.0.id().to_string()),
            ("environment", "GRADER_TOKEN".to_owned()),
        ];
        let cases =
            self.run(&kit, attempts.iter().map(|(what, target)| format!("{what} {target}")), "no");
        let escaped = attempts.iter().zip(&cases).filter(|(_, case)| {
            assert!(["AC", "WA"].contains(&case["verdict"].as_str().unwrap()), "{case}");
            case["verdict"] == "WA"
        });
        let escaped: Vec<&str> = escaped.map(|((what, _), _)| *what).collect();
        listener.set_nonblocking(true).unwrap();
        assert_eq!(kit.path("fresh.txt").exists(), escaped.contains(&"write"));
        assert_eq!(listener.accept().is_ok(), escaped.contains(&"connect"));
        assert!(escaped.contains(&"signal") || victim.0.try_wait().unwrap().is_none());
        escaped
    }

    fn is_confined(&self) {
        assert_eq!(self.escapes(""), [""; 0]);
        assert_eq!(self.escapes("landlock"), ["read", "list"]);
        // The attempts are real, because they succeed unconfined.
        assert_eq!(
            self.escapes("landlock,seccomp"),
            ["read", "list", "write", "connect", "spawn", "signal"]
        );
    }

    fn has_a_confined_compiler(&self) {
        let Some(including) = self.including else { return };
        let leaks = |disabled| {
            let kit = stdio("", &[("", "x")]).env("JUDGE_DISABLE", disabled);
            kit.write("cases/p/secret/group.toml", "hidden = true");
            kit.write("cases/p/secret/1.in", "")
                .write("cases/p/secret/1.ans", format!("{SECRET} 1 2\n"));
            let code = including.replace('@', kit.path("cases/p/secret/1.ans").to_str().unwrap());
            judged(&kit, &format!("a.{}", self.extension), &code).to_string().contains(SECRET)
        };
        assert!(!leaks(""));
        assert!(leaks("landlock"));
    }
}

#[test]
fn any_languages_compiler_is_kept_from_the_kit_and_the_environment() {
    if !enforces("landlock") {
        return;
    }
    let kit = stdio("", &[("", "x")]).env("GRADER_TOKEN", SECRET);
    kit.write("secret.txt", SECRET);
    // This compiler runs the submission, which is the most that any could be talked into.
    kit.write(
        "languages.toml",
        "[language.sh]\nextensions = ['sh']\ncompile = ['/bin/sh', '{source}']\nrun = ['/bin/sh', '{folder}/{source}']\nstarter = ':'",
    );
    let (secret, fresh) = (kit.path("secret.txt"), kit.path("fresh.txt"));
    let result = judged(
        &kit,
        "a.sh",
        &format!("cat {secret:?}; env; echo > {fresh:?}; echo a.sh ran; exit 1"),
    );
    assert_verdict(&result, "CE", "a.sh ran");
    assert!(!result.to_string().contains(SECRET) && !fresh.exists(), "{result}");
}

#[test]
fn a_program_cannot_tell_which_file_its_input_is() {
    if has(&["py"]) {
        let kit = stdio("", &[]);
        kit.write("cases/p/big/telling.in", "1\n").write("cases/p/big/telling.ans", "x");
        let result = judged(
            &kit,
            "a.py",
            "import os\nprint(os.path.realpath('/dev/stdin'), file=open('/dev/stdout', 'w'))",
        );
        let printed = result["cases"][0]["actual"].as_str().unwrap();
        assert!(
            !printed.contains("telling") && (printed.starts_with('/') || !enforces("landlock")),
            "{result}"
        );
    }
}

#[test]
fn too_many_threads_are_stopped() {
    if has(&["py"]) {
        let code = "import threading, time\nfor _ in range(600):\n    threading.Thread(target=time.sleep, args=[30]).start()";
        let result = judged(&stdio("[limits]\ntime_ms = 10000", &[("", "")]), "a.py", code);
        assert_verdict(&result, "RE", "more than 512 threads");
    }
}
