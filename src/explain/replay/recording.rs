//! Turns what the probes wrote into steps. A solution can write the same, so none of it is trusted.

use std::collections::HashMap;
use std::sync::Arc;

use super::debug_text::{Snapshot, is_locked};
use super::probes::{Event, Look, Point, Probes};
use super::repeats::Repeats;
use crate::build::runtime::probe::{FULL, MARK, MOST_VALUE_BYTES, RETURN, STEP, UNWOUND, VALUE};
use crate::kit::Source;

pub struct Recording {
    pub files: Vec<Source>,
    pub steps: Vec<Step>,
    /// Whether the run went on after the last step.
    pub is_truncated: bool,
    /// What the run was still doing long after that, if it ended at a limit.
    pub repeats: Option<Repeats>,
    calls: Vec<Call>,
    probes: Arc<Probes>,
}

pub struct Step {
    pub event: Event,
    /// An index into `files`.
    pub file: usize,
    pub line: usize,
    /// How many calls are open around this step's own.
    pub depth: usize,
    pub changes: Vec<Change>,
    pub returned: Option<Arc<Snapshot>>,
    point: usize,
    call: usize,
}

pub struct Change {
    /// The call that holds the variable, and the variable.
    slot: (usize, usize),
    pub before: Option<Arc<Snapshot>>,
    pub after: Arc<Snapshot>,
}

struct Call {
    function: usize,
    /// The caller's step at the time.
    from: Option<usize>,
}

/// One record: its tag, thread, probe and text.
pub(super) type Record<'t> = (char, usize, usize, &'t str);

pub(super) fn records(stderr: &str) -> impl Iterator<Item = Record<'_>> {
    stderr.split(MARK).skip(1).filter_map(|record| {
        let mut fields = record.split_once('\n')?.0.splitn(4, ' ');
        let tag = fields.next()?.parse().ok()?;
        let thread = fields.next()?.parse().ok()?;
        let id = fields.next()?.parse().ok()?;
        Some((tag, thread, id, fields.next().filter(|text| text.len() < 2 * MOST_VALUE_BYTES)?))
    })
}

impl Recording {
    pub(super) fn read(probes: Arc<Probes>, files: Vec<Source>, stderr: &str, most: usize) -> Self {
        let mut reader = Reader::new(&probes);
        let mut is_truncated = false;
        for (tag, thread, id, text) in records(stderr) {
            is_truncated = tag == FULL || (tag != VALUE && reader.steps.len() >= most);
            if is_truncated {
                break;
            }
            let mut stack = reader.stacks.remove(&thread).unwrap_or_default();
            match tag {
                STEP => reader.step(&mut stack, id),
                VALUE => reader.value(&mut stack, id, text),
                RETURN => reader.leave(&mut stack),
                UNWOUND => stack.pop().map(drop),
                _ => None,
            };
            reader.stacks.insert(thread, stack);
        }
        let Reader { steps, calls, .. } = reader;
        Self { files, steps, is_truncated, repeats: None, calls, probes }
    }

    pub fn function(&self, step: &Step) -> &str {
        &self.probes.functions[self.probes.points[step.point].function]
    }

    /// The first line of a step's statement.
    pub fn code(&self, step: &Step) -> &str {
        let statement = &self.files[step.file].text[self.probes.points[step.point].bytes.clone()];
        statement.lines().next().unwrap_or_default()
    }

    pub fn name(&self, change: &Change) -> &str {
        &self.probes.variables[change.slot.1].name
    }

    /// A step, then the step that its caller is at, and so on outwards.
    pub fn stack(&self, index: usize) -> impl Iterator<Item = &Step> {
        std::iter::successors(self.steps.get(index), |step| self.steps.get(self.caller(step)?))
    }

    /// The index of the step that the calling function is at.
    pub fn caller(&self, step: &Step) -> Option<usize> {
        self.calls[step.call].from
    }

    /// The latest change to each variable that is in scope at a step, and whether that step made it.
    pub fn variables(&self, index: usize) -> Vec<(&Change, bool)> {
        self.in_scope(index, |slot| {
            let mut changes = self.steps[..index].iter().rev().flat_map(|step| &step.changes);
            changes.find(|change| change.slot == slot)
        })
    }

    /// The same for every step in turn, without looking back each time.
    pub fn variables_at_each_step(&self) -> impl Iterator<Item = Vec<(&Change, bool)>> {
        let mut latest = HashMap::new();
        self.steps.iter().enumerate().map(move |(index, step)| {
            let variables = self.in_scope(index, |slot| latest.get(&slot).copied());
            latest.extend(step.changes.iter().map(|change| (change.slot, change)));
            variables
        })
    }

