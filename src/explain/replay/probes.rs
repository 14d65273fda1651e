//! The probes for one solution: the text that each adds to a copy of the source, and what each
//! stands for. No probe adds a line, so line numbers hold.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::Serialize;

use crate::build::Spot;
use crate::kit::SourceSet;

/// Stands in a probe's text for the arguments that say how much to record.
pub const EXTENT: &str = "__replay_extent";

/// What happens at a step.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Call,
    Line,
    /// A condition held, or did not.
    True,
    False,
    /// A `for` or a `loop` starts a turn.
    Turn,
    /// A `match` chose this arm.
    Arm,
    /// A statement finishes, after the calls or blocks in it have had steps of their own.
    Resume,
    Return,
}

/// A place in the source where a step can be.
pub struct Point {
    /// An index into the solution's files.
    pub file: usize,
    pub line: usize,
    /// Its statement. Points whose statements have the same start share a step.
    pub bytes: Range<usize>,
    pub function: usize,
    pub event: Event,
    /// The variables in scope, the oldest first.
    pub visible: Vec<usize>,
}

pub struct Variable {
    pub name: String,
    /// The function or closure that declares it.
    pub function: usize,
    /// For a place such as `grid[r][c]`, the variable that it is in.
    pub part_of: Option<usize>,
}

pub struct Look {
    pub point: usize,
    /// Absent for the value that a call returns.
    pub variable: Option<usize>,
    /// Whether the variable is new here, so that any value is a change.
    pub is_new: bool,
}

/// In the order of blame, for an error that is in no probe's own text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// `#[derive(Debug)]` on a type.
    Derive,
    /// `Debug` as a bound on a type parameter.
    Bound,
    /// A look, in a closure, at a variable from outside it.
    Captured,
    /// Holds a returned value, so that it can be looked at.
    Result,
    Look,
    Step,
}

pub struct Probe {
    pub role: Role,
    pub file: usize,
    /// The part of the file in which it could cause an error.
    pub reach: Range<usize>,
    /// The probe whose text this one's is inside.
    pub needs: Option<usize>,
}

pub struct Edit {
    pub probe: usize,
    pub range: Range<usize>,
    pub text: String,
}

/// Indices into `Probes::probes`.
pub type Dropped = BTreeSet<usize>;

#[derive(Default)]
pub struct Probes {
    pub functions: Vec<String>,
    pub variables: Vec<Variable>,
    pub points: Vec<Point>,
    pub looks: Vec<Look>,
    pub(super) probes: Vec<Probe>,
    /// Those at one offset are in the order that their text must have.
    pub(super) edits: Vec<Edit>,
}

/// A copy of the sources, and where each edit is in it.
pub struct Probed<'p> {
    pub sources: SourceSet,
    placed: Vec<(&'p Edit, Range<usize>)>,
}

impl Probes {
    fn is_kept(&self, probe: usize, dropped: &Dropped) -> bool {
        !dropped.contains(&probe)
            && self.probes[probe].needs.is_none_or(|outer| self.is_kept(outer, dropped))
    }

    /// All but those that record steps.
    pub(super) fn of_values(&self) -> Dropped {
        (0..self.probes.len()).filter(|probe| self.probes[*probe].role != Role::Step).collect()
    }

    pub(super) fn apply(&self, sources: &SourceSet, dropped: &Dropped, extent: &str) -> Probed<'_> {
        let mut sources = sources.clone();
        let mut placed = Vec::new();
        for (index, file) in sources.files_mut().enumerate() {
            let is_here = |edit: &&Edit| {
                self.probes[edit.probe].file == index && self.is_kept(edit.probe, dropped)
            };
            let mut edits: Vec<&Edit> = self.edits.iter().filter(is_here).collect();
            edits.sort_by_key(|edit| edit.range.start);
            let mut text = String::new();
            let mut copied = 0;
            for edit in edits {
                text += &file.text[copied..edit.range.start];
                let start = text.len();
                text += &edit.text.replace(EXTENT, extent);
                placed.push((edit, start..text.len()));
                copied = edit.range.end;
            }
            file.text = text + &file.text[copied..];
        }
        Probed { sources, placed }
    }

    /// The probes to drop for these errors, each given as the spots that it points to.
    pub(super) fn blamed(&self, probed: &Probed, errors: &[Vec<Spot>]) -> Dropped {
        let placed_in = |spot: &Spot| {
            let file = probed.sources.files().position(|file| file.label == spot.file);
            probed.placed.iter().filter(move |(edit, _)| Some(self.probes[edit.probe].file) == file)
        };
        let holder = |spot: &Spot| {
            let holds =
                |at: &Range<usize>| at.start <= spot.range.start && spot.range.end <= at.end;
            placed_in(spot).find(|(_, at)| holds(at)).map(|(edit, _)| edit.probe)
        };
        let inside: Dropped =
            errors.iter().filter_map(|spots| spots.iter().find_map(holder)).collect();
        if !inside.is_empty() {
            return inside;
        }
        let suspects = |spot: &Spot| {
            let before = placed_in(spot).rfind(|(_, at)| at.start <= spot.range.start);
            let offset = before.map_or(spot.range.start, |(edit, at)| {
                edit.range.end + spot.range.start.saturating_sub(at.end)
            });
            let probes = placed_in(spot).map(|(edit, _)| edit.probe);
            Vec::from_iter(probes.filter(|probe| self.probes[*probe].reach.contains(&offset)))
        };
        let mut suspects: Vec<usize> = errors.iter().flatten().flat_map(suspects).collect();
        // A bound can fail in any caller, and in any file.
        let kept = probed.placed.iter().map(|(edit, _)| edit.probe);
        suspects.extend(kept.filter(|probe| self.probes[*probe].role == Role::Bound));
        let first = suspects.iter().map(|probe| self.probes[*probe].role).min();
        suspects.into_iter().filter(|probe| Some(self.probes[*probe].role) == first).collect()
    }
}
