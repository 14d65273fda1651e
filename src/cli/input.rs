//! An input, as a command is given it: in its arguments, in a file, or through a pipe.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::error::{Context, Diagnostic, Result};
use crate::kit::{Data, Given, Problem, Tests, data};

pub fn read(problem: &Problem, words: &[String], file: Option<&Path>) -> Result<Data> {
    if problem.tests().is_some() {
        return Err(Tests::has_no_inputs(&problem.slug).into());
    }
    let notation = problem.notation();
    let [_, sample] = notation.sample_input();
    let none_given = || Diagnostic::new("no input is given").help(format!("give {sample}")).into();
    let path = match (words, file, notation.takes_files()) {
        (_, Some(_), false) => {
            let message =
                format!("{} is not a stdio problem, so it takes no `--input`", problem.slug);
            return Err(Diagnostic::new(message).help(format!("write {sample}")).into());
        }
        ([], Some(path), true) => path,
        ([], None, true) if io::stdin().is_terminal() => return Err(none_given()),
        ([], None, true) => Path::new("-"),
        _ => return Ok(Data::written(notation.read_input(Given::Words(words))?, None)),
    };
    let label = if path == "-" { "standard input".to_owned() } else { path.display().to_string() };
    if path != "-" && (path.is_file() || path.is_dir()) {
        return Ok(Data::file(path.to_owned(), &label));
    }
    // A pipe can be read only once.
    let mut pipe: Box<dyn io::Read> = match path == "-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(|cause| data::unreadable(&label, &cause))?),
    };
    let mut copy = NamedTempFile::new().doing("make a temporary file")?;
    if io::copy(&mut pipe, &mut copy).writing(copy.path())? == 0 && file.is_none() {
        return Err(none_given());
    }
    Ok(Data::file(copy, &label))
}
