//! Works out who is in the class and what counts for each, before anything is written.

use std::collections::HashMap;
use std::path::Path;

use super::adjustments::{self, Action, Adjustment, ByStudent};
use super::class::{Class, Download, Presence, Student};
use super::earlier;
use super::picking::{Pick, Picker, is_path_of};
use super::run::GradingJob;
use super::store::Store;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::kit::{Kit, files};

pub(super) struct Plan {
    /// This shard's students, in order of name.
    pub class: Class,
    /// Locked, unless it is new.
    pub store: Store,
    pub class_digest: String,
    pub adjustments: Vec<Adjustment>,
}

pub(super) fn plan(kit: &Kit, out: &Path, scratch: &Path, job: &mut GradingJob) -> Result<Plan> {
    let slugs = Vec::from_iter(job.problems.iter().map(|problem| problem.slug.clone()));
    let picker = Picker::new(kit, &slugs, scratch)?;
    let (mut class, download) = Class::read(job.submissions, &picker)?;
    let picks_digest = |one: &Student| Digest::of_parts(one.picks.iter().map(Pick::digest));
    let handed: HashMap<_, _> =
        class.students.iter().map(|one| (one.key(), picks_digest(one))).collect();
    let (store, last) = Store::open(out, &slugs, (job.shard.index, job.shard.count))?;
    if let Some(last) = last.as_ref().filter(|_| !job.fresh) {
        earlier::add(&mut class, &store, last, job.roster.as_ref(), &slugs)?;
    }
    // The other shards would not know of that student, and would give their row a zero.
    if let Some(student) = class.students.iter().find(|one| one.presence == Presence::Earlier)
        && job.shard.count > 1
        && job.roster.is_some()
    {
        let message = format!("this shard has {}, who is not in these submissions", student.name);
        let help = "give each shard the whole class, or grade the new work into the merged folder; `--fresh` drops the student";
        return Err(files::error(out, message, help));
    }
    let mut remembered = last.map(|last| last.adjustments).unwrap_or_default();
    remembered.retain(|one| one.row.is_some());
    let mut given = job.adjustments.take().unwrap_or_else(|| remembered.clone());
    let has_teams = given.iter().any(|one| one.source().is_some());
    let mut adjustments = match &mut job.roster {
        Some(roster) => roster.join(&mut class, slugs.len(), has_teams)?,
        None => {
            class.make_names_unique();
            Vec::new()
        }
    };
    class.students.sort_by(|a, b| a.name.cmp(&b.name));
    // Every shard must get the same digest, so earlier work is left out.
    let current = class.students.iter().filter(|one| one.presence != Presence::Earlier);
    let digests =
        current.map(|one| handed.get(&one.key()).unwrap_or(&picks_digest(one)).with(&one.name));
    let roster = serde_json::to_vec(&job.roster).unwrap_or_default();
    let class_digest = Digest::of_parts(digests).with(roster).to_string();
    adjustments::resolve(&mut given, &class, job.roster.as_ref(), job.problems)?;
    for one in &mut given {
        one.baseline =
            remembered.iter().find(|old| old.is_same_as(one)).and_then(|old| old.baseline);
    }
    adjustments.extend(given);
    adjustments::refuse_circles(&adjustments, &slugs)?;
    if let Some(roster) = &job.roster {
        adjustments.splice(..0, roster.kept_marks(&class, &adjustments));
    }
    use_files(&mut class, &download, &picker, &adjustments)?;
    let leaders = leaders(&adjustments);
    class.students.retain(|one| job.shard.has(leaders.get(&*one.name).unwrap_or(&&*one.name)));
    Ok(Plan { class, store, class_digest, adjustments })
}

fn use_files(
    class: &mut Class,
    download: &Download,
    picker: &Picker,
    adjustments: &[Adjustment],
) -> Result<()> {
    let by_student = ByStudent::new(adjustments);
    let outcomes = class.students.iter_mut().map(|student| {
        let work = download.get(&student.key());
        let mut wanted = Vec::new();
        for &one in by_student.of(&student.name) {
            let Action::UseFile(path) = &one.action else { continue };
            let index = picker.slugs.iter().position(|slug| one.problem.as_ref() == Some(slug));
            let file = index.and_then(|index| student.picks[index].file());
            if !file.is_some_and(|file| is_path_of(path, &file.label) && work.is_none()) {
                wanted.push(one);
            }
        }
        let Some(first) = wanted.first() else { return Ok(()) };
        let Some(work) = work else {
            let message = format!("{} has no files in these submissions", student.name);
            let help = "`use_file` needs a run that has the student's submission";
            return Err(first.error(Diagnostic::new(message).help(help)));
        };
        let picked = picker.pick(work.entries.clone(), work.home.as_deref(), &wanted)?;
        student.notes = picked.notes;
        for (pick, new) in student.picks.iter_mut().zip(picked.picks) {
            if !matches!(new, Pick::Nothing) {
                *pick = new;
            }
        }
        Ok(())
    });
    Error::gather(outcomes).map(drop)
}

/// Students who share work must be in one shard. This gives each the name that decides which.
fn leaders(adjustments: &[Adjustment]) -> HashMap<&str, &str> {
    let mut leaders: HashMap<&str, &str> = HashMap::new();
    for (student, source) in
        adjustments.iter().filter_map(|one| Some((&*one.student, one.source()?)))
    {
        let [old, new] = [student, source].map(|name| *leaders.entry(name).or_insert(name));
        leaders.values_mut().filter(|leader| **leader == old).for_each(|leader| *leader = new);
    }
    leaders
}
