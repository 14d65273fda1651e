//! Keeps the work that an earlier run graded, where this run's submissions do not replace it.

use std::collections::HashMap;

use super::class::{Class, Presence, Student};
use super::matching::{Match, Matcher};
use super::picking::Pick;
use super::roster::Roster;
use super::store::{Manifest, Store};
use crate::error::Result;
use crate::judging::Verdict;
use crate::words::counted;

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Number(String),
    Row(usize),
    Name(String),
}

pub(super) fn add(
    class: &mut Class,
    store: &Store,
    earlier: &Manifest,
    roster: Option<&Roster>,
    slugs: &[String],
) -> Result<()> {
    let matcher = roster.map(Matcher::new);
    let keys = |student: &Student| {
        let row = matcher.as_ref().and_then(|matcher| match matcher.find(student) {
            Match::Row(row) => Some(Key::Row(row)),
            _ => None,
        });
        let number = student.number.clone().map(Key::Number);
        number.into_iter().chain(row).chain([Key::Name(student.plain_name.clone())])
    };
    let mut here = HashMap::new();
    for (index, student) in class.students.iter().enumerate() {
        here.extend(keys(student).map(|key| (key, index)));
        // The name that they have if they share their own.
        let numbered = student.number.iter().map(|one| format!("{}_{one}", student.plain_name));
        here.extend(numbered.map(|name| (Key::Name(name), index)));
    }
    for old in students(store, earlier, slugs)? {
        // Two students of one name have different numbers.
        let is_same = |index: &usize| {
            class.students[*index]
                .number
                .as_ref()
                .zip(old.number.as_ref())
                .is_none_or(|(a, b)| a == b)
        };
        let Some(index) = keys(&old).filter_map(|key| here.get(&key).copied()).find(is_same) else {
            class.students.push(old);
            continue;
        };
        let student = &mut class.students[index];
        student.stored_as = old.stored_as;
        for ((pick, old), slug) in student.picks.iter_mut().zip(old.picks).zip(slugs) {
            if matches!((&*pick, &old), (Pick::Nothing, Pick::File { .. } | Pick::ResultOnly)) {
                *pick = old;
                student.notes.push(format!("nothing new for {slug}, so the earlier work counts"));
            }
        }
    }
    let picks = class.students.iter().flat_map(|student| &student.picks);
    let unchecked = picks.filter(|pick| matches!(pick, Pick::ResultOnly)).count();
    if unchecked > 0 {
        class.notes.push(format!(
            "this folder has no files for {}, so a changed case cannot reach those marks; grade their submissions again",
            counted(unchecked, "earlier result")
        ));
    }
    Ok(())
}

/// Those who handed something in, with a pick for each of `slugs`.
fn students(store: &Store, earlier: &Manifest, slugs: &[String]) -> Result<Vec<Student>> {
    let mut students = earlier.handed.clone();
    if students.is_empty() {
        for name in &earlier.students {
            students.extend(from_the_record(store, earlier, name)?);
        }
    }
    students.retain(|student| student.presence != Presence::Absent);
    for student in &mut students {
        let pick = |slug: &String| {
            let index = earlier.problems.iter().position(|problem| problem.slug == *slug);
            let mut pick = index.and_then(|index| student.picks.get(index)).cloned().unwrap_or(
                Pick::Undecided(format!("the submission has not been searched for {slug}")),
            );
            store.locate(&mut pick);
            pick
        };
        student.picks = slugs.iter().map(pick).collect();
        student.presence = Presence::Earlier;
        student.stored_as = Some(std::mem::replace(&mut student.name, student.plain_name.clone()));
    }
    Ok(students)
}

/// For a folder from a release that kept only results.
fn from_the_record(store: &Store, earlier: &Manifest, name: &String) -> Result<Option<Student>> {
    let Some(record) = store.record(name)? else { return Ok(None) };
    let picks = Vec::from_iter(record.results.iter().map(|stored| {
        if stored.mark.verdict == Verdict::Missing.words() {
            Pick::Nothing
        } else {
            Pick::ResultOnly
        }
    }));
    let has_work =
        !record.notes.is_empty() || picks.iter().any(|one| !matches!(one, Pick::Nothing));
    let mut rows = earlier.roster.iter().flat_map(|roster| &roster.rows);
    let row = rows.find(|row| row.student.as_ref() == Some(name));
    let student = Student::new(name.clone(), row.and_then(|row| row.number.clone()), picks);
    Ok((has_work || row.is_none()).then_some(Student { notes: record.notes, ..student }))
}
