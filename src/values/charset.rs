use std::fmt;

/// The characters that a string may hold, in code point order.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct CharSet {
    written: String,
    chars: Vec<char>,
}

impl CharSet {
    /// Reads `a-z0-9_`. A `-` that is first or last stands for itself.
    pub fn parse(written: &str) -> Result<Self, String> {
        let mut ranges = Vec::new();
        let symbols: Vec<char> = written.chars().collect();
        let mut rest = symbols.as_slice();
        while let Some(&first) = rest.first() {
            let (last, width) = if let [_, '-', last, ..] = rest { (*last, 3) } else { (first, 1) };
            if last < first {
                return Err(format!("the range {first}-{last} runs backwards"));
            }
            ranges.push((first, last));
            rest = &rest[width..];
        }
        ranges.sort_unstable();
        let mut chars: Vec<char> = Vec::new();
        for (first, last) in ranges {
            let covered = chars.last().copied();
            let from = first.max(covered.unwrap_or(first));
            chars.extend((from..=last).filter(|c| Some(*c) != covered));
        }
        if chars.is_empty() {
            return Err("no character is allowed".into());
        }
        Ok(Self { written: written.to_owned(), chars })
    }

    pub fn lowercase() -> Self {
        Self { written: "a-z".into(), chars: ('a'..='z').collect() }
    }

    pub fn chars(&self) -> &[char] {
        &self.chars
    }

    pub fn position(&self, c: char) -> Option<usize> {
        self.chars.binary_search(&c).ok()
    }
}

impl fmt::Display for CharSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_merge_and_a_dash_at_the_edge_is_literal() {
        assert_eq!(
            CharSet::parse("c-ea-d_-").unwrap().chars(),
            ['-', '_', 'a', 'b', 'c', 'd', 'e']
        );
        assert!(CharSet::parse("z-a").is_err());
        assert!(CharSet::parse("").is_err());
    }
}
