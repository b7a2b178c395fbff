//! The page's files, which are built into the program.

use axum::http::{StatusCode, Uri, header};
use axum::response::IntoResponse;
use chessquito::internal::quote;

use crate::api::Refusal;

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "index.html",
    "style.css",
    "icons.svg",
    "favicon.svg",
    "api.js",
    "app.js",
    "address.js",
    "dom.js",
    "input.js",
    "new-game.js",
    "panel.js",
    "review.js",
    "rules.js",
    "share.js",
    "table.js",
    "texts.js",
];

pub async fn file(uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let wanted = Some(uri.path().trim_start_matches('/'))
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html");
    let missing =
        || Refusal(StatusCode::NOT_FOUND, format!("there is nothing at {}", quote(uri.path())));
    let (_, content) = FILES.iter().find(|(name, _)| *name == wanted).ok_or_else(missing)?;
    let kind = match wanted.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *content))
}
