//! The folder, and a file in it for each entry.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use chessquito_host::engines::EngineConfig;
use chessquito_host::{Files, Output, Writing};

use super::owner::OldPage;
use super::{page, sheet};

/// At four bytes each, they still fit in the 255 bytes of a file's name.
const MAX_NAME_CHARS: usize = 50;

pub struct Folder {
    pub path: PathBuf,
    /// In the order of the entries.
    pub pages: Vec<Output>,
    pub sheet: Output,
    /// The pages of earlier runs that are no entry's now.
    pub stale: Vec<String>,
    _made: MadeFolders,
}

/// The folders that this run made, the innermost first. Those that stay empty go with this.
struct MadeFolders(Vec<PathBuf>);

impl Drop for MadeFolders {
    fn drop(&mut self) {
        for path in &self.0 {
            // It fails if the folder holds a file, as it should.
            let _ = fs::remove_dir(path);
        }
    }
}

impl Folder {
    /// Makes the folder, and checks that each file in it may be written.
    pub fn prepare(path: &Path, entries: &[EngineConfig], files: &mut Files) -> Result<Self> {
        ensure!(path.is_dir() || !path.exists(), "cannot write into {path:?}: it is not a folder");
        let missing = path.ancestors().take_while(|folder| !folder.exists());
        let made = MadeFolders(missing.map(Path::to_owned).collect());
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {path:?}"))?;

        let mut allow =
            |name: &str, kind| files.output(&path.join(name), "--feedback", kind, Writing::Whole);
        // Every run writes the sheet, so its lock guards the whole folder.
        let sheet = allow("marks.csv", &sheet::KIND)?;
        let old =
            OldPage::all_in(path).with_context(|| format!("cannot read the folder {path:?}"))?;
        let (names, stale) = share_out(entries, old);
        let pages = names.iter().map(|name| allow(name, &page::KIND).map(Output::unlocked));
        Ok(Self {
            path: path.into(),
            pages: pages.collect::<Result<_>>()?,
            sheet,
            stale,
            _made: made,
        })
    }
}

/// A file for each entry, and the old pages that are left. An entry keeps the page that it has.
fn share_out(entries: &[EngineConfig], mut old: Vec<OldPage>) -> (Vec<String>, Vec<String>) {
    let mut taken: HashSet<String> = old.iter().map(|page| page.file.to_uppercase()).collect();
    let mut file_of = |entry: &EngineConfig| {
        // A copy of a page, such as "Ann-sent.html", is the teacher's own.
        let is_own = |page: &OldPage| {
            page.is_of(entry) && unnumbered(&page.file) == unnumbered(&stem(&entry.name))
        };
        match old.iter().position(is_own) {
            Some(index) => old.remove(index).file,
            None => new_name(&entry.name, &mut taken),
        }
    };
    let files = entries.iter().map(&mut file_of).collect();
    (files, old.into_iter().map(|page| page.file).collect())
}

fn unnumbered(file: &str) -> &str {
    file.trim_end_matches(".html").trim_end_matches(|c: char| c.is_ascii_digit() || c == '-')
}

/// A file name that differs from those `taken`, even where letter case is ignored.
fn new_name(name: &str, taken: &mut HashSet<String>) -> String {
    let wanted = stem(name);
    let (mut file, mut number) = (format!("{wanted}.html"), 1);
    while !taken.insert(file.to_uppercase()) {
        number += 1;
        file = format!("{wanted}-{number}.html");
    }
    file
}

/// The letters and digits of a name, so that it can be no path, no flag, and no device of Windows.
fn stem(name: &str) -> String {
    let words =
        name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(MAX_NAME_CHARS).collect();
    let device = stem.trim_end_matches(char::is_numeric).to_ascii_uppercase();
    if stem.is_empty() {
        "entry".into()
    } else if ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&device.as_str()) {
        stem + "-entry"
    } else {
        stem
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_a_path_a_device_or_another_entrys_file() {
        let long = "é".repeat(300);
        let names =
            ["Zoé", "../../etc/passwd", "zoé", "Zoé 2", "-rf <b>", "nul", "COM1", "..", "", &long];
        let mut taken = HashSet::new();
        let pages = names.map(|name| new_name(name, &mut taken));
        let stems: Vec<&str> =
            pages.iter().map(|page| page.strip_suffix(".html").unwrap()).collect();
        let expected = [
            "Zoé",
            "etc-passwd",
            "zoé-2",
            "Zoé-2-2",
            "rf-b",
            "nul-entry",
            "COM1-entry",
            "entry",
            "entry-2",
            &long[..100],
        ];
        assert_eq!(stems, expected);
    }
}
