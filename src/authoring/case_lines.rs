//! Reads new cases from JSON Lines. A line is an input, or an object with `input` and any of
//! `expected`, `name` and `why`.

use serde_json::{Map, Value as Json};

use super::add::NewCase;
use crate::error::{Diagnostic, Error, Place, Result};
use crate::kit::document::Document;
use crate::kit::{Data, Given, Notation};
use crate::words::did_you_mean;

const KEYS: [&str; 4] = ["input", "expected", "name", "why"];

pub fn read(notation: &dyn Notation, label: &str, text: String) -> Result<Vec<NewCase>> {
    let refuse = |message, help| Err(Diagnostic::new(message).in_file(label).help(help).into());
    if text.trim_start().starts_with('[') {
        let help = "write one object on each line, as `jq -c '.[]'` does";
        return refuse("this is a JSON array, not JSON Lines", help);
    }
    if text.trim().is_empty() {
        return refuse("this file holds no inputs", "write one JSON object on each line");
    }
    let document = Document::new(label, text);
    let mut offset = 0;
    let lines = document.text().split_inclusive('\n').filter_map(|line| {
        let place = document.place(offset);
        offset += line.len();
        (!line.trim().is_empty())
            .then(|| read_line(notation, line, &place).map_err(|error| error.at(place)))
    });
    Error::gather(lines)
}

fn read_line(notation: &dyn Notation, line: &str, place: &Place) -> Result<NewCase> {
    let mut fields = object(line)?;
    if notation.is_bare_input(&fields) {
        fields = Map::from_iter([("input".to_owned(), fields.into())]);
    }
    if let Some(key) = fields.keys().find(|key| !KEYS.contains(&key.as_str())) {
        let diagnostic = Diagnostic::new(format!("unknown key `{key}`"));
        return Err(diagnostic.maybe_help(did_you_mean(key, KEYS)).into());
    }
    let lacking = || Diagnostic::new("this line has no `input`").help(r#"write {"input": ...}"#);
    let input = notation.read_input(Given::Json(fields.get("input").ok_or_else(lacking)?))?;
    let expected = fields.get("expected").and_then(|json| {
        match notation.read_answer(Given::Json(json), Some(&input)) {
            // `null` is an answer only where the type has one.
            Err(_) if json.is_null() => None,
            read => Some(read),
        }
    });
    let words = |key: &str| match fields.get(key) {
        None | Some(Json::Null) => Ok(None),
        Some(Json::String(text)) => Ok(Some(text.clone())),
        Some(_) => Err(Diagnostic::new(format!("`{key}` must be a string"))),
    };
    let data = |bytes| Data::written(bytes, Some(place.clone()));
    Ok(NewCase {
        input: data(input),
        expected: expected.transpose()?.map(data),
        name: words("name")?,
        why: words("why")?,
    })
}

fn object(line: &str) -> Result<Map<String, Json>, Diagnostic> {
    serde_json::from_str(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column", " at column");
        let help = if line.contains(['“', '”']) {
            "replace the curly quotes with straight ones"
        } else if line.contains("NaN") || line.contains("Infinity") {
            "JSON has no NaN or Infinity; write \"NaN\", \"inf\" or \"-inf\" as a string"
        } else {
            "each line must be one whole object, such as {\"x\": 1}"
        };
        Diagnostic::new(format!("not a JSON object: {cause}")).help(help)
    })
}
