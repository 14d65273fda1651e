//! Compares two outputs token by token, as the default validator of the Kattis package format does.
//! Both are streamed, so neither an output nor one token of it has to fit in memory.

use std::io::{self, BufRead};

use super::decimal::Decimal;
use crate::words::{clipped, did_you_mean, listed};

/// A token is compared in pieces of this many bytes.
const PIECE: usize = 4096;
const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Rules {
    pub case_sensitive: bool,
    pub space_change_sensitive: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

/// Why some flags are invalid, and what to try.
#[derive(Debug)]
pub struct BadFlags {
    pub message: String,
    pub help: String,
}

/// Where two outputs first differ. Each pair is the expected side, then the actual one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mismatch {
    pub kind: Kind,
    /// Where the token, or the run of white space, starts.
    pub starts: [u64; 2],
    /// How many bytes it has.
    pub lens: [u64; 2],
    /// How many of those bytes are the same in both.
    pub shared: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Token,
    /// Both are numbers, but too far apart.
    Number,
    NotANumber,
    Space,
    EndsEarly,
    GoesOn,
}

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b'\t'..=b'\r' | b' ')
}

impl Rules {
    pub fn parse(flags: &[String]) -> Result<Self, BadFlags> {
        let refuse = |message: String, help: String| Err(BadFlags { message, help });
        let mut rules = Self::default();
        let mut flags = flags.iter().map(String::as_str);
        while let Some(flag) = flags.next() {
            let slots = match flag {
                "case_sensitive" => {
                    rules.case_sensitive = true;
                    continue;
                }
                "space_change_sensitive" => {
                    rules.space_change_sensitive = true;
                    continue;
                }
                "float_tolerance" => vec![&mut rules.absolute, &mut rules.relative],
                "float_absolute_tolerance" => vec![&mut rules.absolute],
                "float_relative_tolerance" => vec![&mut rules.relative],
                _ => {
                    let help = match flag.split_once([' ', '=']) {
                        Some((first, rest)) => {
                            format!("give each word its own string: \"{first}\", \"{rest}\"")
                        }
                        None => did_you_mean(flag, FLAGS)
                            .unwrap_or_else(|| format!("the flags are {}", listed(FLAGS, "and"))),
                    };
                    return refuse(format!("unknown flag `{}`", clipped(flag, 60)), help);
                }
            };
            let amount = flags.next().and_then(|text| Decimal::of(text.as_bytes()).value());
            let Some(amount) = amount.filter(|amount| *amount >= 0.0) else {
                let message = format!("`{flag}` must be followed by a number, 0 or more");
                return refuse(message, format!("write \"{flag}\", \"1e-6\""));
            };
            if slots.into_iter().any(|slot| slot.replace(amount).is_some()) {
                let help = "`float_tolerance` sets both of the others; keep one".to_owned();
                return refuse(format!("`{flag}` sets a tolerance that is set already"), help);
            }
        }
        Ok(rules)
    }

    /// Falls back on `tolerance` if the flags gave none.
    pub fn or_tolerance(self, tolerance: Option<f64>) -> Self {
        if self.has_tolerance() {
            return self;
        }
        Self { absolute: tolerance, relative: tolerance, ..self }
    }

    pub fn has_tolerance(self) -> bool {
        self.absolute.is_some() || self.relative.is_some()
    }

    pub fn mismatch(
        self,
        expected: impl BufRead,
        actual: impl BufRead,
    ) -> io::Result<Option<Mismatch>> {
        let mut sides = (Side::new(expected), Side::new(actual));
        loop {
            let space = next_runs(&mut sides, true, true, None)?;
            if self.space_change_sensitive && !space.is_same() {
                return Ok(Some(space));
            }
            let mut numbers = self.has_tolerance().then(<[Decimal; 2]>::default);
            let token = next_runs(&mut sides, false, self.case_sensitive, numbers.as_mut())?;
            let kind = match token.lens {
                [0, 0] => return Ok(None),
                [_, 0] => Kind::EndsEarly,
                [0, _] => Kind::GoesOn,
                _ if token.is_same() => continue,
                _ => match numbers.map(|numbers| numbers.map(|number| number.value())) {
                    Some([Some(wanted), Some(found)]) if self.is_near(wanted, found) => continue,
                    Some([Some(_), Some(_)]) => Kind::Number,
                    Some([Some(_), None]) => Kind::NotANumber,
                    _ => Kind::Token,
                },
            };
            return Ok(Some(Mismatch { kind, ..token }));
        }
    }

