//! Where the learner stands, and what to do next.

use super::steps;
use crate::judging::{Judgement, Verdict};
use crate::kit::Problem;
use crate::kit::formats::Fault;
use crate::practice::{Material, QuizScore, Standing, Started, Status, Track};
use crate::report::Invocation;
use crate::report::case::heading;
use crate::report::page::{Line, Page, Tone::*};
use crate::words::{counted, shell_quoted};

/// A command, and what it is for.
type Step = (String, String);

impl Invocation {
    fn step(&self, verb: &str, slug: &str, purpose: &str) -> Step {
        (self.command(verb, slug, ""), purpose.to_owned())
    }

    fn step_into(&self, next: &Standing) -> Step {
        match next.status {
            Status::NotStarted => self.step("start", &next.card.slug, "begin the next problem"),
            _ => self.step("watch", &next.card.slug, "go on with this problem"),
        }
    }
}

pub fn no_kit(page: &mut Page, invocation: &Invocation) {
    let purpose = "judge runs your Rust against a problem's cases, and shows where it goes wrong.";
    page.line(0, Strong, purpose);
    page.line(0, Plain, "There is no kit in this folder.");
    let init = invocation.step("init", "practice", "make a kit of problems to practise on");
    steps(page, [init, invocation.step("--help", "", "see every command")]);
}

pub fn welcome(page: &mut Page, track: &Track, invocation: &Invocation) {
    let total = counted(track.standings.len(), "problem");
    page.line(0, Strong, &format!("You have solved {} of {total}.", track.solved()));
    let mut next = Vec::new();
    match track.next() {
        Some(Standing { card, status: Status::Attempted, .. }) => {
            page.line(0, Plain, &format!("You are working on {}.", card.title));
            next.push(invocation.step("show", &card.slug, "read it again"));
            next.push(invocation.step("check", &card.slug, "judge your solution"));
            next.push(invocation.step("watch", &card.slug, "judge it at every save"));
        }
        Some(Standing { card, .. }) => {
            next.push(invocation.step("start", &card.slug, &format!("begin {}", card.title)))
        }
        None if track.standings.is_empty() => {
            next.push(invocation.step("new", "--help", "make a problem"))
        }
        None => next.push(invocation.step("update", "", "after an upgrade, bring in new problems")),
    }
    next.push(invocation.step("list", "", "see the whole track"));
    next.push(invocation.step("serve", "", "read and watch it all in a browser"));
    next.push(invocation.step("--help", "", "see every command"));
    steps(page, next);
}

pub fn made(page: &mut Page, dir: &str, track: &Track, invocation: &Invocation) {
    let problems = counted(track.standings.len(), "problem");
    heading(page, true, &format!("Made a kit of {problems} in {dir}"));
    // A name that starts with a dash would be an option to `cd`.
    let folder = if dir.starts_with('-') { format!("./{dir}") } else { dir.to_owned() };
    let enter = (dir != ".").then(|| (format!("cd {}", shell_quoted(&folder)), String::new()));
    let first = track
        .next()
        .map(|first| invocation.step("start", &first.card.slug, "begin the first problem"));
    let list = invocation.step("list", "", "see the whole track");
    steps(page, enter.into_iter().chain(first).chain([list]));
}

pub fn table(page: &mut Page, track: &Track, marked: Option<&str>) {
    let row = |(index, Standing { card, status, record }): (usize, &Standing)| -> Line {
        let status = match status {
            Status::Solved => (Good, "✓ solved"),
            Status::Attempted => (Note, "• attempted"),
            Status::NotStarted => (Faint, "  not started"),
        };
        let is_marked = marked == Some(&card.slug);
        let quiz =
            record.quiz.map(|QuizScore { right, questions }| format!("quiz {right}/{questions}"));
        vec![
            (Plain, format!("{} {:>2}", if is_marked { "→" } else { " " }, index + 1)),
            (if is_marked { Strong } else { Plain }, card.slug.clone()),
            (Faint, card.difficulty.clone().unwrap_or_default()),
            (status.0, status.1.to_owned()),
            (Faint, quiz.unwrap_or_default()),
        ]
    };
    page.table(0, &track.standings.iter().enumerate().map(row).collect::<Vec<_>>());
    page.section(0, Plain, &format!("{} of {} solved.", track.solved(), track.standings.len()));
}

pub fn list(page: &mut Page, track: &Track, invocation: &Invocation) {
    table(page, track, track.next().map(|next| next.card.slug.as_str()));
    steps(page, track.next().map(|next| invocation.step_into(next)));
}

