//! HTTP: connections, statuses and headers.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use chessquito::api::Error;
use chessquito::internal::quote;
use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;

use crate::refusal::Refusal;
use crate::routes::{self, Route, Routes};
use crate::stall::Watch;
use crate::{guard, page};

const JSON: &str = "application/json";

pub async fn serve(listener: TcpListener, port: u16, routes: Arc<Routes>) -> ! {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely no file descriptor is free, and one soon will be.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let (routes, watch) = (Arc::clone(&routes), Watch::new());
        let guard = watch.clone();
        let service =
            service_fn(move |request| respond(request, port, Arc::clone(&routes), watch.clone()));
        tokio::spawn(
            guard.guard(http1::Builder::new().serve_connection(TokioIo::new(stream), service)),
        );
    }
}

async fn respond(
    request: Request<Incoming>,
    port: u16,
    routes: Arc<Routes>,
    watch: Watch,
) -> Result<Response<String>, Infallible> {
    let (status, kind, body) = match find(request, port, &routes, &watch).await {
        Ok((kind, body)) => (StatusCode::OK, kind, body),
        Err(Refusal { status, json }) => (status, JSON, json),
    };
    let mut response = Response::new(body);
    *response.status_mut() = status;
    let allow = (status == StatusCode::METHOD_NOT_ALLOWED).then_some((header::ALLOW, "POST"));
    let headers = guard::PROTECTIONS.into_iter().chain([(header::CONTENT_TYPE, kind)]).chain(allow);
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    Ok(response)
}

/// The type and the content of the answer.
async fn find(
    request: Request<Incoming>,
    port: u16,
    routes: &Routes,
    watch: &Watch,
) -> Result<(&'static str, String), Refusal> {
    watch.renew();
    guard::refuse_strangers(request.headers(), port)?;
    let path = request.uri().path();
    match path.strip_prefix("/api/").and_then(Route::named) {
        Some(route) if request.method() == Method::POST => {
            let request = routes::read(request.into_body()).await?;
            Ok((JSON, watch.excuse(routes.answer(route, request)).await?))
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
