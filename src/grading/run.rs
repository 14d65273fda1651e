//! Grades a class. Stored results that are still valid are used again.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::class::{Class, Student};
use super::picking::{Pick, Picker};
use super::roster::Roster;
use super::store::{
    FORMAT, Gradebook, Graded, Manifest, Mark, Record, Rendered, Row, Store, StoredResult,
};
use crate::cancel::Cancel;
use crate::check::{self, Event, Outcome, Target};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::judging::{Engine, GiveUp, Judge, Judgement, Prepared, Suite, Trial, Verdict, parallel};
use crate::kit::{Kit, Limits, Problem};
use crate::words::clipped;

/// Part `index` of `count`, counting from 1.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    /// The shard depends only on the name, so it stays the same when others join or leave.
    fn has(self, student: &str) -> bool {
        let [a, b, c, d, ..] = Digest::of(student).0;
        u32::from_le_bytes([a, b, c, d]) as usize % self.count == self.index - 1
    }
}

pub struct GradingJob<'a> {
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
    problem: &'a Problem,
    limits: Limits,
    suite: Suite<'a>,
    /// Covers everything that a result depends on, apart from the submission.
    basis: Digest,
}

impl Task<'_> {
    fn cases(&self) -> Vec<&Prepared<'_>> {
        self.suite.cases().collect()
    }
}

/// Everything is read and checked before `out` is touched.
pub fn grade(
    engine: &Engine,
    kit: &Kit,
    out: &Path,
    mut request: GradingJob,
) -> Result<(Store, Gradebook)> {
    let scratch = engine.cache().folder()?;
    let slugs: Vec<String> = request.problems.iter().map(|problem| problem.slug.clone()).collect();
    let mut class = Class::read(request.submissions, &Picker::new(kit, &slugs, scratch.path())?)?;
    match &mut request.roster {
        Some(roster) => roster.join(&mut class, slugs.len())?,
        None => class.make_names_unique(),
    }
    class.students.sort_by(|a, b| a.name.cmp(&b.name));
    let prepare = |problem| Suite::prepare(&Judge::new(engine, problem));
    let suites = Error::gather(request.problems.iter().map(prepare))?;
    let sandbox = engine.protections();
    let machinery = engine.builder().portable_identity().with(Digest::of_value(&sandbox));
    let mut tasks = Vec::new();
    let mut problems = Vec::new();
    for (problem, suite) in request.problems.iter().zip(suites) {
        let limits = engine.scaled(problem.limits);
        let digest = problem_digest(problem, limits, &suite)?;
        let task = Task { problem, limits, suite, basis: machinery.with(digest) };
        problems.push(Graded {
            slug: problem.slug.clone(),
            title: problem.title.clone(),
            max_score: check::missing(problem, limits, &task.cases()).max_score,
            digest: digest.to_string(),
        });
        tasks.push(task);
    }
    let class_digest = class_digest(&class, request.roster.as_ref()).to_string();
    class.students.retain(|student| request.shard.has(&student.name));
    let manifest = Manifest {
        format: FORMAT,
        judge: env!("CARGO_PKG_VERSION").to_owned(),
        rustc: engine.rust_version().to_owned(),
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
    let grader =
        Grader { engine, store: &store, manifest: &manifest, tasks: &tasks, request: &request };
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
    engine: &'a Engine<'a>,
    store: &'a Store,
    manifest: &'a Manifest,
    tasks: &'a [Task<'a>],
    request: &'a GradingJob<'a>,
}

