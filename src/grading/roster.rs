//! A class list exported from Canvas or Moodle, perhaps saved again by a spreadsheet.

use std::collections::HashMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::class::{Class, Student};
use super::picking::Pick;
use crate::error::{Diagnostic, Error, Place, Result};
use crate::kit::{files, text};
use crate::words::{is_number, listed, one_line};

/// Canvas wants these first, in this order.
const CANVAS_COLUMNS: [&str; 7] =
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"];
/// Moodle can find a user by any one of these.
const MOODLE_IDENTIFIERS: [&str; 3] = ["Email address", "ID number", "Username"];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    Canvas,
    Moodle,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Roster {
    pub system: System,
    /// The columns that identify a student. They are copied to the gradebook.
    pub columns: Vec<String>,
    /// The header for the marks.
    pub mark_column: String,
    pub rows: Vec<Row>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub cells: Vec<String>,
    /// The student whose mark this row gets. `None` if several students could match.
    pub student: Option<String>,
    name: String,
    /// Their number in the system's download of submissions.
    number: Option<String>,
    /// Their ids, logins and addresses, the most readable first.
    handles: Vec<String>,
}

impl Row {
    fn best_name(&self) -> &str {
        self.handles.first().unwrap_or(&self.name)
    }
}

/// Whether a spreadsheet might take this cell as a formula.
pub fn looks_like_a_formula(cell: &str) -> bool {
    cell.starts_with(['\t', '\r', '\n'])
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A name or header with the differences that do not matter removed.
fn folded(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Roster {
    pub fn read(path: &Path, mark_column: &str, guesses: &text::Guesses) -> Result<Self> {
        let label = path.display().to_string();
        let refuse = |message: &str, help: &str| files::error(path, message, help);
        let bytes = text::read_bytes(path, &label, text::Kind::Sheet)?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf") {
            let message = "this is a spreadsheet, not a CSV file";
            return Err(refuse(message, "open it, and save it as CSV"));
        }
        let text = guesses.decode(&bytes, &label, text::Kind::Sheet)?;
        let Some((sheet, system)) = [b',', b';', b'\t', b'|']
            .into_iter()
            .find_map(|separator| Sheet::find(&text, separator))
        else {
            let help = "export the gradebook as CSV, in English: Canvas's has Student and ID; Moodle's has Email address, ID number or Username";
            return Err(refuse("no row looks like the header of a Canvas or Moodle export", help));
        };
        let is_filled = |column: &&str| {
            sheet.column(column).is_some()
                && sheet.rows.iter().all(|(_, cells)| !sheet.cell(cells, column).is_empty())
        };
        let columns: Vec<&str> = match system {
            System::Canvas => {
                let has_login = sheet.column("SIS Login ID").is_some();
                let is_wanted = |column: &&str| match *column {
                    "Section" => true,
                    "SIS User ID" if !has_login => false,
                    _ => sheet.column(column).is_some(),
                };
                CANVAS_COLUMNS.into_iter().filter(is_wanted).collect()
            }
            System::Moodle => {
                let present =
                    MOODLE_IDENTIFIERS.into_iter().find(|column| sheet.column(column).is_some());
                MOODLE_IDENTIFIERS.into_iter().find(is_filled).or(present).into_iter().collect()
            }
        };
        let mut rows: Vec<Row> = Vec::new();
        let mut errors = Vec::new();
        for (line, cells) in &sheet.rows {
            match sheet.row(system, &columns, cells) {
                Ok(row) if !rows.contains(&row) => rows.push(row),
                Ok(_) => {}
                Err(error) => {
                    errors.push(error.at(Place { line: Some(*line), ..Place::file(&label) }))
                }
            }
        }
        Error::unless_empty(errors)?;
        if rows.is_empty() {
            return Err(refuse("the roster has a header but no students", "export it again"));
        }
        // Canvas finds an existing assignment by the id after its title.
        let loosely = |title: &str| title.replace([' ', '-', '_'], "").to_lowercase();
        let titled = |is_same: &dyn Fn(&str) -> bool| -> Vec<&String> {
            let has_title = |header: &&String| {
                header.rsplit_once(" (").is_some_and(|(title, _)| is_same(title))
            };
            sheet.header.iter().filter(|_| system == System::Canvas).filter(has_title).collect()
        };
        let mut existing = titled(&|title| title == mark_column);
        if existing.is_empty() {
            existing = titled(&|title| loosely(title) == loosely(mark_column));
        }
        if existing.len() > 1 {
            let message = format!("the marks could go in {}", listed(existing, "or"));
            return Err(refuse(&message, "give the whole header with `--column`"));
        }
        let mark_column = existing.pop().map_or(mark_column, String::as_str).to_owned();
        let columns = columns.into_iter().map(str::to_owned).collect();
        Ok(Self { system, columns, mark_column, rows })
    }

    /// Pairs rows with students, and adds to the class those who submitted nothing.
    pub(super) fn join(&mut self, class: &mut Class, problems: usize) -> Result<()> {
        let matcher = Matcher::new(&self.rows);
        let mut claims: Vec<Vec<usize>> = vec![Vec::new(); self.rows.len()];
        let mut in_doubt = vec![false; self.rows.len()];
        for (index, student) in class.students.iter_mut().enumerate() {
            student.roster_note = match matcher.rows_for(student) {
                [row] => {
                    claims[*row].push(index);
                    continue;
                }
                [] => Some("is not on the roster, so gradebook.csv does not have this mark".into()),
                several => {
                    several.iter().for_each(|row| in_doubt[*row] = true);
                    let names = listed(several.iter().map(|row| self.rows[*row].best_name()), "or");
                    Some(format!(
                        "could be {names} on the roster, so gradebook.csv leaves them out"
                    ))
                }
            };
        }
        if claims.iter().all(Vec::is_empty) && !in_doubt.contains(&true) {
            let first = class.students.iter().take(3).map(|student| format!("`{}`", student.name));
            let names = listed(first, "and");
            let help =
                "name each student's folder after their login, id, email address or full name";
            return Err(Diagnostic::new(format!("no submission matches the roster, so everyone would get a zero; the first are {names}")).help(help).into());
        }
        let mut owners = Vec::new();
        for ((row, claims), in_doubt) in self.rows.iter().zip(claims).zip(in_doubt) {
            owners.push(match claims[..] {
                [student] => Some(student),
                [] if in_doubt => None,
                [] => {
                    let name = row.best_name().to_owned();
                    let picks = vec![Pick::Nothing; problems];
                    class.students.push(Student::new(name, row.number.clone(), picks, Vec::new()));
                    Some(class.students.len() - 1)
                }
                _ => {
                    let names =
                        listed(claims.iter().map(|student| &class.students[*student].name), "and");
                    class.notes.push(format!(
                        "{names} are both {} on the roster, so gradebook.csv leaves that row out",
                        row.name
                    ));
                    None
                }
            });
        }
        class.make_names_unique();
        for (row, owner) in self.rows.iter_mut().zip(owners) {
            row.student = owner.map(|student| class.students[student].name.clone());
        }
        Ok(())
    }
}

/// Finds a student's rows by number, or else by login, id or address, or else by name.
#[derive(Default)]
struct Matcher {
    by_number: HashMap<String, Vec<usize>>,
    by_handle: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
}

impl Matcher {
    fn new(rows: &[Row]) -> Self {
        let mut matcher = Self::default();
        for (at, row) in rows.iter().enumerate() {
            let add = |index: &mut HashMap<String, Vec<usize>>, key: String| {
                if !key.is_empty() {
                    let found = index.entry(key).or_default();
                    found.extend((found.last() != Some(&at)).then_some(at));
                }
            };
            add(&mut matcher.by_number, row.number.clone().unwrap_or_default());
            for handle in &row.handles {
                let local_part = handle.split('@').next().unwrap_or(handle);
                add(&mut matcher.by_handle, handle.to_lowercase());
                add(&mut matcher.by_handle, local_part.to_lowercase());
            }
            add(&mut matcher.by_name, folded(&row.name));
            if let Some((first, second)) = row.name.split_once(',').or(row.name.rsplit_once(' ')) {
                add(&mut matcher.by_name, folded(second) + &folded(first));
            }
        }
        matcher
    }

    fn rows_for(&self, student: &Student) -> &[usize] {
        let by_name = || self.by_name.get(&folded(&student.plain_name));
        let found = match &student.number {
            // Where both sides have numbers, a shared name is not enough.
            Some(number) if !self.by_number.is_empty() => self.by_number.get(number),
            _ => self.by_handle.get(&student.plain_name.to_lowercase()).or_else(by_name),
        };
        found.map_or(&[], Vec::as_slice)
    }
}

struct Sheet {
    header: Vec<String>,
    /// Each student's line number and cells.
    rows: Vec<(usize, Vec<String>)>,
}

impl Sheet {
    /// Looks past titles and blank rows for a header.
    fn find(text: &str, separator: u8) -> Option<(Self, System)> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let tidy = |cell: &str| {
            cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}').to_owned()
        };
        let line = |record: csv::StringRecord| {
            let number = record.position().map_or(0, |at| at.line() as usize);
            (number, record.iter().map(tidy).collect::<Vec<_>>())
        };
        let mut records = reader.records().flatten().map(line);
        let (mut sheet, system) = records.by_ref().take(20).find_map(|(_, header)| {
            let sheet = Self { header, rows: Vec::new() };
            let has = |column: &str| sheet.column(column).is_some();
            // A lone column that holds a separator means that the wrong separator was tried.
            let is_split = || sheet.header.len() > 1 || !sheet.header[0].contains([',', ';', '\t']);
            let system =
                match (has("Student") && has("ID"), MOODLE_IDENTIFIERS.into_iter().any(has)) {
                    (true, _) => System::Canvas,
                    (_, true) if is_split() => System::Moodle,
                    _ => return None,
                };
            Some((sheet, system))
        })?;
        let is_a_student = |(_, cells): &(usize, Vec<String>)| {
            let mut ids =
                ["ID", "SIS User ID", "SIS Login ID"].into_iter().chain(MOODLE_IDENTIFIERS);
            let identified = ids.any(|column| !sheet.cell(cells, column).is_empty());
            let has_a_name = system == System::Moodle
                && !sheet.name(cells).is_empty()
                && cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
            let first = folded(sheet.cell(cells, "Student"));
            (identified || has_a_name)
                && *cells != sheet.header
                && !["pointspossible", "studenttest", "teststudent"].contains(&first.as_str())
        };
        sheet.rows = records.filter(is_a_student).collect();
        Some((sheet, system))
    }

    fn column(&self, name: &str) -> Option<usize> {
        let name = folded(name);
        self.header.iter().position(|header| {
            folded(header) == name || (name == "emailaddress" && folded(header) == "email")
        })
    }

    fn cell<'a>(&self, cells: &'a [String], column: &str) -> &'a str {
        let cell =
            self.column(column).and_then(|index| cells.get(index)).map_or("", String::as_str);
        // Spreadsheets keep the zeros in front of an id with ="007" or '007, and may add .0 to one.
        let cell = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
        let digits = cell.trim_start_matches('\'').trim_end_matches(".00").trim_end_matches(".0");
        if is_number(digits) { digits } else { cell }
    }

    fn name(&self, cells: &[String]) -> String {
        let parts =
            ["First name", "Last name", "Surname"].map(|column| self.cell(cells, column)).join(" ");
        let whole = ["Student", "Full name"].map(|column| self.cell(cells, column));
        one_line(whole.into_iter().find(|name| !name.is_empty()).unwrap_or(&parts))
    }

    fn row(&self, system: System, columns: &[&str], cells: &[String]) -> Result<Row, Diagnostic> {
        let name = self.name(cells);
        let cell = |column: &str| self.cell(cells, column).to_owned();
        for column in columns.iter().filter(|column| !["Student", "Section"].contains(column)) {
            let id = cell(column);
            let is_rounded =
                id.to_lowercase().contains("e+") && id.replace(',', ".").parse::<f64>().is_ok();
            let is_mangled = is_rounded || (*column == "ID" && !id.is_empty() && !is_number(&id));
            let refuse = |fault: &str, help: &str| {
                Err(Diagnostic::new(format!("the {column} `{id}` of {name} {fault}")).help(help))
            };
            if looks_like_a_formula(&id) {
                return refuse("would be taken as a formula", "correct it, or remove the row");
            } else if is_mangled {
                let fault = "has been reformatted, probably by a spreadsheet";
                return refuse(fault, "use the export as it was downloaded");
            } else if id.is_empty() && system == System::Moodle {
                let fault = "is empty, and Moodle would refuse the whole import";
                return refuse(fault, "fill it in, or remove the row");
            }
        }
        let number = if system == System::Canvas {
            cell("ID")
        } else {
            cell("Identifier").replace(|c: char| !c.is_ascii_digit(), "")
        };
        let handles =
            ["SIS Login ID", "Username", "Email address", "SIS User ID", "ID number", "ID"]
                .map(cell);
        Ok(Row {
            cells: columns.iter().map(|column| cell(column)).collect(),
            student: None,
            number: Some(number).filter(|number| !number.is_empty()),
            handles: handles.into_iter().filter(|handle| !handle.is_empty()).collect(),
            name,
        })
    }
}
