//! Brings a student's kit up to a newer handout, or to the problems that are built in.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundle;
use super::manifest::{self, MANIFEST};
use super::payload::Payload;
use crate::blob::Blob;
use crate::error::{Context, Diagnostic, Result};
use crate::kit::document::Document;
use crate::kit::files::{self, DraftFile};
use crate::kit::formats::KitFile;
use crate::kit::languages::LANGUAGES_FILE;
use crate::kit::{Kit, data, is_own_file, is_own_group, text};

const MOST_HANDOUT_BYTES: usize = 1 << 30;
/// For input and answer files, which are kept on disk.
const MOST_DATA_BYTES: u64 = 8 << 30;

#[derive(Default, serde::Serialize)]
pub struct Update {
    #[serde(skip)]
    pub revision: String,
    pub added: Vec<String>,
    pub changed: Vec<String>,
    pub removed: Vec<String>,
    pub kept: Vec<Kept>,
}

/// A file that the student had changed or made, and where their version is now.
#[derive(serde::Serialize)]
pub struct Kept {
    pub file: String,
    pub copy: String,
}

pub fn update(kit: &Kit, source: Option<&Path>) -> Result<Update> {
    if !kit.path(MANIFEST).exists() {
        let message =
            format!("this kit has no {MANIFEST}, so it is not a handout or a practice kit");
        let help = "run `judge update` in a folder that `judge init` or `judge export` wrote";
        return Err(Diagnostic::new(message).help(help).into());
    }
    let _lock = files::lock(kit.root());
    let mut record = manifest::read(&kit.document(MANIFEST)?)?;
    let mut hashes = record.files.clone();
    hashes.retain(|label, _| is_handed_out(label));
    if hashes.is_empty() {
        let message = "this file lists nothing, so judge cannot tell which files are your own";
        let help = "restore it from the handout that you started with";
        return Err(Diagnostic::new(message).in_file(MANIFEST).help(help).into());
    }
    let scratch = tempfile::tempdir().doing("make a temporary folder")?;
    let (revision, incoming) = match source {
        Some(source) => {
            let (revision, incoming) = Handout::open(source)?.read_all(scratch.path())?;
            record.bundled.retain(|slug| !has_problem(&incoming, slug));
            (revision, incoming)
        }
        None => built_in(kit, &mut record)?,
    };
    // Files are removed only from problems that this handout has, so weekly handouts add up.
    let is_covered =
        |label: &str| label.split('/').nth(1).is_some_and(|slug| has_problem(&incoming, slug));
    let dropped = hashes.keys().filter(|label| !incoming.contains_key(*label) && is_covered(label));
    let labels: Vec<String> = incoming.keys().chain(dropped).cloned().collect();
    let backups = kit.unused(|number| format!("backups/{number}"));
    let mut update = Update { revision, ..Update::default() };
    for label in labels {
        let path = kit.path(&label);
        let new = incoming.get(&label);
        let old = hash_if_present(&path, &label)?;
        let new_hash = new.map(Payload::hash);
        let handed_out = match new_hash.clone() {
            Some(hash) => hashes.insert(label.clone(), hash),
            None => hashes.remove(&label),
        };
        // A handout's files decide marks, so edits are undone. In a practice kit, an edit is kept
        // until there is a new version of that file.
        let is_only_edited =
            source.is_none() && old.is_some() && new.is_some() && new_hash == handed_out;
        if is_only_edited || old == new_hash {
            if new.is_none() {
                remove_if_empty(files::parent(&path));
            }
            continue;
        }
        let mut backup = None;
        if old.is_some() && old != handed_out {
            let own = handed_out.is_none().then(|| own_group(kit, &label, &incoming)).flatten();
            let kept = own.unwrap_or_else(|| format!("{backups}/{label}"));
            // The backup exists already only if an interrupted update made it.
            backup = Some(kit.path(&kept)).filter(|backup| !backup.exists());
            update.kept.push(Kept { file: label.clone(), copy: kept });
        }
        let draft = new.map(|new| DraftFile::write(&path, |out| new.copy_to(out))).transpose()?;
        match (draft, backup) {
            (Some(draft), Some(backup)) => draft.replace_keeping(&backup)?,
            (Some(draft), None) if !files::exists(&path) => draft.create()?,
            (Some(draft), None) => {
                // The student may have saved the file while a large draft was being written.
                if hash_if_present(&path, &label)? != old {
                    return Err(files::written_meanwhile(&path));
                }
                draft.replace()?
            }
            (None, Some(backup)) => files::set_aside(&path, &backup)?,
            (None, None) => fs::remove_file(&path).writing(&path)?,
        }
        if new.is_none() {
            remove_if_empty(files::parent(&path));
        }
        match (old, new) {
            (None, _) => update.added.push(label),
            (_, Some(_)) => update.changed.push(label),
            (_, None) => update.removed.push(label),
        }
    }
    super::editor::refresh(kit, &hashes, &mut record.editor, &mut update)?;
    // This is written last, so that an interrupted update can be run again.
    let record = KitFile { revision: update.revision.clone(), files: hashes, ..record };
    files::write_atomically(&kit.path(MANIFEST), manifest::write(&record).as_bytes())?;
    Ok(update)
}

