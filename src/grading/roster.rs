//! A class list exported from Canvas or Moodle, perhaps saved again by a spreadsheet.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::marks::Score;
use super::sheet::{Sheet, folded, looks_like_a_formula, number};
use crate::error::{Diagnostic, Error, Place, Result};
use crate::kit::{files, text};
use crate::words::{is_number, listed, one_line};

/// Canvas has the first of these, or the other two if names are split.
const CANVAS_NAMES: [&str; 3] = ["Student", "LastName", "FirstName"];
/// Canvas wants these next, in this order.
const CANVAS_COLUMNS: [&str; 6] =
    ["ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"];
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
    /// The student whose mark this row gets.
    pub student: Option<String>,
    pub(super) name: String,
    /// Their number in the system's download of submissions.
    pub(super) number: Option<String>,
    /// Their ids, logins and addresses, the most readable first.
    pub(super) handles: Vec<String>,
    /// The mark that the system has now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) mark: Option<Score>,
    /// Only Moodle's grading worksheet has these two.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) team: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_late: bool,
}

impl Row {
    pub(super) fn best_name(&self) -> &str {
        self.handles.first().unwrap_or(&self.name)
    }
}

fn system_of(sheet: &Sheet) -> Option<System> {
    let has_split_names = sheet.header.starts_with(&["LastName".into(), "FirstName".into()]);
    if sheet.has("ID") && (sheet.has("Student") || has_split_names) {
        return Some(System::Canvas);
    }
    MOODLE_IDENTIFIERS.iter().any(|column| sheet.has(column)).then_some(System::Moodle)
}

impl Roster {
    pub fn read(path: &Path, title: &str, guesses: &text::Guesses) -> Result<Self> {
        let refuse = |message: &str, help: &str| files::error(path, message, help);
        let sheet = Sheet::read(path, guesses, |sheet| system_of(sheet).is_some())?;
        let Some((system, mut sheet)) = sheet.and_then(|sheet| Some((system_of(&sheet)?, sheet)))
        else {
            let help = "export the gradebook as CSV, in English: Canvas's has Student and ID; Moodle's has Email address, ID number or Username";
            return Err(refuse("no row looks like the header of a Canvas or Moodle export", help));
        };
        let mut lines = std::mem::take(&mut sheet.rows);
        lines.retain(|(_, cells)| is_a_student(&sheet, system, cells));
        let is_filled = |column: &&str| {
            sheet.has(column)
                && lines.iter().all(|(_, cells)| !sheet.cell(cells, column).is_empty())
        };
        let columns: Vec<&str> = match system {
            System::Canvas => {
                let is_wanted = |column: &&str| match *column {
                    "Section" => true,
                    "SIS User ID" if !sheet.has("SIS Login ID") => false,
                    _ => sheet.has(column),
                };
                let (whole, split) = CANVAS_NAMES.split_at(1);
                let names = if sheet.has("Student") { whole } else { split };
                names.iter().copied().chain(CANVAS_COLUMNS.into_iter().filter(is_wanted)).collect()
            }
            System::Moodle => {
                let present = MOODLE_IDENTIFIERS.into_iter().find(|column| sheet.has(column));
                MOODLE_IDENTIFIERS.into_iter().find(is_filled).or(present).into_iter().collect()
            }
        };
        let existing = columns_for(&sheet, title);
        if existing.len() > 1 {
            let message = format!("the marks could go in {}", listed(existing, "or"));
            return Err(refuse(&message, "give the whole header with `--column`"));
        }
        let existing = existing.first().copied();
        let mut rows: Vec<Row> = Vec::new();
        let mut errors = Vec::new();
        for (line, cells) in &lines {
            match row(&sheet, system, &columns, existing, cells) {
                Ok(row) if !rows.contains(&row) => rows.push(row),
                Ok(_) => {}
                Err(error) => {
                    let place = Place::file(path.display().to_string());
                    errors.push(error.at(Place { line: Some(*line), ..place }))
                }
            }
        }
        Error::unless_empty(errors)?;
        if rows.is_empty() {
            return Err(refuse("the roster has a header but no students", "export it again"));
        }
        // Canvas finds an existing assignment by the id after its title.
        let mark_column = existing.filter(|_| system == System::Canvas).unwrap_or(title).to_owned();
        let columns = columns.into_iter().map(str::to_owned).collect();
        Ok(Self { system, columns, mark_column, rows })
    }
}

