"""The examples of the manual, as they are printed."""

import csv
import doctest
import importlib.metadata
import re
import sys

import chessquito
import pytest
from chessquito.arrays import Batch
from support import REPOSITORY, run, spelled

MANUAL = (REPOSITORY / "docs/python.md").read_text()


def blocks(language, text=MANUAL):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.fixture
def scripts(tmp_path):
    """A folder with each script, under the name that its first line gives."""
    for script in blocks("python"):
        (tmp_path / script.split("\n")[0].removeprefix("# ")).write_text(script)
    names = {"greedy.py", "tuned.py", "data.py", "train.py", "episode.py"}
    assert {path.name for path in tmp_path.iterdir()} == names
    return tmp_path


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_sessions_print_what_they_show(page):
    text = "".join(blocks("pycon", (REPOSITORY / page).read_text()))
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, None, None))
    assert results.attempted > 0 and results.failed == 0


def test_the_engine_is_checked_examined_and_matched(scripts):
    (commands,) = [block for block in blocks("sh") if "greedy.py" in block]
    report = run("sh", "-ec", commands, cwd=scripts).stdout
    assert "ready for matches" in report and report.count("greedy") > 3 and "crash" not in report


def test_a_parameter_is_tuned(scripts):
    pages = MANUAL + (REPOSITORY / "docs/matches.md").read_text()
    commands = [block for block in blocks("sh", pages) if "tuned.py" in block]
    done = run("sh", "-ec", "".join(commands), cwd=scripts)
    assert "H1 accepted: new is stronger" in done.stdout and "undecided" not in done.stdout
    assert "H0 accepted" in done.stdout and "The best value is 0." in done.stdout
    assert "warning" not in done.stderr and "crash" not in done.stdout


def test_the_data_set_has_exact_values(scripts):
    run(sys.executable, "data.py", cwd=scripts)
    with (scripts / "values.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len({row["fen"] for row in rows}) == 100_000
    for row in rows[::1000]:
        value = chessquito.Engine().value(chessquito.Board("queen", row["fen"]))
        assert f"{row['outcome']}:{row['plies']}".rstrip(":") == spelled(value)


def test_a_short_training_beats_random_moves(scripts):
    lines = run(sys.executable, "train.py", "600", cwd=scripts).stdout.splitlines()
    before, after = (float(line.split()[-1].rstrip("%")) for line in (lines[0], lines[-1]))
    assert after > before + 10


def test_the_episode_is_won(scripts):
    assert run(sys.executable, "episode.py", cwd=scripts).stdout == "player_0 gets 1\n"


def test_every_public_name_is_described():
    classes = [chessquito.Board, chessquito.Move, chessquito.Piece, chessquito.Game, chessquito.Engine]
    members = [name for kind in [*classes, chessquito.Table, chessquito.Limits, Batch] for name in vars(kind)]
    names = {name for name in [*members, *chessquito.__all__] if not name.startswith("_")}
    assert names - set(re.findall(r"\w+", " ".join(re.findall("`[^`]*`", MANUAL)))) == set()


def test_one_wheel_serves_every_python():
    assert "-abi3-" in importlib.metadata.distribution("chessquito").read_text("WHEEL")


def test_the_version_is_that_of_the_programs():
    assert run("chessquito", "--version").stdout.split() == ["chessquito", chessquito.__version__]
