//! The web page and its routes.
//!
//! A request passes the `guard`, and gets one of the `assets` or reaches one of the `routes`,
//! which has `jobs` call the `api` away from the threads that serve.

mod assets;
mod guard;
mod jobs;
mod refusal;
mod routes;
#[cfg(test)]
mod tests;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::{Router, middleware};
pub(crate) use guard::Access;

/// Serves the page on `listener` for as long as the process lives.
pub(crate) fn serve(listener: TcpListener, access: Access) -> io::Result<()> {
    let guard = guard::Guard::new(access, listener.local_addr()?.port());
    let app = Router::new()
        .nest("/api", routes::router())
        .fallback(assets::serve)
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::screen));
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await })
}
