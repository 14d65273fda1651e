//! `judge serve`: requests in, one call down, JSON out. All of the async code is here.
//!
//! The routes under /api are for the site's own pages, which are in assets/.

mod api;
mod attachments;
mod guard;
mod inputs;
mod replay;
mod runs;
mod state;
mod verdict;
mod worker;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path as Segment, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Router, middleware};
use include_dir::{Dir, include_dir};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Blame, Context, Diagnostic, Error, Result};
use crate::judging::{Engine, Judgement, Settings};
use crate::kit::solutions::{self, SolutionFile};
use crate::kit::{Kit, Problem};
use crate::report::{Invocation, Page, terminal};
use worker::Worker;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/assets");
const MOST_BODY_BYTES: usize = 256 << 10;

pub struct Server {
    listener: TcpListener,
    port: u16,
}

struct Site {
    root: PathBuf,
    invocation: Invocation,
    worker: Worker,
    judgements: state::Judgements,
}

/// One request about one problem. The kit is read afresh for each, so the site follows every edit.
struct ProblemRequest<'a> {
    site: &'a Site,
    kit: Kit,
    problem: Problem,
    body: Bytes,
}

impl Server {
    pub fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
            let message = match cause.kind() {
                ErrorKind::AddrInUse => {
                    format!("port {port} is in use, perhaps by another `judge serve`")
                }
                _ => format!("could not listen on port {port}: {cause}"),
            };
            let help = "choose another with `--port N`; 0 takes any free one";
            Error::judge(Diagnostic::new(message).help(help))
        })?;
        let port = listener.local_addr().doing("listen on a port")?.port();
        Ok(Self { listener, port })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// Serves until the process is ended.
    pub fn run(self, root: &Path, settings: Settings, invocation: Invocation) -> Result<()> {
        let worker = Worker::start(settings);
        let site = Site { root: root.to_owned(), invocation, worker, judgements: <_>::default() };
        let app = routes().with_state(Arc::new(site));
        let serve = async {
            self.listener.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, app).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.and_then(|runtime| runtime.block_on(serve)).doing("serve the site")
    }
}

fn routes() -> Router<Arc<Site>> {
    let state = get(|site, Segment(slug): Segment<String>| {
        answer(site, move |site, kit| state::state(site, &kit, &slug))
    });
    let of_a_problem = Router::new()
        .route("/", reads(api::problem))
        .route("/start", changes(api::start))
        .route("/hint", changes(api::hint))
        .route("/lesson", changes(api::lesson))
        .route("/quiz", reads(api::quiz).merge(changes(api::mark_quiz)))
        .route("/code", changes(api::see_code))
        .route("/check", reads(verdict::latest).merge(runs(verdict::check)))
        .route("/explain", runs(verdict::explain))
        .route("/replay", runs(replay::replay))
        .route("/bench", runs(runs::bench))
        .route("/trace", runs(runs::trace))
        .route(
            "/files/{*name}",
            get(|site, Segment((slug, name)): Segment<(String, String)>| {
                let serve = move |request: &ProblemRequest| attachments::serve(request, &name);
                answer(site, about(slug, Bytes::new(), serve))
            }),
        )
        .route("/map", runs(runs::map))
        .route("/state", state.clone())
        .route("/fingerprint", state);
    Router::new()
        .route("/", get(shell))
        .route("/problems/{slug}", get(shell))
        .route("/problems/{slug}/{view}", get(shell))
        .route("/assets/{*name}", get(asset))
        .route("/api/track", get(|site| answer(site, |_, kit| api::track(&kit))))
        .nest("/api/problems/{slug}", of_a_problem)
        .fallback(elsewhere)
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .layer(middleware::from_fn(guard::guard))
}

async fn shell() -> Html<&'static [u8]> {
    Html(include_bytes!("assets/index.html"))
}

/// A slash at the end is dropped. For any other address, the page says what is wrong.
async fn elsewhere(uri: Uri) -> Response {
    let path = uri.path();
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    match path.trim_end_matches('/') {
        "/problems" => Redirect::temporary("/").into_response(),
        page if page != path && page.starts_with("/problems/") => {
            Redirect::temporary(&format!("{page}{query}")).into_response()
        }
        _ if path.starts_with("/api") => StatusCode::NOT_FOUND.into_response(),
        _ => (StatusCode::NOT_FOUND, shell().await).into_response(),
    }
}

