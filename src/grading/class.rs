//! Sorts a folder or zip of submissions by student.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::Path;

use super::listing::{self, Content, Entry};
use super::picking::{Pick, Picked, Picker};
use crate::digest::Digest;
use crate::error::Result;
use crate::kit::files;
use crate::words::is_number;

const MOST_ENTRIES: usize = 1_000_000;

pub struct Student {
    /// Unique in the class, whatever the letter case.
    pub name: String,
    /// The name in the download, which two students may share.
    pub plain_name: String,
    /// Their number in Canvas or Moodle, if the download gives one.
    pub number: Option<String>,
    pub(super) picks: Vec<Pick>,
    /// Notes about the student's own files, which are safe to show to that student.
    pub notes: Vec<String>,
    pub(super) roster_note: Option<String>,
}

impl Student {
    pub fn new(name: String, number: Option<String>, picks: Vec<Pick>, notes: Vec<String>) -> Self {
        Self { plain_name: name.clone(), name, number, picks, notes, roster_note: None }
    }
}

#[derive(Default)]
pub struct Class {
    pub students: Vec<Student>,
    /// Notes about files that belong to no student.
    pub notes: Vec<String>,
}

impl Class {
    pub fn read(source: &Path, picker: &Picker) -> Result<Self> {
        let refuse = |cause: &dyn std::fmt::Display| {
            let help = "name a folder or zip with a folder for each student, or a download from Canvas or Moodle";
            files::error(source, format!("cannot read the submissions: {cause}"), help)
        };
        let mut entries = match source.metadata().map_err(|cause| refuse(&cause))? {
            about if about.is_dir() => listing::folder(source, 0),
            about if about.is_file() => {
                let listed =
                    File::open(source).and_then(|file| listing::archive(file, &[], MOST_ENTRIES));
                listed.map_err(|cause| refuse(&cause))?
            }
            _ => return Err(refuse(&"it is not a folder or an ordinary file")),
        };
        let root = source
            .join(strip_outer_folder(&mut entries, source.is_file(), picker).unwrap_or_default());
        let mut class = Self::default();
        let mut owned: BTreeMap<(String, Option<String>), (Vec<Entry>, String)> = BTreeMap::new();
        for mut entry in entries {
            let Some(top) = entry.path.first().cloned() else {
                return Err(refuse(&"the folder cannot be listed"));
            };
            let is_folder = is_folder_at(&entry, 0)
                || (matches!(entry.content, Content::Unreadable(_)) && root.join(&top).is_dir());
            let Some(Owner { name, number, file }) = owner(&top, is_folder) else {
                class.notes.push(match entry.content {
                    Content::Link(_) => format!("{top}: is a link that was not followed"),
                    _ => format!("{top}: belongs to no student"),
                });
                continue;
            };
            entry.path.splice(..1, file.map(str::to_owned));
            let (own, home) =
                owned.entry((name.to_owned(), number.map(str::to_owned))).or_default();
            own.push(entry);
            if is_folder {
                home.clone_from(&top);
            }
        }
        for ((name, number), (entries, home)) in owned {
            let home = (source.is_dir() && !home.is_empty()).then(|| root.join(home));
            let Picked { picks, notes } = picker.pick(entries, home.as_deref())?;
            class.students.push(Student::new(name, number, picks, notes));
        }
        if class.students.is_empty() {
            return Err(refuse(&"it holds no student's work"));
        }
        Ok(class)
    }

    /// Adds a suffix to each name that several students share.
    pub(super) fn make_names_unique(&mut self) {
        for last_resort in [false, true] {
            let mut counts: HashMap<String, usize> = HashMap::new();
            for student in &self.students {
                *counts.entry(student.name.to_lowercase()).or_default() += 1;
            }
            for (index, student) in self.students.iter_mut().enumerate() {
                if counts[&student.name.to_lowercase()] == 1 {
                    continue;
                }
                let mark = match (&student.number, last_resort) {
                    (_, true) => index.to_string(),
                    (Some(number), _) => number.clone(),
                    (None, _) => Digest::of(&student.name).to_string()[..6].to_owned(),
                };
                student.name = format!("{}_{mark}", student.name);
            }
        }
    }
}

