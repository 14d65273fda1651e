//! Writes a starter, without ever losing what was there.

use std::fs;

use super::Progress;
use crate::error::{Context, Diagnostic, Result};
use crate::kit::{Kit, Problem, files, solutions};
use crate::values::Type;

pub struct Started {
    pub file: String,
    pub is_written: bool,
    /// Where the earlier solution went.
    pub backup: Option<String>,
    pub warning: Option<Diagnostic>,
}

pub fn start(kit: &Kit, problem: &Problem, reset: bool) -> Result<Started> {
    let _lock = files::lock(kit.root());
    let existing = solutions::find(kit, &problem.slug)?;
    let is_written = reset || existing.is_none();
    let file = existing
        .as_ref()
        .map_or_else(|| solutions::usual_label(&problem.slug), |file| file.label.clone());
    let (starter, mut backup) = (starter(problem), None);
    if let Some(old) = existing.filter(|_| reset) {
        let mut names = (1..).map(|number| format!("backups/{number}/{file}"));
        let name =
            names.find(|name| kit.path(name).symlink_metadata().is_err()).unwrap_or_default();
        let bytes = fs::read(&old.path).writing(&kit.path(&name))?;
        if bytes != starter.as_bytes() {
            files::write_atomically(&kit.path(&name), &bytes)?;
            backup = Some(name);
        }
    }
    if is_written {
        files::write_atomically(&kit.path(&file), starter.as_bytes())?;
    }
    let (_, warning) = Progress::work_on(kit, &problem.slug, |record| {
        if is_written {
            (record.solved, record.failing) = (false, None);
        }
    });
    Ok(Started { file, is_written, backup, warning })
}

fn starter(problem: &Problem) -> String {
    let title = problem.title.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut text = format!(
        "// {title}\n// Replace `todo!()` with your code. `judge show` has the statement, and `judge check` the verdict.\n"
    );
    // Imported by name, a supplied type is one that an editor can complete.
    let nodes = [
        (Type::LinkedList, "ListNode", "val: i32, next: Option<Box<ListNode>>"),
        (Type::Tree, "TreeNode", "val: i32, left and right: Option<Rc<RefCell<TreeNode>>>"),
    ];
    for (_, name, fields) in nodes.iter().filter(|(ty, ..)| problem.signature.mentions(ty)) {
        text += &format!("\n// Its fields are {fields}.\nuse super::{name};\n");
    }
    format!("{text}\n{}", problem.signature.starter())
}
