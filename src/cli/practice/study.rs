//! `bench` and `trace`.

use std::path::Path;
use std::time::Duration;

use super::arguments::{Topic, Trace};
use super::{advise, console, open};
use crate::build::Built;
use crate::check::Submission;
use crate::cli::session::Session;
use crate::cli::student::show_run;
use crate::error::Result;
use crate::explain::bench;
use crate::explain::trace::{self, Tracer};
use crate::judging::Judge;
use crate::kit::Given;
use crate::kit::solutions::{self, SolutionFile};
use crate::report::practice::board::Frames;
use crate::report::practice::track::Stage;
use crate::report::practice::{self, json};
use crate::report::{self, Page};

/// A level stays up this long, unless that would make the whole play last longer than `PLAY_TIME`.
const LEVEL_TIME: Duration = Duration::from_millis(600);
const PLAY_TIME: Duration = Duration::from_secs(6);
/// Where frames cannot replace each other, only this many are printed.
const MOST_PRINTED_FRAMES: usize = 12;

pub fn bench(session: &mut Session, topic: &Topic, solution: Option<&Path>) -> Result<()> {
    let (kit, problem) = open(session, topic)?;
    bench::plan(&problem)?;
    let file = match solution {
        Some(path) => Some(SolutionFile::at(path)),
        None => solutions::find(&kit, &problem.slug)?,
    };
    session.warn(file.iter().flat_map(SolutionFile::warnings).collect());
    let engine = session.engine()?;
    let judge = Judge::new(&engine, &problem);
    let submission = file.map(Submission::read).transpose()?;
    match (bench::bench(&judge, &kit, submission.as_ref().map(|one| &one.sources))?, submission) {
        (Built::Ready(bench), _) => {
            let invocation = session.invocation(false);
            session.show(|page| {
                practice::bench::bench(page, &problem.title, &bench);
                advise(page, Stage::Bench, &kit, &problem, &invocation);
            });
            session.json(&json::bench(&problem, &bench));
        }
        (Built::Rejected(error), submission) => {
            let judgement = Vec::from_iter(submission.map(|one| one.rejected(&judge, error, &[])));
            judgement.iter().for_each(|judgement| show_run(session, judgement));
            session.json(&report::json::results(&judgement));
        }
    }
    Ok(())
}

pub fn trace(session: &mut Session, mut arguments: Trace) -> Result<()> {
    arguments
        .values
        .splice(..0, arguments.topic.problem.take_if(|word| word.contains(['=', ':', '['])));
    let (kit, problem) = open(session, &arguments.topic)?;
    let (solver, _) = trace::choose(&problem, arguments.approach.as_deref())?;
    let (function, plan) = trace::plan(&problem)?;
    let input = match plan.presets.first() {
        Some(preset) if arguments.values.is_empty() => preset.clone(),
        _ => function.read_arguments(Given::Words(&arguments.values))?,
    };
    let engine = session.engine()?;
    Judge::new(&engine, &problem).check_input(function.encode_input(&input))?;
    let recording = Tracer::build(&engine, &kit, &problem)?.record(Some(solver), &input)?;
    session.json(&json::trace(&problem, &recording));
    let (columns, rows) = console::size().unwrap_or((88, 40));
    let frames = Frames::new(&recording, columns.saturating_sub(4), rows.saturating_sub(8));
    session.show(|page| frames.heading(page, &problem));
    let levels: Vec<usize> =
        (0..frames.levels.len()).filter(|level| frames.levels[*level] > 0).collect();
    if session.is_only_for_a_person() && console::size().is_some() {
        play(&frames, &levels)?;
    } else {
        for level in levels.iter().step_by(levels.len().div_ceil(MOST_PRINTED_FRAMES).max(1)) {
            session.show(|page| frames.level(page, *level));
        }
    }
    session.show(|page| frames.ending(page));
    Ok(())
}

/// Draws each frame over the last, and leaves the cursor where the first began.
fn play(frames: &Frames, levels: &[usize]) -> Result<()> {
    let shown: Vec<&usize> = levels.iter().step_by(levels.len().div_ceil(200).max(1)).collect();
    let pause = LEVEL_TIME.min(PLAY_TIME / shown.len().max(1) as u32);
    let mut rewind = String::new();
    for level in shown {
        let mut page = Page::default();
        frames.level(&mut page, *level);
        let frame = console::styled(&page).replace('\n', "\x1b[K\n");
        console::print(&format!("{rewind}\n{frame}"))?;
        std::thread::sleep(pause);
        rewind = format!("\x1b[{}A", page.lines().len() + 1);
    }
    console::print(&format!("{rewind}\x1b[J"))
}
