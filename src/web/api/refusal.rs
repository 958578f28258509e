//! Why a request gets no answer.

use std::fmt::Display;

use serde::Serialize;

use crate::format::{self, ReadError};

/// The kinds of refusal, by the names that scripts see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/web.md lists them")]
pub enum Code {
    BadRequest,
    NoToken,
    Forbidden,
    NotFound,
    WrongMethod,
    TooLarge,
    UnsupportedPicture,
    NoGrid,
    /// The request is well formed, but its content cannot be used as asked.
    Unusable,
    /// A picture was to have its exact title, and the font cannot show that.
    UndrawableTitle,
    Timeout,
    Busy,
    Internal,
}

/// A reply has it under the key `error`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Refusal {
    /// For a program.
    pub code: Code,
    /// For a person.
    pub message: String,
    /// Why a text was not read, if that is the reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<format::Refusal>,
}

impl Refusal {
    /// A refusal that says `message`.
    pub fn new(code: Code, message: impl Display) -> Self {
        Self { code, message: message.to_string(), refusal: None }
    }

    pub(super) fn unread(error: ReadError) -> Self {
        let invalid = error.into_invalid();
        Self { refusal: Some(invalid.refusal()), ..Self::unusable(invalid.cause()) }
    }

    pub(crate) fn unusable(reason: impl Display) -> Self {
        Self::new(Code::Unusable, reason)
    }
}
