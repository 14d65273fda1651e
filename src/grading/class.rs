//! Sorts a folder or zip of submissions by student.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::Path;

use super::listing::{self, Content, Entry};
use super::picking::{Pick, Picked, Picker};
use crate::digest::Digest;
use crate::error::{Diagnostic, Result};
use crate::kit::files;

const MOST_ENTRIES: usize = 1_000_000;

pub struct Student {
    /// Unique in the class, whatever the letter case.
    pub name: String,
    /// The name in the download, which two students may share.
    pub plain_name: String,
    /// Their number in Canvas or Moodle, if the download gives one.
    pub number: Option<String>,
    pub picks: Vec<Pick>,
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Class {
    pub students: Vec<Student>,
    /// What belongs to no student.
    pub notes: Vec<String>,
}

impl Class {
    pub fn read(source: &Path, picker: &Picker) -> Result<Self> {
        let refuse = |cause: &dyn std::fmt::Display| {
            let diagnostic = Diagnostic::new(format!("cannot read the submissions: {cause}"))
                .in_file(source.display().to_string());
            diagnostic.help("name a folder or zip with a folder for each student, or a download from Canvas or Moodle")
        };
        let entries = match source.metadata().map_err(|cause| refuse(&cause))? {
            about if about.is_dir() => listing::folder(source, 0),
            about if about.is_file() => {
                let listed =
                    File::open(source).and_then(|file| listing::archive(file, &[], MOST_ENTRIES));
                without_wrapper(listed.map_err(|cause| refuse(&cause))?)
            }
            _ => return Err(refuse(&"it is not a folder or an ordinary file").into()),
        };
        let mut class = Self::default();
        let mut owned: BTreeMap<(String, Option<String>), (Vec<Entry>, String)> = BTreeMap::new();
        for mut entry in entries {
            let Some(top) = entry.path.first().cloned() else {
                return Err(refuse(&"the folder cannot be listed").into());
            };
            let is_folder = entry.path.len() > 1 || matches!(entry.content, Content::Folder);
            let Some(Owner { name, number, file }) = owner(&top, is_folder) else {
                let what = if matches!(entry.content, Content::Link(_)) {
                    "is a link that was not followed"
                } else {
                    "belongs to no student"
                };
                class.notes.push(format!("{top}: {what}"));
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
            let home = (source.is_dir() && !home.is_empty()).then(|| source.join(home));
            let Picked { picks, notes } = picker.pick(entries, home.as_deref())?;
            class.students.push(Student { plain_name: name.clone(), name, number, picks, notes });
        }
        if class.students.is_empty() {
            return Err(refuse(&"it holds no student's work").into());
        }
        Ok(class)
    }

    /// Tells apart students who share a name.
    pub fn settle_names(&mut self) {
        for last_resort in [false, true] {
            let mut counts: HashMap<String, usize> = HashMap::new();
            self.students
                .iter()
                .for_each(|student| *counts.entry(student.name.to_lowercase()).or_default() += 1);
            for (index, student) in self
                .students
                .iter_mut()
                .enumerate()
                .filter(|(_, student)| counts[&student.name.to_lowercase()] > 1)
            {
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

/// Whose a top-level file or folder is.
fn owner(top: &str, is_folder: bool) -> Option<Owner<'_>> {
    let plain = match (is_folder, files::stem(top, "zip")) {
        (true, _) => Some(Owner { name: top, number: None, file: None }),
        (false, stem) => stem.map(|name| Owner { name, number: None, file: Some(top) }),
    };
    moodle(top, is_folder).or_else(|| canvas(top).filter(|_| !is_folder)).or(plain)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_123_assignsubmission_file_`, as a folder or in front of the file's name.
fn moodle(top: &str, is_folder: bool) -> Option<Owner<'_>> {
    let (who, rest) = top.split_once("_assignsubmission_")?;
    let (name, number) = who.rsplit_once('_').filter(|(_, number)| is_number(number))?;
    let file = (!is_folder).then(|| rest.split_once('_').map_or(rest, |(_, file)| file));
    Some(Owner { name, number: Some(number), file })
}

/// `lastfirst_123_456_file.rs`, with `LATE` after the name if it was.
fn canvas(top: &str) -> Option<Owner<'_>> {
    top.match_indices('_').find_map(|(at, _)| {
        let (name, mut rest) = (&top[..at], top[at + 1..].splitn(3, '_'));
        let (number, attachment, file) = (rest.next()?, rest.next()?, rest.next()?);
        let name = name.strip_suffix("_LATE").or(name.strip_suffix("_late")).unwrap_or(name);
        (is_number(number) && (is_number(attachment) || ["text", "link"].contains(&attachment)))
            .then_some(Owner { name, number: Some(number), file: Some(file) })
    })
}

/// Zipping a folder of submissions puts that folder around them.
fn without_wrapper(mut entries: Vec<Entry>) -> Vec<Entry> {
    let Some(top) = entries.first().map(|entry| entry.path[0].clone()) else { return entries };
    let is_one_students = |entry: &Entry| match &entry.path[1..] {
        [file] if !matches!(entry.content, Content::Folder) => {
            files::stem(file, "rs").is_some() && owner(file, false).is_none()
        }
        [folder, ..] => ["solutions", "src"].contains(&folder.as_str()),
        [] => !matches!(entry.content, Content::Folder),
    };
    if moodle(&top, true).is_none()
        && entries.iter().all(|entry| entry.path[0] == top && !is_one_students(entry))
    {
        entries.retain_mut(|entry| {
            entry.path.remove(0);
            !entry.path.is_empty()
        });
    }
    entries
}
