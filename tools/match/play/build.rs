//! What tells one build of an engine from another. It is part of the state file's format.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use chessquito_core::text::quote;
use chessquito_host::engines::{EngineConfig, NamedFile};
use serde::{Deserialize, Serialize};

/// By the engines' names.
pub type Builds = BTreeMap<String, Build>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Build {
    id_name: Option<String>,
    /// The CRC-32 of each file that its command or an option names. There is none for a file that
    /// the engine writes as it starts, such as a log, or that cannot be read.
    files: BTreeMap<String, Option<u32>>,
}

impl Build {
    /// For an engine that has just been tried. `before` has the files as they were before that.
    pub fn of(engine: &EngineConfig, id_name: Option<String>, before: &[NamedFile]) -> Self {
        let others = engine.other_files().into_iter().map(|file| (before.contains(&file), file));
        let code = engine.code_files().into_iter().map(|file| (true, file));
        let files = others
            .chain(code)
            .map(|(counts, file)| (file.word, if counts { checksum(&file.path) } else { None }));
        Self { id_name, files: files.collect() }
    }

    /// The first thing that differs, if this is another build than `other`.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let differs = |word: &&String| match [self, other].map(|build| build.files.get(*word)) {
            [Some(None), _] | [_, Some(None)] => false,
            [own, others] => own != others,
        };
        let file = self.files.keys().chain(other.files.keys()).find(differs);
        let name = (self.id_name != other.id_name).then(|| "its id name".into());
        file.map(|word| format!("the file {}", quote(word))).or(name)
    }
}

fn checksum(path: &Path) -> Option<u32> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path).ok()?);
    let mut hasher = crc32fast::Hasher::new();
    loop {
        let bytes = file.fill_buf().ok()?;
        if bytes.is_empty() {
            return Some(hasher.finalize());
        }
        hasher.update(bytes);
        let count = bytes.len();
        file.consume(count);
    }
}
