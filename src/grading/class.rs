//! Sorts a folder or zip of submissions by student.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::listing::{self, Content, Entry};
use super::names::{Owner, downloaded, moodle, owner};
use super::picking::{Pick, Picked, Picker};
use crate::digest::Digest;
use crate::error::Result;
use crate::kit::files;

const MOST_ENTRIES: usize = 1_000_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Student {
    /// Unique in the class, whatever the letter case.
    pub name: String,
    /// The name in the download, which two students may share.
    pub plain_name: String,
    /// Their number in Canvas or Moodle, if the download gives one.
    pub number: Option<String>,
    pub presence: Presence,
    pub is_late: bool,
    pub(super) picks: Vec<Pick>,
    /// Notes about the student's own files, which are safe to show to that student.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) roster_note: Option<String>,
    /// Their name in the earlier run.
    #[serde(skip)]
    pub(super) stored_as: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    /// In this run's submissions.
    Here,
    Earlier,
    /// Only on the roster.
    Absent,
}

impl Student {
    pub fn new(name: String, number: Option<String>, picks: Vec<Pick>) -> Self {
        Self {
            plain_name: name.clone(),
            name,
            number,
            presence: Presence::Here,
            is_late: false,
            picks,
            notes: Vec::new(),
            roster_note: None,
            stored_as: None,
        }
    }

    /// Where they are in a `Download`.
    pub(super) fn key(&self) -> (String, Option<String>) {
        (self.plain_name.clone(), self.number.clone())
    }
}

#[derive(Default)]
pub(super) struct Work {
    pub entries: Vec<Entry>,
    /// The folder that links may point into.
    pub home: Option<PathBuf>,
    has_a_file: bool,
}

#[derive(Default)]
pub struct Class {
    pub students: Vec<Student>,
    /// Notes about files that belong to no student.
    pub notes: Vec<String>,
}

/// Each student's files, by their plain name and number.
pub(super) type Download = BTreeMap<(String, Option<String>), Work>;

impl Class {
    pub(super) fn read(source: &Path, picker: &Picker) -> Result<(Self, Download)> {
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
        let mut download = Download::new();
        for mut entry in entries {
            let Some(top) = entry.path.first().cloned() else {
                return Err(refuse(&"the folder cannot be listed"));
            };
            let is_folder = is_folder_at(&entry, 0)
                || (matches!(entry.content, Content::Unreadable(_)) && root.join(&top).is_dir());
            let Some(Owner { name, number, file, upload, is_typed }) = owner(&top, is_folder)
            else {
                class.notes.push(match entry.content {
                    Content::Link(_) => format!("{top}: is a link that was not followed"),
                    _ => format!("{top}: belongs to no student"),
                });
                continue;
            };
            entry.path.splice(..1, file.map(str::to_owned));
            let work = download.entry((name.to_owned(), number.map(str::to_owned))).or_default();
            work.entries.push(Entry { upload, ..entry });
            work.has_a_file |= !is_typed;
            if is_folder && source.is_dir() {
                work.home = Some(root.join(&top));
            }
        }
        for ((name, number), Work { entries, home, has_a_file }) in &mut download {
            let typed = entries.iter_mut().filter(|one| !matches!(one.content, Content::Folder));
            for entry in typed.filter(|_| !*has_a_file) {
                entry.content =
                    Content::Unreadable("it is typed text or a link, not a file".into());
            }
            let Picked { picks, notes } = picker.pick(entries.clone(), home.as_deref(), &[])?;
            let is_late = entries.iter().any(|entry| entry.upload.is_late);
            let student = Student::new(name.clone(), number.clone(), picks);
            class.students.push(Student { notes, is_late, ..student });
        }
        if class.students.is_empty() {
            return Err(refuse(&"it holds no student's work"));
        }
        Ok((class, download))
    }

    /// The students must be in order of name.
    pub(super) fn student(&self, name: &str) -> Option<&Student> {
        let found = self.students.binary_search_by_key(&name, |student| &student.name);
        found.ok().map(|index| &self.students[index])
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
