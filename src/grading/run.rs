//! Judges whatever a class's stored results do not already cover.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::class::{Class, Student};
use super::picking::{Pick, Picker};
use super::roster::Roster;
use super::store::{
    FORMAT, Gradebook, Graded, Manifest, Mark, Record, Rendered, Row, Store, Stored,
};
use crate::check::{self, Submission};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::judging::{Engine, Judgement, Oracle, Prepared, Suite, Verdict, parallel};
use crate::kit::{Kit, Problem};
use crate::words::clipped;

/// Part `index` of `count`, counting from 1.
#[derive(Debug, Clone, Copy)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    /// Going by name keeps a student in one shard when others join or leave.
    fn has(self, student: &str) -> bool {
        let [a, b, c, d, ..] = Digest::of(student).0;
        u32::from_le_bytes([a, b, c, d]) as usize % self.count == self.index - 1
    }
}

pub struct Request<'a> {
    pub submissions: &'a Path,
    pub problems: &'a [Problem],
    pub roster: Option<Roster>,
    pub shard: Shard,
    pub reveal: bool,
    pub render: fn(&Judgement) -> Result<Rendered>,
    /// Writes the files that are made from one student's record.
    pub publish: fn(&Store, &Manifest, &Record) -> Result<()>,
}

struct Task<'a> {
    oracle: &'a Oracle<'a>,
    cases: Vec<&'a Prepared<'a>>,
    /// Covers everything that a result depends on, apart from the submission.
    basis: Digest,
}

/// Everything is read and checked before `out` is touched.
pub fn grade(
    engine: &Engine,
    kit: &Kit,
    out: &Path,
    mut request: Request,
) -> Result<(Store, Gradebook)> {
    let scratch = engine.builder.cache.folder()?;
    let slugs: Vec<String> = request.problems.iter().map(|problem| problem.slug.clone()).collect();
    let mut class = Class::read(request.submissions, &Picker::new(kit, &slugs, scratch.path())?)?;
    match &mut request.roster {
        Some(roster) => roster.join(&mut class, slugs.len())?,
        None => class.settle_names(),
    }
    class.students.sort_by(|a, b| a.name.cmp(&b.name));
    let oracles: Vec<Oracle> =
        request.problems.iter().map(|problem| Oracle::new(engine, problem)).collect();
    let suites = Error::gather(oracles.iter().map(Suite::prepare))?;
    let (builder, mut tasks, mut problems) = (&engine.builder, Vec::new(), Vec::new());
    let sandbox = builder.sandbox.protections();
    let machinery =
        builder.portable_identity().with([sandbox.landlock, sandbox.seccomp].map(u8::from));
    for (oracle, suite) in oracles.iter().zip(&suites) {
        let (cases, problem): (Vec<&Prepared>, _) = (suite.cases.iter().collect(), oracle.problem);
        let (digest, max_score) = (
            problem_digest(oracle, &cases),
            oracle.unjudged(None, Verdict::Missing, &cases, false).max_score,
        );
        problems.push(Graded {
            slug: problem.slug.clone(),
            title: problem.title.clone(),
            max_score,
            digest: digest.to_string(),
        });
        tasks.push(Task { oracle, cases, basis: machinery.with(digest) });
    }
    let class_digest = class_digest(&class, request.roster.as_ref()).to_string();
    class.students.retain(|student| request.shard.has(&student.name));
    let manifest = Manifest {
        format: FORMAT,
        judge: env!("CARGO_PKG_VERSION").to_owned(),
        rustc: builder.toolchain.version.clone(),
        kit_revision: kit.revision(),
        sandbox,
        time_factor: engine.settings.time_factor,
        reveal: request.reveal,
        problems,
        class_digest,
        shard: (request.shard.index, request.shard.count),
        students: class.students.iter().map(|student| student.name.clone()).collect(),
        roster: request.roster.take(),
        notes: class.notes,
    };
    let store = Store::begin(out, &manifest)?;
    let grader = Grader { store: &store, manifest: &manifest, tasks: &tasks, request: &request };
    let mut judged = 0;
    for student in &class.students {
        judged += grader.reusable(student)?.iter().filter(|stored| stored.is_none()).count();
    }

    let done = AtomicUsize::new(0);
    let step =
        |by| engine.report_overall("Grading", done.fetch_add(by, Ordering::Relaxed) + by, judged);
    step(0);
    let rows = parallel::map(engine.settings.jobs, &class.students, |_, student| {
        grader.student(student, || step(1))
    })?;
    Ok((store, Gradebook { manifest, rows, judged }))
}

struct Grader<'a> {
    store: &'a Store,
    manifest: &'a Manifest,
    tasks: &'a [Task<'a>],
    request: &'a Request<'a>,
}

