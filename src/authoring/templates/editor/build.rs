//! Lists the files and folders in solutions/ as modules, and supplies the types that `judge` would.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const SUPPLIED: [(&str, &str); 3] = [
    ("Solution", "pub struct Solution;"),
    ("ListNode", "use crate::nodes::ListNode;"),
    ("TreeNode", "use crate::nodes::TreeNode;"),
];
const ROOTS: [&str; 6] = ["src/lib.rs", "src/main.rs", "src/mod.rs", "lib.rs", "main.rs", "mod.rs"];

/// A file, or a folder of them.
struct Solution {
    name: String,
    path: PathBuf,
    /// The file itself, or the folder's root.
    root: PathBuf,
    root_text: String,
    files: Vec<PathBuf>,
    /// That of all its Rust files.
    text: String,
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=solutions");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let entries = fs::read_dir(env::current_dir()?.join("solutions"));
    let mut paths: Vec<PathBuf> =
        entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let mut solutions: Vec<Solution> = paths.into_iter().filter_map(Solution::read).collect();
    // A tests problem has a package of its own, in a folder beside this file.
    for package in fs::read_dir("editor")?.flatten().filter(|entry| entry.path().is_dir()) {
        let slug = package.file_name().to_string_lossy().replace('-', "_");
        solutions.retain(|one| one.name != format!("solution_{slug}"));
    }
    solutions.sort_by(|a, b| a.name.cmp(&b.name));
    solutions.dedup_by(|a, b| a.name == b.name);
    // `crate::` can mean only one folder, so the one that was saved last becomes this crate's root.
    let fits_the_root = |one: &&Solution| {
        one.says_crate() && one.can_be_included() && !one.root_text.contains("mod nodes")
    };
    let saved = |file: &PathBuf| file.metadata().and_then(|about| about.modified()).ok();
    let latest =
        solutions.iter().filter(fits_the_root).max_by_key(|one| one.files.iter().map(saved).max());
    let mut modules = String::new();
    for one in &solutions {
        // A starter uses none of its parameters yet.
        let allow = "#[allow(unused_variables, clippy::ptr_arg)] ";
        let allow = if one.text.contains("todo!(") { allow } else { "" };
        modules += &match latest.is_some_and(|latest| latest.name == one.name) {
            true => format!("{} include!({:?});\n", one.supplied(), one.root),
            false => format!("{allow}{}", one.module(&out)?),
        };
    }
    fs::write(out.join("solutions.rs"), modules)
}

impl Solution {
    fn read(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?.to_lowercase().replace('-', "_");
        let (stem, root) = match path.is_dir() {
            true => (&*name, ROOTS.iter().map(|root| path.join(root)).find(|root| root.is_file())?),
            false => (name.strip_suffix(".rs")?, path.clone()),
        };
        if !stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return None;
        }
        let files = files_in(&path);
        let is_module = |file: &&PathBuf| {
            is_rust(file) && root.parent().is_some_and(|dir| file.starts_with(dir))
        };
        let text = files
            .iter()
            .filter(is_module)
            .flat_map(fs::read_to_string)
            .collect::<Vec<_>>()
            .join("\n");
        let root_text = fs::read_to_string(&root).ok()?;
        Some(Self { name: format!("solution_{stem}"), path, root, root_text, files, text })
    }

    fn says_crate(&self) -> bool {
        self.path.is_dir() && self.text.contains("crate::")
    }

    /// An included file may have no inner attribute.
    fn can_be_included(&self) -> bool {
        !self.root_text.contains("#![") && !self.root_text.contains("//!")
    }

    /// The types that it uses and does not define.
    fn supplied(&self) -> String {
        let code: Vec<&str> =
            self.text.lines().filter_map(|line| line.split("//").next()).collect();
        let code = code.join(" ");
        let words: Vec<&str> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let is_missing =
            |ty: &str| words.contains(&ty) && !words.windows(2).any(|pair| pair == ["struct", ty]);
        let supplied = SUPPLIED.iter().filter(|(ty, _)| is_missing(ty)).map(|(_, item)| *item);
        let types = self.types().map(|file| {
            format!("#[path = {file:?}] mod given; #[allow(unused_imports)] use self::given::*;")
        });
        supplied.chain(types.as_deref()).collect()
    }

    /// Its problem's types.rs, if there is one.
    fn types(&self) -> Option<PathBuf> {
        let mut problems = fs::read_dir(env::current_dir().ok()?.join("problems")).ok()?.flatten();
        let problem = problems.find(|entry| {
            let slug = entry.file_name().to_string_lossy().to_lowercase().replace('-', "_");
            self.name == format!("solution_{slug}")
        })?;
        Some(problem.path().join("types.rs")).filter(|file| file.is_file())
    }

    fn module(&self, out: &Path) -> io::Result<String> {
        let Self { name, root, .. } = self;
        let supplied = self.supplied();
        let says_super = self.root_text.lines().any(|line| line.starts_with("use super::"));
        Ok(if self.says_crate() || !(supplied.is_empty() || says_super || self.can_be_included()) {
            format!("#[path = {:?}] mod {name};\n", self.copy(out, &supplied)?)
        } else if supplied.is_empty() {
            format!("#[path = {root:?}] mod {name};\n")
        } else if says_super {
            format!("mod {name} {{ {supplied} #[path = {root:?}] mod inner; }}\n")
        } else {
            format!("mod {name} {{ {supplied} include!({root:?}); }}\n")
        })
    }

    /// For a solution that cannot be a module as it is. Gives the root of a copy that can.
    fn copy(&self, out: &Path, supplied: &str) -> io::Result<PathBuf> {
        let folder = out.join(&self.name);
        let _ = fs::remove_dir_all(&folder);
        let above = self.path.parent().unwrap_or(&self.path);
        let place = |file: &Path| folder.join(file.strip_prefix(above).unwrap_or(file));
        for file in &self.files {
            let Ok(mut text) = fs::read_to_string(file) else { continue };
            if self.says_crate() && is_rust(file) {
                text = text.replace("crate::", &format!("crate::{}::", self.name));
            }
            if *file == self.root {
                text = format!("{text}\n{supplied}");
            }
            let copy = place(file);
            fs::create_dir_all(copy.parent().unwrap_or(&folder))?;
            fs::write(copy, text)?;
        }
        Ok(place(&self.root))
    }
}

fn is_rust(file: &Path) -> bool {
    file.extension().is_some_and(|end| end.eq_ignore_ascii_case("rs"))
}

/// The file itself, or the files in a folder, without hidden ones and what Cargo built.
fn files_in(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let is_wanted = |entry: &fs::DirEntry| {
        let is_built = entry.file_name() == "target" && !path.ends_with("src");
        let is_linked_folder = entry.path().is_symlink() && entry.path().is_dir();
        !is_built && !is_linked_folder && !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    entries.filter(is_wanted).flat_map(|entry| files_in(&entry.path())).collect()
}
