//! Judging the learner's solution, and looking for its faulty line.

use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{ProblemRequest, inputs, reply, state};
use crate::check::{self, Event, Submission, Target};
use crate::error::{Diagnostic, Result};
use crate::explain::Search;
use crate::judging::{Engine, GiveUp, Judgement};
use crate::kit::{Problem, solutions};
use crate::practice::{self, Progress, Record};
use crate::report::explanation::{self, Fix};
use crate::report::{Page, terminal};

#[derive(Deserialize)]
struct CheckBody {
    #[serde(default)]
    cause: Cause,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Cause {
    #[default]
    Press,
    Save,
    /// Only looking at a problem does not make it the current one.
    Visit,
}

pub fn latest(request: &ProblemRequest) -> Result<Response> {
    let judged = request.site.judgements.latest(&request.problem.slug);
    reply(json!({ "judgement": judged.as_ref().map(|judged| &judged.json) }))
}

pub fn check(request: &ProblemRequest, engine: &Engine) -> Result<Response> {
    let ProblemRequest { site, kit, problem, .. } = request;
    let slug = &problem.slug;
    let CheckBody { cause } = request.body()?;
    // Taken first, so that the page notices a save made during the run.
    let fingerprint = practice::fingerprint(&solutions::Index::read(kit), slug);
    let version = state::version(kit, slug, &fingerprint);
    // Another tab may have asked first.
    let known = site.judgements.latest(slug).filter(|one| one.is_final && one.version == version);
    if let Some(known) = known.filter(|_| cause != Cause::Press) {
        return reply(&known.json);
    }
    let file = request.solution()?;
    let mut warnings = kit.guesses().take_warnings();
    warnings.extend(file.warnings());
    let targets = vec![Target { problem, solution: Some(file), suite: None }];
    let give_up = GiveUp::AfterThreeTimeouts;
    let jobs = engine.settings.jobs;
    let wanted =
        check::Request { targets, choice: None, reveal: false, is_graded: false, give_up, jobs };
    let so_far = |judgement: &Judgement, report_html: String, has_every_case: bool| {
        let mut json = summary(problem, judgement, report_html);
        json["has_every_case"] = has_every_case.into();
        site.judgements.keep(slug, &version, false, json);
    };
    let mut finished = Err(Diagnostic::new("the page stopped waiting for this check").into());
    check::check(engine, &wanted, engine.cancel, |event| match event {
        Event::FirstFailure(judgement) => {
            let html =
                Page::html_from(|page| terminal::first_failure(page, judgement, &site.invocation));
            so_far(judgement, html, false);
        }
        Event::Verdict(judgement) => so_far(judgement, request.report_html(judgement), true),
        Event::Finished(_, outcome) => finished = outcome,
        Event::Progress(_) => {}
    });
    let judgement = finished?.public;
    let checked = |record: &mut Record| record.checked(&judgement);
    let (_, warning) = match cause {
        Cause::Visit => Progress::change(kit, slug, checked),
        Cause::Press | Cause::Save => Progress::work_on(kit, slug, checked),
    };
    warnings.extend(warning);
    let mut json = summary(problem, &judgement, request.report_html(&judgement));
    json["fingerprint"] = fingerprint.into();
    json["warnings"] = json!(warnings);
    reply(&site.judgements.keep(slug, &version, true, json).json)
}

fn summary(problem: &Problem, judgement: &Judgement, report_html: String) -> Json {
    let cases = judgement.cases.iter().map(
        |case| json!({ "id": case.id, "verdict": case.verdict, "words": case.verdict.words() }),
    );
    let failure = judgement.leading_failure().map(|index| &judgement.cases[index]);
    let trial = failure.and_then(|case| case.detail().filter(|one| !one.is_style)?.trial.as_ref());
    json!({
        "verdict": judgement.verdict,
        "words": judgement.verdict_words(),
        "cases": cases.collect::<Vec<_>>(),
        "has_every_case": true,
        "pitfall": judgement.diagnosis.as_ref().map(|diagnosis| &diagnosis.pitfall),
        "failing_case": trial.and(failure).map(|case| &case.id),
        "failing_input": trial.and_then(|trial| inputs::write(problem, &trial.input)),
        "can_explain": explanation::could_find_a_line(problem, judgement),
        "report_html": report_html,
        "warnings": [],
    })
}

/// Both forms come at once, so that showing the edit needs no second search.
pub fn explain(request: &ProblemRequest, engine: &Engine) -> Result<Response> {
    let submission = Submission::read(request.solution()?)?;
    let problem = Problem::load(&request.kit, &request.problem.slug)?;
    let found = check::explain_solution(engine, problem, &submission)?;
    let html = |fix| Page::html_from(|page| explanation::after_a_check(page, &found, fix));
    let has_edit = matches!(found.search, Some(Search::Found(_)));
    reply(
        json!({ "line_html": html(Fix::ByButton), "edit_html": has_edit.then(|| html(Fix::Shown)) }),
    )
}
