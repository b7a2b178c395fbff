//! Whose page a file is. A page that may have been sent to one author must never become another's.

use std::fs;
use std::io;
use std::path::Path;

use chessquito_core::text::printable;
use chessquito_host::engines::EngineConfig;
use maud::html;

use super::page::TITLE;

/// What tells an entry from the others in every run. A name that we made up may go to another.
pub fn key(engine: &EngineConfig) -> String {
    let identity = if engine.is_named && !engine.shares_name {
        engine.name.clone()
    } else if let Some(dir) = engine.dir.as_ref().filter(|_| !engine.shares_name) {
        format!("{}\n{dir}", engine.name)
    } else {
        let options = engine.options.iter().map(|(name, value)| format!("{name}={value}"));
        let settings = engine.command.iter().cloned().chain(engine.dir.clone()).chain(options);
        settings.map(|setting| setting + "\n").collect()
    };
    format!("{:08x}", crc32fast::hash(identity.as_bytes()))
}

/// A page of feedback that an earlier run wrote.
pub struct OldPage {
    pub file: String,
    /// As the page spells it.
    name: String,
    /// The pages of release 0.2 have none.
    key: Option<String>,
}

impl OldPage {
    /// Those in a folder, in the order of their files.
    pub fn all_in(folder: &Path) -> io::Result<Vec<Self>> {
        let mut pages = Vec::new();
        for file in fs::read_dir(folder)? {
            pages.extend(Self::read(&file?.path()));
        }
        pages.sort_by(|one, other| one.file.cmp(&other.file));
        Ok(pages)
    }

    fn read(path: &Path) -> Option<Self> {
        let file =
            path.file_name()?.to_str().filter(|file| file.ends_with(".html") && path.is_file())?;
        let page = fs::read_to_string(path).ok()?;
        let between =
            |start: &str, end: char| Some(page.split_once(start)?.1.split_once(end)?.0.into());
        let name = between(&format!("</style><title>{TITLE}"), '<')?;
        Some(Self { file: file.into(), name, key: between(" data-owner=\"", '"') })
    }

    pub fn is_of(&self, engine: &EngineConfig) -> bool {
        let has_name = || html! { (printable(&engine.name)) }.into_string() == self.name;
        self.key.as_ref().map_or_else(has_name, |own| *own == key(engine))
    }
}
