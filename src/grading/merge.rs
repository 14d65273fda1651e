//! Joins the shards of one grading run.

use std::path::{Path, PathBuf};

use super::adjustments::Adjustment;
use super::class::{Presence, Student};
use super::gradebook::Gradebook;
use super::store::{Manifest, Store};
use crate::error::{Diagnostic, Error, Result};
use crate::kit::files;
use crate::words::listed;

/// Every shard is checked before `out` is touched.
pub fn merge(dirs: &[PathBuf], out: &Path) -> Result<(Store, Gradebook)> {
    let open = |dir: &PathBuf| {
        let store = Store::for_reading(dir);
        let again = "run `judge grade` with this `--out` again; it continues from where it stopped";
        let manifest = store
            .manifest()?
            .ok_or_else(|| files::error(dir, "this folder holds no finished run", again))?;
        for student in &manifest.students {
            store.record(student)?.ok_or_else(|| {
                files::error(dir, format!("the record of {student} is missing or damaged"), again)
            })?;
        }
        if out.canonicalize().is_ok_and(|out| dir.canonicalize().is_ok_and(|dir| dir == out)) {
            let message = "a shard cannot also be the output";
            return Err(files::error(dir, message, "give `--out` a new folder"));
        }
        Ok((store, manifest))
    };
    let shards = Error::gather(dirs.iter().map(open))?;
    let Some((first_store, first)) = shards.first() else {
        return Err(Diagnostic::new("no shards were named").into());
    };
    for (at, (store, manifest)) in shards.iter().enumerate() {
        if let Some(what) = mismatch(first, manifest) {
            let message =
                format!("this shard and {} differ in {what}", first_store.dir().display());
            let help = "grade every shard with the same files, tools and options";
            return Err(files::error(store.dir(), message, help));
        }
        if let Some((twin, _)) =
            shards[..at].iter().find(|(_, earlier)| earlier.shard == manifest.shard)
        {
            let (index, count) = manifest.shard;
            let message =
                format!("this and {} are both shard {index}/{count}", twin.dir().display());
            return Err(files::error(store.dir(), message, "name each shard once"));
        }
    }
    let count = first.shard.1;
    let absent =
        (1..=count).filter(|index| shards.iter().all(|(_, manifest)| manifest.shard.0 != *index));
    let absent: Vec<String> = absent.map(|index| format!("{index}/{count}")).collect();
    if !absent.is_empty() {
        let diagnostic =
            Diagnostic::new(format!("not every shard is here: missing {}", listed(absent, "and")));
        return Err(diagnostic.help("name the folder of each one").into());
    }
    let mut students = Vec::new();
    for (store, manifest) in &shards {
        students.extend(manifest.students.iter().map(|name| (name, store)));
    }
    students.sort_by_key(|(name, _)| *name);
    let names = students.iter().map(|(name, _)| (*name).clone()).collect();
    let mut manifest = Manifest { shard: (1, 1), students: names, handed: vec![], ..first.clone() };
    for (store, shard) in &shards {
        for mut student in shard.handed.iter().cloned() {
            student.picks.iter_mut().for_each(|pick| store.locate(pick));
            manifest.handed.push(student);
        }
        for (whole, part) in manifest.adjustments.iter_mut().zip(&shard.adjustments) {
            whole.baseline = whole.baseline.or(part.baseline);
        }
        let notes = shard.notes.iter().filter(|note| !manifest.notes.contains(note));
        manifest.notes.extend(Vec::from_iter(notes.cloned()));
    }
    manifest.handed.sort_by(|a, b| a.name.cmp(&b.name));
    let slugs = Vec::from_iter(manifest.problems.iter().map(|problem| problem.slug.clone()));
    let (mut merged, earlier) = Store::open(out, &slugs, manifest.shard)?;
    refuse_to_lose_work(out, earlier, &manifest)?;
    merged.begin(&mut manifest)?;
    let mut rows = Vec::new();
    for (student, store) in students {
        let record = store.record(student)?.ok_or_else(|| {
            files::error(store.dir(), "this shard changed while it was read", "merge again")
        })?;
        merged.save(&record)?;
        rows.push(record.into());
    }
    Ok((merged, Gradebook::new(manifest, &rows, 0)))
}

/// Work that was graded straight into a merged folder is in no shard.
fn refuse_to_lose_work(out: &Path, earlier: Option<Manifest>, merged: &Manifest) -> Result<()> {
    let handed = earlier.map(|earlier| earlier.handed).unwrap_or_default();
    let was_added_to = handed.iter().any(|one| one.presence == Presence::Earlier);
    let is_lost = |one: &&Student| {
        one.presence != Presence::Absent && merged.students.binary_search(&one.name).is_err()
    };
    match handed.iter().find(is_lost).filter(|_| was_added_to) {
        None => Ok(()),
        Some(Student { name, .. }) => {
            let message = format!("this folder has the work of {name}, who is in no shard");
            Err(files::error(out, message, "give `--out` a new folder"))
        }
    }
}

fn mismatch(a: &Manifest, b: &Manifest) -> Option<&'static str> {
    // Releases work out a problem's digest differently, but agree on a kit's revision.
    let is_same_kit = a.problems == b.problems
        || (a.kit_revision == b.kit_revision
            && a.problems.iter().map(|one| &one.slug).eq(b.problems.iter().map(|one| &one.slug)));
    let is_same = |(a, b): (&Adjustment, &Adjustment)| a.is_same_as(b);
    let is_adjusted_alike = a.adjustments.len() == b.adjustments.len()
        && a.adjustments.iter().zip(&b.adjustments).all(is_same);
    let differences = [
        (a.shard.1 != b.shard.1, "the number of shards"),
        (a.judge != b.judge, "the version of judge"),
        (a.rustc != b.rustc, "the version of Rust"),
        (a.time_factor != b.time_factor, "`--time-factor`"),
        (a.reveal != b.reveal, "`--reveal`"),
        (a.sandbox != b.sandbox, "the protections that were enforced"),
        (!is_same_kit, "the kit or the assignment"),
        (a.class_digest != b.class_digest, "the submissions or the roster"),
        (a.late_penalty != b.late_penalty, "the late penalty"),
        (a.release_hidden != b.release_hidden, "`--release-hidden`"),
        (!is_adjusted_alike, "the adjustments"),
    ];
    differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
}
