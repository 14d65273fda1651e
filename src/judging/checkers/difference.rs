//! The first place where an output is wrong, with the lines around it.

use std::io::{self, BufRead, Read};

use crate::blob::{Reader, part};
use crate::values::Value;
use crate::values::tokens::{Kind, Mismatch, Rules};
use crate::words::grouped;

/// How many bytes are read on each side of the difference, and how many lines of them are kept.
const WINDOW: u64 = 1024;
const CONTEXT_LINES: usize = 2;
/// Of a token that is longer than this, only the part where it differs is shown.
const MOST_MARKED: u64 = 40;

#[derive(Debug, Clone, PartialEq)]
pub struct Difference {
    pub message: String,
    /// The expected side, then the actual one.
    pub sides: [Excerpt; 2],
}

#[derive(Debug, Clone, PartialEq)]
pub struct Excerpt {
    /// The line with the difference, from 1.
    pub line: u64,
    pub above: Vec<String>,
    /// That line: what comes before the difference, the difference, and what follows it.
    pub parts: [String; 3],
    pub below: Vec<String>,
    /// Whether the text has ended by the place of the difference.
    pub is_at_end: bool,
}

pub fn first_difference(
    rules: Rules,
    expected: &mut dyn Reader,
    actual: &mut dyn Reader,
) -> io::Result<Option<Difference>> {
    if are_identical(expected, actual)? {
        return Ok(None);
    }
    expected.rewind().and(actual.rewind())?;
    let Some(mismatch) = rules.mismatch(&mut *expected, &mut *actual)? else { return Ok(None) };
    let is_long = mismatch.lens.iter().any(|len| *len > MOST_MARKED);
    let skipped = match mismatch.kind {
        Kind::Space => mismatch.shared,
        _ if is_long => mismatch.shared,
        _ => 0,
    };
    let (wanted, left) = excerpt(expected, &mismatch, 0, skipped)?;
    let (found, right) = excerpt(actual, &mismatch, 1, skipped)?;
    let mut at = format!("line {}", grouped(right.line));
    if is_long && mismatch.kind != Kind::Space && skipped > 0 {
        at += &format!(", from byte {} of a long token", grouped(skipped + 1));
    }
    let message = match mismatch.kind {
        Kind::Token => format!("{at}: expected {wanted}, but found {found}"),
        Kind::Number => {
            format!("{at}: expected {wanted}, but found {found}, which is outside the tolerance")
        }
        Kind::NotANumber => format!("{at}: expected the number {wanted}, but found {found}"),
        Kind::Space => {
            format!("{at}: white space must match exactly; expected {wanted}, but found {found}")
        }
        Kind::EndsEarly if mismatch.starts[1] == 0 => {
            format!("nothing was printed, but {wanted} was expected")
        }
        Kind::EndsEarly => format!(
            "the output ends too soon: the answer goes on with {wanted}, on its line {}",
            grouped(left.line)
        ),
        Kind::GoesOn => format!("{at}: found {found} after the end of the answer"),
    };
    Ok(Some(Difference { message, sides: [left, right] }))
}

/// Far quicker than splitting into tokens, and what most right outputs are.
fn are_identical(left: &mut dyn Reader, right: &mut dyn Reader) -> io::Result<bool> {
    loop {
        let ours = left.fill_buf()?;
        let theirs = right.fill_buf()?;
        let len = ours.len().min(theirs.len());
        if len == 0 || ours[..len] != theirs[..len] {
            return Ok(ours.is_empty() && theirs.is_empty());
        }
        left.consume(len);
        right.consume(len);
    }
}

/// What differs on one side, quoted, and the lines around it.
fn excerpt(
    reader: &mut dyn Reader,
    mismatch: &Mismatch,
    side: usize,
    skipped: u64,
) -> io::Result<(String, Excerpt)> {
    let start = mismatch.starts[side] + skipped;
    let len = mismatch.lens[side] - skipped;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let before = text(&part(reader, start.saturating_sub(WINDOW), start.min(WINDOW))?);
    let after = part(reader, start, WINDOW)?;
    let (marked, rest) = after.split_at((len.min(MOST_MARKED) as usize).min(after.len()));
    let marked = text(marked);
    let rest = text(rest);
    let quoted = match len {
        0 => "nothing".to_owned(),
        _ => Value::Str(marked.clone() + if len > MOST_MARKED { "…" } else { "" }).to_string(),
    };
    let mut earlier: Vec<&str> = before.split('\n').collect();
    let head = earlier.pop().unwrap_or_default().to_owned();
    // The window may start in the middle of a line.
    let whole = &earlier[usize::from(start > WINDOW).min(earlier.len())..];
    let above =
        whole[whole.len().saturating_sub(CONTEXT_LINES)..].iter().map(|line| (*line).to_owned());
    // Marked white space is shown only as far as the end of its line.
    let shown = marked.split('\n').next().unwrap_or_default();
    let later = format!("{}{rest}", &marked[shown.len()..]);
    let mut later = later.split_terminator('\n').map(str::to_owned);
    let excerpt = Excerpt {
        line: line_at(reader, start)?,
        above: above.collect(),
        parts: [head, shown.to_owned(), later.next().unwrap_or_default()],
        below: later.take(CONTEXT_LINES).collect(),
        is_at_end: after.is_empty(),
    };
    Ok((quoted, excerpt))
}

fn line_at(reader: &mut dyn Reader, offset: u64) -> io::Result<u64> {
    reader.rewind()?;
    // With a stand-in for the byte at `offset`, the last line counts even if nothing precedes it.
    let mut before = reader.take(offset).chain(&b"?"[..]);
    let mut lines = 0;
    while before.skip_until(b'\n')? > 0 {
        lines += 1;
    }
    Ok(lines)
}
