//! Reads a decimal number of any length, piece by piece, in a fixed amount of memory.

/// More digits than this cannot change which `f64` is nearest, except as a tie-breaker.
const MOST_DIGITS: usize = 800;

#[derive(Default, Clone, Copy, PartialEq)]
enum Part {
    #[default]
    Start,
    Whole,
    Fraction,
    /// Just after the `e`.
    Mark,
    ExponentSign,
    Exponent,
    Invalid,
}

/// The number is `0.<digits>` times ten to the power of `point` plus the exponent.
#[derive(Default)]
pub struct Decimal {
    part: Part,
    is_negative: bool,
    has_digits: bool,
    digits: String,
    point: i64,
    exponent: i64,
    exponent_is_negative: bool,
}

impl Decimal {
    pub fn of(bytes: &[u8]) -> Self {
        let mut number = Self::default();
        number.extend(bytes);
        number
    }

    pub fn extend(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.part = match (self.part, byte) {
                (Part::Invalid, _) => return,
                (Part::Start, b'+' | b'-') => {
                    self.is_negative = byte == b'-';
                    Part::Whole
                }
                (Part::Start | Part::Whole, b'0'..=b'9') => self.digit(byte, Part::Whole),
                (Part::Start | Part::Whole, b'.') => Part::Fraction,
                (Part::Fraction, b'0'..=b'9') => self.digit(byte, Part::Fraction),
                (Part::Whole | Part::Fraction, b'e' | b'E') => Part::Mark,
                (Part::Mark, b'+' | b'-') => {
                    self.exponent_is_negative = byte == b'-';
                    Part::ExponentSign
                }
                (Part::Mark | Part::ExponentSign | Part::Exponent, b'0'..=b'9') => {
                    self.exponent = (10 * self.exponent + i64::from(byte - b'0')).min(1 << 50);
                    Part::Exponent
                }
                _ => Part::Invalid,
            };
        }
    }

    fn digit(&mut self, byte: u8, part: Part) -> Part {
        self.has_digits = true;
        if byte == b'0' && self.digits.is_empty() {
            self.point -= i64::from(part == Part::Fraction);
            return part;
        }
        self.point += i64::from(part == Part::Whole);
        if self.digits.len() < MOST_DIGITS || (self.digits.len() == MOST_DIGITS && byte != b'0') {
            self.digits.push(byte.into());
        }
        part
    }

    /// `None` unless the bytes so far spell a number that an `f64` can hold.
    pub fn value(&self) -> Option<f64> {
        if !self.has_digits || !matches!(self.part, Part::Whole | Part::Fraction | Part::Exponent) {
            return None;
        }
        let exponent = if self.exponent_is_negative { -self.exponent } else { self.exponent };
        let power = (self.point + exponent).clamp(-10_000, 10_000);
        let magnitude: f64 = format!("0.{}e{power}", self.digits).parse().ok()?;
        magnitude.is_finite().then_some(if self.is_negative { -magnitude } else { magnitude })
    }
}

#[cfg(test)]
mod tests {
    use super::Decimal;
    use crate::values::rng::Rng;

    #[test]
    fn it_agrees_with_the_standard_parser() {
        let mut rng = Rng::new(1);
        let mut numbers = 0;
        for _ in 0..50_000 {
            let text: String =
                (0..rng.between(0, 9)).map(|_| char::from(*rng.pick(b"00179.eE+-"))).collect();
            let wanted = text.parse::<f64>().ok().filter(|number| number.is_finite());
            assert_eq!(Decimal::of(text.as_bytes()).value(), wanted, "{text}");
            numbers += usize::from(wanted.is_some());
        }
        assert!(numbers > 5000);
    }
}
