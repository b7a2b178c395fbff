"""The licence notices of all that is built into a release, beside our own code."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import ziglang  # type: ignore[import-not-found]

ZIG = Path(ziglang.__file__).parent
DEBIAN_DOCS = Path("/usr/share/doc")
# What each system's linker adds to a program. WebAssembly gets nothing.
RUNTIMES = {
    "linux": {
        "Zig's start-up code and compiler-rt": ZIG / "LICENSE",
        "LLVM's libunwind": ZIG / "lib/libunwind/LICENSE.TXT",
    },
    "windows": {
        "The runtime of MinGW-w64": DEBIAN_DOCS / "mingw-w64-common/copyright",
        "GCC's runtime library": DEBIAN_DOCS / "gcc-mingw-w64-base/copyright",
    },
}


def ask(*command: str) -> str:
    here = Path(__file__).parent
    return subprocess.run(command, cwd=here, stdout=subprocess.PIPE, text=True, check=True).stdout


def crates_in(package: str, target: str) -> list[dict[str, Any]]:
    """Other people's crates, as `cargo metadata` describes them."""
    edges = ["--edges", "normal,no-proc-macro", "--prefix", "none"]
    tree = ask("cargo", "tree", "--locked", "--package", package, "--target", target, *edges)
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = ask("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", target)
    crates = json.loads(metadata)["packages"]
    return [crate for crate in crates if crate["source"] and (crate["name"], "v" + crate["version"]) in used]


def write_notices(folder: Path, package: str, target: str) -> None:
    """Each crate comes with the address of its source, which the MPL asks for."""
    titles_by_text: dict[str, list[str]] = {}
    for crate in crates_in(package, target):
        title = f"{crate['name']} {crate['version']}, source at {crate['repository'] or crate['homepage']}"
        files = sorted(Path(crate["manifest_path"]).parent.glob("[Ll][Ii][Cc][Ee][Nn]*"))
        texts = [file.read_text().strip() for file in files if file.is_file()]
        for text in texts or [f"Under the licence {crate['license']}."]:
            titles_by_text.setdefault(text, []).append(title)
    for system, parts in RUNTIMES.items():
        if system in target:
            titles_by_text |= {file.read_text().strip(): [title] for title, file in parts.items()}
    sections = ["".join(f"===== {title}\n" for title in titles) + f"\n{text}\n\n" for text, titles in titles_by_text.items()]
    (folder / "LICENSE-DEPENDENCIES").write_text("".join(sections))

    sysroot = Path(ask("rustc", "--print", "sysroot").strip())
    shutil.copyfile(sysroot / "share/doc/rust/COPYRIGHT-library.html", folder / "LICENSE-RUST.html")
