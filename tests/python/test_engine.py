import dataclasses
import json
import multiprocessing
import os
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from chessquito import Board, Engine, Move, Table, random_positions, read_game
from support import VARIANTS, python, random_game, run


@pytest.fixture(scope="module")
def table():
    return Table("king", quiet_limit=1)


def assert_same(answer, printed):
    """An answer has all that the shell prints, and nothing else but empty fields."""
    if dataclasses.is_dataclass(answer):
        assert printed.keys() <= vars(answer).keys()
        for name, value in vars(answer).items():
            assert_same(value, printed.get(name, [] if isinstance(value, list) else None))
    elif isinstance(answer, list):
        for own, other in zip(answer, printed, strict=True):
            assert_same(own, other)
    elif isinstance(answer, bool) and isinstance(printed, str):
        assert printed == ("white" if answer else "black")
    else:
        assert answer == printed


def shell(*arguments, text=""):
    """What the program answers, without the number of a game or the seed of a puzzle."""
    answers = map(json.loads, run("chessquito", *arguments, "--json", text=text).stdout.splitlines())
    return [{key: value for key, value in own.items() if key not in ("game", "seed")} for own in answers]


@pytest.mark.parametrize("variant", VARIANTS)
def test_answers_are_those_of_the_shell(variant):
    engine, games = Engine(), [random_game(seed, variant) for seed in range(4)]
    for board in [games[0], random_game(1, variant, 7)]:
        assert_same(engine.analyse(board), *shell("analyse", "--variant", variant, "--fen", board.fen()))

    texts = [game.pgn(White="Zoé") for game in games]
    texts.append('[Result "1-0"]\n\n1. R@a1 {book} B@b1 {book} 2. N@c3 1-0\n\n')
    reviews = [engine.review(read_game(text)) for text in texts]
    assert_same(reviews, shell("review", "-", text="".join(texts)))
    assert reviews[-1].opening == ["R@a1", "B@b1"] and any(
        verdict.why for own in reviews for verdict in own.moves
    )
    assert engine.review(games[0]).moves == reviews[0].moves

    for keywords in [{}, {"theme": "fork", "difficulty": 2}, {"plies": 3}]:
        flags = [word for name, value in keywords.items() for word in (f"--{name}", value)]
        printed = shell("puzzle", "--variant", variant, "--count", 3, "--seed", 5, *flags)
        assert_same(engine.puzzles(variant, count=3, seed=5, **keywords), printed)

    printed = run(
        "chessquito", "positions", "--variant", variant, "--ply", 9, "--count", 20, "--seed", 3
    ).stdout
    assert [
        board.fen() for board in random_positions(variant, plies=9, count=20, seed=3)
    ] == printed.splitlines()


def test_a_level_plays_as_it_does_in_the_program():
    boards = [random_game(seed, "pawn", seed % 10) for seed in range(30)]
    for level in [0, 7, 20]:
        commands = f"newgame pawn\nsetoption name Skill Level value {level}\nsetoption name Seed value 9\n"
        commands += "".join(f"position fen {board.fen()}\ngo\n" for board in boards)
        lines = run("chessquito", text=commands).stdout.splitlines()
        moves = [Engine().play(board, level=level, seed=9).move for board in boards]
        assert [f"bestmove {move}" for move in moves] == [
            line for line in lines if line.startswith("bestmove")
        ]
        assert {type(move) for move in moves} == {Move}


def test_with_no_seed_play_follows_random():
    def moves(seed):
        random.seed(seed)
        return [Engine().play(Board(), level=0).move for _ in range(10)]

    assert moves(1) == moves(1) != moves(2)


def test_the_table_keeps_the_order_of_many_positions(table):
    boards = [random_game(seed, "king", seed % 13, quiet_limit=1) for seed in range(701)]
    values = [Engine().value(board) for board in boards]
    assert len(set(values)) > 5
    assert (
        table.values(board if index % 3 else board.fen() for index, board in enumerate(boards * 100))
        == values * 100
    )
    assert table.values([]) == []


