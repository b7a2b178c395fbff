//! The order of the library's parts, which no compiler checks within one crate.

use std::path::{Path, PathBuf};

use chessquito_test_support::*;

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().filter(|&end| end == "rs").map(|_| path.into())),
    }
}

#[test]
fn each_part_imports_only_from_those_above_it_in_the_manual() {
    let manual = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let rows = manual.lines().filter_map(|line| line.strip_prefix("| `src/")?.split_once("` |"));
    let parts: Vec<&str> = rows.map(|(part, _)| part).filter(|part| !part.is_empty()).collect();
    for file in rust_files(&repository("src")).into_iter().filter(|file| !file.ends_with("lib.rs"))
    {
        let place = parts.iter().position(|part| file.starts_with(repository("src").join(part)));
        let place = place.unwrap_or_else(|| panic!("the manual does not list {file:?}"));
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap();
        for later in &parts[place + 1..] {
            let module = later.trim_end_matches(".rs").trim_end_matches('/');
            assert!(!code.contains(&format!("crate::{module}::")), "{file:?} imports {later}");
        }
    }
}
