//! The files that make a student's kit a Cargo package, for rust-analyzer and `cargo check`.

use crate::build::SUPPLIED_NODES;

#[cfg(test)]
#[allow(dead_code, reason = "kits use it; here it is only linted")]
#[path = "templates/editor/build.rs"]
mod build_script;

pub fn files() -> impl Iterator<Item = (String, String)> {
    let files = [
        ("Cargo.toml", include_str!("templates/editor/manifest.toml")),
        ("editor/build.rs", include_str!("templates/editor/build.rs")),
        ("editor/lib.rs", include_str!("templates/editor/lib.rs")),
        ("editor/nodes.rs", SUPPLIED_NODES),
        (".gitignore", "/.judge/\n/Cargo.lock\n/backups/\n/target/\n"),
        ("solutions/.gitkeep", ""),
    ];
    files.into_iter().map(|(label, text)| (label.to_owned(), text.to_owned()))
}
