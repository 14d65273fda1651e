//! Keeps other sites out. A browser lets any page send a request to a local port, and with a
//! domain name that points at this machine, the page could also read the answer.

use axum::extract::Request;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn guard(request: Request, next: Next) -> Response {
    let refusal = "judge answers only its own pages, at the address that it printed.";
    let mut response = if is_from_here(request.headers(), request.method(), request.uri().path()) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, refusal).into_response()
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ];
    // An attachment comes with a policy of its own.
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn is_from_here(headers: &HeaderMap, method: &Method, path: &str) -> bool {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(host) = text("host") else { return false };
    // Any port will do, since an editor or ssh may forward this one under another.
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_local = ["127.0.0.1", "localhost"].contains(&name) && port.parse::<u16>().is_ok();
    let is_own_origin =
        text("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    // Another site may link to a page, but may not fetch anything or put it in a frame.
    let is_a_link = method == Method::GET
        && !path.starts_with("/api")
        && text("sec-fetch-dest") == Some("document");
    let is_own_fetch =
        text("sec-fetch-site").is_none_or(|site| ["same-origin", "none"].contains(&site));
    // No form can send this type, and a script elsewhere needs CORS permission, which we never give.
    let is_json = text("content-type").is_some_and(|kind| kind.starts_with("application/json"));
    is_local && is_own_origin && (is_own_fetch || is_a_link) && (method.is_safe() || is_json)
}
