//! The edits that make a reference's mutants, each with words for it.

use super::edits::{Edit, Types, survey};
use crate::words::{clipped, one_line};

pub struct Mutation {
    edit: Edit,
    pub line: usize,
    pub change: String,
}

impl Mutation {
    fn new(text: &str, edit: Edit) -> Self {
        let short = |text: &str| clipped(&one_line(text), 60);
        let before = short(&text[edit.whole.clone()]);
        let after = short(&edit.within(text, &edit.whole));
        let mut change = if after.is_empty() {
            format!("`{before}` dropped")
        } else {
            format!("`{before}` → `{after}`")
        };
        let above = &text[..edit.range.start];
        // A lone constant could be any of several on its line.
        if before.len() < 6 {
            let column = above.chars().rev().take_while(|c| *c != '\n').count() + 1;
            change += &format!(" at column {column}");
        }
        Self { line: above.matches('\n').count() + 1, edit, change }
    }

    pub fn apply(&self, text: &str) -> String {
        self.edit.apply(text)
    }
}

/// In source order. Tests, types and the insides of macro calls are left alone, and so is `main`
/// unless the file is a whole program.
pub(super) fn mutations(text: &str, is_program: bool) -> Result<Vec<Mutation>, String> {
    let mut edits = survey(text, is_program, &mut Types::default())?.edits;
    edits.retain(|edit| edit.is_mutation);
    edits.dedup_by(|a, b| a.range == b.range && a.replacement == b.replacement);
    Ok(edits.into_iter().map(|edit| Mutation::new(text, edit)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_change_is_made_and_tests_are_left_alone() {
        let text = "// é\nfn f(x: i32) -> i32 {\n    g();\n    if x.abs() < 2 { [a, b][i] } else { x + y }\n}\n#[test] fn t() { 1; }";
        let found = mutations(text, false).unwrap();
        let changes: Vec<&str> = found.iter().map(|mutation| mutation.change.as_str()).collect();
        assert_eq!(
            changes,
            [
                "`g()` dropped at column 5",
                "`x.abs() < 2` → `true`",
                "`x.abs() < 2` → `false`",
                "`x.abs()` → `x`",
                "`x.abs() < 2` → `x.abs() <= 2`",
                "`x.abs() < 2` → `x.abs() > 2`",
                "`2` → `3` at column 18",
                "`2` → `1` at column 18",
                "`a` → `b` at column 23",
                "`b` → `a` at column 26",
                "`x + y` → `x - y` at column 43",
            ]
        );
        assert_eq!((found[3].line, found[3].apply(text)), (4, text.replace("x.abs()", "x")));
    }
}