    fn in_scope<'r>(
        &'r self,
        index: usize,
        earlier_change: impl Fn((usize, usize)) -> Option<&'r Change>,
    ) -> Vec<(&'r Change, bool)> {
        let step = &self.steps[index];
        let latest = |variable: &usize| {
            let function = self.probes.variables[*variable].function;
            let mut calls = self.stack(index).map(|step| step.call);
            let call = calls.find(|call| self.calls[*call].function == function);
            Some((earlier_change((call.unwrap_or(step.call), *variable))?, false))
        };
        let earlier = self.probes.points[step.point].visible.iter().filter_map(latest);
        let mut variables: Vec<(&Change, bool)> = Vec::new();
        for one in earlier.chain(step.changes.iter().map(|change| (change, true))) {
            match variables.iter_mut().find(|(old, _)| self.name(old) == self.name(one.0)) {
                Some(shadowed) => *shadowed = one,
                None => variables.push(one),
            }
        }
        variables
    }
}

/// A call that has not returned.
struct Open {
    call: usize,
    last_step: usize,
    /// What its return step will hold.
    returned: Option<Arc<Snapshot>>,
    changes: Vec<Change>,
}

struct Reader<'r> {
    probes: &'r Probes,
    steps: Vec<Step>,
    calls: Vec<Call>,
    /// Each thread's open calls.
    stacks: HashMap<usize, Vec<Open>>,
    values: HashMap<(usize, usize), Arc<Snapshot>>,
    /// Each text that has been read, since most are seen many times.
    snapshots: HashMap<&'r str, Arc<Snapshot>>,
}

/// The methods give `None` for a record that makes no sense.
impl<'r> Reader<'r> {
    fn new(probes: &'r Probes) -> Self {
        let (stacks, values, snapshots) = Default::default();
        Self { probes, steps: Vec::new(), calls: Vec::new(), stacks, values, snapshots }
    }

    fn push(&mut self, stack: &mut [Open], point: usize, event: Event) -> Option<&mut Step> {
        let Point { file, line, .. } = self.probes.points[point];
        let depth = stack.len().checked_sub(1)?;
        stack[depth].last_step = self.steps.len();
        let call = stack[depth].call;
        let changes = Vec::new();
        self.steps.push(Step { event, file, line, depth, changes, returned: None, point, call });
        self.steps.last_mut()
    }

    /// The latest step, if it is this call's and is about the same statement as `point`.
    fn same_statement(&mut self, open: &Open, point: &Point) -> Option<&mut Step> {
        let points = &self.probes.points;
        let last = self.steps.last_mut().filter(|step| step.call == open.call)?;
        ((last.file, points[last.point].bytes.start) == (point.file, point.bytes.start))
            .then_some(last)
    }

    fn step(&mut self, stack: &mut Vec<Open>, id: usize) -> Option<()> {
        let point = self.probes.points.get(id)?;
        if point.event == Event::Call {
            let call = self.calls.len();
            let from = stack.last().map(|open| open.last_step);
            self.calls.push(Call { function: point.function, from });
            stack.push(Open { call, last_step: 0, returned: None, changes: Vec::new() });
        }
        match self.same_statement(stack.last()?, point).filter(|last| last.event == Event::Line) {
            Some(last) => {
                last.event = point.event;
                last.point = id;
            }
            None => drop(self.push(stack, id, point.event)),
        }
        Some(())
    }

    fn value(&mut self, stack: &mut [Open], id: usize, text: &'r str) -> Option<()> {
        let Look { point: at, variable, is_new } = *self.probes.looks.get(id)?;
        let point = &self.probes.points[at];
        let after = self.snapshots.entry(text).or_insert_with(|| Snapshot::of(text).into()).clone();
        let Some(variable) = variable else {
            stack.last_mut()?.returned = (text != "()").then_some(after);
            return Some(());
        };
        // A closure changes the variables of the call that it was made in.
        let declared = &self.probes.variables[variable];
        let holder = stack.iter().rfind(|open| self.calls[open.call].function == declared.function);
        let call = holder.or(stack.last())?.call;
        if let Some(whole) = declared.part_of {
            self.values.get(&(call, whole)).filter(|whole| whole.is_cut())?;
        }
        let slot = (call, variable);
        let before = self.values.get(&slot).filter(|_| !is_new).cloned();
        if before.as_ref().is_some_and(|before| *before == after || is_locked(text)) {
            return Some(());
        }
        self.values.insert(slot, after.clone());
        let changes = if point.event == Event::Return {
            &mut stack.last_mut()?.changes
        } else {
            if self.same_statement(stack.last()?, point).is_none() {
                self.push(stack, at, Event::Resume);
            }
            &mut self.steps.last_mut()?.changes
        };
        changes.retain(|earlier| earlier.slot != slot);
        changes.push(Change { slot, before, after });
        Some(())
    }

    fn leave(&mut self, stack: &mut Vec<Open>) -> Option<()> {
        let point = self.steps[stack.last()?.last_step].point;
        let step = self.push(stack, point, Event::Return)?;
        let open = stack.pop()?;
        step.returned = open.returned;
        step.changes = open.changes;
        Some(())
    }
}
