//! Serves the pictures and other files that go with a statement or a lesson.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::ProblemRequest;
use crate::error::Result;
use crate::kit::attachments::Attachments;
use crate::kit::{Kit, Problem, text};
use crate::report::practice::html::{Addresses, picture_type};

/// An SVG picture may style itself, but may run and load nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn addresses(kit: &Kit, problem: &Problem, with_lesson: bool) -> Result<Addresses> {
    let address = |name: String| {
        let path = format!("/api/problems/{}/files/{name}", problem.slug);
        (name, utf8_percent_encode(&path, ESCAPED).to_string())
    };
    Ok(Attachments::of(kit, problem, with_lesson)?.names.into_iter().map(address).collect())
}

/// The name is looked up among the problem's attachments before it is used as a path.
pub fn serve(ProblemRequest { kit, problem, .. }: &ProblemRequest, name: &str) -> Result<Response> {
    if !Attachments::of(kit, problem, true)?.names.contains(name) {
        return Ok(StatusCode::NOT_FOUND.into_response());
    }
    let label = problem.label(name);
    let bytes = text::read_whole(&kit.path(&label), &label)?;
    let (kind, disposition) = picture_type(name)
        .map_or(("application/octet-stream", "attachment"), |kind| (kind, "inline"));
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_DISPOSITION, disposition),
        (header::CONTENT_SECURITY_POLICY, POLICY),
    ];
    Ok((headers, bytes).into_response())
}