/// The headers that may be the assignment's: `Lab (55)` in Canvas, `Assignment: Lab (Real)` in
/// Moodle's gradebook, and `Grade` in its worksheet.
fn columns_for<'a>(sheet: &'a Sheet, title: &str) -> Vec<&'a str> {
    fn title_in(header: &str) -> Option<&str> {
        let (title, unit) = header.rsplit_once(" (")?;
        let title = title.strip_prefix("Assignment: ").unwrap_or(title);
        (!["Percentage)", "Letter)", "Feedback)"].contains(&unit)).then_some(title)
    }
    let loosely = |title: &str| title.replace([' ', '-', '_'], "").to_lowercase();
    let tests: [&dyn Fn(&str) -> bool; 4] = [
        &|header| title_in(header) == Some(title),
        &|header| header == title,
        &|header| title_in(header).is_some_and(|found| loosely(found) == loosely(title)),
        &|header| header == "Grade" && sheet.has("Identifier"),
    ];
    let headers = || sheet.header.iter().map(String::as_str);
    let mut found = tests.iter().map(|test| Vec::from_iter(headers().filter(|one| test(one))));
    found.find(|found| !found.is_empty()).unwrap_or_default()
}

fn is_a_student(sheet: &Sheet, system: System, cells: &[String]) -> bool {
    let mut ids = ["ID", "SIS User ID", "SIS Login ID"].into_iter().chain(MOODLE_IDENTIFIERS);
    let identified = ids.any(|column| !sheet.cell(cells, column).is_empty());
    let name = folded(&name(sheet, cells));
    match system {
        System::Canvas => {
            identified && !["pointspossible", "studenttest", "teststudent"].contains(&name.as_str())
        }
        System::Moodle => {
            let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
            identified || (!name.is_empty() && filled > 1)
        }
    }
}

fn name(sheet: &Sheet, cells: &[String]) -> String {
    let parts = ["First name", "Last name", "Surname"].map(|column| sheet.cell(cells, column));
    let whole = ["Student", "Full name"].map(|column| sheet.cell(cells, column));
    one_line(whole.into_iter().find(|name| !name.is_empty()).unwrap_or(&parts.join(" ")))
}

fn row(
    sheet: &Sheet,
    system: System,
    columns: &[&str],
    mark_column: Option<&str>,
    cells: &[String],
) -> Result<Row, Diagnostic> {
    let name = name(sheet, cells);
    let cell = |column: &str| sheet.cell(cells, column).to_owned();
    for column in columns.iter().filter(|one| !CANVAS_NAMES.contains(one) && **one != "Section") {
        let id = cell(column);
        let is_rounded = id.to_lowercase().contains("e+") && number(&id).is_some();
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
    let own_number = match system {
        System::Canvas => cell("ID"),
        System::Moodle => cell("Identifier").replace(|c: char| !c.is_ascii_digit(), ""),
    };
    let handles =
        ["SIS Login ID", "Username", "Email address", "SIS User ID", "ID number", "ID"].map(cell);
    let mark = mark_column.map(cell).unwrap_or_default();
    let excused = mark.eq_ignore_ascii_case("EX").then_some(Score::Excused);
    Ok(Row {
        cells: columns.iter().map(|column| cell(column)).collect(),
        student: None,
        number: Some(own_number).filter(|number| !number.is_empty()),
        handles: handles.into_iter().filter(|handle| !handle.is_empty()).collect(),
        name,
        mark: excused.or(number(&mark).map(Score::Points)),
        team: cell("Group"),
        // As in `Submitted for grading - 2 hours late`.
        is_late: cell("Status").split('-').any(|part| part.trim_end().ends_with(" late")),
    })
}
