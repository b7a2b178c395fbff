//! Keeps other web sites away from the server, and foreign code out of the page.

use chessquito_api::Error;
use chessquito_core::text::quote;
use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};

use crate::token::Token;

/// The headers of every answer.
pub const PROTECTIONS: [(HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        // The preview of a sheet has its own style and icon, and takes over the policy of the page.
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
         base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// What lets a page on another origin send JSON, and read the answer.
pub const PREFLIGHT: [(HeaderName, &str); 2] = [
    (header::ACCESS_CONTROL_ALLOW_METHODS, "POST"),
    (header::ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type"),
];

pub struct Guard {
    pub port: u16,
    /// That of `--allow-origin`.
    pub allowed_origin: Option<HeaderValue>,
    /// There is one if the command line named engines or a file.
    pub token: Option<Token>,
}

/// Whether a request may use what the command line named.
#[derive(Clone, Copy)]
pub struct Access {
    is_owner: bool,
}

impl Access {
    pub fn require_token(self) -> Result<(), Error> {
        if self.is_owner {
            return Ok(());
        }
        let message = "the engines and the file need the header \"Authorization: Bearer TOKEN\", \
                       with the token in the address that chessquito-board printed";
        Err(Error::new("no-token", message))
    }
}

impl Guard {
    pub fn access(&self, headers: &HeaderMap) -> Access {
        Access { is_owner: self.token.as_ref().is_none_or(|token| token.is_in(headers)) }
    }

    /// The request's origin, if it is the other one that may ask.
    pub fn guest(&self, headers: &HeaderMap) -> Option<HeaderValue> {
        self.allowed_origin.clone().filter(|allowed| headers.get(header::ORIGIN) == Some(allowed))
    }

    /// Any site can make a browser call 127.0.0.1, or point its own name there. The first shows in
    /// `Origin`, and the second in `Host`.
    pub fn refuse_strangers(&self, headers: &HeaderMap) -> Result<(), Error> {
        let is_own = |host: &str| {
            let (name, given) = host.split_once(':').unwrap_or((host, "80"));
            (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
                && given == self.port.to_string()
        };
        let text = |name| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
        let refuse = |name, value: &str| {
            Err(Error::new("stranger", format!("the {name} {} is not this server", quote(value))))
        };
        match (text(header::HOST).unwrap_or_default(), text(header::ORIGIN)) {
            (host, _) if !is_own(&host) => refuse("Host", &host),
            _ if self.guest(headers).is_some() => Ok(()),
            (_, Some(origin)) if !origin.strip_prefix("http://").is_some_and(is_own) => {
                refuse("Origin", &origin)
            }
            _ => Ok(()),
        }
    }
}
