//! HTTP: connections, statuses and headers.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use chessquito_api::Error;
use chessquito_core::text::quote;
use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;

use crate::guard::{self, Guard};
use crate::page;
use crate::refusal::Refusal;
use crate::routes::{self, Route, Routes};
use crate::stall::Watch;

const JSON: &str = "application/json";

pub async fn serve(listener: TcpListener, guard: Guard, routes: Arc<Routes>) -> ! {
    let guard = Arc::new(guard);
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely no file descriptor is free, and one soon will be.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let (guard, routes, watch) = (Arc::clone(&guard), Arc::clone(&routes), Watch::new());
        let watcher = watch.clone();
        let service = service_fn(move |request| {
            respond(request, Arc::clone(&guard), Arc::clone(&routes), watch.clone())
        });
        tokio::spawn(
            watcher.guard(http1::Builder::new().serve_connection(TokioIo::new(stream), service)),
        );
    }
}

async fn respond(
    request: Request<Incoming>,
    guard: Arc<Guard>,
    routes: Arc<Routes>,
    watch: Watch,
) -> Result<Response<String>, Infallible> {
    let guest = guard.guest(request.headers());
    let (status, kind, body) = match find(request, &guard, &routes, &watch).await {
        Ok((kind, body)) => (StatusCode::OK, kind, body),
        Err(Refusal { status, json }) => (status, JSON, json),
    };
    let mut response = Response::new(body);
    *response.status_mut() = status;
    let remedy = match status {
        StatusCode::METHOD_NOT_ALLOWED => Some((header::ALLOW, "POST")),
        StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
        _ => None,
    };
    let for_guest = guard::PREFLIGHT.into_iter().filter(|_| guest.is_some());
    let headers = guard::PROTECTIONS
        .into_iter()
        .chain([(header::CONTENT_TYPE, kind)])
        .chain(remedy)
        .chain(for_guest);
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
        .headers_mut()
        .extend(guest.map(|origin| (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
    Ok(response)
}

/// The type and the content of the answer.
async fn find(
    request: Request<Incoming>,
    guard: &Guard,
    routes: &Routes,
    watch: &Watch,
) -> Result<(&'static str, String), Refusal> {
    watch.renew();
    guard.refuse_strangers(request.headers())?;
    let path = request.uri().path();
    match path.strip_prefix("/api/").and_then(Route::named) {
        Some(route) if request.method() == Method::POST => {
            let access = guard.access(request.headers());
            let request = routes::read(request.into_body()).await?;
            Ok((JSON, watch.excuse(routes.answer(route, request, access)).await?))
        }
        Some(_)
            if request.method() == Method::OPTIONS && guard.guest(request.headers()).is_some() =>
        {
            Ok((JSON, "{}".into()))
        }
        Some(_) => Err(Error::new("not-post", format!("{} takes POST", quote(path))).into()),
        None => {
            let missing =
                || Error::new("unknown-route", format!("there is nothing at {}", quote(path)));
            let (kind, content) = page::file(path).ok_or_else(missing)?;
            Ok((kind, content.into()))
        }
    }
}
