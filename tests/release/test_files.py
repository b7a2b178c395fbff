"""The archives for Linux, and the wheel."""

import hashlib
import json
import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from support import REPOSITORY, VALUES, VERSION, released, run, unpack, values_of

PROGRAMS = ["chessquito", "chessquito-board", "chessquito-match"]
MPL_SOURCE = r"option-ext [\d.]+, source at https://"
ON_ARM = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]


def newest_glibc(file):
    return max(map(int, re.findall(r"GLIBC_2\.(\d+)", run("readelf", "--version-info", file).stdout)))


def test_the_checksums_are_those_of_the_six_files():
    folder = Path(os.environ["RELEASE"])
    sums = dict(line.split("  ")[::-1] for line in (folder / "SHA256SUMS").read_text().splitlines())
    assert len(sums) == 6
    assert sums == {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in sums}


@pytest.mark.parametrize("ending", ["-x86_64-linux.tar.gz", "-aarch64-linux.tar.gz", "-x86_64-windows.zip"])
def test_an_archive_has_the_manual_the_licences_and_the_completions(ending, tmp_path):
    folder = unpack(ending, tmp_path)
    for page in [folder / "README.md", folder / "protocol.md", *folder.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"
    assert "clap" in (folder / "LICENSE-DEPENDENCIES").read_text()
    assert len(list(folder.glob("completions/*"))) == 4 * len(PROGRAMS)
    assert "--allow-origin" in (folder / "completions/chessquito-board.bash").read_text()
    assert (folder / "man").exists() == ("linux" in ending)


@pytest.mark.parametrize(
    ("ending", "notices"),
    [
        ("-x86_64-linux.tar.gz", [MPL_SOURCE, "libunwind"]),
        ("-aarch64-linux.tar.gz", [MPL_SOURCE, "libunwind"]),
        ("-x86_64-windows.zip", [MPL_SOURCE, "MinGW-w64", "GCC RUNTIME LIBRARY EXCEPTION"]),
        ("-*.whl", [MPL_SOURCE, "libunwind"]),
        ("-site.zip", ["serde"]),
        (".tgz", ["serde"]),
    ],
)
def test_a_file_has_every_notice_and_no_path_of_its_builder(ending, notices, tmp_path):
    shutil.unpack_archive(released(ending), tmp_path, "zip" if ending.endswith("whl") else None)
    (dependencies,) = tmp_path.rglob("LICENSE-DEPENDENCIES")
    for notice in notices:
        assert re.search(notice, dependencies.read_text()), notice
    assert "source at None" not in dependencies.read_text()
    assert "Rust Standard Library" in dependencies.with_name("LICENSE-RUST.html").read_text()
    folders = [f"{folder}/".encode() for folder in [REPOSITORY.resolve(), Path.home() / ".cargo", Path.home() / ".rustup"]]
    for file in filter(Path.is_file, tmp_path.rglob("*")):
        assert not [folder for folder in folders if folder in file.read_bytes()], file


@pytest.mark.parametrize(("system", "runner"), [("x86_64", []), ("aarch64", ON_ARM)])
def test_the_linux_programs_give_the_values_and_solve_the_same_book(system, runner, tmp_path):
    folder = unpack(f"-{system}-linux.tar.gz", tmp_path)
    for name in PROGRAMS:
        assert run(*runner, folder / name, "--version").stdout == f"{name} {VERSION}\n"
        assert newest_glibc(folder / name) <= 28
    assert values_of(*runner, folder / "chessquito") == VALUES
    run(*runner, folder / "chessquito", "solve", "--variant", "king", "--out", tmp_path / "king.book")
    assert (tmp_path / "king.book").read_bytes() == (REPOSITORY / "src/book/builtin/king.book").read_bytes()


def test_man_shows_a_page_for_each_program_and_subcommand(tmp_path):
    pages = unpack("-x86_64-linux.tar.gz", tmp_path) / "man"
    flags = {"chessquito": "--variant", "chessquito-plan": "--html", "chessquito-match-exam": "--suite", "chessquito-board": "--port"}
    for name, flag in flags.items():
        assert flag in run("man", "--manpath", pages, name).stdout


def test_the_wheel_installs_and_has_whole_licences(tmp_path):
    wheel = released("-*manylinux*.whl")
    run(sys.executable, "-m", "twine", "check", "--strict", wheel)
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    run(python, "-m", "pip", "install", "--no-index", wheel)
    code = f"""
import chessquito as q, json
print(json.dumps({{name: list(vars(q.Engine().value(q.Board(name))).values()) for name in {list(VALUES)}}}))
"""
    assert json.loads(run(python, "-c", code, cwd=tmp_path).stdout) == VALUES
    assert newest_glibc(next(tmp_path.glob("venv/**/_native*.so"))) <= 28
    (licences,) = (path / "licenses" for path in zipfile.Path(wheel).iterdir() if "dist-info" in path.name)
    for original in ["LICENSE-APACHE", "LICENSE-MIT", "tools/board/LICENSE-ICONS"]:
        assert (licences / Path(original).name).read_text() == (REPOSITORY / original).read_text()
    assert "pyo3" in (licences / "LICENSE-DEPENDENCIES").read_text()
