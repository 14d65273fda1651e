//! A stdio problem's input, as a command is given it.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::error::{Context, Diagnostic, Place, Result};
use crate::kit::{Content, Problem, Text, arguments, data};
use crate::values::{Type, Value};

const HELP: &str = "give `--input FILE`, or 'input=1 2', or pipe the input in with `--input -`";

/// Fails if `--input` was given for a function.
pub fn refuse_file(problem: &Problem, file: Option<&Path>) -> Result<()> {
    let wanted: Vec<String> =
        problem.signature.names().map(|name| format!("{name}=VALUE")).collect();
    let diagnostic = Diagnostic::new(format!(
        "{} is not a stdio problem, so it takes no `--input`",
        problem.slug
    ));
    file.map_or(Ok(()), |_| Err(diagnostic.help(format!("write {}", wanted.join(" "))).into()))
}

/// The input, and the temporary file that holds it, if one does.
pub fn read(values: &[String], file: Option<&Path>) -> Result<(Text, Option<NamedTempFile>)> {
    let path = match (values, file) {
        ([], Some(path)) => path,
        ([], None) if !io::stdin().is_terminal() => Path::new("-"),
        ([], None) => return Err(Diagnostic::new("no input is given").help(HELP).into()),
        _ => {
            let text = values[0].strip_prefix("input=").filter(|_| values.len() == 1);
            let diagnostic = Diagnostic::new("a stdio problem takes one text as its input");
            return Ok((typed(text.ok_or(diagnostic.help(HELP))?), None));
        }
    };
    let label = if path == "-" { "standard input".to_owned() } else { path.display().to_string() };
    let text =
        |path: &Path| Text { content: Content::File(path.to_owned()), place: Place::file(&label) };
    if path != "-" && (path.is_file() || path.is_dir()) {
        return Ok((text(path), None));
    }
    // A pipe can be read only once.
    let mut pipe: Box<dyn io::Read> = match path == "-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(|cause| data::unreadable(&label, &cause))?),
    };
    let mut copy = NamedTempFile::new().doing("make a temporary file")?;
    if io::copy(&mut pipe, &mut copy).writing(copy.path())? == 0 && file.is_none() {
        return Err(Diagnostic::new("no input is given").help(HELP).into());
    }
    Ok((text(copy.path()), Some(copy)))
}

/// Text from the command line. Unless it is quoted as TOML, it gets the line ending that nobody types.
pub fn typed(text: &str) -> Text {
    let text = match arguments::parse_value("", &Type::Str, text) {
        Ok(Value::Str(quoted)) if quoted != text => quoted,
        _ if text.is_empty() || text.ends_with('\n') => text.to_owned(),
        _ => format!("{text}\n"),
    };
    Text { content: Content::Written(text), place: Place::file("") }
}
