//! A problem's cases, checked and with their answers filled in.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::drivers::{framed, frames};
use super::{Judge, Trial, parallel};
use crate::blob::Blob;
use crate::build::Cache;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::hidden::Guarded;
use crate::kit::{Body, Case, Example, Group, Problem, with_advice_for};

/// A reference that is stuck would use up its time on every case, so stop after a few errors.
const MOST_FAILED_CHUNKS: usize = 5;

pub struct Suite<'a> {
    cases: Vec<Prepared<'a>>,
}

pub struct Prepared<'a> {
    pub id: String,
    pub group: &'a Group,
    pub content: Guarded<Content<'a>>,
}

pub struct Content<'a> {
    pub case: &'a Case,
    /// One, unless the case is generated.
    pub trials: Vec<Trial>,
}

impl<'a> Suite<'a> {
    /// Fails with every case that is illegal or that contradicts the reference.
    pub fn prepare(judge: &Judge<'a>) -> Result<Self> {
        let Judge { engine, problem, .. } = *judge;
        judge.checker.build()?;
        super::list_tests(engine, problem)?;
        judge.check_linters()?;
        let chunks = chunks(problem);
        let mut found = parallel::map(engine.settings.jobs, &chunks, |_, (_, chunk)| {
            // Ignore errors here; `work_out` reports them.
            Ok(chunk.map(|cases| Entry::of(judge, cases).ok()??.read(cases)).transpose())
        })?;
        let missing: Vec<usize> =
            (0..found.len()).filter(|index| found[*index].is_none()).collect();
        if !missing.is_empty() {
            engine.report(&format!("Preparing {}", problem.title), None);
            judge.build_all()?;
        }
        let failures = AtomicUsize::new(0);
        let worked_out = parallel::map(engine.settings.jobs, &missing, |_, index| {
            let (group, chunk) = &chunks[*index];
            let work = || {
                chunk.try_map(|cases| work_out(judge, cases)).map_err(|error| {
                    failures.fetch_add(1, Relaxed);
                    with_advice_for(&group.name, error)
                })
            };
            Ok((failures.load(Relaxed) < MOST_FAILED_CHUNKS).then(work).transpose())
        })?;
        for (index, contents) in missing.into_iter().zip(Error::gather(worked_out)?) {
            found[index] = contents;
        }
        let groups = chunks.iter().map(|(group, _)| *group);
        let suite = Self::of(groups.zip(found.into_iter().flatten()));
        if suite.cases.iter().all(|case| case.group.is_style()) {
            let slug = &problem.slug;
            let [_, input] = problem.notation().sample_input();
            let diagnostic =
                Diagnostic::new(format!("{slug} has no cases, so there is nothing to judge"));
            let help = match problem.tests() {
                Some(_) => format!("write {input} in a file such as cases/{slug}/examples.rs"),
                None => format!("add one with `judge case add {slug}` and {input}"),
            };
            return Err(diagnostic.in_file(format!("cases/{slug}")).help(help).into());
        }
        Ok(suite)
    }

    /// The cases without their inputs and answers, for a result in which none of them runs.
    pub fn unprepared(problem: &'a Problem) -> Self {
        let bare = |cases: &Vec<&'a Case>| {
            cases.iter().map(|case| Content { case, trials: Vec::new() }).collect()
        };
        Self::of(chunks(problem).into_iter().map(|(group, chunk)| (group, chunk.map(bare))))
    }

    pub(super) fn of(chunks: impl Iterator<Item = (&'a Group, Guarded<Vec<Content<'a>>>)>) -> Self {
        let cases = chunks.flat_map(|(group, contents)| {
            contents.split().map(move |content| {
                let id = group.case_id(content.tell(|content| content.case.position));
                Prepared { id, group, content }
            })
        });
        Self { cases: cases.collect() }
    }

    pub fn cases(&self) -> impl Iterator<Item = &Prepared<'a>> {
        self.cases.iter()
    }
}

/// The cases that are worked out and cached together: a whole group, unless each may be a large file.
fn chunks(problem: &Problem) -> Vec<(&Group, Guarded<Vec<&Case>>)> {
    let size = if problem.notation().takes_files() { 1 } else { usize::MAX };
    let chunks = problem.groups.iter().flat_map(|group| {
        let chunks = group.cases.map(|cases| {
            let active: Vec<&Case> = cases.iter().filter(|case| !case.is_withdrawn()).collect();
            active.chunks(size).map(<[_]>::to_vec).collect::<Vec<_>>()
        });
        chunks.split().map(move |chunk| (group, chunk))
    });
    chunks.collect()
}

