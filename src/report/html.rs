//! The pages of a grading run. Each is one file that loads nothing and runs no script.

use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::grading::{self, Feedback};
use super::page::inert;
use crate::grading::{Cell, Gradebook, Manifest, Mark, Score, Store};
use crate::judging::score::rounded;
use crate::words::{capitalised, counted, listed, one_line};

const BANDS: usize = 10;
const MOST_LISTED: usize = 10;

fn page(title: &str, manifest: &Manifest, body: Markup) -> String {
    let whole = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (inert(title)) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (inert(title)) }
                (body)
                footer { "judge " (manifest.judge) ", Rust " (manifest.rustc) ", kit revision " (manifest.kit_revision) }
            }
        }
    };
    whole.into_string()
}

fn out_of(cell: &Cell, most: f64) -> String {
    match cell.score {
        None => "not marked yet".to_owned(),
        Some(Score::Excused) => "excused".to_owned(),
        Some(score) => format!("{score} of {}", rounded(most)),
    }
}

fn history(cell: &Cell) -> Markup {
    html! { @if let Some(history) = cell.history() { p { (inert(&capitalised(&history))) } } }
}

fn standing(mark: &Mark) -> &'static str {
    match (mark.is_accepted, mark.score) {
        (true, _) => "pass",
        (_, None) => "blank",
        _ => "fail",
    }
}

pub fn feedback(feedback: &Feedback) -> String {
    let Feedback { manifest, row, notes, results, for_staff } = *feedback;
    let body = html! {
        @if for_staff { p.warning { "Staff copy: it shows the hidden cases. Do not send it to students." } }
        p.lead { "Total: " (out_of(&row.total, manifest.max_score())) }
        (history(&row.total))
        @if row.is_late { p { "This work was handed in late." } }
        @if !notes.is_empty() {
            h2 { "About your files" }
            ul { @for note in notes { li { (inert(note)) } } }
        }
        @for (index, (problem, rendered)) in manifest.problems.iter().zip(feedback.rendered()).enumerate() {
            @let cell = &row.cells[index];
            h2 { (inert(&problem.title)) " " span class=(standing(&row.marks[index])) { (out_of(cell, problem.max_score)) } }
            (history(cell))
            pre { (rendered.text) }
            @if let Some(cases @ [_, ..]) = results[index].hidden.as_deref().filter(|_| manifest.release_hidden) {
                h3 { "The hidden cases" }
                ul { @for case in cases { li {
                    (inert(&case.id))
                    @if let Some(name) = &case.name { ", " (inert(name)) }
                    ": " (case.verdict) "."
                    @if let Some(why) = &case.why { " " (inert(&one_line(why))) }
                } } }
            }
        }
    };
    page(&format!("Feedback for {}", row.student), manifest, body)
}

pub fn overview(book: &Gradebook) -> String {
    let manifest = &book.manifest;
    let mut totals: Vec<f64> = book.rows.iter().filter_map(|row| row.total.points()).collect();
    totals.sort_by(f64::total_cmp);
    let warnings = grading::warnings(book).into_iter().map(|warning| warning.message);
    let notes = Vec::from_iter(warnings.chain(grading::judge_errors(book)));
    let copies = book.copies();
    let body = html! {
        p.lead {
            (counted(book.rows.len(), "student"))
            @if manifest.shard.1 > 1 { " in shard " (manifest.shard.0) "/" (manifest.shard.1) }
            @if let (Some(low), Some(high)) = (totals.get(totals.len().saturating_sub(1) / 2), totals.get(totals.len() / 2)) {
                ". Median " (rounded((low + high) / 2.0)) " and mean " (rounded(totals.iter().sum::<f64>() / totals.len() as f64))
                ", out of " (rounded(manifest.max_score())) "."
            }
        }
        @if !notes.is_empty() {
            h2 { "Needs a look" }
            ul { @for note in &notes { li { (inert(note)) } } }
        }
        h2 { "Scores" }
        (bars(&distribution(&totals, manifest.max_score())))
        h2 { "Most failed cases" }
        (ranking(book, |mark| &mark.failed_cases, "No case failed."))
        h2 { "Commonest mistakes" }
        (ranking(book, |mark| mark.pitfall.as_slice(), "No solution matched a known pitfall."))
        @if !copies.is_empty() {
            h2 { "Alike solutions" }
            p { "These are the same once comments, layout and names are ignored. That changes no mark. The files are in sources/." }
            ul { @for (slug, students) in &copies { li { (slug) ": " (inert(&listed(students, "and"))) } } }
        }
        h2 { "Students" }
        (students(book))
    };
    page("Class overview", manifest, body)
}

/// Tenths of the full mark, and then the full mark by itself.
fn distribution(totals: &[f64], most: f64) -> Vec<(String, usize)> {
    let band_of = |total: f64| {
        if rounded(total) >= rounded(most) {
            BANDS
        } else {
            ((total / most * BANDS as f64 + 1e-9) as usize).min(BANDS - 1)
        }
    };
    let band = |band: usize| {
        let label = match band {
            BANDS => "100%".to_owned(),
            _ => format!("{}–{}%", band * 100 / BANDS, (band + 1) * 100 / BANDS - 1),
        };
        (label, totals.iter().filter(|total| band_of(**total) == band).count())
    };
    (0..=BANDS).rev().map(band).collect()
}

fn ranking(book: &Gradebook, names: fn(&Mark) -> &[String], if_none: &str) -> Markup {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for mark in book.rows.iter().flat_map(|row| &row.marks) {
        names(mark)
            .iter()
            .for_each(|name| *counts.entry(format!("{}: {name}", mark.slug)).or_default() += 1);
    }
    let mut ranked: Vec<(String, usize)> = counts.into_iter().collect();
    ranked.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    ranked.truncate(MOST_LISTED);
    html! { @if ranked.is_empty() { p { (if_none) } } @else { (bars(&ranked)) } }
}

fn bars(rows: &[(String, usize)]) -> Markup {
    let longest = rows.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    html! {
        table.bars {
            @for (label, count) in rows {
                tr { th scope="row" { (inert(label)) } td.number { (count) } td { div style={ "width:" (count * 100 / longest) "%" } {} } }
            }
        }
    }
}

fn students(book: &Gradebook) -> Markup {
    let link =
        |student| utf8_percent_encode(&Store::file_stem(student), NON_ALPHANUMERIC).to_string();
    let number = |cell: &Cell| cell.score.map_or("–".to_owned(), |score| score.to_string());
    let steps = |cell: &Cell| html! { @if let Some(history) = cell.history() { br; small { (inert(&history)) } } };
    html! {
        table.grid {
            thead { tr { th { "Student" } @for problem in &book.manifest.problems { th { (inert(&problem.title)) } } th { "Total" } } }
            tbody {
                @for row in &book.rows {
                    tr {
                        th scope="row" { a href={ "feedback/" (link(&row.student)) ".html" } { (inert(&row.student)) } @if row.is_late { " " small { "late" } } }
                        @for (mark, cell) in row.marks.iter().zip(&row.cells) { td class=(standing(mark)) { (number(cell)) " " small { (mark.verdict) } (steps(cell)) } }
                        td.number { (number(&row.total)) (steps(&row.total)) }
                    }
                }
            }
        }
    }
}
