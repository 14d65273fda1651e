//! A `#[test]` that failed, for a person: its source, and the two values that it compared.

use super::page::{Line, Tone::*, columns, single};
use crate::changes::Changes;
use crate::error::Place;
use crate::kit::Test;
use crate::words::{clipped, counted};

const WIDTH: usize = 100;
const MOST_SOURCE_LINES: usize = 24;
const MOST_VALUE_LINES: usize = 12;

/// The index of the test's line that `place` is on, if it is on one.
pub fn marked_line(test: &Test, place: Option<&Place>) -> Option<usize> {
    let index = place?.line?.checked_sub(test.line)?;
    let line = clipped(test.text.lines().nth(index)?.trim(), 100);
    (place?.excerpt == Some(line)).then_some(index)
}

/// A long test is cut to the lines that lead up to the one that failed.
pub fn source(test: &Test, place: Option<&Place>) -> Vec<Line> {
    let lines: Vec<&str> = test.text.lines().collect();
    let marked = marked_line(test, place);
    let end = marked.map_or(0, |index| index + 3).max(MOST_SOURCE_LINES).min(lines.len());
    let start = end.saturating_sub(MOST_SOURCE_LINES);
    let digits = (test.line + end).to_string().len();
    let numbered = |index: usize| {
        let (tone, mark) = if marked == Some(index) { (Bad, '>') } else { (Plain, '|') };
        let margin = format!("{:>digits$} {mark} ", test.line + index);
        vec![(Faint, margin), (tone, clipped(lines[index], WIDTH))]
    };
    [left_out(start), (start..end).map(numbered).collect(), left_out(lines.len() - end)].concat()
}

fn left_out(count: usize) -> Vec<Line> {
    if count == 0 { Vec::new() } else { single(Faint, format!("… {}", counted(count, "line"))) }
}

/// The two sides of an `assert_eq!`. Either may be the solution's, so neither is marked as right.
pub fn compared([left, right]: &[String; 2]) -> [Vec<Line>; 2] {
    if left.contains('\n') || right.contains('\n') {
        return by_line([left, right]);
    }
    let same = left.chars().zip(right.chars()).take_while(|(a, b)| a == b).count();
    let is_long = left.len().max(right.len()) > WIDTH;
    let start = if is_long { same.saturating_sub(WIDTH / 4) } else { 0 };
    let [left, right] = [left, right].map(|text| {
        let shown: String = text.chars().skip(start).collect();
        format!("{}{}", if start > 0 { "…" } else { "" }, clipped(&shown, WIDTH))
    });
    let words = [&left, &right].map(|text| words(text));
    let changes = Changes::between(words.clone());
    [0, 1].map(|side| {
        let (mut line, mut carets) = (Line::new(), String::new());
        for (index, word) in words[side].iter().enumerate() {
            let (tone, caret) = if changes.touch(side, index) { (Bad, "^") } else { (Plain, " ") };
            line.push((tone, (*word).to_owned()));
            carets += &caret.repeat(columns(word));
        }
        let is_partly_marked = carets.contains('^') && carets.contains(' ');
        let carets = is_partly_marked.then(|| vec![(Bad, carets.trim_end().to_owned())]);
        [line].into_iter().chain(carets).collect()
    })
}

/// Runs of letters and digits, and each other character alone.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    for (at, mark) in text.match_indices(|c: char| !c.is_alphanumeric()) {
        words.extend([&text[start..at], mark]);
        start = at + mark.len();
    }
    words.push(&text[start..]);
    words.retain(|word| !word.is_empty());
    words
}

fn by_line(sides: [&str; 2]) -> [Vec<Line>; 2] {
    let changes = Changes::in_lines(sides);
    let start = changes.first().saturating_sub(3);
    [0, 1].map(|side| {
        let line = |(index, text): (usize, &str)| {
            let (tone, mark) = if changes.touch(side, index) { (Bad, '>') } else { (Plain, ' ') };
            vec![(tone, format!("{mark} {}", clipped(text, WIDTH)))]
        };
        let all = sides[side].lines();
        let shown = all.clone().enumerate().skip(start).take(MOST_VALUE_LINES).map(line).collect();
        let after = all.count().saturating_sub(start + MOST_VALUE_LINES);
        [left_out(start), shown, left_out(after)].concat()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(left: &str, right: &str) -> [Vec<String>; 2] {
        let text = |line: Line| line.into_iter().map(|(_, text)| text).collect();
        compared(&[left.into(), right.into()]).map(|lines| lines.into_iter().map(text).collect())
    }

    #[test]
    fn only_the_words_that_differ_are_marked() {
        let [left, right] = shown("Some([1, 20, 3])", "Some([1, 2, 3])");
        assert_eq!(left, ["Some([1, 20, 3])", "         ^^"]);
        assert_eq!(right, ["Some([1, 2, 3])", "         ^"]);
        assert_eq!(shown("3", "4"), [["3"], ["4"]]);
    }

    #[test]
    fn a_long_value_is_shown_from_its_first_difference() {
        let numbers = |odd| {
            (0..40).map(|n| format!("{}\n", if n == 30 { odd } else { n })).collect::<String>()
        };
        let [left, _] = shown(&numbers(99), &numbers(30));
        assert_eq!((&*left[0], &*left[4], &*left[13]), ("… 27 lines", "> 99", "… 1 line"));
        let [left, _] = shown(&format!("{}b", "é".repeat(500)), &"é".repeat(501));
        assert!(left[0].starts_with('…') && left[0].ends_with("éb"), "{left:?}");
    }
}
