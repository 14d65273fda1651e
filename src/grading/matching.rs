//! Pairs submissions with the rows of a roster.

use std::collections::HashMap;

use super::adjustments::{Action, Adjustment};
use super::class::{Class, Presence, Student};
use super::marks::Score;
use super::picking::Pick;
use super::roster::{Roster, Row, System};
use super::sheet::folded;
use crate::error::{Diagnostic, Result};
use crate::words::listed;

const IN_DOUBT: &str = "it is not certain which submission is this student's";

pub(super) enum Match<'a> {
    Row(usize),
    Team(&'a [usize]),
    Doubt(&'a [usize]),
}

/// Finds a student's rows by number, or else by login, id or address, or else by name.
pub(super) struct Matcher<'a> {
    roster: &'a Roster,
    by_number: Index,
    by_handle: Index,
    by_name: Index,
    by_team: Index,
}

#[derive(Default)]
struct Index(HashMap<String, Vec<usize>>);

impl Index {
    fn of(rows: &[Row], keys: fn(&Row) -> Vec<String>) -> Self {
        let mut index = Self::default();
        for (at, row) in rows.iter().enumerate() {
            for key in keys(row).into_iter().filter(|key| !key.is_empty()) {
                let found = index.0.entry(key).or_default();
                found.extend((found.last() != Some(&at)).then_some(at));
            }
        }
        index
    }

    fn get(&self, key: &str) -> Option<&[usize]> {
        self.0.get(key).map(Vec::as_slice)
    }
}

impl<'a> Matcher<'a> {
    pub fn new(roster: &'a Roster) -> Self {
        let index = |keys| Index::of(&roster.rows, keys);
        Self {
            roster,
            by_number: index(|row| Vec::from_iter(row.number.clone())),
            by_handle: index(|row| {
                let forms =
                    row.handles.iter().flat_map(|one| [Some(&**one), one.split('@').next()]);
                forms.flatten().map(str::to_lowercase).collect()
            }),
            by_name: index(|row| {
                let parts = row.name.split_once(',').or(row.name.rsplit_once(' '));
                let swapped = parts.map(|(first, second)| folded(second) + &folded(first));
                [folded(&row.name)].into_iter().chain(swapped).collect()
            }),
            by_team: index(|row| vec![folded(&row.team)]),
        }
    }

    pub fn named(&self, name: &str) -> &[usize] {
        let by_name = || self.by_name.get(&folded(name));
        self.by_handle.get(&name.to_lowercase()).or_else(by_name).unwrap_or_default()
    }

    pub fn find(&self, student: &Student) -> Match<'_> {
        let rows = match &student.number {
            // Where both sides have numbers, a shared name is not enough.
            Some(number) if !self.by_number.0.is_empty() => {
                self.by_number.get(number).unwrap_or_default()
            }
            _ => self.named(&student.plain_name),
        };
        let team = self.by_team.get(&folded(&student.plain_name));
        match (rows, team) {
            ([row], _) if self.agrees(student, *row) => Match::Row(*row),
            (_, Some(members)) => Match::Team(members),
            // Canvas gives a team's work the number of a member. Moodle gives it the team's own.
            ([row], None) if self.roster.system == System::Canvas => Match::Row(*row),
            _ => Match::Doubt(rows),
        }
    }

    /// Whether the name in a download could be that of the row which has its number.
    fn agrees(&self, student: &Student, row: usize) -> bool {
        let (given, name) = (&student.plain_name, &self.roster.rows[row].name);
        // A download may drop accents, or the letters that have them.
        let is_in = |word: String, whole: &str| {
            let mut letters = whole.chars();
            let mut plain = word.chars().filter(char::is_ascii);
            whole.contains(&word)
                || (!word.is_ascii() && plain.all(|c| letters.any(|one| one == c)))
        };
        let covers = |whole: &str, part: &str| {
            part.split([' ', ',']).all(|word| is_in(folded(word), &folded(whole)))
        };
        given == "Participant"
            || self.named(given).contains(&row)
            || covers(given, name)
            || covers(name, given)
    }
}