fn has_problem(files: &BTreeMap<String, Payload>, slug: &str) -> bool {
    files.contains_key(&format!("problems/{slug}/problem.toml"))
}

/// A new name for the student's own group, when the handout has a group of the same name. A copy that
/// an interrupted update made is used again.
fn own_group(kit: &Kit, label: &str, incoming: &BTreeMap<String, Payload>) -> Option<String> {
    let is_group = label.starts_with("cases/") && label.split('/').count() == 3;
    let stem = files::stem(label, "toml").filter(|_| is_group)?;
    let content = fs::read(kit.path(label)).ok();
    let is_free_or_a_copy =
        |name: &String| !files::exists(&kit.path(name)) || fs::read(kit.path(name)).ok() == content;
    let names = (1..).map(|number| format!("{stem}-own-{number}.toml"));
    names.filter(|name| !incoming.contains_key(name)).find(is_free_or_a_copy)
}

/// An empty folder would still be a group.
fn remove_if_empty(folder: &Path) {
    let _ = fs::remove_dir(folder);
}

/// The file's hash, as kit.toml would record it.
fn hash_if_present(path: &Path, label: &str) -> Result<Option<String>> {
    if !path.exists() {
        return Ok(None);
    }
    if data::is_data(label) {
        let digest = data::digest(path).map_err(|cause| data::unreadable(label, &cause))?;
        return Ok(Some(digest.to_string()));
    }
    Ok(Some(manifest::hash_bytes(&text::read_bytes(path, label, text::Kind::Data)?)))
}

/// The revision and files of the built-in problems, except those that the kit got elsewhere.
fn built_in(kit: &Kit, record: &mut KitFile) -> Result<(String, BTreeMap<String, Payload>)> {
    let Some(version) = record.bundled_by.replace(env!("CARGO_PKG_VERSION").to_owned()) else {
        let help = "name the newer handout: judge update FOLDER_OR_ZIP";
        let message = "this kit is a handout, so its problems do not come from judge";
        return Err(Diagnostic::new(message).help(help).into());
    };

    if bundle::version_numbers(&version) > bundle::version_numbers(env!("CARGO_PKG_VERSION")) {
        let message =
            format!("this kit's problems come from judge {version}, which is newer than this one");
        return Err(Diagnostic::new(message).in_file(MANIFEST).help("upgrade judge").into());
    }
    let mut texts = bundle::texts()?;
    let mut new = bundle::slugs(&texts);
    new.retain(|slug| kit.slug_named(slug).is_none() && !record.bundled.contains(slug));
    if !new.is_empty() {
        // Record them first. Otherwise, after an interrupted update they would look like the user's
        // own.
        record.bundled.extend(new);
        files::write_atomically(&kit.path(MANIFEST), manifest::write(record).as_bytes())?;
    }
    texts
        .retain(|label, _| record.bundled.iter().any(|slug| label.split('/').nth(1) == Some(slug)));
    Ok((bundle::revision(&texts), texts))
}

/// Whether a handout may bring a file to this path.
fn is_handed_out(label: &str) -> bool {
    let parts: Vec<&str> = label.split('/').collect();
    let is_plain = parts
        .iter()
        .all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', '\0']));
    is_plain
        && match parts[..] {
            ["problems", _, _, ..] | ["assignments", _] | [LANGUAGES_FILE] => true,
            ["cases", _, group, _, ..] => !is_own_group(group),
            ["cases", _, file] => !is_own_file(file),
            _ => false,
        }
}

enum HandoutFiles {
    Folder(PathBuf),
    /// The archive, and the folder inside it that holds the handout.
    Zip(Box<zip::ZipArchive<File>>, String),
}

struct Handout {
    store: HandoutFiles,
    name: String,
}

