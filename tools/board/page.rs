//! The page's files, which are built into the program.

use include_dir::{Dir, include_dir};

/// Cargo notices a file that is edited or removed, and a new one as soon as another imports it.
static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The type and the content of the file at this path.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let name = match path.trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let content_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        "js" => "text/javascript; charset=utf-8",
        _ => return None,
    };
    // `get_file` also takes other spellings of a path, such as `styles//page.css`.
    let file = PAGE.get_file(name).filter(|file| file.path().as_os_str() == name)?;
    Some((content_type, file.contents_utf8()?))
}
