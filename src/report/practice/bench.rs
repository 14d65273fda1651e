//! What `bench` shows a person: a table, a plot and a sentence.

use crate::explain::bench::{Bench, Series, Stop};
use crate::report::case::mebibytes;
use crate::report::page::{
    Line, Page,
    Tone::{self, *},
};
use crate::words::{clipped, grouped};

/// A smaller power of n would be written as 0.0.
const CONSTANT_BELOW: f64 = 0.05;
const PLOT_ROWS: usize = 12;
const PLOT_COLUMNS: usize = 56;
const MOST_TITLE_CHARS: usize = 28;

pub fn bench(page: &mut Page, title: &str, bench: &Bench) {
    let cost = if bench.is_counted { "work" } else { "time" };
    page.line(0, Strong, &format!("{title}: how the {cost} grows"));
    page.paragraph(2, &format!("n is {}. {}", bench.meaning.trim_end_matches('.'), method(bench)));
    page.gap();
    table(page, bench);
    page.gap();
    plot(page, bench);
    page.gap();
    conclusions(bench).iter().for_each(|sentence| page.paragraph(2, sentence));
}

pub fn method(bench: &Bench) -> &'static str {
    match bench.is_counted {
        true => {
            "Work is the number of blocks of machine code run, which a busy machine does not change."
        }
        false => "This toolchain cannot count work, so growth is fitted to time, which is rougher.",
    }
}

pub(super) fn conclusions(bench: &Bench) -> Vec<String> {
    let grows = |series: &Series| match series.growth? {
        ..CONSTANT_BELOW => Some("does not grow with n".to_owned()),
        growth => Some(format!("grows like {}", power(growth))),
    };
    let yours = bench.yours().and_then(grows).map(|grows| format!("Yours {grows}."));
    let best = bench
        .best()
        .and_then(|best| Some(format!("The best approach, “{}”, {}.", best.title, grows(best)?)));
    let growth = [yours, best].into_iter().flatten().reduce(|yours, best| yours + " " + &best);
    let stops = bench.solvers.iter().filter_map(|series| {
        let Stop { size, fault } = series.stopped?;
        let verdict = crate::judging::Verdict::Failed(fault).words();
        Some(format!("{} stopped at n = {}: {verdict}.", series.title, grouped(size)))
    });
    growth.into_iter().chain(stops).collect()
}

fn power(growth: f64) -> String {
    if growth < CONSTANT_BELOW { "constant".to_owned() } else { format!("n^{growth:.1}") }
}

/// About three digits, as in `12.3k`.
fn compact(amount: f64) -> String {
    let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    match units.iter().find(|(unit, _)| amount >= unit * 0.9995) {
        Some((unit, suffix)) if amount / unit < 99.95 => format!("{:.1}{suffix}", amount / unit),
        Some((unit, suffix)) => format!("{:.0}{suffix}", amount / unit),
        None => format!("{amount:.0}"),
    }
}

fn time(ms: f64) -> String {
    if ms < 0.9995 {
        format!("{:.0} µs", (ms * 1000.0).max(1.0))
    } else {
        crate::words::duration(ms)
    }
}

fn amount(bench: &Bench, cost: f64) -> String {
    if bench.is_counted { compact(cost) } else { time(cost) }
}

fn mark(bench: &Bench, index: usize) -> (Tone, char) {
    match index.checked_sub(usize::from(bench.yours().is_some())) {
        None => (Note, 'Y'),
        Some(approach) => (Command, crate::kit::quiz::letter(approach)),
    }
}

