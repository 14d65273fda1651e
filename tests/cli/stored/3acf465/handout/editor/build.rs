//! Lists the files in solutions/ as modules, and supplies the types that `judge` would.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const SUPPLIED: [(&str, &str); 3] = [
    ("Solution", "pub struct Solution;"),
    ("ListNode", "use crate::nodes::ListNode;"),
    ("TreeNode", "use crate::nodes::TreeNode;"),
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=solutions");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let entries = fs::read_dir(env::current_dir()?.join("solutions"));
    let mut paths: Vec<PathBuf> =
        entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let (mut names, mut modules) = (Vec::new(), String::new());
    for path in paths {
        if let (Some(name), Ok(text)) = (module_name(&path), fs::read_to_string(&path)) {
            if names.contains(&name) {
                continue;
            }
            modules += &module(&name, &path, &text, &out)?;
            names.push(name);
        }
    }
    fs::write(out.join("solutions.rs"), modules)
}

fn module_name(path: &Path) -> Option<String> {
    let stem = path.file_name()?.to_str()?.to_lowercase().strip_suffix(".rs")?.replace('-', "_");
    stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_').then(|| format!("solution_{stem}"))
}

fn module(name: &str, path: &Path, text: &str, out: &Path) -> io::Result<String> {
    let code: Vec<&str> = text.lines().filter_map(|line| line.split("//").next()).collect();
    let code = code.join(" ");
    let words: Vec<&str> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let is_missing =
        |ty: &str| words.contains(&ty) && !words.windows(2).any(|pair| pair == ["struct", ty]);
    let supplied: String =
        SUPPLIED.iter().filter(|(ty, _)| is_missing(ty)).map(|(_, item)| *item).collect();
    if supplied.is_empty() {
        return Ok(format!("#[path = {path:?}] mod {name};\n"));
    }
    if text.lines().any(|line| line.starts_with("use super::")) {
        return Ok(format!("mod {name} {{ {supplied} #[path = {path:?}] mod inner; }}\n"));
    }
    // An included file may have no inner attribute, so such a file is checked through a copy.
    if text.contains("#![") || text.contains("//!") {
        let copy = out.join(format!("{name}.rs"));
        fs::write(&copy, format!("{text}\n{supplied}"))?;
        return Ok(format!("#[path = {copy:?}] mod {name};\n"));
    }
    Ok(format!("mod {name} {{ {supplied} include!({path:?}); }}\n"))
}
