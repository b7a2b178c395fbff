"""Makes the files of a release. `build`, beside it, installs its tools and runs it."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from notices import write_notices

REPOSITORY = Path(__file__).resolve().parents[2]
TARGET_FOLDER = Path(os.environ.get("CARGO_TARGET_DIR", REPOSITORY / "target")).resolve()
VERSION = tomllib.loads((REPOSITORY / "Cargo.toml").read_text())["workspace"]["package"]["version"]
NAME = f"chessquito-{VERSION}"

PROGRAMS = ["chessquito", "chessquito-board", "chessquito-match"]
# The first runs here, and so writes the completions and the man pages for all.
TARGETS = {
    "x86_64-linux": "x86_64-unknown-linux-gnu",
    "aarch64-linux": "aarch64-unknown-linux-gnu",
    "x86_64-windows": "x86_64-pc-windows-gnu",
}
# Zig links against this version, whichever the machine has.
GLIBC = "2.28"
COMPLETIONS = {"bash": "{}.bash", "zsh": "_{}", "fish": "{}.fish", "powershell": "_{}.ps1"}
MANUAL = ["README.md", "CHANGELOG.md", "protocol.md", "docs", "tools/match/example_engine.py"]
LICENCES = ["LICENSE-APACHE", "LICENSE-MIT", "tools/board/LICENSE-ICONS"]


def run(*command: str | Path, folder: Path = REPOSITORY) -> str:
    # Error messages have the paths of source files, which should not be those of this machine.
    remapped = [f"--remap-path-prefix={Path.home()}=~", f"--remap-path-prefix={REPOSITORY}=."]
    environment = {**os.environ, "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(remapped)}
    done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout


def compile_programs(target: str) -> list[Path]:
    is_windows = "windows" in target
    build = ["build", "--target", target] if is_windows else ["zigbuild", "--target", f"{target}.{GLIBC}"]
    run("cargo", *build, "--release", "--locked", "--config", "profile.release.strip=true")
    return [TARGET_FOLDER / target / "release" / (name + ".exe" * is_windows) for name in PROGRAMS]


def write_shared(folder: Path, programs: list[Path]) -> None:
    """What the three archives have in common."""
    for path in MANUAL + LICENCES:
        source, copy = REPOSITORY / path, folder / path
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, copy, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(source, copy)
    for part in ["completions", "man/man1"]:
        (folder / part).mkdir(parents=True)
    for program in programs:
        run(program, "--man-pages", folder / "man/man1")
        ask = "--completions" if program.name == "chessquito-board" else "completions"
        for shell, name in COMPLETIONS.items():
            (folder / "completions" / name.format(program.name)).write_text(run(program, ask, shell))


def make_archives(out: Path, scratch: Path) -> None:
    shared = scratch / "shared"
    for system, target in TARGETS.items():
        programs = compile_programs(target)
        if not shared.exists():
            write_shared(shared, programs)
        folder, is_windows = scratch / f"{NAME}-{system}", "windows" in system
        shutil.copytree(shared, folder, ignore=shutil.ignore_patterns("man") if is_windows else None)
        for program in programs:
            shutil.copy(program, folder)
        write_notices(folder, "chessquito", target)
        kind = "zip" if is_windows else "gztar"
        shutil.make_archive(str(out / folder.name), kind, scratch, folder.name, owner="root", group="root")


def make_wheel(out: Path, scratch: Path) -> None:
    platform, bare = "manylinux_" + GLIBC.replace(".", "_"), scratch / "wheel"
    # Through pip, as users build it, so that one build tests both.
    options = ["--no-deps", "--no-build-isolation", f"--config-settings=build-args=--zig --compatibility {platform}"]
    run("pip", "wheel", "--quiet", "--disable-pip-version-check", *options, "--wheel-dir", bare, "./tools/python")
    # maturin takes licences from the source folder alone, where no generated file belongs.
    run("wheel", "unpack", *bare.glob("*.whl"), "--dest", bare)
    metadata = bare / NAME / f"{NAME}.dist-info"
    write_notices(metadata / "licenses", "chessquito-python", TARGETS["x86_64-linux"])
    # It names our crates by their folders on this machine.
    shutil.rmtree(metadata / "sboms")
    run("wheel", "pack", bare / NAME, "--dest-dir", out)


def make_web(out: Path, scratch: Path) -> None:
    site, package = scratch / "site", scratch / "npm"
    run("tools/web/build", site)
    run("node", "tools/web/build-npm.mjs", package, VERSION)
    for folder in [site, package]:
        write_notices(folder, "chessquito-web", "wasm32-unknown-unknown")
    shutil.make_archive(str(out / f"{NAME}-site"), "zip", site)
    run("npm", "pack", "--silent", "--pack-destination", out, folder=package)


def make_release(folder: Path) -> None:
    """Nothing in the folder changes until every file has been made."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        out = scratch / "out"
        out.mkdir()
        make_archives(out, scratch)
        make_wheel(out, scratch)
        make_web(out, scratch)
        sums = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in sorted(out.iterdir())]
        (out / "SHA256SUMS").write_text("".join(sums))
        for file in sorted(out.iterdir()):
            print(shutil.copy(file, folder))


if __name__ == "__main__":
    try:
        make_release(Path(sys.argv[1]))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
