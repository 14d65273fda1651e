//! A formula on one line. Brackets and spaces keep the meaning of fractions, roots and scripts.

use super::symbols;
use crate::words::one_line;

/// What may come just before a fraction or a root without seeming to be part of it.
const SAFE_BEFORE: &str = "+-±∓·×*=<>≤≥≠≈≡∈→⇒,;:([{⌊⌈⟨\n";
/// The same for what comes just after it.
const SAFE_AFTER: &str = "+-±∓·×*=<>≤≥≠≈≡∈→⇒,;:.)]}⌋⌉⟩\n";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Plain,
    /// A function such as `log`, which must not run into the letters beside it.
    Name,
    Fraction,
    /// `√x`.
    SquareRoot,
    /// `³√x` or `x^(1/k)`.
    OtherRoot,
    /// `²`, which shows where it ends.
    Raised,
    /// `^k`.
    Superscript,
    /// `_i`.
    Subscript,
}

impl Role {
    fn is_script(self) -> bool {
        matches!(self, Role::Raised | Role::Superscript | Role::Subscript)
    }
}

struct Part {
    role: Role,
    text: String,
}

impl Part {
    fn is_space(&self) -> bool {
        self.text.chars().all(|c| c == ' ' || c == '\t')
    }

    fn first(&self) -> char {
        self.text.chars().find(|c| *c != ' ').unwrap_or(' ')
    }

    fn last(&self) -> char {
        self.text.chars().rfind(|c| *c != ' ').unwrap_or(' ')
    }

    fn needs_brackets(&self, before: Option<&Part>, after: Option<&Part>) -> bool {
        let joins_before = before.is_some_and(|part| !SAFE_BEFORE.contains(part.last()));
        let joins_after = after.is_some_and(|part| !SAFE_AFTER.contains(part.first()));
        match self.role {
            Role::Fraction | Role::OtherRoot => joins_before || joins_after,
            Role::SquareRoot => joins_after,
            _ => false,
        }
    }

    fn needs_space_before(&self, next: &Part) -> bool {
        let is_operand = next.first().is_alphanumeric() || next.role != Role::Plain;
        match self.role {
            _ if next.role.is_script() => false,
            Role::Superscript => is_operand || "(!\\".contains(next.first()),
            Role::Subscript | Role::Name => is_operand,
            _ => next.role == Role::Name && (self.last().is_alphanumeric() || self.last() == ')'),
        }
    }
}

#[derive(Default)]
pub struct Formula(Vec<Part>);

impl Formula {
    pub fn of(role: Role, text: impl Into<String>) -> Self {
        let text = text.into();
        Self(Vec::from_iter((!text.is_empty()).then_some(Part { role, text })))
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::of(Role::Plain, text)
    }

    pub fn fraction(above: &str, below: &str) -> Self {
        Self::of(Role::Fraction, format!("{}/{}", bracketed(above), bracketed(below)))
    }

    pub fn root(degree: Option<&str>, of: &str) -> Self {
        let of = bracketed(of);
        let Some(degree) = degree else { return Self::of(Role::SquareRoot, format!("√{of}")) };
        let text = match symbols::raised(degree) {
            Some(raised) => format!("{raised}√{of}"),
            None => format!("{of}^(1/{})", bracketed(degree)),
        };
        Self::of(Role::OtherRoot, text)
    }

    pub(super) fn superscript(text: &str) -> Self {
        let text = tight(text);
        match symbols::raised(&text) {
            Some(raised) => Self::of(Role::Raised, raised),
            None => Self::of(Role::Superscript, format!("^{}", bracketed(&text))),
        }
    }

    pub(super) fn subscript(text: &str) -> Self {
        let text = match tight(text) {
            text if text.is_empty() => text,
            name if name.chars().all(|c| c.is_ascii_alphabetic()) => format!("_{name}"),
            text => format!("_{}", bracketed(&text)),
        };
        Self::of(Role::Subscript, text)
    }

    /// Ready to take a script. `{2^2}^3` is not 2²³.
    pub(super) fn into_base(self) -> Self {
        let has_script = self.solid().next_back().is_some_and(|last| last.role.is_script());
        if has_script { Self::plain(format!("({})", self.text())) } else { self }
    }

    pub fn append(&mut self, other: Self) {
        for mut part in other.0 {
            let before = self.0.iter().rposition(|part| !part.is_space());
            let is_mixed_number = |whole: &Part| {
                let halves = part.text.split_once('/').filter(|_| part.role == Role::Fraction);
                is_digits(&whole.text) && halves.is_some_and(|(a, b)| is_digits(a) && is_digits(b))
            };
            match before {
                Some(at) if part.role.is_script() => self.0.truncate(at + 1),
                Some(at) if is_mixed_number(&self.0[at]) => {
                    part.text = format!("{} {}", self.0[at].text, part.text);
                    self.0.truncate(at);
                }
                _ if part.is_space() && self.0.last().is_some_and(Part::is_space) => continue,
                _ => {}
            }
            self.0.push(part);
        }
    }

    fn solid(&self) -> impl DoubleEndedIterator<Item = &Part> {
        self.0.iter().filter(|part| !part.is_space())
    }

    /// Whether a letter or digit just before it would seem to be part of it.
    pub(super) fn has_open_start(&self) -> bool {
        let first = self.solid().next();
        first.is_some_and(|part| matches!(part.role, Role::Fraction | Role::OtherRoot))
    }

    /// Whether a letter or digit just after it would seem to be part of it.
    pub(super) fn has_open_end(&self) -> bool {
        let last = self.solid().next_back();
        last.is_some_and(|part| !matches!(part.role, Role::Plain | Role::Raised))
    }

    /// Each row is a line.
    pub fn text(&self) -> String {
        let mut out = String::new();
        let mut before: Option<&Part> = None;
        for (at, part) in self.0.iter().enumerate() {
            if part.is_space() {
                out.push(' ');
                continue;
            }
            if before.is_some_and(|before| before.needs_space_before(part)) {
                out.push(' ');
            }
            let after = self.0[at + 1..].iter().find(|part| !part.is_space());
            match part.needs_brackets(before, after) {
                true => out.extend(["(", &part.text, ")"]),
                false => out += &part.text,
            }
            before = Some(part);
        }
        out.lines().map(one_line).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

fn is_digits(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_digit())
}

/// In brackets, unless it is one whole number or one character.
fn bracketed(text: &str) -> String {
    if text.chars().count() == 1 || is_digits(text) { text.to_owned() } else { format!("({text})") }
}

/// Without the spaces beside signs. The others keep words apart, as in `a mod b`.
fn tight(text: &str) -> String {
    let is_sign = |c| "+-·×=<>≤≥≠∈,".contains(c);
    let mut out = String::new();
    for word in text.split(' ') {
        let is_tight = out.is_empty() || out.ends_with(is_sign) || word.starts_with(is_sign);
        out.extend([if is_tight { "" } else { " " }, word]);
    }
    out
}
