//! What differs between two lists of lines, words or items.

use std::time::{Duration, Instant};

use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, DiffTag};

const TIME_ALLOWED: Duration = Duration::from_millis(500);

pub struct Changes<'a> {
    sides: [Vec<&'a str>; 2],
    steps: Vec<DiffOp>,
}

impl<'a> Changes<'a> {
    pub fn between(sides: [Vec<&'a str>; 2]) -> Self {
        // `similar`'s usual entry points compile all of its algorithms, for each type of item.
        let [old, new] = &sides;
        let mut hook = Compact::new(Replace::new(Capture::new()), old, new);
        let deadline = Some(Instant::now() + TIME_ALLOWED);
        let Ok(()) =
            myers::diff_deadline(&mut hook, old, 0..old.len(), new, 0..new.len(), deadline);
        let steps = hook.into_inner().into_inner().into_ops();
        Self { sides, steps }
    }

    pub fn in_lines(texts: [&'a str; 2]) -> Self {
        Self::between(texts.map(|text| text.split_inclusive('\n').collect()))
    }

    /// The index of the first change, or 0 if there is none.
    pub fn first(&self) -> usize {
        self.changed().next().map_or(0, |step| step.old_range().start)
    }

    /// Whether an item of the first side (0) or the second (1) is part of a change.
    pub fn touch(&self, side: usize, index: usize) -> bool {
        self.changed().any(|step| [step.old_range(), step.new_range()][side].contains(&index))
    }

    /// As `diff -U1` shows lines.
    pub fn unified(&self) -> String {
        let mut text = String::new();
        for hunk in similar::group_diff_ops(self.steps.clone(), 1) {
            text += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
            for line in
                hunk.iter().flat_map(|step| step.iter_changes(&self.sides[0], &self.sides[1]))
            {
                text += &format!("{}{}", line.tag(), line.value());
                if !text.ends_with('\n') {
                    text += "\n\\ No newline at end of file\n";
                }
            }
        }
        text
    }

    fn changed(&self) -> impl Iterator<Item = &DiffOp> {
        self.steps.iter().filter(|step| step.tag() != DiffTag::Equal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_line_is_marked_on_its_own_side_only() {
        let changes = Changes::in_lines(["a\nc\n", "a\nb\nc\n"]);
        assert_eq!(changes.first(), 1);
        assert_eq!([0, 1].map(|side| changes.touch(side, 1)), [false, true]);
    }

    #[test]
    fn a_unified_diff_has_one_line_around_each_change() {
        let changes = Changes::in_lines(["a\nb\nc", "a\nb\nc\n"]);
        let expected = "@@ -2,2 +2,2 @@\n b\n-c\n\\ No newline at end of file\n+c\n";
        assert_eq!(changes.unified(), expected);
    }
}
