//! A problem's cases, checked and with their answers filled in.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::drivers::framed;
use super::{Judge, Trial, parallel};
use crate::blob::Blob;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::hidden::Guarded;
use crate::kit::{Body, Case, Example, Group, Problem, with_advice_for};

/// A reference that is stuck would use up its time on every case, so the first few errors do.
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
        judge.build_checker()?;
        let chunks = chunks(problem);
        let mut found = parallel::map(engine.settings.jobs, &chunks, |_, (_, chunk)| {
            Ok(chunk.try_map(|cases| recall(judge, cases)).ok().and_then(Guarded::transpose))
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
        if suite.cases.is_empty() {
            let slug = &problem.slug;
            let [_, input] = problem.notation().sample_input();
            let diagnostic =
                Diagnostic::new(format!("{slug} has no cases, so there is nothing to judge"));
            let help = format!("add one with `judge case add {slug}` and {input}");
            return Err(diagnostic.in_file(format!("cases/{slug}")).help(help).into());
        }
        Ok(suite)
    }

    /// The cases without their inputs and answers, for a result in which none of them runs.
    pub fn unprepared(problem: &'a Problem) -> Self {
        let bare =
            |cases: &Vec<&'a Case>| contents(cases, |_| Some(Vec::new())).unwrap_or_default();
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

/// The cases that are settled and cached together: a whole group, unless each may be a large file.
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

fn contents<'a>(
    cases: &[&'a Case],
    mut trials: impl FnMut(&Case) -> Option<Vec<Trial>>,
) -> Option<Vec<Content<'a>>> {
    cases.iter().map(|case| Some(Content { case, trials: trials(case)? })).collect()
}

fn work_out<'a>(judge: &Judge, cases: &[&'a Case]) -> Result<Vec<Content<'a>>> {
    let examples: Vec<&Example> = cases.iter().flat_map(|case| case.examples()).collect();
    let mut written = judge.settle(&examples)?.into_iter();
    let mut contents = Vec::new();
    for case in cases {
        let trials = match case.body {
            Body::Generated(recipe) => {
                judge.reference()?.trials(judge.generator()?.generate(recipe)?)?
            }
            _ => written.by_ref().take(case.examples().len()).collect(),
        };
        contents.push(Content { case, trials });
    }
    if judge.has_programs() {
        remember(judge, &contents)?;
    }
    Ok(contents)
}

/// `given` has the input and the stated answer of each example.
fn key<'c>(judge: &Judge, cases: impl Iterator<Item = &'c Case>, given: &[Digest]) -> Digest {
    let shape = cases.map(|case| {
        let recipe = if let Body::Generated(recipe) = case.body { Some(recipe) } else { None };
        let examples = case.examples().iter().map(|one| (one.expected.is_some(), &one.flags));
        (recipe, examples.collect::<Vec<_>>())
    });
    let shape = Digest::of_value(&(shape.collect::<Vec<_>>(), judge.usable_reference().is_some()));
    judge.key.with(shape).with(Digest::of_parts(given))
}

/// Stores what the kit's files do not hold: generated inputs, and the reference's answers.
fn remember(judge: &Judge, contents: &[Content]) -> Result<()> {
    let mut given = Vec::new();
    let mut made: Vec<Vec<&Blob>> = Vec::new();
    for Content { case, trials } in contents {
        let mut blobs = Vec::new();
        for (index, trial) in trials.iter().enumerate() {
            let example = case.examples().get(index);
            let is_stated = example.is_some_and(|example| example.expected.is_some());
            for (blob, is_given) in
                [(&trial.input, example.is_some()), (&trial.expected, is_stated)]
            {
                if is_given { given.push(blob.digest()?) } else { blobs.push(blob) }
            }
        }
        made.push(blobs);
    }
    let cache = judge.engine.cache();
    // A tag says whether the bytes follow, or only the digest of a file that is stored apart.
    let pack = |blob: &&Blob| match blob.path() {
        None => Ok([&[0], &*blob.bytes()?].concat()),
        Some(path) => {
            let digest = blob.digest()?;
            cache.copy_file(judge.key.with(digest), path).map(|()| [&[1], &digest.0[..]].concat())
        }
    };
    let cases =
        made.iter().map(|blobs| Ok(framed(blobs.iter().map(pack).collect::<Result<Vec<_>>>()?)));
    let packed = framed(cases.collect::<Result<Vec<_>>>()?);
    cache.write(key(judge, contents.iter().map(|content| content.case), &given), &packed);
    Ok(())
}

/// The cases as an earlier run settled them, if the cache still has that.
fn recall<'a>(judge: &Judge, cases: &[&'a Case]) -> Result<Option<Vec<Content<'a>>>> {
    if !judge.has_programs() {
        return Ok(None);
    }
    let cache = judge.engine.cache();
    let examples = cases.iter().flat_map(|case| case.examples());
    let data = examples.flat_map(|example| [&example.input].into_iter().chain(&example.expected));
    let given = data.map(|data| data.load(cache.scratch())).collect::<Result<Vec<Blob>>>()?;
    let digests = given.iter().map(Blob::digest).collect::<Result<Vec<_>>>()?;
    let Some(packed) = cache.read(key(judge, cases.iter().copied(), &digests)) else {
        return Ok(None);
    };
    let unpack = |frame: &[u8]| match frame.split_first()? {
        (0, bytes) => Some(Blob::from(bytes.to_vec())),
        (_, digest) => {
            let digest = Digest(digest.try_into().ok()?);
            let (file, _) = cache.read_file(judge.key.with(digest), "")?;
            Blob::named(Arc::new(file), digest).ok()
        }
    };
    let mut given = given.into_iter();
    let mut packed = frames(&packed);
    Ok(contents(cases, |case| {
        let made: Vec<Blob> = frames(packed.next()?).map(unpack).collect::<Option<_>>()?;
        let mut made = made.into_iter();
        if let Body::Generated(_) = case.body {
            return Some(
                std::iter::from_fn(|| Some(Trial::new(made.next()?, made.next()?))).collect(),
            );
        }
        let trial = |example: &Example| {
            let input = given.next()?;
            let expected = if example.expected.is_some() { given.next() } else { made.next() }?;
            Some(Trial { input, expected, flags: example.flags.clone() })
        };
        case.examples().iter().map(trial).collect()
    }))
}

/// The parts that `framed` joined.
fn frames(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let len = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
        bytes.split_off(..len as usize)
    })
}
