"""The programs for Windows, under Wine, in a folder whose name has spaces and accents."""

import json
import os
import pty
import re
import signal
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest
from support import REPOSITORY, VALUES, VERSION, WITHOUT_RUST, eventually, run, started, unpack, values_of

HERE = Path(__file__).parent
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    def __init__(self, prefix, folder):
        self.folder = folder
        self.env = {**WITHOUT_RUST, "WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
        self.env["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
        self.engine = windows_path(folder / "chessquito.exe")
        self.faulty = f'"{windows_path(folder / "faulty.exe")}"'

    def command(self, program):
        return ["wine", self.folder / f"{program}.exe"]

    def run(self, program, *arguments, **options):
        return run(*self.command(program), *arguments, **{"env": self.env, **options})

    def start(self, program, *arguments, **options):
        return started(*self.command(program), *arguments, **{"env": self.env, **PIPES, **options})


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("wine")
    windows = Windows(prefix, unpack("-x86_64-windows.zip", tmp_path_factory.mktemp("Mes échecs ")))
    # Wine's own services would otherwise start again with each program, and hold its pipes open.
    for command in [["wineserver", "--persistent"], ["wine", "wineboot", "--init"]]:
        subprocess.run(command, env=windows.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        run("x86_64-w64-mingw32-gcc", "-shared", HERE / "wine_random.c", "-ladvapi32", "-o", library)
    faulty = [HERE / "faulty_engine.rs", "-o", windows.folder / "faulty.exe"]
    run("rustc", "--edition", "2024", "--target", "x86_64-pc-windows-gnu", *faulty, env=None)
    yield windows
    run("wineserver", "--kill", env=windows.env)


def games_of(report):
    return json.loads(report.read_text())["games"]


def test_it_gives_the_values_with_no_library_beside_it(windows):
    assert values_of(*windows.command("chessquito"), env=windows.env) == VALUES
    system = Path(windows.env["WINEPREFIX"]) / "drive_c/windows/system32"
    for program in windows.folder.glob("chessquito*.exe"):
        libraries = re.findall(r"DLL Name: (\S+)", run("x86_64-w64-mingw32-objdump", "-p", program).stdout)
        assert libraries
        assert all(name.startswith("api-ms-") or (system / name.lower()).exists() for name in libraries)


def test_the_transcripts_are_what_the_engine_says(windows):
    transcripts = re.findall(r"```transcript\n(.*?)```", (REPOSITORY / "protocol.md").read_text(), re.DOTALL)
    assert len(transcripts) >= 8
    for transcript in transcripts:
        with windows.start("chessquito") as engine:
            for line in transcript.splitlines():
                if line.startswith("> "):
                    print(line[2:], end="\r\n", file=engine.stdin, flush=True)
                else:
                    said = engine.stdout.readline().rstrip("\n")
                    assert re.fullmatch(".*".join(map(re.escape, line.split("…"))), said)
            assert engine.communicate("")[0] == "" and engine.returncode == 0


def test_a_match_keeps_its_state_and_resumes_with_a_new_engine(windows, tmp_path):
    def engines(*levels):
        return [word for level in levels for word in ["--engine", f"cmd={windows.engine}", f"name=Zoé {level}", f"option.Skill Level={level}"]]

    files = ["--state", "état du match.jsonl", "--pgn", "les parties.pgn", "--json", "résumé.json", "--html", "r.html"]
    flags = ["--depth", "3", "--games", "4", "--seed", "1", *files]
    windows.run("chessquito-match", *engines(1, 5), *flags, cwd=tmp_path)
    first = games_of(tmp_path / "résumé.json")
    assert "add --resume" in windows.run("chessquito-match", *engines(1, 5), *flags, cwd=tmp_path, status=1).stderr
    windows.run("chessquito-match", *engines(1, 5, 9), *flags, "--resume", cwd=tmp_path)
    later = [game["moves"] for game in games_of(tmp_path / "résumé.json")]
    assert (len(first), len(later)) == (4, 12) and all(game["moves"] in later for game in first)
    assert len((tmp_path / "état du match.jsonl").read_text().splitlines()) == 1 + 12
    reviews = windows.run("chessquito", "review", "les parties.pgn", "--json", cwd=tmp_path).stdout
    assert reviews.count("Zoé 9") == 8 and not list(tmp_path.glob(".chessquito-*"))


def is_alive(folder):
    before = (folder / "alive.txt").stat().st_size
    time.sleep(0.5)
    return (folder / "alive.txt").stat().st_size > before


@pytest.mark.parametrize(("fault", "reason"), [("crash", "crash"), ("hang", "time-forfeit")])
def test_an_engine_that_fails_loses_and_is_ended(windows, tmp_path, fault, reason):
    flags = ["--depth", "2", "--games", "2", "--timeout", "3000", "--json", "r.json"]
    windows.run("chessquito-match", windows.engine, f"{windows.faulty} {fault}", *flags, cwd=tmp_path)
    games = games_of(tmp_path / "r.json")
    assert [game["reason"] for game in games] == [reason] * 2
    assert "it is broken" in games[0]["detail"] if fault == "crash" else not is_alive(tmp_path)


def test_ctrl_c_ends_the_engines_and_the_game_counts_for_nobody(windows, tmp_path):
    flags = [windows.engine, f"{windows.faulty} hang", "--depth", "2", "--timeout", "100000", "--state", "s.jsonl"]
    with windows.start("chessquito-match", *flags, cwd=tmp_path, start_new_session=True) as match:
        eventually((tmp_path / "alive.txt").exists)
        second = windows.run("chessquito-match", *flags, "--resume", cwd=tmp_path, status=1)
        assert "another match is using it" in second.stderr
        os.killpg(match.pid, signal.SIGINT)
        match.communicate(timeout=60)
    assert match.returncode == 130 and not is_alive(tmp_path)
    assert not (tmp_path / "s.jsonl").exists(), "a state with no game is not kept"


def test_an_engine_that_hangs_ends_with_a_runner_that_is_terminated(windows, tmp_path):
    flags = [windows.engine, f"{windows.faulty} hang", "--depth", "2", "--timeout", "100000"]
    with windows.start("chessquito-match", *flags, cwd=tmp_path) as match:
        eventually((tmp_path / "alive.txt").exists)
        # As the Task Manager does, this gives it no chance to end its engines.
        match.kill()
        match.wait(timeout=60)
        eventually(lambda: not is_alive(tmp_path))


def test_stdout_is_known_by_its_name(windows, tmp_path):
    flags = [windows.engine, windows.engine, "--depth", "1", "--games", "2", "--csv", "/dev/stdout"]
    assert windows.run("chessquito-match", *flags, cwd=tmp_path).stdout.startswith("name,rating,")


def test_of_two_processes_that_want_one_book_only_one_solves(windows, tmp_path):
    env = {**windows.env, "CHESSQUITO_CACHE": windows_path(tmp_path / "livres à garder")}
    flags = ["analyse", "--variant", "king", "--quiet-limit", "4", "--brief", "--json"]
    with windows.start("chessquito", *flags, env=env) as one, windows.start("chessquito", *flags, env=env) as other:
        answers, warnings = zip(one.communicate(), other.communicate(), strict=True)
    assert answers[0] == answers[1] and "outcome" in answers[0]
    assert "".join(warnings).count("solving in memory") == 1
    assert len(list(tmp_path.glob("*/*.book"))) == 1


def test_the_engine_solves_house_rules_in_a_child(windows):
    said = windows.run("chessquito", text="setoption name QuietLimit value 2\nnewgame king\ngo depth 20\n").stdout
    assert "score mate" in said and "bestmove" in said


def test_with_no_arguments_in_a_console_the_engine_says_what_it_is(windows):
    terminal, console = pty.openpty()
    with windows.start("chessquito", stdin=console, stdout=console, stderr=console, start_new_session=True) as engine:
        os.set_blocking(terminal, False)
        shown = bytearray()
        eventually(lambda: shown.extend(os.read(terminal, 4096)) or b"chessquito-board" in shown)
        os.write(terminal, b"quit\r")
        assert engine.wait(timeout=60) == 0
    assert VERSION.encode() in shown


def test_with_no_arguments_the_board_has_the_browser_open_it(windows, tmp_path):
    # Under Wine, an address goes to a browser of the host's.
    browser, opened = tmp_path / "browser", tmp_path / "opened.txt"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    run("wine", "reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/f", "/d", browser, env=windows.env)
    with windows.start("chessquito-board") as board:
        address = board.stdout.readline().strip()
        eventually(lambda: address in opened.read_text())
        assert b"ChessQuito" in urllib.request.urlopen(address).read()
        assert json.load(urllib.request.urlopen(address + "api/analyse", b"{}"))["plies"] == 20