impl Grader<'_> {
    /// For each problem, the stored result if it still holds.
    fn reusable(&self, student: &Student) -> Result<Vec<Option<Stored>>> {
        let mut stored =
            self.store.record(&student.name)?.map_or(Vec::new(), |record| record.results);
        let take = |(task, pick): (&Task, &Pick)| {
            let wanted = Some(fingerprint(task, pick));
            let holds = |stored: &Stored| {
                stored.fingerprint == wanted && (stored.staff.is_some() || !self.request.reveal)
            };
            stored.iter().position(holds).map(|index| stored.swap_remove(index))
        };
        Ok(self.tasks.iter().zip(&student.picks).map(take).collect())
    }

    fn student(&self, student: &Student, step: impl Fn()) -> Result<Row> {
        let undecided = student.picks.iter().filter_map(|pick| {
            if let Pick::Undecided(why) = pick { Some(why.clone()) } else { None }
        });
        let mut notes: Vec<String> = undecided.filter(|why| !student.notes.contains(why)).collect();
        notes.extend(student.notes.iter().cloned());
        let reusable = self.reusable(student)?;
        let missing: Vec<usize> =
            (0..reusable.len()).filter(|index| reusable[*index].is_none()).collect();
        let mut record = Record {
            format: FORMAT,
            student: student.name.clone(),
            notes,
            roster_note: student.roster_note.clone(),
            results: reusable.into_iter().flatten().collect(),
        };
        for index in missing {
            record.results.insert(index, self.result(&self.tasks[index], &student.picks[index])?);
            self.store.save(&record)?;
            step();
        }
        self.store.save(&record)?;
        (self.request.publish)(self.store, self.manifest, &record)?;
        Ok(record.into())
    }

    fn result(&self, task: &Task, pick: &Pick) -> Result<Stored> {
        let Task { oracle, cases, .. } = task;
        let reveal = self.request.reveal;
        let both = |make: &dyn Fn(bool) -> Judgement| (make(false), reveal.then(|| make(true)));
        let (public, staff) = match pick {
            Pick::Nothing => both(&|reveal| check::missing(oracle, cases, reveal)),
            Pick::Undecided(why) => both(&|reveal| {
                let mut judgement = Judgement {
                    message: Some(why.clone()),
                    score: None,
                    ..check::missing(oracle, cases, reveal)
                };
                judgement.groups.iter_mut().for_each(|group| group.score = None);
                judgement
            }),
            // Whatever goes wrong here concerns this file alone, so the run goes on.
            Pick::File { file, .. } => Error::instead_of_a_panic(|| {
                Submission::read(file.clone())?.grade(oracle, cases, reveal)
            })
            .unwrap_or_else(|error| {
                both(&|reveal| Judgement {
                    errors: error.diagnostics.clone(),
                    ..oracle.unjudged(Some(&file.label), Verdict::JudgeError, cases, reveal)
                })
            }),
        };
        let is_judge_error = public.verdict == Verdict::JudgeError;
        let cause = staff
            .as_ref()
            .unwrap_or(&public)
            .errors
            .first()
            .map(|error| format!("judge error: {}", error.message));
        let mark = Mark {
            slug: public.slug.clone(),
            verdict: public.verdict_words().to_owned(),
            is_accepted: public.verdict == Verdict::Accepted,
            is_judge_error,
            score: public.score,
            why_blank: cause.or(public.message.clone()).filter(|_| public.score.is_none()),
            failed_cases: public
                .cases
                .iter()
                .filter(|case| matches!(case.verdict, Verdict::Failed(_)))
                .map(|case| match &case.detail {
                    Some(detail) => format!("{} ({})", case.id, clipped(&detail.name, 40)),
                    None => case.id.clone(),
                })
                .collect(),
            pitfall: public
                .diagnosis
                .as_ref()
                .filter(|diagnosis| diagnosis.is_sure)
                .map(|diagnosis| diagnosis.pitfall.clone()),
        };
        let render = self.request.render;
        Ok(Stored {
            fingerprint: (!is_judge_error).then(|| fingerprint(task, pick)),
            mark,
            public: render(&public)?,
            staff: staff.as_ref().map(render).transpose()?,
        })
    }
}

fn pick_digest(pick: &Pick) -> Digest {
    match pick {
        Pick::Nothing => Digest::of(""),
        Pick::File { digest, .. } => *digest,
        Pick::Undecided(why) => Digest::of(why),
    }
}

fn fingerprint(task: &Task, pick: &Pick) -> String {
    task.basis.with(pick_digest(pick)).to_string()
}

/// Goes by what the files mean, so that editing a comment, a hint or the statement redoes nothing.
fn problem_digest(oracle: &Oracle, cases: &[&Prepared]) -> Digest {
    let Problem { slug, title, signature, points, compare, overflow, pitfalls, .. } =
        oracle.problem;
    let mut digest = Digest::of(format!(
        "{signature} {:?}",
        (&signature.returns, slug, title, points, compare, overflow, pitfalls, oracle.limits)
    ));
    if oracle.problem.takes.iter().any(|language| !language.is_rust()) {
        digest = digest.with(format!("{:?}", oracle.problem.takes));
    }
    for Prepared { group, case, trials, exchange } in cases {
        digest = exchange.iter().fold(digest, |digest, exchange| digest.with(exchange.digest()));
        digest = digest.with(format!(
            "{:?}",
            (&case.id, &case.name, &case.why, group.points, group.scoring, group.hidden)
        ));
        digest = digest.with(Digest::of_parts(
            trials.iter().flat_map(|trial| [&trial.input, &trial.expected]),
        ));
    }
    digest
}

fn class_digest(class: &Class, roster: Option<&Roster>) -> Digest {
    let student = |student: &Student| {
        Digest::of_parts(student.picks.iter().map(pick_digest)).with(&student.name)
    };
    Digest::of_parts(class.students.iter().map(student))
        .with(serde_json::to_vec(&roster).unwrap_or_default())
}
