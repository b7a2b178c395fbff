import contextlib
import json
import shlex
import signal
import subprocess
import sys

import pytest
from chessquito import read_games
from support import python, run

FIRST = "import chessquito; chessquito.serve(lambda board, limits: board.legal_moves[0])"
NOISY = """
import chessquito, ctypes, os, random, subprocess, sys

def choose(board, limits):
    print("bestmove print")
    print("bestmove original", file=sys.__stdout__)
    os.write(1, b"bestmove descriptor\\n")
    ctypes.CDLL(None).puts(b"bestmove C")
    subprocess.run("cat; echo bestmove child", shell=True)
    move = random.Random(limits.seed).choice(limits.moves)
    board.push(move)
    return move

print("bestmove early")
chessquito.serve(choose, name='Zoé "2"\\nbestmove name')
"""
WAITING = """
import chessquito, time

def choose(board, limits):
    while not limits.should_stop():
        time.sleep(0.001)
    return limits.moves[-1]

chessquito.serve(choose)
"""


def command(code):
    return shlex.join([sys.executable, "-c", code])


@contextlib.contextmanager
def engine(code):
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=pipe, stdout=pipe, stderr=pipe, text=True
    ) as child:

        def ask(lines):
            print(lines, file=child.stdin, flush=True)
            return child.stdout.readline().strip()

        try:
            yield child, ask
        finally:
            child.kill()


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--quiet-limit 1 --pawn-value 0 --king-placement safe",
        "--quiet-limit 20 --pawn-value 5 --king-placement first",
        "--quiet-limit 2 --pawn-value 3",
    ],
)
def test_it_passes_the_check_under_house_rules(flags):
    report = run("chessquito-match", "check", command(FIRST), *flags.split()).stdout
    assert "skip" not in report and report.endswith("ready for matches.\n")


def test_nothing_that_it_prints_reaches_the_protocol():
    done = python(NOISY, text="uci\ngo searchmoves N@c3\nisready\n")
    lines = [line for line in done.stdout.splitlines() if not line.startswith("option")]
    assert lines[:3] == ["id name Zoé '2' bestmove name", "id author unknown", "uciok"]
    assert sorted(lines[3:]) == ["bestmove N@c3", "readyok"]
    for source in ["early", "print", "original", "descriptor", "C", "child"]:
        assert f"bestmove {source}\n" in done.stderr


def test_the_allowed_moves_are_found_by_any_spelling():
    code = "import chessquito; chessquito.serve(lambda _, limits: 'Qb2' if 'Qb2' in limits.moves else 'Qb1')"
    for allowed, answer in [("a1b1 a1b2", "a1b2"), ("a1b1", "a1b1")]:
        lines = python(code, text=f"position fen r3/4/4/Q3 w\ngo searchmoves {allowed}\n").stdout
        assert lines.split() == ["bestmove", answer]


def test_it_lists_only_options_that_it_obeys():
    options = [line.split(" type ")[0] for line in python(FIRST, text="uci").stdout.splitlines()[2:-1]]
    names = [
        "UCI_Variant",
        "QuietLimit",
        "PawnValue",
        "KingPlacement",
        "Move Overhead",
        "Seed",
        "ClaimResult",
    ]
    assert options == [f"option name {name}" for name in names]


def test_a_match_is_played_to_its_end_and_a_seed_repeats_it(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY)

    def play(name):
        flags = ["--games", 6, "--seed", 4, "--variant", "king", "--quiet-limit", 3, "--pgn", tmp_path / name]
        run("chessquito-match", "python noisy.py", command(FIRST), *flags, cwd=tmp_path)
        return [game.final_board() for game in read_games(tmp_path / name)]

    games = play("first.pgn")
    assert len(games) == 6 and all(board.is_game_over() for board in games)
    assert set(games) == set(play("second.pgn"))


def test_the_function_gets_the_game_and_its_limits():
    code = """
import chessquito, json
def choose(board, limits):
    print(json.dumps([board.move_stack, board.rules.quiet_limit, limits.depth, limits.nodes, limits.time]))
    return board.san(board.legal_moves[0])
chessquito.serve(choose, "pawn", quiet_limit=9)
"""
    done = python(
        code, text="position moves R@a1\ngo depth 3 nodes 7\ngo movetime 510\ngo btime 5080 wtime 1\n"
    )
    assert done.stdout == "bestmove P@b1\n" * 3
    limits = [[3, 7, None], [None, None, 0.5], [None, None, 1.0]]
    assert list(map(json.loads, done.stderr.splitlines())) == [[["R@a1"], 9, *each] for each in limits]


def test_it_speaks_to_xboard():
    lines = python(FIRST, text="xboard\nprotover 2\nnew\nusermove R@a1\nping 1\n").stdout.splitlines()
    assert "analyze=0" in lines[1] and lines[-2:] == ["move Q@b1", "pong 1"]


def test_isready_and_stop_are_seen_while_it_thinks():
    with engine(WAITING) as (child, ask):
        assert ask("go infinite\nisready") == "readyok"
        assert ask("stop") == "bestmove B@d4"
        assert ask("go movetime 30") == "bestmove B@d4"
        assert ask("go infinite\nquit") == "bestmove B@d4"
        assert child.wait(60) == 0


@pytest.mark.parametrize("before", ["", "go infinite", "go perft 30"])
def test_ctrl_c_ends_it(before):
    with engine(WAITING) as (child, ask):
        assert ask(f"{before}\nisready") == "readyok"
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == -signal.SIGINT
        assert "KeyboardInterrupt" in child.stderr.read()


def test_it_ends_quietly_when_nobody_listens():
    with engine(FIRST) as (child, _):
        child.stdout.close()
        print("go", file=child.stdin, flush=True)
        assert (child.wait(60), child.stderr.read()) == (0, "")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("None", "TypeError: the answer must be a Move or its text, not None"),
        ("'Q@a1'", 'ValueError: move 2, "Q@a1": a1 is occupied'),
    ],
)
def test_a_fault_in_the_function_ends_it_with_the_cause(answer, cause):
    code = f"import chessquito; chessquito.serve(lambda board, limits: {answer})"
    done = python(code, text="position moves R@a1\ngo\ngo\n", status=1)
    assert done.stdout == "" and cause in done.stderr and "4/4/4/R3[QNBqrnb] b" in done.stderr