fn table(page: &mut Page, bench: &Bench) {
    // Only the largest sizes are shown, so that a row fits in a terminal.
    let first = bench.sizes.len().saturating_sub(4);
    let sizes = bench.sizes[first..].iter().map(|size| format!("n={size}"));
    let mut titles = vec![String::new(); 2];
    titles.extend(sizes.chain(["growth", "time", "memory"].map(String::from)));
    let row = |(index, series): (usize, &Series)| -> Line {
        let cost = |at: usize| Some(amount(bench, bench.cost(series.points.get(at)?)?));
        let last = series.points.get(bench.sizes.len() - 1);
        let cells = (first..bench.sizes.len()).map(cost).chain([
            series.growth.map(power),
            last.map(|point| time(point.time_ms)),
            last.map(|point| mebibytes(point.memory_kib)),
        ]);
        let (tone, mark) = mark(bench, index);
        let text = if bench.is_yours(series) { Strong } else { Plain };
        let cells = cells.map(|cell| (text, cell.unwrap_or("-".into())));
        [(tone, mark.to_string()), (text, clipped(&series.title, MOST_TITLE_CHARS))]
            .into_iter()
            .chain(cells)
            .collect()
    };
    let mut rows = vec![titles.into_iter().map(|title| (Faint, title)).collect()];
    rows.extend(bench.solvers.iter().enumerate().map(row));
    page.table(2, &rows);
    page.line(2, Faint, "Time and memory are at the largest n.");
}

/// Both axes are logarithmic, so a power of n is a straight line whose slope is the power.
fn plot(page: &mut Page, bench: &Bench) {
    let costs = || {
        bench.solvers.iter().flat_map(|series| &series.points).filter_map(|point| bench.cost(point))
    };
    let (Some(least), Some(most)) = (costs().reduce(f64::min), costs().reduce(f64::max)) else {
        return;
    };
    let smallest = bench.sizes[0];
    let largest = bench.sizes[bench.sizes.len() - 1];
    let scaled = |value: f64, least: f64, most: f64, cells: usize| {
        (value / least).ln() / (most / least).ln().max(1e-9) * (cells - 1) as f64
    };
    let mut cells = vec![vec![(Plain, ' '); PLOT_COLUMNS]; PLOT_ROWS];
    let places = |series: &Series| -> Vec<(f64, f64)> {
        let place = |point: &crate::explain::bench::Point| {
            let column = scaled(point.size as f64, smallest as f64, largest as f64, PLOT_COLUMNS);
            Some((column.round(), scaled(bench.cost(point)?, least, most, PLOT_ROWS)))
        };
        series.points.iter().filter_map(place).collect()
    };
    let curves: Vec<_> = bench.solvers.iter().map(places).collect();
    for pair in curves.iter().flat_map(|curve| curve.windows(2)) {
        let (left, low) = pair[0];
        let (right, high) = pair[1];
        for column in (left as usize..right as usize).step_by(2) {
            let row = low + (high - low) * (column as f64 - left) / (right - left);
            cells[row.round() as usize][column] = (Faint, '·');
        }
    }
    for (index, curve) in curves.into_iter().enumerate() {
        for (column, row) in curve {
            // Marks that would cover each other stand side by side.
            let line = &mut cells[row.round() as usize];
            let free = (0..PLOT_COLUMNS).filter(|at| !line[*at].1.is_alphabetic());
            if let Some(at) = free.min_by_key(|at| at.abs_diff(column as usize)) {
                line[at] = mark(bench, index);
            }
        }
    }
    for (row, line) in cells.into_iter().enumerate().rev() {
        let label = match row {
            0 => amount(bench, least),
            _ if row == PLOT_ROWS - 1 => amount(bench, most),
            _ => String::new(),
        };
        let marks = line.into_iter().map(|(tone, mark)| (tone, mark.to_string()));
        page.pieces(2, [(Faint, format!("{label:>7} │"))].into_iter().chain(marks));
    }
    page.line(10, Faint, &format!("└{}", "─".repeat(PLOT_COLUMNS)));
    let left = format!("n={smallest}");
    let right = format!("n={largest}");
    let middle = PLOT_COLUMNS.saturating_sub(left.len() + right.len());
    page.line(11, Faint, &format!("{left}{:^middle$}{right}", "log scales: steeper is worse"));
}
