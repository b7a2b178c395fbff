//! Keeps other web sites away from the server, and foreign code out of the page.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use chessquito::internal::quote;

use crate::api::Refusal;

pub async fn check(
    State(port): State<u16>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    refuse_strangers(request.headers(), port)?;
    let mut response = next.run(request).await;
    let protections = [
        (
            header::CONTENT_SECURITY_POLICY,
            "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
        ),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response
        .headers_mut()
        .extend(protections.map(|(name, value)| (name, HeaderValue::from_static(value))));
    Ok(response)
}

/// Any site can make a browser call 127.0.0.1, or point its own name there. The first shows in
/// `Origin`, and the second in `Host`.
fn refuse_strangers(headers: &HeaderMap, port: u16) -> Result<(), Refusal> {
    let is_own = |host: &str| {
        let (name, given) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
    };
    let text = |name| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
    let refuse = |name, value: &str| {
        Err(Refusal(
            StatusCode::FORBIDDEN,
            format!("the {name} {} is not this server", quote(value)),
        ))
    };
    match (text(header::HOST).unwrap_or_default(), text(header::ORIGIN)) {
        (host, _) if !is_own(&host) => refuse("Host", &host),
        (_, Some(origin)) if !origin.strip_prefix("http://").is_some_and(is_own) => {
            refuse("Origin", &origin)
        }
        _ => Ok(()),
    }
}
