//! The routes of the API over HTTP, and the limits on their sizes and numbers.

use std::time::Duration;

use axum::Router;
use axum::body::HttpBody;
use axum::extract::{Query, Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, on};

use super::jobs::Lane;
use super::refusal::{Code, Refusal};
use crate::web::api::{self, Route};

const KILOBYTE: usize = 1 << 10;
/// The most bytes in a picture or a file of puzzles.
const UPLOAD_BYTES: usize = 25 << 20;
/// The most bytes in any other request.
const JSON_BYTES: usize = 64 * KILOBYTE;
/// How long a body may take to arrive.
const UPLOAD_TIME: Duration = Duration::from_secs(60);

#[derive(Clone)]
struct Lanes {
    /// Wide, so that a quick search shares the cores with slow ones and does not queue behind them.
    searches: Lane,
    /// Bounds the memory that uploads hold.
    uploads: Lane,
    /// Bounds the memory that decoded pictures hold.
    scans: Lane,
    generators: Lane,
}

pub(super) fn router() -> Router {
    let lanes = Lanes {
        searches: Lane::new(64),
        uploads: Lane::new(8),
        scans: Lane::new(2),
        generators: Lane::new(4),
    };
    let routes = Route::ALL.iter().fold(Router::new(), |router, &(name, route)| {
        let method = if route == Route::Combos { MethodFilter::GET } else { MethodFilter::POST };
        let handler = move |State(lanes), request| answer(route, lanes, request);
        router.route(&format!("/{name}"), on(method, handler))
    });
    routes.method_not_allowed_fallback(async || Refusal::wrong_method()).with_state(lanes)
}

async fn answer(route: Route, lanes: Lanes, request: Request) -> Result<Response, Refusal> {
    let Query(query) = Query::try_from_uri(request.uri())
        .map_err(|error| Refusal::new(Code::BadRequest, error))?;
    // Pasted text need not queue behind pictures.
    let is_short = request.body().size_hint().upper().is_some_and(|n| n <= JSON_BYTES as u64);
    let is_upload = route == Route::Scan || route == Route::Read && !is_short;
    let _upload = if is_upload { Some(lanes.uploads.enter().await?) } else { None };
    let body = body(request, if is_upload { UPLOAD_BYTES } else { JSON_BYTES }).await?;
    let spare_seed = getrandom::u32().map_err(|error| Refusal::new(Code::Internal, error))?;
    let request = api::Request { body, spare_seed, ..query };
    let lane = match route {
        Route::Scan => &lanes.scans,
        Route::Generate => &lanes.generators,
        _ => &lanes.searches,
    };
    let reply = lane.run(route.time(), move |limits| route.answer(request, limits)).await?;
    Ok(([(header::CONTENT_TYPE, reply.content_type)], reply.body).into_response())
}

/// The body of `request`, if it is within `limit` bytes and arrives in time.
async fn body(request: Request, limit: usize) -> Result<Vec<u8>, Refusal> {
    let too_large = || {
        let message = format!("the request is cut off or over {} kB", limit / KILOBYTE);
        Refusal::new(Code::TooLarge, message)
    };
    let body = request.into_body();
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(UPLOAD_TIME, axum::body::to_bytes(body, limit)).await {
        Ok(bytes) => bytes.map(Vec::from).map_err(|_| too_large()),
        Err(_) => Err(Refusal::new(Code::Timeout, "the upload took over a minute")),
    }
}