pub fn started(
    page: &mut Page,
    problem: &Problem,
    started: &Started,
    language: Option<&str>,
    invocation: &Invocation,
) {
    let slug = &problem.slug;
    let file = &started.file;
    match started.is_written {
        true => heading(page, true, &format!("Wrote a starter for {} in {file}", problem.title)),
        false => page.line(0, Strong, &format!("{file} is there already, and was left as it is.")),
    }
    if let Some(function) = problem.function()
        && problem
            .languages
            .of_file(file)
            .is_ok_and(|language| super::reading::is_on_json_lines(function, language))
    {
        page.paragraph(2, &super::reading::json_lines(function));
    }
    if let Some(backup) = &started.backup {
        page.line(2, Plain, &format!("Your earlier solution is kept as {backup}"));
    }
    let reset = language
        .map_or("--reset".to_owned(), |name| format!("--reset --language {}", shell_quoted(name)));
    let reset =
        (invocation.command("start", slug, &reset), "begin again, keeping a backup".to_owned());
    let next = [
        invocation.step("show", slug, "read the problem"),
        invocation.step("check", slug, "judge your solution"),
        invocation.step("watch", slug, "judge it at every save"),
    ];
    steps(page, next.into_iter().chain((!started.is_written).then_some(reset)));
}

/// The command that was just run.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Stage {
    Show,
    Hint,
    Failed,
    Passed,
    Bench,
    Lesson,
    Quiz,
}

impl Stage {
    /// `None` if the next step is to read the compiler's message or to fix the machine.
    pub fn after(judgement: &Judgement) -> Option<Self> {
        match judgement.verdict {
            Verdict::Accepted => Some(Self::Passed),
            Verdict::Failed(fault) if fault != Fault::CompileError => Some(Self::Failed),
            _ => None,
        }
    }
}

pub fn advice(
    page: &mut Page,
    stage: Stage,
    problem: &Problem,
    has: Material,
    track: &Track,
    invocation: &Invocation,
) {
    let Some(Standing { status, record, .. }) =
        track.standings.iter().find(|one| one.card.slug == problem.slug)
    else {
        return;
    };
    let when = |applies: bool, verb: &str, purpose: &str| {
        applies.then(|| invocation.step(verb, &problem.slug, purpose))
    };
    let is_started = *status != Status::NotStarted;
    let hints = problem.teaching.hints.len();
    let seen = record.hints;
    let next = if stage >= Stage::Passed && (stage == Stage::Passed || *status == Status::Solved) {
        vec![
            when(stage < Stage::Bench && has.bench, "bench", "see how its work grows"),
            when(stage < Stage::Lesson && has.lesson, "lesson", "learn the other ways to solve it"),
            when(stage < Stage::Quiz && has.quiz, "quiz", "test what you know"),
            track.after(&problem.slug).map(|next| invocation.step_into(next)),
        ]
    } else {
        let take_hint = format!("take hint {} of {hints}", seen + 1);
        let is_stuck = matches!(stage, Stage::Hint | Stage::Failed);
        vec![
            when(!is_started, "start", "write a starter"),
            when(is_started && stage != Stage::Failed, "check", "judge your solution"),
            when(stage <= Stage::Failed && seen < hints, "hint", &take_hint),
            when(is_stuck && seen >= hints && has.lesson, "lesson", "learn how to solve it"),
            when(stage == Stage::Lesson && has.quiz, "quiz", "test what you know"),
        ]
    };
    steps(page, next.into_iter().flatten());
}

/// For a kit that cannot remember which hints were taken.
pub fn numbered_hint(page: &mut Page, problem: &Problem, number: usize, invocation: &Invocation) {
    let command = invocation.command("hint", &problem.slug, &format!("--number {number}"));
    steps(page, [(command, "take the next hint".to_owned())]);
}

/// What `watch` puts above a result, once the case that failed last time passes.
pub fn fixed(page: &mut Page, id: &str) {
    page.line(0, Good, &format!("✓ Case {id}, which failed last time, now passes."));
}

/// The lines at the foot of `watch`.
pub fn watch_footer(page: &mut Page, state: &str, keys: &[(char, &str)]) {
    page.section(0, Faint, state);
    if !keys.is_empty() {
        let pieces = keys.iter().flat_map(|(key, purpose)| {
            [(Strong, key.to_string()), (Plain, format!(" {purpose}   "))]
        });
        page.pieces(0, pieces);
    }
}

pub fn cut_short(page: &mut Page, lines: usize) {
    page.line(2, Faint, &format!("… press f for {}", counted(lines, "more line")));
}

pub fn note(page: &mut Page, text: &str) {
    page.gap();
    page.paragraph(0, text);
}