    fn is_near(self, wanted: f64, found: f64) -> bool {
        let gap = (found - wanted).abs();
        self.absolute.is_some_and(|most| gap <= most)
            || self.relative.is_some_and(|most| gap <= most * wanted.abs())
    }
}

impl Mismatch {
    fn is_same(&self) -> bool {
        self.lens == [self.shared; 2]
    }
}

struct Side<R> {
    reader: R,
    offset: u64,
    piece: Vec<u8>,
}

impl<R: BufRead> Side<R> {
    fn new(reader: R) -> Self {
        Self { reader, offset: 0, piece: Vec::new() }
    }

    /// Reads the next piece of a run of white space, or of other bytes. Only the last is short.
    fn read_piece(&mut self, of_space: bool) -> io::Result<()> {
        self.piece.clear();
        while self.piece.len() < PIECE {
            let buffer = self.reader.fill_buf()?;
            let buffer = &buffer[..buffer.len().min(PIECE - self.piece.len())];
            let end = buffer.iter().position(|byte| is_space(*byte) != of_space);
            let len = end.unwrap_or(buffer.len());
            self.piece.extend_from_slice(&buffer[..len]);
            self.reader.consume(len);
            if end.is_some() || len == 0 {
                break;
            }
        }
        self.offset += self.piece.len() as u64;
        Ok(())
    }
}

