"""Objects that threads share, and processes that are forked from among threads."""

import gc
import io
import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from chessquito import Board, Game, read_game, read_games
from chessquito._native import Games
from support import python


@pytest.fixture
def together():
    """Runs functions over and over, each in a thread, and switches threads as often as Python can."""

    def run(*works):
        with ThreadPoolExecutor(len(works)) as pool:
            list(pool.map(lambda work: [work() for _ in range(2000)], works))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield run
    sys.setswitchinterval(interval)


def test_a_board_can_be_read_while_another_thread_plays(together):
    board = Board(fen="r3/4/4/Q3 w")
    together(
        lambda: (board.push("Qxa4"), board.pop()),
        lambda: (board.rules, board.outcome(), board.legal_moves, board.piece_map()),
        lambda: (board.pgn(White="Zoé"), pickle.dumps(board), board.copy()),
    )
    assert board.move_stack == []


def test_no_thread_loses_its_tag(together):
    game = read_game("1. Q@a1 *")

    def count(name):
        game.headers[name] = int(game.headers.get(name, 0)) + 1

    together(lambda: count("One"), lambda: count("Two"), lambda: (str(game), pickle.dumps(game)))
    assert game.headers == {"One": "2000", "Two": "2000"}


def test_an_argument_may_use_the_board_that_it_is_given_to():
    board = Board()

    class Name:
        def __str__(self):
            board.push("Q@a1")
            return "Zoé"

    def line():
        yield board.pop()

    assert "1. Q@a1" in board.pgn(White=Name())
    board.clear_stack()
    board.push("R@b2")
    with pytest.raises(ValueError, match="R@b2"):
        board.variation_san(line())
    assert board.move_stack == []


def test_the_garbage_collector_may_use_a_board_or_a_game():
    board, game, calls = Board(), Game.from_board(Board()), []

    def use(phase, info):
        board.push("Q@a1")
        calls.append((board.pop(), str(game)))

    threshold = gc.get_threshold()
    gc.callbacks.append(use)
    gc.set_threshold(1)
    try:
        kept = [(board.rules, board.piece_map(), board.legal_moves, game.headers.copy()) for _ in range(50)]
    finally:
        gc.set_threshold(*threshold)
        gc.callbacks.remove(use)
    assert len(calls) >= len(kept) and board.move_stack == []


@pytest.mark.parametrize(
    ("reader", "message"),
    [(read_games, "already executing"), (lambda file: Games(file, None, "en"), "still reading")],
)
def test_a_reader_that_is_busy_says_so(reader, message):
    class File(io.StringIO):
        def read(self, size):
            with pytest.raises(ValueError, match=message):
                next(games)
            return super().read(size)

    games = reader(File("1. Q@a1 *"))
    assert [game.mainline_moves() for game in games] == [["Q@a1"]]


FORKING = """
import os, signal, sys, threading
from chessquito import *

def fork(work):
    # The alarm ends a child that hangs.
    if (child := os.fork()) == 0:
        signal.alarm(60)
        print(work(), flush=True)
        os._exit(0)
    return child
"""


@pytest.mark.parametrize(
    "call", ["engine.puzzles(count=100_000, theme='quiet', difficulty=5)", "engine.analyse(board)"]
)
def test_a_child_is_answered_while_a_thread_of_its_parent_has_the_engine(call):
    code = f"""
import time
engine, board = Engine(), random_positions(plies=8, count=1, seed=1)[0]
def work():
    while True:
        {call}
threading.Thread(target=work, daemon=True).start()
for _ in range(5):
    time.sleep(0.02)
    assert os.waitpid(fork(lambda: engine.value(Board()).plies), 0)[1] == 0
os._exit(0)
"""
    assert python(FORKING + code).stdout == "20\n" * 5


def test_a_child_is_answered_while_its_parent_solves(tmp_path):
    code = """
import time
engine, board = Engine(), Board("king", quiet_limit=1)
thread = threading.Thread(target=engine.value, args=[board])
thread.start()
while not os.listdir(os.environ["CHESSQUITO_CACHE"]):
    time.sleep(0.001)
assert os.waitpid(fork(lambda: engine.value(board)), 0)[1] == 0
print(engine.value(board))
"""
    answers = python(FORKING + code, env={**os.environ, "CHESSQUITO_CACHE": str(tmp_path)}).stdout
    child, parent = answers.splitlines()
    assert child == parent and child.startswith("Value(")


def test_a_child_is_answered_whenever_it_interrupts_a_first_call():
    # Another thread forks each time that the first calls enter a Python function.
    code = """
def first_calls():
    board = Board("pawn")
    board.push(board.legal_moves[0])
    board.rules, Engine().play(board, level=0)
    return "answered"

parent, children = os.getpid(), []
def trace(frame, event, argument):
    if event == "call" and os.getpid() == parent and len(children) < 40:
        forker = threading.Thread(target=lambda: children.append(os.waitpid(fork(first_calls), 0)[1]))
        forker.start()
        forker.join()
        assert children[-1] == 0

sys.settrace(trace)
first_calls()
"""
    answers = python(FORKING + code).stdout.split()
    assert len(answers) > 3 and set(answers) == {"answered"}
