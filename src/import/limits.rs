//! A package's limits, and how to derive a time limit if it gives none.

use super::metadata::Version;
use super::notes::Notes;
use super::package::{DOMJUDGE, METADATA, Package, TIME_LIMIT};
use super::yaml::Node;
use crate::words::clipped;

const MOST_SECONDS: f64 = 3600.0;
const DECIDING: [&str; 8] = [
    "time_limit",
    "time_multiplier",
    "time_multipliers",
    "time_safety_margin",
    "time_resolution",
    "memory",
    "output",
    "compilation_time",
];
const UNUSED: [&str; 6] = [
    "code",
    "compilation_memory",
    "validation_time",
    "validation_memory",
    "validation_output",
    "validation_passes",
];

pub struct PackageLimits {
    /// The time limit, and the file that gives it.
    pub time_ms: Option<(u64, &'static str)>,
    /// The limit is at least this many times the slowest solution's time.
    multiplier: f64,
    /// A solution that should be too slow must take this many times the limit.
    pub margin: f64,
    resolution_ms: u64,
    pub memory_mib: u64,
    pub output_kib: u64,
    pub compile_ms: u64,
}

impl PackageLimits {
    pub fn read(
        package: &Package,
        file: &Node,
        version: Version,
        from_domjudge: Option<&String>,
        notes: &mut Notes,
    ) -> Self {
        let limits = file.section("limits", notes);
        let multipliers = limits.and_then(|limits| limits.section("time_multipliers", notes));
        limits.inspect(|limits| limits.check_keys(&DECIDING, &UNUSED, notes));
        multipliers.inspect(|both| {
            both.check_keys(&["ac_to_time_limit", "time_limit_to_tle"], &[], notes)
        });
        for key in UNUSED.iter().filter(|key| limits.is_some_and(|all| all.get(key).is_some())) {
            notes.leave(METADATA, format!("the limit `{key}`, which judge sets for itself"));
        }
        let mut number = |table: Option<&Node>, key: &str, least: f64, most: f64| {
            notes.keep(table?.get(key)?.number(least, most))
        };
        let (multiplier, margin) = if version == Version::Legacy { (5.0, 2.0) } else { (2.0, 1.5) };
        let read = Self {
            time_ms: number(limits, "time_limit", 0.001, MOST_SECONDS).map(|s| (ms(s), METADATA)),
            multiplier: number(multipliers, "ac_to_time_limit", 1.0, 1000.0)
                .or(number(limits, "time_multiplier", 1.0, 1000.0))
                .unwrap_or(multiplier),
            margin: number(multipliers, "time_limit_to_tle", 1.0, 1000.0)
                .or(number(limits, "time_safety_margin", 1.0, 1000.0))
                .unwrap_or(margin),
            resolution_ms: ms(number(limits, "time_resolution", 0.001, MOST_SECONDS).unwrap_or(1.0)),
            memory_mib: number(limits, "memory", 8.0, 65_536.0).unwrap_or(1024.0).ceil() as u64,
            output_kib: (number(limits, "output", 0.001, 1024.0).unwrap_or(8.0) * 1024.0).ceil()
                as u64,
            compile_ms: ms(number(limits, "compilation_time", 1.0, MOST_SECONDS).unwrap_or(60.0)),
        };
        // The legacy format has no key for the time limit, so contest systems use other files.
        let beside = || {
            let (path, text) = match package.has(TIME_LIMIT) {
                true => (TIME_LIMIT, notes.keep(package.text(TIME_LIMIT))?),
                false => (DOMJUDGE, from_domjudge?.clone()),
            };
            let time = parse_seconds(&text).map_err(|wanted| {
                let message = format!("`{}` cannot be a time limit", clipped(text.trim(), 40));
                package.error(path, message).help(wanted)
            });
            Some((notes.keep(time)?, path))
        };
        Self { time_ms: read.time_ms.or_else(beside), ..read }
    }

    /// The slowest time times `multiplier`, rounded up to a multiple of the resolution.
    pub(super) fn derive_ms(&self, slowest_ms: f64) -> u64 {
        let steps = (slowest_ms * self.multiplier / self.resolution_ms as f64).ceil().max(1.0);
        (steps as u64 * self.resolution_ms).min(ms(MOST_SECONDS))
    }
}

/// In milliseconds.
pub fn parse_seconds(text: &str) -> Result<u64, String> {
    let seconds = text.trim().parse().ok().filter(|number| (0.001..=MOST_SECONDS).contains(number));
    seconds.map(ms).ok_or_else(|| format!("give a number of seconds from 0.001 to {MOST_SECONDS}"))
}

fn ms(seconds: f64) -> u64 {
    (seconds * 1000.0).round() as u64
}