impl Roster {
    /// Gives each row a student, adding to the class those who submitted nothing. Returns what gives
    /// each member of a team its marks.
    pub(super) fn join(
        &mut self,
        class: &mut Class,
        problems: usize,
        may_match_nobody: bool,
    ) -> Result<Vec<Adjustment>> {
        let matcher = Matcher::new(self);
        let mut claims: Vec<Vec<usize>> = vec![Vec::new(); self.rows.len()];
        let mut teams = vec![None; self.rows.len()];
        let mut in_doubt = vec![false; self.rows.len()];
        for (index, student) in class.students.iter_mut().enumerate() {
            student.roster_note = match matcher.find(student) {
                Match::Row(row) => {
                    claims[row].push(index);
                    let name = &self.rows[row].name;
                    (!matcher.agrees(student, row)).then(|| format!(
                        "is nobody's name on the roster, but has the number of {name}, who gets this mark; if it is a team, give the others `same_as` with `--adjust`"
                    ))
                }
                Match::Team(members) => {
                    members.iter().for_each(|row| teams[*row] = Some(index));
                    None
                }
                Match::Doubt([]) => {
                    Some("is not on the roster, so gradebook.csv does not have this mark".into())
                }
                Match::Doubt(rows) => {
                    rows.iter().for_each(|row| in_doubt[*row] = true);
                    let names = listed(rows.iter().map(|row| self.rows[*row].best_name()), "or");
                    Some(match rows {
                        [_] => format!(
                            "has the number of {names} but another name, and may be a team, so gradebook.csv leaves that row out"
                        ),
                        _ => format!(
                            "could be {names} on the roster, so gradebook.csv leaves them out"
                        ),
                    })
                }
            };
        }
        let is_unmatched =
            |row: usize| claims[row].is_empty() && teams[row].is_none() && !in_doubt[row];
        if (0..self.rows.len()).all(is_unmatched) && !may_match_nobody {
            let first = class.students.iter().take(3).map(|student| format!("`{}`", student.name));
            let names = listed(first, "and");
            let help =
                "name each student's folder after their login, id, email address or full name";
            return Err(Diagnostic::new(format!("no submission matches the roster, so everyone would get a zero; the first are {names}")).help(help).into());
        }
        let mut owners = Vec::new();
        for (at, row) in self.rows.iter().enumerate() {
            let names = || listed(claims[at].iter().map(|one| &class.students[*one].name), "and");
            if let [student] = claims[at][..] {
                if let Some(team) = teams[at].take() {
                    let team = &class.students[team].name;
                    let note =
                        format!("{} gets the mark for their own work, not {team}'s", names());
                    class.notes.push(note);
                }
                owners.push(student);
                continue;
            }
            if !claims[at].is_empty() {
                let note = "on the roster, so gradebook.csv leaves that row out";
                class.notes.push(format!("{} are both {} {note}", names(), row.name));
            }
            let is_unsure = in_doubt[at] || !claims[at].is_empty();
            let pick = if is_unsure { Pick::Undecided(IN_DOUBT.into()) } else { Pick::Nothing };
            let student =
                Student::new(row.best_name().to_owned(), row.number.clone(), vec![pick; problems]);
            owners.push(class.students.len());
            class.students.push(Student { presence: Presence::Absent, ..student });
        }
        class.make_names_unique();
        let mut sharing = Vec::new();
        for ((row, owner), team) in self.rows.iter_mut().zip(owners).zip(teams) {
            let member = &class.students[owner].name;
            row.student = Some(member.clone());
            if let Some(team) = team.map(|team| class.students[team].name.clone()) {
                let action = Action::SameAs { written: team.clone(), student: team };
                sharing.push(Adjustment::from_the_roster(member, action, ""));
            }
        }
        Ok(sharing)
    }

    /// What keeps an excusal, and the mark of a student about whom nothing else is known.
    pub(super) fn kept_marks(&self, class: &Class, others: &[Adjustment]) -> Vec<Adjustment> {
        let is_unknown = |name: &String| {
            let has_nothing = |one: &Student| {
                one.presence == Presence::Absent && matches!(one.picks[0], Pick::Nothing)
            };
            class.student(name).is_some_and(has_nothing)
                && others.iter().all(|one| one.student != *name)
        };
        let keep = |row: &Row| {
            let student = row.student.as_ref()?;
            let action = match row.mark? {
                Score::Excused => Action::Excuse,
                Score::Points(mark) if mark != 0.0 && is_unknown(student) => Action::Set(mark),
                Score::Points(_) => return None,
            };
            Some(Adjustment::from_the_roster(student, action, "as in the gradebook"))
        };
        self.rows.iter().filter_map(keep).collect()
    }
}