/// Reads one run from each side, and says how much they share.
fn next_runs(
    (expected, actual): &mut (Side<impl BufRead>, Side<impl BufRead>),
    of_space: bool,
    exactly: bool,
    mut numbers: Option<&mut [Decimal; 2]>,
) -> io::Result<Mismatch> {
    let starts = [expected.offset, actual.offset];
    let mut runs = Mismatch { kind: Kind::Space, starts, lens: [0, 0], shared: 0 };
    loop {
        expected.read_piece(of_space)?;
        actual.read_piece(of_space)?;
        let wanted = &expected.piece;
        let found = &actual.piece;
        if runs.is_same() {
            let agree = |(a, b): &(&u8, &u8)| a == b || (!exactly && a.eq_ignore_ascii_case(b));
            runs.shared += match wanted == found {
                true => wanted.len(),
                false => wanted.iter().zip(found).take_while(agree).count(),
            } as u64;
        }
        runs.lens = [expected.offset - starts[0], actual.offset - starts[1]];
        let is_last = wanted.len() < PIECE && found.len() < PIECE;
        if let Some([left, right]) = numbers.as_mut().filter(|_| !(is_last && runs.is_same())) {
            left.extend(wanted);
            right.extend(found);
        }
        if is_last {
            return Ok(runs);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(flags: &str) -> Result<Rules, BadFlags> {
        Rules::parse(&flags.split_whitespace().map(str::to_owned).collect::<Vec<_>>())
    }

    /// A tiny buffer makes every token straddle a refill.
    fn kind(flags: &str, expected: &str, actual: &str) -> Option<Kind> {
        let [tiny, usual] = [1, 8192].map(|capacity| {
            let [expected, actual] = [expected, actual]
                .map(|text| io::BufReader::with_capacity(capacity, text.as_bytes()));
            rules(flags).unwrap().mismatch(expected, actual).unwrap()
        });
        assert_eq!(tiny, usual);
        usual.map(|mismatch| mismatch.kind)
    }

    #[test]
    fn every_rule_of_the_default_validator_holds() {
        use Kind::*;
        let near = "float_tolerance 1e-6";
        let spaces = "space_change_sensitive";
        for (flags, expected, actual, wanted) in [
            ("", "1 2\n", "\n\t1\x0b\x0c\r2", None),
            ("", "", " \n", None),
            ("", "1 2", "1\u{a0}2", Some(Token)),
            ("", "1 2", "1\x002", Some(Token)),
            ("", "4", "164", Some(Token)),
            ("", "41", "4", Some(Token)),
            ("", "1 2", "1", Some(EndsEarly)),
            ("", "1", "1 2", Some(GoesOn)),
            ("", "Yes", "yES", None),
            ("", "é", "É", Some(Token)),
            ("case_sensitive", "Yes", "yes", Some(Token)),
            (spaces, "a b\n", "A b\n", None),
            (spaces, "a b\n", "a b", Some(Space)),
            (spaces, "a b", " a b", Some(Space)),
            (spaces, "a b", "a\tb", Some(Space)),
            ("", "1", "1.0", Some(Token)),
            (near, "200", "2.0e2", None),
            (near, "0.5 5 -0", "+.5 5. 0E+0", None),
            (near, "1000000", "1000001", None),
            (near, "1", "1.00001", Some(Number)),
            (near, "1", "nan", Some(NotANumber)),
            (near, "1", "inf", Some(NotANumber)),
            (near, "1", "1e999", Some(NotANumber)),
            (near, "16", "0x10", Some(NotANumber)),
            (near, "1", "1e", Some(NotANumber)),
            (near, "0", ".", Some(NotANumber)),
            (near, "1", "1x", Some(NotANumber)),
            (near, "inf nan", "INF NaN", None),
            (near, "0x10", "16", Some(Token)),
            ("float_absolute_tolerance 0.5", "100", "100.5", None),
            ("float_absolute_tolerance 0.5", "100", "101", Some(Number)),
            ("float_relative_tolerance 0.5", "-100", "-50", None),
            ("float_relative_tolerance 0.5", "50", "100", Some(Number)),
            ("float_relative_tolerance 0.5", "0", "1e-9", Some(Number)),
            ("float_tolerance 0", "1", "1.0", None),
        ] {
            assert_eq!(kind(flags, expected, actual), wanted, "{flags} {expected:?} {actual:?}");
        }
    }

    #[test]
    fn tokens_longer_than_a_piece_compare_whole() {
        for len in [PIECE - 1, PIECE, PIECE + 1, 3 * PIECE] {
            let long = "a".repeat(len);
            let zeros = "0".repeat(len);
            assert_eq!(kind("", &format!("{long} b"), &format!("{long}\nB")), None);
            assert_eq!(kind("", &format!("{long} b"), &format!("{long}b")), Some(Kind::Token));
            assert_eq!(kind("", &format!("x{long}"), &format!("y{long}")), Some(Kind::Token));
            let near = |actual: String| kind("float_tolerance 1e-9", "1.5", &actual);
            assert_eq!(near(format!("{zeros}1.5{zeros}")), None);
            assert_eq!(near(format!("15{zeros}e-{}", len + 1)), None);
            assert_eq!(near(format!("0.{zeros}15e{}", len + 1)), None);
            assert_eq!(near(format!("1.5{zeros}x")), Some(Kind::NotANumber));
        }
    }

    #[test]
    fn flags_that_conflict_or_are_unknown_are_refused() {
        for flags in [
            "float_tolerance",
            "float_tolerance x",
            "float_tolerance -1",
            "float_tolerance 1 float_tolerance 1",
            "float_absolute_tolerance 1 float_tolerance 1",
            "case_insensitive",
        ] {
            assert!(rules(flags).is_err(), "{flags}");
        }
        assert!(rules("float_absolute_tolerance 1 float_relative_tolerance 1").is_ok());
    }
}
