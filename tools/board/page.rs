//! The page's files, which are built into the program.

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

/// The type and the content of the file at this path.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted =
        Some(path.trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    let (_, content) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let kind = match wanted.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, content))
}
