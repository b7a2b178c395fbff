//! A page is passed on. So it shows each engine from its own folder, and quotes it without secrets.

use std::path::{Path, PathBuf};

use chessquito_core::text::printable;
use chessquito_host::engines::EngineConfig;
use maud::{Markup, html};

use super::home::{Home, own_folder, resolve};
use super::outside_text;
use super::secrets::Secrets;

pub struct Privacy {
    /// The `dir` of each engine that has one.
    dirs: Vec<PathBuf>,
    /// The folders that are no one entry's own.
    hidden: Vec<PathBuf>,
    folders: Secrets,
    /// The folders, and the values of variables.
    all: Secrets,
}

impl Privacy {
    /// For the pages about a run of these engines.
    pub fn new(engines: &[&EngineConfig]) -> Self {
        let with_dir = engines.iter().filter(|engine| engine.dir.is_some());
        let dirs = with_dir.map(|engine| resolve(&engine.folder)).collect();
        let mut privacy =
            Self { dirs, hidden: Vec::new(), folders: Secrets::default(), all: Secrets::default() };

        let homes: Vec<PathBuf> =
            engines.iter().filter_map(|engine| privacy.folder_of(engine)).collect();
        let real_homes: Vec<PathBuf> = homes.iter().map(|home| resolve(home)).collect();
        // The folder of the run, of a roster, or of several entries is the teacher's.
        let mut around = vec![PathBuf::from(".")];
        for (home, real) in homes.iter().zip(&real_homes) {
            let is_shared = real_homes.iter().filter(|other| *other == real).count() > 1;
            for path in spellings(home) {
                privacy.folders.add_home(&path);
                around.extend(path.ancestors().nth(usize::from(!is_shared)).map(Path::to_owned));
            }
        }
        let without_dir = engines.iter().filter(|engine| !privacy.has_own_dir(engine));
        around.extend(without_dir.map(|engine| engine.folder.clone()));
        for path in around.iter().flat_map(|path| spellings(path)) {
            privacy.hidden.extend(path.ancestors().map(Path::to_owned));
        }
        privacy.hidden.sort();
        privacy.hidden.dedup();
        for folder in &privacy.hidden {
            privacy.folders.add_folder(folder);
        }

        privacy.all = privacy.folders.clone();
        let own_values = std::env::vars_os().map(|(_, value)| value.to_string_lossy().into_owned());
        let given =
            engines.iter().flat_map(|engine| engine.env.iter().map(|(_, value)| value.clone()));
        // A name is on the page anyway.
        let is_name = |value: &String| engines.iter().any(|engine| engine.name == *value);
        own_values
            .chain(given)
            .filter(|value| !is_name(value))
            .for_each(|value| privacy.all.add_value(&value));
        privacy
    }

    fn has_own_dir(&self, engine: &EngineConfig) -> bool {
        let folder = resolve(&engine.folder);
        engine.dir.is_some() && self.dirs.iter().filter(|dir| **dir == folder).count() == 1
    }

    fn folder_of(&self, engine: &EngineConfig) -> Option<PathBuf> {
        if self.has_own_dir(engine) { Some(engine.folder.clone()) } else { own_folder(engine) }
    }

    /// The engine, as its author would start it.
    pub fn home(&self, engine: &EngineConfig) -> Home {
        let folder = self.folder_of(engine).map(|folder| resolve(&folder));
        let may_name = folder.as_ref().is_some_and(|folder| !self.hidden.contains(folder));
        Home::new(engine, folder.as_deref(), may_name, &self.folders)
    }

    /// A text that has an engine's words in it, or those of the system about its files.
    pub fn quote(&self, text: &str) -> Markup {
        outside_text(&self.all.hide(text))
    }

    /// The same for lines, such as those of a traceback.
    pub fn quote_lines(&self, lines: &[String]) -> Markup {
        html! {
            @if !lines.is_empty() {
                pre.talk { @for line in lines { (printable(&self.all.hide(line).replace('\t', "    "))) "\n" } }
            }
        }
    }
}

/// An engine may know a folder by the links that lead to it, or without them.
fn spellings(path: &Path) -> Vec<PathBuf> {
    let absolute = std::path::absolute(Path::new(".").join(path)).ok();
    let absolute = absolute.map(|path| path.components().collect());
    absolute.into_iter().chain([resolve(path)]).collect()
}
