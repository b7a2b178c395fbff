//! The page's files, which are built into the program.

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

#[rustfmt::skip]
const FILES: &[(&str, &str)] = embed![
    "address.js", "api.js", "backend.js", "board/arrows.js", "board/board.js", "board/input.js",
    "dialogs/dialog.js", "dialogs/ladder.js", "dialogs/new-game.js", "dialogs/recent.js",
    "dialogs/rules.js", "dialogs/share.js", "dom.js", "double-tap.js", "favicon.svg", "games.js",
    "history.js", "icons.js", "index.html", "ladder.js", "main.js", "modes/coach.js",
    "modes/mover.js", "modes/open.js", "modes/play.js", "modes/puzzle.js", "modes/reason.js",
    "modes/retry.js", "modes/setup.js", "notices.js", "refusal.js", "scope.js", "screen.js",
    "seating.js", "status.js", "storage.js", "store.js", "styles/dialogs.css", "styles/page.css",
    "styles/panel.css", "styles/table.css", "table.js", "texts/causes-en.js",
    "texts/causes-fr.js", "texts/en.js", "texts/fr.js", "texts/french.js", "texts/reasons-fr.js",
    "texts/say.js", "tree.js",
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
