//! `bench` and `trace`.

use std::path::Path;
use std::time::Duration;

use super::arguments::{Topic, Trace};
use super::{advise, console, open};
use crate::check::Submission;
use crate::cli::session::Session;
use crate::error::Result;
use crate::judging::Oracle;
use crate::kit::arguments;
use crate::kit::solutions::{self, SolutionFile};
use crate::report::practice::board::Frames;
use crate::report::practice::track::Stage;
use crate::report::practice::{self, json};
use crate::report::{self, Page, terminal};
use crate::study::bench;
use crate::study::trace::{self, Tracer};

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
    session.warn(file.iter().filter_map(SolutionFile::warning).collect());
    let engine = session.engine()?;
    let oracle = Oracle::new(&engine, &problem);
    match (bench::bench(&oracle, &kit, file.as_ref())?, file) {
        (Ok(bench), _) => {
            let invocation = session.invocation(false);
            session.show(|page| {
                practice::bench::bench(page, &problem.title, &bench);
                advise(page, Stage::Bench, &kit, &problem, &invocation);
            });
            session.json(&json::bench(&problem, &bench));
        }
        (Err(error), Some(file)) => {
            let judgement = Submission::read(file)?.compile_error(&oracle, error, &[], false);
            session.show(|page| terminal::run(page, &judgement));
            session.record(&judgement);
            session.json(&report::json::results(&[judgement]));
        }
        (Err(_), None) => unreachable!("only a learner's file is reported as not compiling"),
    }
    Ok(())
}

pub fn trace(session: &mut Session, mut request: Trace) -> Result<()> {
    request.values.splice(..0, request.topic.problem.take_if(|word| word.contains('=')));
    let (kit, problem) = open(session, &request.topic)?;
    let (solver, _) = trace::choose(&problem, request.approach.as_deref())?;
    let input = match trace::plan(&problem)?.presets.first() {
        Some(preset) if request.values.is_empty() => preset.clone(),
        _ => arguments::parse(&problem.signature, &request.values)?,
    };
    let engine = session.engine()?;
    let oracle = Oracle::new(&engine, &problem);
    oracle.check_input(&input)?;
    let recording = Tracer::build(&oracle, &kit)?.record(Some(solver), &input)?;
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
        console::print(&format!(
            "{rewind}\n{}",
            console::styled(page.text()).replace('\n', "\x1b[K\n")
        ))?;
        std::thread::sleep(pause);
        rewind = format!("\x1b[{}A", page.text().lines().count() + 1);
    }
    console::print(&format!("{rewind}\x1b[J"))
}
