//! Shows the board in the user's browser.

use std::io::{self, Write};

use chessquito_host::warn;
use tempfile::NamedTempFile;

/// Opens `target`, which is the board's address or a file that leads there. A text browser blocks
/// until it is closed.
pub fn open(target: &str, url: &str) {
    if let Err(error) = webbrowser::open(target) {
        warn(format_args!("Open {url} in a browser ({error})."));
    }
}

/// A page that leads to `url`, and that only this account can read. Any account can read the
/// arguments of a browser's process, so a token must not be among them.
pub fn private_redirect(url: &str) -> io::Result<NamedTempFile> {
    let mut file =
        tempfile::Builder::new().prefix("chessquito-board-").suffix(".html").tempfile()?;
    write!(
        file,
        "<!doctype html>\n<meta charset=\"utf-8\">\n<meta http-equiv=\"refresh\" content=\"0; url={url}\">\n\
         <title>ChessQuito</title>\n<a href=\"{url}\">ChessQuito</a>\n"
    )?;
    Ok(file)
}
