//! The files that an engine's command and options name, by which one build is told from another.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::config::EngineConfig;

/// A file as it is now. Two are equal unless it was written in between.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedFile {
    /// As the user wrote it.
    pub word: String,
    pub path: PathBuf,
    stamp: (u64, Option<SystemTime>),
}

impl NamedFile {
    fn at(word: &str, path: PathBuf) -> Option<Self> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some(Self { word: word.into(), path, stamp: (metadata.len(), metadata.modified().ok()) })
    }

    /// Whether it is still there, and has been written since.
    pub fn has_changed(&self) -> bool {
        Self::at(&self.word, self.path.clone()).is_some_and(|now| now != *self)
    }
}

impl EngineConfig {
    /// Its program and, for `python3 bot.py`, the script.
    pub fn code_files(&self) -> Vec<NamedFile> {
        let with_suffix = |path: PathBuf| {
            let mut longer = path.clone().into_os_string();
            longer.push(EXE_SUFFIX);
            [path, longer.into()]
        };
        let mut places = self.places_of_program().into_iter().flat_map(with_suffix);
        let program = places.find_map(|path| NamedFile::at(&self.command[0], path));
        let script = Some(self.main_file()).filter(|&file| file != Path::new(&self.command[0]));
        let script = script.and_then(|file| NamedFile::at(file.to_str()?, self.folder.join(file)));
        program.into_iter().chain(script).collect()
    }

    /// The files beside its script that have the script's ending, and so may be its modules.
    pub fn module_files(&self) -> Vec<NamedFile> {
        let script = self.folder.join(self.main_file());
        let folder = script.extension().and(script.parent());
        let entries = folder.and_then(|folder| Path::new(".").join(folder).read_dir().ok());
        let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
        let modules = paths.filter(|path| path.extension() == script.extension());
        modules.filter_map(|path| NamedFile::at(path.to_str()?, path.clone())).collect()
    }

    /// The files that its arguments and options name. It may read them, or write them.
    pub fn other_files(&self) -> Vec<NamedFile> {
        let values = self.options.iter().map(|(_, value)| value);
        self.files_in(self.command[1..].iter().chain(values))
    }

    /// Every file that its settings could mean.
    pub(super) fn all_files(&self) -> Vec<NamedFile> {
        let in_env = self.files_in(self.env.iter().map(|(_, value)| value));
        [self.code_files(), self.other_files(), in_env].concat()
    }

    fn files_in<'a>(&self, words: impl Iterator<Item = &'a String>) -> Vec<NamedFile> {
        // A word may be `--book=FILE`, or a whole command for `sh -c`.
        let parts = words.flat_map(|word| word.split(['=', ' ']).chain([word.as_str()]));
        parts.filter_map(|part| NamedFile::at(part, self.folder.join(part))).collect()
    }

    /// Where the system looks for its program, in order.
    fn places_of_program(&self) -> Vec<PathBuf> {
        let program = self.program();
        if program.components().count() > 1 {
            return vec![program];
        }
        let own_path =
            self.env.iter().find(|(name, _)| name == "PATH").map(|(_, path)| path.into());
        let search_path = own_path.or_else(|| std::env::var_os("PATH")).unwrap_or_default();
        let runner = std::env::current_exe().ok().filter(|_| cfg!(windows));
        let beside_runner = runner.as_deref().and_then(Path::parent).map(Path::to_owned);
        let folders = beside_runner.into_iter().chain(std::env::split_paths(&search_path));
        folders.map(|folder| folder.join(&program)).collect()
    }
}
