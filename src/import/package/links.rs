//! Follows a package's links within its listing, so that none can reach the rest of the disk.

use std::collections::BTreeMap;

use super::listing::Entry;
use super::{MOST_DEPTH, MOST_ENTRIES, StoredFile, below, joined};
use crate::error::{Diagnostic, Error, Result};
use crate::words::grouped;

const MOST_HOPS: usize = 40;
const MOST_REPORTED: usize = 20;
const LOOP: &str = "is part of a loop";

type Entries = BTreeMap<String, Entry>;

/// Every file under every path that reaches it.
pub(super) fn follow(entries: &Entries, shown: &str) -> Result<BTreeMap<String, StoredFile>> {
    let mut files = BTreeMap::new();
    let mut errors = Vec::new();
    let mut count = 0;
    // Each path as it appears, and where it really is.
    let mut pending: Vec<_> = entries.keys().rev().map(|key| (key.clone(), key.clone())).collect();
    while let Some((path, real)) = pending.pop().filter(|_| errors.len() < MOST_REPORTED) {
        count += 1;
        if count + pending.len() > MOST_ENTRIES {
            let most = grouped(MOST_ENTRIES);
            let message = format!("with its links followed, this has more than {most} entries");
            return Err(Diagnostic::new(message).in_file(shown).help("remove some links").into());
        }
        let found = resolve(entries, &real).and_then(|target| match entries.get(&target) {
            Some(Entry::File(file)) => {
                files.insert(path.clone(), file.clone());
                Ok(())
            }
            _ if target.is_empty() || real.starts_with(&format!("{target}/")) => Err(LOOP),
            _ if path.split('/').count() > MOST_DEPTH => Err(LOOP),
            _ => {
                let before = pending.len();
                let inside = below(entries, &target);
                pending
                    .extend(inside.map(|(rest, _)| (joined(&path, rest), joined(&target, rest))));
                if pending.len() == before { Err("leads to no file") } else { Ok(()) }
            }
        });
        if let Err(fault) = found {
            let error = Diagnostic::new(format!("this link {fault}"))
                .in_file(joined(shown, &real))
                .help("remove it, or if you trust it, import a copy of the package made with `cp -RL`");
            errors.extend((!errors.contains(&error)).then_some(error));
        }
    }
    Error::unless_empty(errors).map(|()| files)
}

/// The path without links that `path` stands for.
fn resolve(entries: &Entries, path: &str) -> Result<String, &'static str> {
    let outside = "leads outside the package";
    let mut reached = Vec::new();
    let mut hops = 0;
    let mut ahead: Vec<&str> = path.rsplit('/').collect();
    while let Some(part) = ahead.pop() {
        match part {
            "" | "." => continue,
            ".." => {
                reached.pop().ok_or(outside)?;
                continue;
            }
            _ => reached.push(part),
        }
        match entries.get(&reached.join("/")) {
            Some(Entry::Link(target)) if target.starts_with('/') => return Err(outside),
            Some(Entry::Link(_)) if hops == MOST_HOPS => return Err(LOOP),
            Some(Entry::Link(target)) => {
                hops += 1;
                reached.pop();
                ahead.extend(target.rsplit('/'));
            }
            _ => {}
        }
    }
    Ok(reached.join("/"))
}
