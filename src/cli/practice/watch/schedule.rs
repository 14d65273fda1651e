//! When to look at the solutions next.

use std::time::{Duration, Instant};

/// File events can fail silently, as on a network drive, so the files are also looked at this often.
const POLL: Duration = Duration::from_millis(400);
/// A save is several events, and is complete once they have stopped for this long.
pub(super) const SETTLE: Duration = Duration::from_millis(20);
/// Another file that never stops changing, such as a log, must not delay the check for ever.
const LONGEST_SAVE: Duration = Duration::from_secs(1);

pub struct Schedule {
    pub(super) next_look: Instant,
    first_event: Option<Instant>,
}

impl Schedule {
    pub(super) fn after_look(now: Instant) -> Self {
        Self { next_look: now + POLL, first_event: None }
    }

    pub(super) fn note_event(&mut self, now: Instant) {
        let first = *self.first_event.get_or_insert(now);
        self.next_look = (now + SETTLE).min(first + LONGEST_SAVE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_look_waits_for_the_last_event_but_not_for_ever() {
        let start = Instant::now();
        let look_after = |events: Vec<u64>| {
            let mut schedule = Schedule::after_look(start);
            events.iter().for_each(|ms| schedule.note_event(start + Duration::from_millis(*ms)));
            (schedule.next_look - start).as_millis()
        };
        assert_eq!(look_after(vec![]), 400);
        assert_eq!(look_after(vec![100, 115, 130]), 150);
        assert_eq!(look_after(vec![395]), 415);
        assert_eq!(look_after((100..1100).step_by(10).collect()), 1100);
    }
}
