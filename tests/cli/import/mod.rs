//! `judge import`. `.ci/check-import` compares the same packages' verdicts with problemtools'.

mod archives;
mod cargo;
mod page;
mod refusals;
mod scores;
mod statements;
mod submissions;
mod whole;

use std::ops::Deref;
use std::process::Command;

use serde_json::Value;

use crate::harness::*;

const ECHO: &str = "print(input())\n";

/// An empty kit's folder, with a package called `p` beside it.
struct Package(Kit);

impl Deref for Package {
    type Target = Kit;

    fn deref(&self) -> &Kit {
        &self.0
    }
}

impl Package {
    /// It has a statement, but no cases yet.
    fn bare(settings: &str) -> Self {
        let package = Self(Kit::empty());
        package.file("problem.yaml", settings).file("statement/problem.en.md", "Echo it.\n");
        package
    }

    fn new(settings: &str) -> Self {
        let package = Self::bare(settings);
        package.cases("secret", "a");
        package
    }

    fn file(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("../p/{path}"), content);
        self
    }

    /// A case for each word, which is its name, its input and its answer.
    fn cases(&self, folder: &str, words: &str) -> &Self {
        for word in words.split(' ') {
            for ending in ["in", "ans"] {
                self.file(&format!("data/{folder}/{word}.{ending}"), format!("{word}\n"));
            }
        }
        self
    }

    fn link(&self, path: &str, target: impl AsRef<std::path::Path>) -> &Self {
        let path = self.path(&format!("../p/{path}"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, path).unwrap();
        self
    }

    #[track_caller]
    fn import(&self) -> Value {
        self.json("import ../p --time-limit 1", 0)
    }

    #[track_caller]
    fn is_refused(&self, because: &str) -> Run {
        let run = self.run("import ../p --time-limit 1");
        run.exits(2).says(because).says("help:");
        self.is_untouched();
        run
    }

    #[track_caller]
    fn is_untouched(&self) {
        let left: Vec<_> = self.root.read_dir().unwrap().collect();
        assert!(left.is_empty(), "{left:?}");
    }
}

/// Whether these programs are here. Tests that need a missing one say so and end.
fn has_tools(programs: &[&str]) -> bool {
    programs.iter().all(|program| {
        Command::new(program).arg("--version").output().is_ok() || skip(&format!("no {program}"))
    })
}

/// One key of each object in a list, with spaces between.
fn column(list: &Value, key: &str) -> String {
    let text = |item: &Value| item[key].as_str().map_or(item[key].to_string(), str::to_owned);
    list.as_array().unwrap().iter().map(text).collect::<Vec<_>>().join(" ")
}
