//! An engine as its author has it: in a folder of its own, and with none of the teacher's variables.

use std::path::{Component, Path, PathBuf, is_separator};

use chessquito_core::text::quote_whole;
use chessquito_host::engines::EngineConfig;

use super::secrets::Secrets;

pub struct Home {
    /// Its paths start from its own folder.
    pub engine: EngineConfig,
    /// What follows "Run the commands".
    place: String,
    /// The files that it names outside that folder.
    outside: Vec<String>,
    /// The names of the variables that it was given.
    variables: Vec<String>,
}

impl Home {
    /// `folder` is its own, if it has one, and has no link in it.
    pub fn new(
        given: &EngineConfig,
        folder: Option<&Path>,
        may_name: bool,
        folders: &Secrets,
    ) -> Self {
        let mut outside = Vec::new();
        let mut from_home = |word: &str, is_program: bool| {
            // A word may be `--book=FILE`.
            let (flag, value) = word
                .split_at(word.find('=').filter(|_| word.starts_with('-')).map_or(0, |at| at + 1));
            let Some((folder, path)) = folder.zip(path_in(given, value, is_program)) else {
                return folders.hide(word);
            };
            let shown = relative(&path, folder).unwrap_or_else(|| value.into());
            if !path.starts_with(folder) && shown.is_relative() {
                outside.push(quote_whole(&shown.to_string_lossy()));
            }
            let needs_dot = is_program && shown.components().count() == 1;
            format!(
                "{flag}{}",
                if needs_dot { Path::new(".").join(shown) } else { shown }.display()
            )
        };
        let mut engine = given.clone();
        for (index, word) in engine.command.iter_mut().enumerate() {
            *word = from_home(word, index == 0);
        }
        engine.options.iter_mut().for_each(|(_, value)| *value = from_home(value, false));

        // A program that is found by its whole path lies in a folder that means nothing to a reader.
        let is_chosen = given.dir.is_some() || given.main_file().is_relative();
        let name = folder.and_then(Path::file_name).filter(|_| may_name && is_chosen);
        engine.dir = name.map(|name| name.to_string_lossy().into());
        let file = folder.zip(own_file(given)).and_then(|(folder, file)| {
            Some(
                resolve_folder_of(&given.folder.join(file))
                    .strip_prefix(folder)
                    .ok()?
                    .to_string_lossy()
                    .into_owned(),
            )
        });
        let place = match (&engine.dir, file) {
            (Some(name), Some(file)) => {
                format!("in the folder {}, which holds {}", quote_whole(name), quote_whole(&file))
            }
            (Some(name), None) => format!("in the folder {}", quote_whole(name)),
            (None, Some(file)) => format!("in the folder that holds {}", quote_whole(&file)),
            (None, None) => "in the folder from which the engine was started".into(),
        };
        engine.folder = PathBuf::new();
        let variables = engine.env.drain(..).map(|(name, _)| name).collect();
        Self { engine, place, outside, variables }
    }

    /// Its command, its limits and its options.
    pub fn description(&self) -> String {
        format!("{}, with {}", self.engine.whereabouts(), self.engine.given())
    }

    /// Where a page's commands work, and what they lack, in sentences.
    pub fn directions(&self) -> String {
        let mut text = format!("Run the commands below {}.", self.place);
        if !self.outside.is_empty() {
            text += &format!(" They need these from outside it: {}.", self.outside.join(", "));
        }
        if self.engine.command.iter().any(|word| word.contains('…')) {
            text += " The names of other folders are left out, where they have \"…\".";
        }
        if !self.variables.is_empty() {
            text += &format!(
                " They leave out the variables that it was given: {}. If it needs those, set them first.",
                self.variables.join(", ")
            );
        }
        text
    }
}

/// The folder of an engine that has no `dir` to itself.
pub fn own_folder(engine: &EngineConfig) -> Option<PathBuf> {
    engine.folder.join(own_file(engine)?).parent().map(Path::to_owned)
}

/// Its program or its script, or else the first file that it names, as `uv run nia/bot.py` does.
fn own_file(engine: &EngineConfig) -> Option<&Path> {
    let main = engine.main_file();
    let is_path =
        path_in(engine, &main.to_string_lossy(), main == Path::new(&engine.command[0])).is_some();
    let mut files =
        engine.command[1..].iter().map(Path::new).filter(|word| engine.folder.join(word).is_file());
    is_path.then_some(main).or_else(|| files.next())
}

/// The file that a word of an engine's settings names, if it looks like one. It may be missing.
fn path_in(engine: &EngineConfig, word: &str, is_program: bool) -> Option<PathBuf> {
    let path = engine.folder.join(word);
    let is_path = if word.contains(is_separator) {
        let is_main = Path::new(word) == engine.main_file() && !word.contains(' ');
        is_program || is_main || path.parent().is_some_and(Path::is_dir)
    } else if is_program {
        path.is_file()
    } else {
        !word.is_empty() && path.exists()
    };
    is_path.then(|| resolve_folder_of(&path))
}

/// The whole path, with no link in the part of it that exists.
pub fn resolve(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    path.canonicalize().unwrap_or_else(|_| match path.parent().zip(path.file_name()) {
        Some((folder, name)) => resolve(folder).join(name),
        None => path,
    })
}

/// A program may tell by its own name what to be, so a link to a file is kept.
fn resolve_folder_of(path: &Path) -> PathBuf {
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) => resolve(folder).join(name),
        None => resolve(path),
    }
}

/// The way from `folder` to `path`, which names no folder above them. There is none if they share
/// only the root, as with the system's own programs.
fn relative(path: &Path, folder: &Path) -> Option<PathBuf> {
    let (up, shared) =
        folder.ancestors().enumerate().find(|(_, shared)| path.starts_with(shared))?;
    let down = path.strip_prefix(shared).ok().filter(|_| shared.parent().is_some())?;
    let way: PathBuf =
        std::iter::repeat_n(Component::ParentDir, up).chain(down.components()).collect();
    Some(if way == Path::new("") { ".".into() } else { way })
}
