//! Finds the output validator, which becomes the problem's checker.

use super::metadata::{Metadata, Version};
use super::notes::Notes;
use super::package::{METADATA, Package, joined};
use crate::error::Diagnostic;
use crate::kit::languages::Languages;
use crate::words::listed;

pub const FOLDERS: [&str; 2] = ["output_validator", "output_validators"];

pub struct Validator {
    pub folder: String,
    /// As paths from the folder.
    pub files: Vec<String>,
}

/// `None` where the default validator decides.
pub fn find(
    package: &Package,
    metadata: &Metadata,
    languages: &Languages,
    notes: &mut Notes,
) -> Result<Option<Validator>, Diagnostic> {
    let present: Vec<&str> = FOLDERS.into_iter().filter(|top| package.has_folder(top)).collect();
    // The folder alone turns the validator on, except in the legacy layout.
    let is_implied = present
        .first()
        .is_some_and(|top| *top == FOLDERS[0] || metadata.version != Version::Legacy);
    let top = match (metadata.wants_validator.unwrap_or(is_implied), &present[..]) {
        (false, _) => {
            for top in present {
                let reason =
                    format!("{METADATA} does not say `validation: custom`, so tokens are compared");
                notes.leave(format!("{top}/"), reason);
            }
            return Ok(None);
        }
        (true, [top]) => *top,
        (true, []) => {
            let node = metadata.file.get("validation").unwrap_or(&metadata.file);
            let help = "put it in output_validators/, or write `validation: default`";
            return Err(node.error("the package has no output validator").help(help));
        }
        (true, _) => {
            let message = format!("the package has {}/ too", FOLDERS[0]);
            return Err(package.error(FOLDERS[1], message).help("keep only one of them"));
        }
    };
    let is_program =
        |name: &&str| !package.has(&joined(top, name)) || languages.split(name).is_some();
    let programs: Vec<&str> = package.names(top).into_iter().filter(is_program).collect();
    let folder = match programs[..] {
        [only] if !package.has(&joined(top, only)) => joined(top, only),
        [_, _, ..] if top == FOLDERS[1] => {
            let names = listed(programs, "and");
            let message = format!("a problem has one checker, and this package has {names}");
            let help = "join them into one program, in a folder of its own";
            return Err(package.error(top, message).help(help));
        }
        _ => top.to_owned(),
    };
    let files: Vec<String> = package.below(&folder).map(str::to_owned).collect();
    if let Some(script) = files.iter().find(|file| ["build", "run"].contains(&file.as_str())) {
        let message = "a validator's own scripts cannot be run: a checker is built with the usual commands of its language";
        let help = "remove the script if it only compiles or starts the sources";
        return Err(package.error(&joined(&folder, script), message).help(help));
    }
    if !files.iter().any(|file| languages.split(file).is_some()) {
        let refusal = package.error(&folder, "this kit has no language for the output validator");
        return Err(refusal.help("add its language in languages.toml"));
    }
    Ok(Some(Validator { folder, files }))
}
