//! Grades a class. Stored results that are still valid are used again.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::adjustments::Adjustment;
use super::asked::{Asked, joined};
use super::class::Student;
use super::gradebook::Gradebook;
use super::marks::Judged;
use super::picking::Pick;
use super::plan::{self, Plan};
use super::roster::Roster;
use super::store::{
    FORMAT, Graded, HiddenCase, Manifest, Mark, Record, Rendered, Store, StoredResult,
};
use crate::cancel::Cancel;
use crate::check::{self, Event, Outcome, Target};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::judging::{Engine, GiveUp, Judge, Judgement, Prepared, Suite, Trial, Verdict, parallel};
use crate::kit::solutions::SolutionText;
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
    pub(super) fn has(self, student: &str) -> bool {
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
    pub release_hidden: bool,
    /// Whether to drop the work that is not in `submissions`.
    pub fresh: bool,
    /// `None` keeps those of the last run.
    pub adjustments: Option<Vec<Adjustment>>,
    pub late_penalty: f64,
    pub render: fn(&Judgement) -> Result<Rendered>,
}

struct Task<'a> {
    problem: &'a Problem,
    limits: Limits,
    suite: Suite<'a>,
    asked: Asked,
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
    let Plan { class, mut store, class_digest, adjustments } =
        plan::plan(kit, out, scratch.path(), &mut request)?;
    let prepare = |problem| Suite::prepare(&Judge::new(engine, problem));
    let suites = Error::gather(request.problems.iter().map(prepare))?;
    let sandbox = engine.protections();
    let machinery = engine.builder().portable_identity().with(Digest::of_value(&sandbox));
    let mut tasks = Vec::new();
    let mut problems = Vec::new();
    for (problem, suite) in request.problems.iter().zip(suites) {
        let limits = engine.scaled(problem.limits);
        let digest = problem_digest(problem, limits, &suite)?;
        let task = Task {
            problem,
            limits,
            suite,
            asked: Asked::by(problem),
            basis: machinery.with(digest),
        };
        problems.push(Graded {
            slug: problem.slug.clone(),
            title: problem.title.clone(),
            max_score: check::missing(problem, limits, &task.cases()).max_score,
            digest: digest.to_string(),
        });
        tasks.push(task);
    }
    let mut manifest = Manifest {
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
        handed: class.students,
        adjustments,
        late_penalty: request.late_penalty,
        release_hidden: request.release_hidden,
    };
    store.begin(&mut manifest)?;
    let grader = Grader { engine, store: &store, tasks: &tasks, request: &request };
    let mut judged = 0;
    for student in &manifest.handed {
        judged += grader.reusable(student)?.iter().filter(|stored| stored.is_none()).count();
    }

    let done = AtomicUsize::new(0);
    let step =
        |by| engine.report_overall("Grading", done.fetch_add(by, Ordering::Relaxed) + by, judged);
    step(0);
    let rows = parallel::map(engine.settings.jobs, &manifest.handed, |_, student| {
        grader.student(student, || step(1))
    })?;
    Ok((store, Gradebook::new(manifest, &rows, judged)))
}

struct Grader<'a> {
    engine: &'a Engine<'a>,
    store: &'a Store,
    tasks: &'a [Task<'a>],
    request: &'a GradingJob<'a>,
}

