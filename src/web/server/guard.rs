//! Who may ask, and the headers that hold the page to its own host.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use super::refusal::{Code, Refusal};

const HEADERS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    (header::CACHE_CONTROL, "no-store"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// Whom the server answers.
#[derive(Clone, Debug)]
pub(crate) enum Access {
    /// Those who call it by a loopback name.
    Local,
    /// Those who call it by an address and know this token.
    Token(String),
}

impl Access {
    /// Access by a token of 128 random bits.
    pub(crate) fn random_token() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self::Token(BASE64_URL_SAFE_NO_PAD.encode(bytes)))
    }

    /// The link that opens the page at this address.
    pub(crate) fn link(&self, address: std::net::SocketAddr) -> String {
        match self {
            Self::Local => format!("http://{address}/"),
            Self::Token(token) => format!("http://{address}/?token={token}"),
        }
    }
}

pub(super) struct Guard {
    access: Access,
    /// Servers on one host share their cookies, so the name holds the port.
    cookie: String,
}

pub(super) async fn screen(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let wants_page = request.uri().path() == "/";
    let mut response = match guard.admit(&request) {
        Ok(()) => {
            let mut response = next.run(request).await;
            let cookie = guard.set_cookie().filter(|_| wants_page);
            response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
            response
        }
        // A person is reading this one.
        Err(refusal) if wants_page => (refusal.code.status(), refusal.message).into_response(),
        Err(refusal) => refusal.into_response(),
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

impl Guard {
    pub(super) fn new(access: Access, port: u16) -> Self {
        Self { access, cookie: format!("killer-batch-{port}") }
    }

    fn admit(&self, request: &Request) -> Result<(), Refusal> {
        let host = values(request, header::HOST).next().unwrap_or_default();
        if !self.is_own(host) {
            let message = "this server does not go by that name; use the link that it printed";
            return Err(Refusal::new(Code::Forbidden, message));
        }
        let own_origin = format!("http://{host}");
        let origins = request.headers().get_all(header::ORIGIN);
        if origins
            .iter()
            .any(|origin| !origin.as_bytes().eq_ignore_ascii_case(own_origin.as_bytes()))
        {
            return Err(Refusal::new(
                Code::Forbidden,
                "pages of other sites may not use this server",
            ));
        }
        match &self.access {
            Access::Token(token) if !self.offered(request).any(|offer| is_same(offer, token)) => {
                let message = "this link has no token, or an old one; scan the code that \
                               `killer-batch serve --lan` printed";
                Err(Refusal::new(Code::NoToken, message))
            }
            _ => Ok(()),
        }
    }

    /// Another site can point a name of its own at this machine, but it cannot own `localhost` or
    /// an address. The port is not checked, so that it can be forwarded.
    fn is_own(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || matches!(self.access, Access::Token(_)),
            Err(_) => authority.host().eq_ignore_ascii_case("localhost"),
        }
    }

    /// The tokens in the request's link, cookies and `Authorization` header.
    fn offered<'a>(&self, request: &'a Request) -> impl Iterator<Item = &'a str> {
        let query = request.uri().query().unwrap_or_default().split('&');
        let cookies = values(request, header::COOKIE).flat_map(|line| line.split(';'));
        let bearers = values(request, header::AUTHORIZATION);
        query
            .filter_map(|pair| pair.strip_prefix("token="))
            .chain(
                cookies
                    .filter_map(|pair| pair.trim().strip_prefix(&self.cookie)?.strip_prefix('=')),
            )
            .chain(bearers.filter_map(|value| value.strip_prefix("Bearer ")))
    }

    fn set_cookie(&self) -> Option<HeaderValue> {
        let Access::Token(token) = &self.access else { return None };
        format!("{}={token}; Path=/; HttpOnly; SameSite=Strict", self.cookie).try_into().ok()
    }
}

fn values(request: &Request, name: HeaderName) -> impl Iterator<Item = &str> {
    request
        .headers()
        .get_all(name)
        .into_iter()
        .filter_map(|value| str::from_utf8(value.as_bytes()).ok())
}

/// Equality that takes as long wherever the two differ.
fn is_same(offer: &str, token: &str) -> bool {
    let difference = offer.bytes().zip(token.bytes()).fold(0, |bits, (a, b)| bits | (a ^ b));
    offer.len() == token.len() && difference == 0
}