impl Grader<'_> {
    /// For each problem, the stored result if it is still valid.
    fn reusable(&self, student: &Student) -> Result<Vec<Option<StoredResult>>> {
        let mut stored =
            self.store.record(&student.name)?.map_or(Vec::new(), |record| record.results);
        let take = |(task, pick): (&Task, &Pick)| {
            let wanted = Some(fingerprint(task, pick));
            let holds = |stored: &StoredResult| {
                stored.fingerprint == wanted && (stored.staff.is_some() || !self.request.reveal)
            };
            stored.iter().position(holds).map(|index| stored.swap_remove(index))
        };
        Ok(self.tasks.iter().zip(&student.picks).map(take).collect())
    }

    fn student(&self, student: &Student, step: impl Fn() + Sync) -> Result<Row> {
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
        let target = |index: &usize| Target {
            problem: self.tasks[*index].problem,
            suite: Some(&self.tasks[*index].suite),
            solution: match &student.picks[*index] {
                Pick::File { file, .. } => Some(file.clone()),
                Pick::Nothing | Pick::Undecided(_) => None,
            },
        };
        let targets = missing.iter().map(target).collect();
        let reveal = self.request.reveal;
        let request =
            check::Request { targets, choice: None, reveal, give_up: GiveUp::Never, jobs: 1 };
        let mut saved = Ok(());
        check::check(self.engine, &request, Cancel::never(), |event| {
            if let (Event::Finished(turn, outcome), Ok(())) = (event, &saved) {
                let index = missing[turn];
                let stored = self.result(&self.tasks[index], &student.picks[index], outcome);
                saved = stored.and_then(|stored| {
                    record.results.insert(index, stored);
                    self.store.save(&record)
                });
                step();
            }
        });
        saved?;
        self.store.save(&record)?;
        (self.request.publish)(self.store, self.manifest, &record)?;
        Ok(record.into())
    }

    fn result(
        &self,
        task: &Task,
        pick: &Pick,
        outcome: Result<Box<Outcome>>,
    ) -> Result<StoredResult> {
        // An error here affects only this file, so grading continues.
        let failed = |error| {
            let label = if let Pick::File { file, .. } = pick { Some(&*file.label) } else { None };
            let judgement =
                Judgement::failed(task.problem, task.limits, label, &task.cases(), error);
            Outcome::unexplained(judgement, self.request.reveal)
        };
        let Outcome { mut public, mut staff } = outcome.map_or_else(failed, |outcome| *outcome);
        if let Pick::Undecided(why) = pick {
            for judgement in [&mut public].into_iter().chain(&mut staff) {
                judgement.obstacle = Some(why.clone());
                judgement.score = None;
                judgement.groups.iter_mut().for_each(|group| group.score = None);
            }
        }
        let is_judge_error = public.verdict == Verdict::JudgeError;
        let errors = staff.as_ref().unwrap_or(&public).errors();
        let cause = errors.first().map(|error| format!("judge error: {}", error.message));
        let failures =
            public.cases.iter().filter(|case| matches!(case.verdict, Verdict::Failed(_)));
        let failed_cases = failures.map(|case| match case.detail() {
            Some(detail) => format!("{} ({})", case.id, clipped(&detail.name, 40)),
            None => case.id.clone(),
        });
        let sure_diagnosis = public.diagnosis.as_ref().filter(|diagnosis| diagnosis.is_sure);
        let mark = Mark {
            slug: public.slug.clone(),
            verdict: public.verdict_words().to_owned(),
            is_accepted: public.verdict == Verdict::Accepted,
            is_judge_error,
            score: public.score,
            why_blank: cause.or(public.message()).filter(|_| public.score.is_none()),
            failed_cases: failed_cases.collect(),
            pitfall: sure_diagnosis.map(|diagnosis| diagnosis.pitfall.clone()),
        };
        let render = self.request.render;
        Ok(StoredResult {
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

/// Hashes the loaded problem, not its files, so that editing a comment, a hint or the statement does
/// not cause grading again.
fn problem_digest(problem: &Problem, limits: Limits, suite: &Suite) -> Result<Digest> {
    let Problem { slug, title, kind, points, overflow, pitfalls, takes, .. } = problem;
    let mut digest =
        Digest::of_value(&(slug, title, kind, points, overflow, pitfalls, takes, limits));
    let bans = problem.bans.names().into_iter().map(|name| ("forbid", name));
    let allowed = problem.style.allowed.iter().map(|lint| ("allow", lint.name.as_str()));
    digest = bans.chain(allowed).fold(digest, |digest, (key, name)| digest.with(key).with(name));
    for Prepared { id, group, content } in suite.cases() {
        let content = content.try_map(|content| {
            let trials = content.trials.iter().map(Trial::digest).collect::<Result<Vec<_>>>()?;
            Ok(Digest::of_value(&(&content.case.name, &content.case.why))
                .with(Digest::of_parts(trials)))
        })?;
        let settings = Digest::of_value(&(id, group.points, group.scoring, group.hidden));
        digest = digest.with(settings).with(content.tell(|digest| *digest));
    }
    Ok(digest)
}

fn class_digest(class: &Class, roster: Option<&Roster>) -> Digest {
    let student = |student: &Student| {
        Digest::of_parts(student.picks.iter().map(pick_digest)).with(&student.name)
    };
    Digest::of_parts(class.students.iter().map(student))
        .with(serde_json::to_vec(&roster).unwrap_or_default())
}
