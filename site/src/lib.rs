//! The routes of `killer_batch::api` as plain WebAssembly functions, which `page/worker.js` calls.
//!
//! Bytes cross in two buffers that this side owns, a head and a body. The worker has them resized,
//! writes a request at their addresses, calls [`answer`], and reads the reply from them. So no
//! pointer is ever followed here.

#![expect(
    unsafe_code,
    reason = "an export or import needs a fixed name, which is unsafe only if another symbol has \
              it; there is no unsafe block"
)]

use std::mem::take;
use std::sync::{Mutex, MutexGuard};

use killer_batch::Limits;
use killer_batch::api::{Code, Refusal, Reply, Request, Route};

/// A request's head is what follows `/api/` in its address, and a reply's is its media type.
static BUFFERS: Mutex<[Vec<u8>; 2]> = Mutex::new([Vec::new(), Vec::new()]);

fn buffers() -> MutexGuard<'static, [Vec<u8>; 2]> {
    BUFFERS.lock().expect("a panic ends the worker")
}

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// The time since the worker began.
    #[cfg(target_arch = "wasm32")]
    safe fn milliseconds() -> f64;

    /// Says how many milliseconds the request may take, so that one that overruns can be ended.
    safe fn allow(milliseconds: f64);
}

/// Gives a buffer this length.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_resize(buffer: usize, length: usize) {
    buffers()[buffer].resize(length, 0);
}

/// Where a buffer is, until the next call that changes it.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_address(buffer: usize) -> *mut u8 {
    buffers()[buffer].as_mut_ptr()
}

/// How many bytes a buffer has.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_length(buffer: usize) -> usize {
    buffers()[buffer].len()
}

/// Replaces the request in the buffers with its reply, or with its refusal and returns false.
#[unsafe(no_mangle)]
pub extern "C" fn answer(spare_seed: u32) -> bool {
    #[cfg(target_arch = "wasm32")]
    Limits::set_clock(|| std::time::Duration::from_secs_f64(milliseconds() / 1000.0));
    let [head, body] = take(&mut *buffers());
    let answered = route(&String::from_utf8_lossy(&head), body, spare_seed);
    let is_reply = answered.is_ok();
    *buffers() = match answered {
        Ok(reply) => [reply.content_type.into(), reply.body],
        Err(refusal) => {
            ["application/json".into(), serde_json::json!({ "error": refusal }).to_string().into()]
        }
    };
    is_reply
}

fn route(address: &str, body: Vec<u8>, spare_seed: u32) -> Result<Reply, Refusal> {
    let (name, query) = address.split_once('?').unwrap_or((address, ""));
    let Some(&(_, route)) = Route::ALL.iter().find(|(known, _)| *known == name) else {
        return Err(Refusal::new(Code::NotFound, "there is nothing at this address"));
    };
    let mut request: Request =
        serde_urlencoded::from_str(query).map_err(|error| Refusal::new(Code::BadRequest, error))?;
    (request.body, request.spare_seed) = (body, spare_seed);
    allow(1000.0 * route.time().as_secs_f64());
    route.answer(request, &Limits::default().with_timeout(route.time()))
}