fn work_out<'a>(judge: &Judge, cases: &[&'a Case]) -> Result<Vec<Content<'a>>> {
    let examples: Vec<&Example> = cases.iter().flat_map(|case| case.examples()).collect();
    let mut written = judge.trials(&examples)?.into_iter();
    let mut contents = Vec::new();
    for case in cases {
        let trials = match &case.body {
            Body::Generated(recipe) => {
                judge.reference()?.trials(judge.generator()?.generate(*recipe)?)?
            }
            Body::Series(series) => judge.series_trials(series, &case.place)?,
            _ => written.by_ref().take(case.examples().len()).collect(),
        };
        contents.push(Content { case, trials });
    }
    if let Some(entry) = Entry::of(judge, cases)? {
        entry.write(&contents)?;
    }
    Ok(contents)
}

/// The place in the cache for some cases, once they are worked out. An input or answer is stored as
/// a tag and then its bytes, or the digest of its file.
struct Entry<'c> {
    cache: &'c Cache,
    key: Digest,
    /// The kit's own files, which need no copy.
    files: HashMap<Digest, Blob>,
}

impl<'c> Entry<'c> {
    /// Absent if working them out runs no program, and so costs no more than reading them back.
    fn of(judge: &'c Judge, cases: &[&Case]) -> Result<Option<Self>> {
        if !judge.has_programs() && cases.iter().all(|case| case.series().is_none()) {
            return Ok(None);
        }
        let cache = judge.engine.cache();
        let mut key = judge.key;
        let mut files = HashMap::new();
        for case in cases {
            let recipe = if let Body::Generated(recipe) = case.body { Some(recipe) } else { None };
            let shape = case.examples().iter().map(|one| (one.expected.is_some(), &one.flags));
            key = key.with(Digest::of_value(&(recipe, Vec::from_iter(shape))));
            if let Some(series) = case.series() {
                key = key.with(series.digest(judge.problem)?);
            }
            for data in
                case.examples().iter().flat_map(|one| [&one.input].into_iter().chain(&one.expected))
            {
                let blob = data.load(cache.scratch())?;
                let digest = blob.digest()?;
                key = key.with(digest);
                files.extend(blob.path().is_some().then_some((digest, blob)));
            }
        }
        Ok(Some(Self { cache, key, files }))
    }

    fn write(&self, contents: &[Content]) -> Result<()> {
        let pack = |blob: &Blob| {
            let Some(path) = blob.path() else { return Ok([&[0], &*blob.bytes()?].concat()) };
            let digest = blob.digest()?;
            if !self.files.contains_key(&digest) {
                self.cache.copy_file(self.key.with(digest), path)?;
            }
            Ok([&[1], &digest.0[..]].concat())
        };
        let case = |content: &Content| {
            let blobs = content.trials.iter().flat_map(|trial| [&trial.input, &trial.expected]);
            blobs.map(pack).collect::<Result<Vec<_>>>().map(framed)
        };
        self.cache.write(self.key, &framed(contents.iter().map(case).collect::<Result<Vec<_>>>()?));
        Ok(())
    }

    fn read<'a>(&self, cases: &[&'a Case]) -> Option<Vec<Content<'a>>> {
        let unpack = |frame: &[u8]| match frame.split_first()? {
            (0, bytes) => Some(Blob::from(bytes.to_vec())),
            (_, digest) => {
                let digest = Digest(digest.try_into().ok()?);
                self.files.get(&digest).cloned().or_else(|| {
                    let (file, _) = self.cache.read_file(self.key.with(digest), "")?;
                    Blob::named(Arc::new(file), digest).ok()
                })
            }
        };
        let content = |(case, packed): (&&'a Case, &[u8])| {
            let mut blobs = frames(packed).map(unpack).collect::<Option<Vec<_>>>()?.into_iter();
            let mut flags = case.examples().iter().map(|example| example.flags.clone());
            let trial = |index| {
                let input = blobs.next()?;
                let expected = blobs.next()?;
                let flags = flags.next().unwrap_or_default();
                Some(match case.series() {
                    Some(series) => Trial::in_series(series, index, input, expected),
                    None => Trial { flags, ..Trial::new(input, expected) },
                })
            };
            Some(Content { case, trials: (0..).map_while(trial).collect() })
        };
        cases.iter().zip(frames(&self.cache.read(self.key)?)).map(content).collect()
    }
}