/// The name is looked up among the files built into the binary, never on the disk.
async fn asset(Segment(name): Segment<String>) -> Response {
    let kinds = [
        (".js", "text/javascript; charset=utf-8"),
        (".css", "text/css; charset=utf-8"),
        (".svg", "image/svg+xml"),
    ];
    match (ASSETS.get_file(&name), kinds.iter().find(|(end, _)| name.ends_with(end))) {
        (Some(file), Some((_, kind))) => {
            ([(header::CONTENT_TYPE, *kind)], file.contents()).into_response()
        }
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

type Handler = fn(&ProblemRequest) -> Result<Response>;

fn reads(handler: Handler) -> MethodRouter<Arc<Site>> {
    get(move |site, Segment(slug)| answer(site, about(slug, Bytes::new(), handler)))
}

fn changes(handler: Handler) -> MethodRouter<Arc<Site>> {
    post(move |site, Segment(slug), body| answer(site, about(slug, body, handler)))
}

/// A mistake in the learner's file or input gets a normal response from these, not an HTTP error.
fn runs(handler: fn(&ProblemRequest, &Engine) -> Result<Response>) -> MethodRouter<Arc<Site>> {
    post(move |State(site): State<Arc<Site>>, Segment(slug), body| async move {
        let shared = site.clone();
        let work = move |engine: &Engine| {
            shared.with_kit(about(slug, body, |request| handler(request, engine)))
        };
        site.worker.run(work).await.unwrap_or_else(error_response)
    })
}

fn about(
    slug: String,
    body: Bytes,
    handler: impl FnOnce(&ProblemRequest) -> Result<Response>,
) -> impl FnOnce(&Site, Kit) -> Result<Response> {
    move |site, kit| {
        if !kit.slugs().contains(&slug) {
            let unknown = Diagnostic::new("this kit has no such problem").help(kit.suggest(&slug));
            return Ok((StatusCode::NOT_FOUND, error_response(unknown.into())).into_response());
        }
        handler(&ProblemRequest { site, problem: Problem::load(&kit, &slug)?, kit, body })
    }
}

async fn answer(
    State(site): State<Arc<Site>>,
    work: impl FnOnce(&Site, Kit) -> Result<Response> + Send + 'static,
) -> Response {
    let outcome = tokio::task::spawn_blocking(move || site.with_kit(work)).await;
    outcome.doing("answer a request").and_then(|outcome| outcome).unwrap_or_else(error_response)
}

impl Site {
    fn with_kit(&self, work: impl FnOnce(&Self, Kit) -> Result<Response>) -> Result<Response> {
        Error::instead_of_a_panic(|| work(self, Kit::open(&self.root)?))
    }
}

fn error_response(mut error: Error) -> Response {
    error.diagnostics.truncate(50);
    let status = match error.blame {
        Blame::Input => StatusCode::BAD_REQUEST,
        Blame::Judge => StatusCode::INTERNAL_SERVER_ERROR,
    };
    (status, axum::Json(serde_json::json!({ "errors": error.diagnostics }))).into_response()
}

fn reply(body: impl Serialize) -> Result<Response> {
    Ok(axum::Json(body).into_response())
}

impl ProblemRequest<'_> {
    fn body<T: DeserializeOwned>(&self) -> Result<T> {
        let unreadable = |cause| {
            Diagnostic::new(format!("the request cannot be read: {cause}")).help("reload the page")
        };
        Ok(serde_json::from_slice(&self.body).map_err(unreadable)?)
    }

    fn solution(&self) -> Result<SolutionFile> {
        let slug = &self.problem.slug;
        let missing = || {
            Diagnostic::new(format!("{slug} has no solution yet"))
                .help(format!("`judge start {slug}` writes a starter"))
        };
        Ok(solutions::find(&self.kit, slug)?.ok_or_else(missing)?)
    }

    fn report_html(&self, judgement: &Judgement) -> String {
        Page::html_from(|page| {
            terminal::check(page, judgement, &self.site.invocation);
            terminal::errors(page, &judgement.errors());
        })
    }
}
