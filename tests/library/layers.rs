//! The shape of the source, as `docs/architecture.md` gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::common::*;

/// The code of each Rust file under a folder, without its comments and tests.
fn sources(folder: &Path) -> BTreeMap<PathBuf, String> {
    let mut files = BTreeMap::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
            let code: Vec<&str> = code.filter(|line| !line.trim().starts_with("//")).collect();
            files.insert(path, code.join("\n"));
        }
    }
    files
}

/// The paths of a `use` tree, such as `a::b` and `a::c` from `a::{b, c}`.
fn paths(tree: &str) -> Vec<Vec<&str>> {
    let (mut found, mut path, mut depths) = (Vec::new(), Vec::new(), vec![0]);
    for piece in tree.split_inclusive(['{', '}', ',', ';']) {
        let names = piece[..piece.len() - 1].split(" as ").next().unwrap().split("::");
        path.extend(names.map(str::trim).filter(|name| !name.is_empty()));
        if piece.ends_with('{') {
            depths.push(path.len());
            continue;
        } else if path.len() > depths[depths.len() - 1] {
            found.push(path.clone());
        }
        depths.truncate(depths.len() - usize::from(piece.ends_with('}')));
        path.truncate(depths[depths.len() - 1]);
    }
    found
}

/// The paths of a file's `use` items: those that it passes on with `pub use`, or else the others.
fn uses(code: &str, passed_on: bool) -> Vec<Vec<&str>> {
    let starts = code.match_indices("use ").filter(|&(at, _)| {
        let before = code[..at].rsplit('\n').next().unwrap();
        if passed_on {
            before.starts_with("pub") && before.ends_with(' ')
        } else {
            before.trim().is_empty()
        }
    });
    starts.flat_map(|(at, _)| paths(code[at + 4..].split_inclusive(';').next().unwrap())).collect()
}

/// The paths from `crate` or `super` that are written out in the code, and not in a `use`.
fn inline_paths(code: &str) -> Vec<Vec<&str>> {
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let starts = ["crate::", "super::"].into_iter().flat_map(|start| code.match_indices(start));
    let inline = starts.filter(|&(at, _)| {
        let before = &code[..at];
        !before.ends_with(is_in_path) && !before.ends_with("use ") && !before.ends_with("pub(in ")
    });
    let path = |at: usize| code[at..].split(|c| !is_in_path(c)).next().unwrap();
    inline.map(|(at, _)| path(at).trim_end_matches(':').split("::").collect()).collect()
}

/// Every path by which a file depends on another.
fn dependencies(code: &str) -> Vec<Vec<&str>> {
    [uses(code, false), inline_paths(code)].concat()
}

#[test]
fn a_dependency_is_seen_however_it_is_written() {
    let code = "use a::{b, c::d as e};\npub use crate::shown;\npub(in crate::part) fn f() {\n    use crate::g;\n    crate::h::i::<u8>(super::super::J)\n}";
    let found: Vec<String> = dependencies(code).iter().map(|path| path.join("::")).collect();
    assert_eq!(found, ["a::b", "a::c::d", "crate::g", "crate::h::i", "super::super::J"]);
}

struct Crate {
    root: PathBuf,
    files: BTreeMap<PathBuf, String>,
}

impl Crate {
    fn new(root: &str) -> Self {
        let root = repository(root);
        Self { files: sources(root.parent().unwrap()), root }
    }

    fn parent(&self, file: &Path) -> PathBuf {
        let folder = file.ancestors().nth(1 + usize::from(file.ends_with("mod.rs"))).unwrap();
        if Some(folder) == self.root.parent() { self.root.clone() } else { folder.join("mod.rs") }
    }

    /// The file that defines what `path` names, as seen from `file`.
    fn definer(&self, file: &Path, path: &[&str]) -> PathBuf {
        let [name, rest @ ..] = path else { return file.into() };
        let child = |end: &str| file.with_file_name(format!("{name}{end}"));
        let has_children = file.ends_with("mod.rs") || file == self.root;
        let mut children = [".rs", "/mod.rs"].map(child).into_iter().filter(|_| has_children);
        let mut passed_on = uses(&self.files[file], true).into_iter();
        if *name == "crate" {
            self.definer(&self.root, rest)
        } else if *name == "super" {
            self.definer(&self.parent(file), rest)
        } else if let Some(child) = children.find(|child| self.files.contains_key(child)) {
            self.definer(&child, rest)
        } else if let Some(source) =
            passed_on.find(|path| path.len() > 1 && path.last() == Some(name))
        {
            self.definer(file, &source)
        } else {
            file.into()
        }
    }

    fn imports(&self) -> BTreeMap<&PathBuf, BTreeSet<PathBuf>> {
        let of = |file: &PathBuf| {
            let definers =
                dependencies(&self.files[file]).into_iter().map(|path| self.definer(file, &path));
            definers.filter(|other| other != file).collect()
        };
        self.files.keys().map(|file| (file, of(file))).collect()
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for root in ["src/lib.rs", "tools/match/main.rs", "tools/board/main.rs"] {
        let program = Crate::new(root);
        let mut left = program.imports();
        assert!(left.values().any(|imports| imports.len() > 1), "{root}");
        // A file that imports none of those left, or that none of them imports, is in no circle.
        while let Some(&file) = left.keys().find(|&&file| {
            !left[file].iter().any(|other| left.contains_key(other))
                || !left.values().any(|imports| imports.contains(file))
        }) {
            left.remove(file);
        }
        assert!(left.is_empty(), "{:#?}", left.keys());
    }
}

#[test]
fn each_part_imports_only_from_those_above_it_in_the_manual() {
    let manual = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let rows = manual.lines().filter_map(|line| line.strip_prefix("| `src/")?.split_once("` |"));
    let parts: Vec<PathBuf> = rows.map(|(part, _)| repository("src").join(part)).collect();
    let floor = |file: &Path| {
        let floor = parts.iter().position(|part| file.starts_with(part));
        floor.unwrap_or_else(|| panic!("the manual does not list {file:?}"))
    };
    let below_engine = ["src/search", "src/solver"].map(repository);
    for (file, imports) in Crate::new("src/lib.rs").imports() {
        for import in imports {
            assert!(floor(&import) <= floor(file), "{file:?} imports {import:?}");
            // `Score` is the one public type that the search defines.
            let is_hidden = below_engine.iter().any(|part| import.starts_with(part))
                && !import.ends_with("score.rs");
            assert!(!(is_hidden && file.starts_with(repository("src/protocol"))), "{file:?}");
        }
    }
}
