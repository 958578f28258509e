//! The files of the page, built into the binary.

use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};

use super::refusal::{Code, Refusal};

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

/// Each file's name and text.
const FILES: &[(&str, &str)] = files![
    "api.js",
    "base.css",
    "board.css",
    "board.js",
    "cells.js",
    "combos.js",
    "controls.js",
    "corners.js",
    "dom.js",
    "export.js",
    "guide.js",
    "hints.js",
    "houses.js",
    "icon.svg",
    "icons.svg",
    "index.html",
    "input.js",
    "main.js",
    "outline.js",
    "photo.js",
    "review.js",
    "saved.js",
    "solution.js",
    "start.css",
    "start.js",
    "status.js",
    "store.js",
    "theme.js",
    "variant.js",
    "work.css",
    "work.js",
];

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

#[cfg(test)]
mod tests {
    use super::FILES;

    #[test]
    fn every_file_of_the_page_is_built_in() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page"));
        for file in folder.unwrap() {
            let file = file.unwrap().file_name().into_string().unwrap();
            assert!(file.starts_with('.') || FILES.iter().any(|(name, _)| *name == file), "{file}");
        }
    }
}
