//! Refusals as HTTP responses.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

pub(super) use crate::web::api::{Code, Refusal};

impl Code {
    pub(super) fn status(self) -> StatusCode {
        match self {
            Self::BadRequest => StatusCode::BAD_REQUEST,
            Self::NoToken => StatusCode::UNAUTHORIZED,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::UnsupportedPicture => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Self::NoGrid | Self::Unusable | Self::UndrawableTitle => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            Self::Timeout | Self::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl Refusal {
    pub(super) fn wrong_method() -> Self {
        Self::new(Code::WrongMethod, "this address does not take that method")
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.code.status(), Json(serde_json::json!({ "error": self }))).into_response()
    }
}