impl Grader<'_> {
    /// For each problem, the stored result if it is still valid.
    fn reusable(&self, student: &Student) -> Result<Vec<Option<StoredResult>>> {
        let name = student.stored_as.as_ref().unwrap_or(&student.name);
        let mut stored = self.store.record(name)?.map_or(Vec::new(), |record| record.results);
        let take = |(task, pick): (&Task, &Pick)| {
            let wanted = Some(fingerprint(task, pick));
            let holds = |stored: &StoredResult| match pick {
                Pick::ResultOnly => stored.mark.slug == task.problem.slug,
                _ => {
                    stored.fingerprint == wanted
                        && stored.hidden.is_some()
                        && (stored.staff.is_some() || !self.request.reveal)
                }
            };
            stored.iter().position(holds).map(|index| stored.swap_remove(index))
        };
        Ok(self.tasks.iter().zip(&student.picks).map(take).collect())
    }

    fn student(&self, student: &Student, step: impl Fn() + Sync) -> Result<Judged> {
        let undecided = student.picks.iter().filter_map(|pick| {
            if let Pick::Undecided(why) = pick { Some(why.clone()) } else { None }
        });
        let mut notes: Vec<String> = undecided.filter(|why| !student.notes.contains(why)).collect();
        notes.dedup();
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
            solution: student.picks[*index].file(),
        };
        let targets = missing.iter().map(target).collect();
        let request = check::Request {
            targets,
            choice: None,
            reveal: self.request.reveal,
            is_graded: true,
            give_up: GiveUp::Never,
            jobs: 1,
        };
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
            let label = if let Pick::File { label, .. } = pick { Some(&**label) } else { None };
            let judgement =
                Judgement::failed(task.problem, task.limits, label, &task.cases(), error);
            Outcome::unexplained(judgement, true)
        };
        let Outcome { mut public, mut staff } = outcome.map_or_else(failed, |outcome| *outcome);
        let why_unjudged = match pick {
            Pick::Undecided(why) => Some(why.as_str()),
            Pick::ResultOnly => Some("the earlier result has gone; grade the submission again"),
            Pick::Nothing | Pick::File { .. } => None,
        };
        if let Some(why) = why_unjudged {
            for judgement in [&mut public].into_iter().chain(&mut staff) {
                judgement.obstacle = Some(why.to_owned());
                judgement.score = None;
                judgement.groups.iter_mut().for_each(|group| group.score = None);
            }
        }
        let hidden = staff.as_ref().map(hidden_cases);
        let pitfall = [Some(&public), staff.as_ref()].into_iter().flatten().find_map(|one| {
            Some(one.diagnosis.as_ref().filter(|diagnosis| diagnosis.is_sure)?.pitfall.clone())
        });
        let staff = staff.filter(|_| self.request.reveal);
        let is_judge_error = public.verdict == Verdict::JudgeError;
        let errors = staff.as_ref().unwrap_or(&public).errors();
        let cause = errors.first().map(|error| format!("judge error: {}", error.message));
        let failures =
            public.cases.iter().filter(|case| matches!(case.verdict, Verdict::Failed(_)));
        let failed_cases = failures.map(|case| match case.detail() {
            Some(detail) => format!("{} ({})", case.id, clipped(&detail.name, 40)),
            None => case.id.clone(),
        });
        let mark = Mark {
            slug: public.slug.clone(),
            verdict: public.verdict_words().to_owned(),
            is_accepted: public.verdict == Verdict::Accepted,
            is_judge_error,
            score: public.score,
            why_blank: cause.or(public.message()).filter(|_| public.score.is_none()),
            failed_cases: failed_cases.collect(),
            pitfall,
            likeness: likeness(task, pick),
        };
        let render = self.request.render;
        Ok(StoredResult {
            fingerprint: (!is_judge_error).then(|| fingerprint(task, pick)),
            mark,
            public: render(&public)?,
            staff: staff.as_ref().map(render).transpose()?,
            hidden,
        })
    }
}

fn likeness(task: &Task, pick: &Pick) -> Option<String> {
    let SolutionText::Source(sources) = pick.file()?.read().ok()? else { return None };
    let language = task.problem.language_of(&sources).ok()?;
    task.asked.likeness(&joined(&sources), language).map(|digest| digest.to_string())
}

/// A case with no name of its own is called after its input, which stays hidden.
fn hidden_cases(staff: &Judgement) -> Vec<HiddenCase> {
    let described = staff.cases.iter().filter(|case| case.hidden).filter_map(|case| {
        let detail = case.detail().filter(|detail| detail.is_named || detail.why.is_some())?;
        Some(HiddenCase {
            id: case.id.clone(),
            verdict: case.verdict.words().to_owned(),
            name: detail.is_named.then(|| detail.name.clone()),
            why: detail.why.clone(),
        })
    });
    described.collect()
}

fn fingerprint(task: &Task, pick: &Pick) -> String {
    task.basis.with(pick.digest()).to_string()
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
