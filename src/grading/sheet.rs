//! A CSV file with a header, as any spreadsheet may save it.

use std::path::Path;

use crate::error::Result;
use crate::kit::{files, text};
use crate::words::is_number;

pub(super) struct Sheet {
    pub header: Vec<String>,
    /// The line number and cells of each row that is not blank.
    pub rows: Vec<(usize, Vec<String>)>,
}

/// Whether a spreadsheet might take this cell as a formula.
pub fn looks_like_a_formula(cell: &str) -> bool {
    cell.starts_with(['\t', '\r', '\n'])
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A name or header with the differences that do not matter removed.
pub(super) fn folded(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A mark, with a decimal point or a decimal comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    let plain = cell.trim_start_matches('\'').replace('−', "-").replace(',', ".");
    plain.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl Sheet {
    /// Looks past titles and blank rows for a row that `is_header`.
    pub fn read(
        path: &Path,
        guesses: &text::Guesses,
        is_header: impl Fn(&Self) -> bool,
    ) -> Result<Option<Self>> {
        let label = path.display().to_string();
        let bytes = text::read_bytes(path, &label, text::Kind::Sheet)?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf") {
            let message = "this is a spreadsheet, not a CSV file";
            return Err(files::error(path, message, "open it, and save it as CSV"));
        }
        let text = guesses.decode(&bytes, &label, text::Kind::Sheet)?;
        Ok(b",;\t|".iter().find_map(|separator| Self::find(&text, *separator, &is_header)))
    }

    fn find(text: &str, separator: u8, is_header: impl Fn(&Self) -> bool) -> Option<Self> {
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
        let mut sheets = records.by_ref().take(20).map(|(_, header)| Self { header, rows: vec![] });
        // A lone column that holds a separator means that the wrong separator was tried.
        let is_split =
            |sheet: &Self| sheet.header.len() > 1 || !sheet.header[0].contains([',', ';', '\t']);
        let mut sheet = sheets.find(|sheet| is_header(sheet) && is_split(sheet))?;
        let is_data = |(_, cells): &(usize, Vec<String>)| {
            *cells != sheet.header && cells.iter().any(|cell| !cell.is_empty())
        };
        sheet.rows = records.filter(is_data).collect();
        Some(sheet)
    }

    pub fn has(&self, column: &str) -> bool {
        self.column(column).is_some()
    }

    fn column(&self, name: &str) -> Option<usize> {
        let exact = self.header.iter().position(|header| header == name);
        let name = folded(name);
        exact.or_else(|| {
            self.header.iter().position(|header| {
                folded(header) == name || (name == "emailaddress" && folded(header) == "email")
            })
        })
    }

    pub fn cell<'a>(&self, cells: &'a [String], column: &str) -> &'a str {
        let cell =
            self.column(column).and_then(|index| cells.get(index)).map_or("", String::as_str);
        // Spreadsheets keep the zeros in front of an id with ="007" or '007, and may add .0 to one.
        let cell = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
        let digits = cell.trim_start_matches('\'').trim_end_matches(".00").trim_end_matches(".0");
        if is_number(digits) { digits } else { cell }
    }
}
