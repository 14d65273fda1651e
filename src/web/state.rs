//! What an open page asks for again and again, to follow the disk and the server.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use axum::response::Response;
use serde_json::{Value as Json, json};

use super::{Site, reply};
use crate::digest::Digest;
use crate::error::Result;
use crate::kit::{Kit, solutions};
use crate::practice::{self, Track};
use crate::report::practice::json as report;

/// Each problem's latest judgement. It outlives the page, and every tab sees the same one.
#[derive(Default)]
pub struct Judgements(Mutex<HashMap<String, Arc<Judged>>>);

pub struct Judged {
    /// Of the files that were judged.
    pub version: String,
    /// False while cases are still running, or the failure is still being explained.
    pub is_final: bool,
    pub json: Json,
    id: Digest,
}

impl Judgements {
    pub fn latest(&self, slug: &str) -> Option<Arc<Judged>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(slug).cloned()
    }

    pub fn keep(&self, slug: &str, version: &str, is_final: bool, mut json: Json) -> Arc<Judged> {
        json["version"] = version.into();
        json["is_final"] = is_final.into();
        let id = Digest::of_value(&json);
        let judged = Arc::new(Judged { version: version.to_owned(), is_final, json, id });
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.insert(slug.to_owned(), judged.clone());
        judged
    }
}

/// Changes with the solution's `fingerprint`, and with the problem's own files and cases.
pub fn version(kit: &Kit, slug: &str, fingerprint: &Option<String>) -> String {
    let stamp = |label: String| {
        let file = kit.path(&label).metadata().ok();
        (label, file.map(|file| (file.len(), file.modified().ok())))
    };
    let stamps = Vec::from_iter(kit.files_with_cases(slug).into_iter().map(stamp));
    Digest::of_value(&(fingerprint, stamps)).to_string()
}

/// It loads no case, so it is cheap, and it works for a problem that has errors.
pub fn state(site: &Site, kit: &Kit, slug: &str) -> Result<Response> {
    let fingerprint = practice::fingerprint(&solutions::Index::read(kit), slug);
    let track = Track::load(kit);
    let standing = track.standings.iter().find(|standing| standing.card.slug == slug);
    reply(json!({
        "version": version(kit, slug, &fingerprint),
        "fingerprint": fingerprint,
        "standing": standing.map(report::standing),
        "lesson_spoils": standing.is_some_and(|one| one.record.lesson_would_spoil()),
        "code_spoils": standing.is_some_and(|one| one.record.code_would_spoil()),
        "next": track.after(slug).map(report::standing),
        "judgement_id": site.judgements.latest(slug).map(|judged| judged.id.to_string()),
    }))
}