impl Handout {
    fn open(source: &Path) -> Result<Self> {
        let name = source.display().to_string();
        let refuse = |cause: String| {
            let help = "name a folder that `judge export` wrote, or a zip of one";
            files::error(source, format!("this is not a handout: {cause}"), help)
        };
        if source.is_dir() {
            // Unpacking a zip often adds a folder around its contents.
            let inner = files::entries(source, &name)?.into_iter().map(|entry| source.join(entry));
            let dirs = [source.to_owned()].into_iter().chain(inner);
            let root: Vec<_> = dirs.filter(|dir| dir.join(MANIFEST).is_file()).collect();
            return match &root[..] {
                [root, rest @ ..] if rest.is_empty() || root == source => {
                    Ok(Self { store: HandoutFiles::Folder(root.clone()), name })
                }
                _ => Err(refuse(format!("it has no {MANIFEST}"))),
            };
        }
        if !source.is_file() {
            return Err(refuse("there is no such file or folder".into()));
        }
        let file = File::open(source).map_err(|cause| refuse(cause.to_string()))?;
        let archive = zip::ZipArchive::new(file).map_err(|cause| refuse(cause.to_string()))?;
        let names = archive.file_names().flatten();
        let folder = names
            .filter_map(|entry| entry.strip_suffix(MANIFEST).map(str::to_owned))
            .filter(|folder| folder.is_empty() || folder.ends_with(['/', '\\']))
            .min_by_key(String::len);
        let folder = folder.ok_or_else(|| refuse(format!("it has no {MANIFEST}")))?;
        Ok(Self { store: HandoutFiles::Zip(Box::new(archive), folder), name })
    }

    fn bytes(&mut self, label: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.copy(label, text::Kind::Data.most_bytes() + 1, &mut bytes).map(|_| bytes)
    }

    /// Copies at most `most` bytes of one file, and says how many.
    fn copy(&mut self, label: &str, most: u64, out: &mut impl io::Write) -> Result<u64> {
        let shown = format!("{}/{label}", self.name);
        let refuse = |cause: &dyn std::fmt::Display| {
            let message = format!("cannot read this file: {cause}");
            files::error(Path::new(&shown), message, "download the handout again")
        };
        let copied = match &mut self.store {
            HandoutFiles::Folder(root) => match root.join(label) {
                path if path.is_symlink() => return Err(refuse(&"it is a link")),
                path if !path.is_file() => return Err(refuse(&"it is missing")),
                path => File::open(path).and_then(|file| io::copy(&mut file.take(most), out)),
            },
            HandoutFiles::Zip(archive, folder) => {
                // Some Windows tools write backslashes.
                let name = format!("{folder}{label}");
                let index = archive
                    .index_for_name(&name)
                    .or_else(|| archive.index_for_name(&name.replace('/', "\\")));
                let entry = archive
                    .by_index(index.ok_or_else(|| refuse(&"it is missing"))?)
                    .map_err(|cause| refuse(&cause))?;
                if entry.is_symlink() {
                    return Err(refuse(&"it is a link"));
                }
                io::copy(&mut entry.take(most), out)
            }
        };
        match copied {
            Err(cause) if cause.kind() == io::ErrorKind::StorageFull => {
                Err(cause).writing(&std::env::temp_dir())
            }
            other => other.map_err(|cause| refuse(&cause)),
        }
    }

    /// The revision and every file, read before anything in the kit is changed.
    fn read_all(mut self, scratch: &Path) -> Result<(String, BTreeMap<String, Payload>)> {
        let shown = format!("{}/{MANIFEST}", self.name);
        let text = text::decode(&self.bytes(MANIFEST)?, &shown, text::Kind::Data)?;
        let manifest = manifest::read(&Document::new(&shown, text))?;
        let refuse = |message: String| {
            files::error(Path::new(&shown), message, "ask for a new export of the handout")
        };
        let mut texts = BTreeMap::new();
        let mut total = 0;
        let mut room = MOST_DATA_BYTES;
        for label in manifest.files.into_keys() {
            if !is_handed_out(&label) {
                return Err(refuse(format!("a handout may not bring the file {label}")));
            }
            if data::is_data(&label) {
                let path = scratch.join(texts.len().to_string());
                let size = self.copy(&label, room + 1, &mut File::create(&path).writing(&path)?)?;
                room = room
                    .checked_sub(size)
                    .ok_or_else(|| refuse("the handout's cases are larger than 8 GiB".into()))?;
                let blob = data::digest(&path)
                    .and_then(|digest| Blob::named(Arc::new(path.clone()), digest));
                texts.insert(label, Payload::data(blob.writing(&path)?)?);
                continue;
            }
            let bytes = self.bytes(&label)?;
            total += bytes.len();
            if total > MOST_HANDOUT_BYTES {
                return Err(refuse("the handout is larger than 1 GiB".into()));
            }
            let payload = Payload::of(&label, bytes)
                .map_err(|why| why.in_file(format!("{}/{label}", self.name)))?;
            texts.insert(label, payload);
        }
        if texts.is_empty() {
            Err(refuse("the handout lists no files".into()))
        } else {
            Ok((manifest.revision, texts))
        }
    }
}
