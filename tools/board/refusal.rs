//! An answer that reports an error.

use chessquito_api::Error;
use chessquito_host::to_json;
use hyper::StatusCode;

pub struct Refusal {
    pub status: StatusCode,
    /// It has `error`, `code` and `details`.
    pub json: String,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error.code {
            "no-token" => StatusCode::UNAUTHORIZED,
            "stranger" => StatusCode::FORBIDDEN,
            "unknown-route" => StatusCode::NOT_FOUND,
            "not-post" => StatusCode::METHOD_NOT_ALLOWED,
            "large-request" => StatusCode::PAYLOAD_TOO_LARGE,
            "too-slow" | "unavailable" => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        Self { status, json: to_json(&error) }
    }
}

/// The server is short of something. The request is not to blame.
pub fn unavailable(cause: impl ToString) -> Error {
    Error::new("unavailable", cause)
}