def test_house_rules_are_solved_once_for_python_and_the_programs(tmp_path):
    environment = {**os.environ, "CHESSQUITO_CACHE": str(tmp_path)}
    code = "from chessquito import *; print(Engine().value(Board('king', quiet_limit=2)).plies)"
    plies = int(python(code, env=environment).stdout)
    answer = run("chessquito", "analyse", "--json", "--variant", "king", "--quiet-limit", 2, env=environment)
    assert (json.loads(answer.stdout)["plies"], answer.stderr) == (plies, "")
    (book,) = tmp_path.glob("*.book")
    book.write_bytes(book.read_bytes()[:1000])
    assert int(python(code, env=environment).stdout) == plies


def test_threads_and_processes_get_the_same_answers(table):
    engine, boards = Engine(), [random_game(seed, "king", 9, quiet_limit=1) for seed in range(40)]
    answers = list(map(engine.analyse, boards))
    assert pickle.loads(pickle.dumps(answers)) == answers
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(engine.analyse, boards)) == answers
    for method in ["fork", "spawn"]:
        with multiprocessing.get_context(method).Pool(2) as pool:
            assert pool.map(engine.analyse, boards) == answers


@pytest.mark.parametrize(
    "call",
    [
        "Board().perft(30)",
        "Table('pawn', quiet_limit=20)",
        "Engine().analyse(Board('pawn', quiet_limit=20))",
        "Engine().puzzles(count=100_000, theme='quiet', difficulty=5)",
        "random_positions(plies=9, count=50_000_000)",
        "table.values(itertools.repeat(Board('king', quiet_limit=1).fen()))",
    ],
)
def test_ctrl_c_stops_a_long_call(call, tmp_path):
    # The timer's thread can send the signal only if the call has let go of the GIL.
    code = f"""
import itertools, os, signal, threading, time
from chessquito import *
table = Table('king', quiet_limit=1) if {"table." in call} else None
threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    while len(os.listdir("/proc/self/task")) > 1:
        time.sleep(0.01)
    print(Engine().value(Board()).plies)
"""
    assert python(code, env={**os.environ, "CHESSQUITO_CACHE": str(tmp_path)}).stdout == "20\n"
    assert list(tmp_path.glob("*pawn*.book")) == []


def test_refused_memory_is_a_memory_error():
    code = "import chessquito, resource; resource.setrlimit(resource.RLIMIT_AS, (300 << 20,) * 2); chessquito.Table()"
    assert "MemoryError: solving needs" in python(code, status=1).stderr


def test_bad_input_names_its_cause(table):
    engine, board = Engine(), Board("king", quiet_limit=1)
    for mistake, kind, message in [
        (lambda: engine.play(board, level=21), ValueError, "level must be from 0 to 20, not 21"),
        (lambda: engine.play(board, seed=-1), ValueError, "seed must be from 0 to"),
        (lambda: engine.play(random_game(1)), ValueError, "the game is over"),
        (lambda: engine.analyse(board.fen()), TypeError, "Board"),
        (lambda: engine.review("1. Q@a1"), TypeError, "a Board or a Game, not '1. Q@a1'"),
        (lambda: engine.puzzles(theme="pin"), ValueError, "one of capture, fork, .*, not 'pin'"),
        (lambda: engine.puzzles(theme="mate"), ValueError, "no mate puzzles in queen"),
        (lambda: engine.puzzles(difficulty=6), ValueError, "from 1 to 5, not 6"),
        (lambda: engine.puzzles(plies=(5, 3)), ValueError, "from 5 to 255, not 3"),
        (lambda: engine.puzzles("king", plies=200), ValueError, "found no such puzzle"),
        (lambda: random_positions(plies=1, count=0), ValueError, "count must be from 1"),
        (lambda: random_positions(plies=9, count=1, quiet_limit=0), ValueError, "from 1 to 20"),
        (lambda: random_positions("king", plies=99, count=1), ValueError, "goes on after 99 plies"),
        (lambda: table.values([board, "4/4 w"]), ValueError, r'positions\[1\]: bad FEN "4/4 w"'),
        (
            lambda: table.values([Board("king")]),
            ValueError,
            "for king, and the table for king with QuietLimit 1",
        ),
        (lambda: table.values([None]), TypeError, "a Board or a FEN, not None"),
        (lambda: table.values(board.fen()), TypeError, "a list or another iterable"),
    ]:
        with pytest.raises(kind, match=message):
            mistake()