struct Owner<'a> {
    name: &'a str,
    number: Option<&'a str>,
    /// The file's own name, if this is a file.
    file: Option<&'a str>,
}

/// The student who owns a top-level file or folder.
fn owner(top: &str, is_folder: bool) -> Option<Owner<'_>> {
    let plain = match (is_folder, files::stem(top, "zip")) {
        (true, _) => Some(Owner { name: top, number: None, file: None }),
        (false, stem) => stem.map(|name| Owner { name, number: None, file: Some(top) }),
    };
    downloaded(top, is_folder).or(plain)
}

/// Reads a Canvas or Moodle name. Students choose how these names end, so if both patterns match, the
/// one that starts earlier wins.
fn downloaded(top: &str, is_folder: bool) -> Option<Owner<'_>> {
    let from_canvas =
        canvas(top).filter(|owner| !is_folder && !owner.name.contains("_assignsubmission"));
    from_canvas.or_else(|| moodle(top, is_folder))
}

/// `Full Name_123_assignsubmission_file_`, as a folder or in front of the file's name.
fn moodle(top: &str, is_folder: bool) -> Option<Owner<'_>> {
    let (who, rest) = top.split_once("_assignsubmission_")?;
    let (name, number) = who.rsplit_once('_').filter(|(_, number)| is_number(number))?;
    let file = (!is_folder).then(|| rest.split_once('_').map_or(rest, |(_, file)| file));
    Some(Owner { name, number: Some(number), file })
}

/// `lastfirst_123_456_file.rs`, with `LATE` after the name for a late submission.
fn canvas(top: &str) -> Option<Owner<'_>> {
    top.match_indices('_').find_map(|(at, _)| {
        let name = &top[..at];
        let (number, rest) = top[at + 1..].split_once('_')?;
        let (attachment, file) = rest.split_once('_')?;
        let name = name.strip_suffix("_LATE").or(name.strip_suffix("_late")).unwrap_or(name);
        (is_number(number) && (is_number(attachment) || ["text", "link"].contains(&attachment)))
            .then_some(Owner { name, number: Some(number), file: Some(file) })
    })
}

fn is_folder_at(entry: &Entry, depth: usize) -> bool {
    entry.path.len() > depth + 1 || matches!(entry.content, Content::Folder)
}

/// Zipping a folder of submissions, or unpacking a download, puts one folder around them all. This
/// takes it off, and returns its name.
fn strip_outer_folder(entries: &mut Vec<Entry>, is_zip: bool, picker: &Picker) -> Option<String> {
    let is_owned = |entry: &&Entry| {
        entry.path.first().is_some_and(|top| owner(top, is_folder_at(entry, 0)).is_some())
    };
    let owned: Vec<&Entry> = entries.iter().filter(is_owned).collect();
    let top = owned.first()?.path[0].clone();
    if moodle(&top, true).is_some()
        || owned.iter().any(|entry| entry.path[0] != top || !is_folder_at(entry, 0))
    {
        return None;
    }
    let children = || {
        owned.iter().filter_map(|entry| Some((entry.path.get(1)?.as_str(), is_folder_at(entry, 1))))
    };
    let is_one_students = |(name, is_folder): (&str, bool)| {
        if is_folder {
            ["solutions", "src"].contains(&name) || picker.slug_of_rust(name).is_some()
        } else {
            picker.takes_file(name)
        }
    };
    let holds_a_download =
        children().any(|(name, is_folder)| downloaded(name, is_folder).is_some());
    if !holds_a_download && (!is_zip || children().any(is_one_students)) {
        return None;
    }
    for entry in entries.iter_mut().filter(|entry| entry.path.first() == Some(&top)) {
        entry.path.remove(0);
    }
    entries.retain(|entry| !entry.path.is_empty());
    Some(top)
}
