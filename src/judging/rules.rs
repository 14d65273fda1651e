//! A problem's `require` conditions as a program.

use std::fmt::Write;

use crate::error::{Diagnostic, Place};
use crate::kit::{Problem, Source};

/// Each rule's code starts on a line of its own, so that an error can be traced to its rule.
pub struct RuleProgram {
    pub source: Source,
    first_lines: Vec<usize>,
}

impl RuleProgram {
    pub fn new(problem: &Problem) -> Self {
        let params = &problem.signature.params;
        let declared: String = params
            .iter()
            .map(|param| format!("r#{}: {}, ", param.name, param.typed.rust))
            .collect();
        let cloned: String =
            params.iter().map(|param| format!("Clone::clone(&r#{}), ", param.name)).collect();
        let mut text = format!(
            "use std::{{cell::RefCell, collections::*, rc::Rc}};\nfn first_broken_rule({declared}) -> Option<u32> {{\n"
        );
        // A rule that panics, as `grid[0]` does on an empty grid, is not true.
        for index in 0..problem.require.len() {
            let call = format!("std::panic::AssertUnwindSafe(|| self::rule_{index}({cloned}))");
            let _ = writeln!(
                text,
                "if !std::panic::catch_unwind({call}).unwrap_or(false) {{ return Some({index}); }}"
            );
        }
        text += "None }\n";
        let mut first_lines = Vec::new();
        for (index, rule) in problem.require.iter().enumerate() {
            first_lines.push(text.lines().count() + 1);
            let _ = writeln!(text, "fn rule_{index}({declared}) -> bool {{\n{}\n}}", rule.code);
        }
        Self { source: Source { label: problem.label("problem.toml"), text }, first_lines }
    }

    pub fn compile_error(
        &self,
        problem: &Problem,
        summary: &str,
        line: Option<usize>,
    ) -> Diagnostic {
        let index =
            self.first_lines.partition_point(|first| Some(*first) <= line).saturating_sub(1);
        let place = problem
            .require
            .get(index)
            .map_or(Place::file(&self.source.label), |rule| rule.place.clone());
        Diagnostic::new(format!("this `require` condition does not compile: {summary}"))
            .at(place)
            .help(format!(
                "it must be a Rust `bool` expression on the parameters of `{}`",
                problem.signature
            ))
    }
}
