//! The files of the page, built into the binary.

use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};

use super::refusal::{Code, Refusal};

/// Each file's name and text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

pub(super) async fn serve(method: Method, uri: Uri) -> Result<Response, Refusal> {
    let wanted = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let Some((name, text)) = FILES.iter().find(|(name, _)| *name == wanted) else {
        return Err(Refusal::new(Code::NotFound, "there is nothing at this address"));
    };
    if method != Method::GET && method != Method::HEAD {
        return Err(Refusal::wrong_method());
    }
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *text).into_response())
}
