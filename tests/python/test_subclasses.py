import copy
import pickle
import threading

import pytest
from chessquito import Board, Engine, Game


class Lesson(Board):
    def __init__(self, pupil, *, notes):
        super().__init__("king", quiet_limit=5)
        self.pupil, self.notes = pupil, notes

    def push(self, move):
        super().push(move)
        self.notes.append(move)


class Slim(Board):
    __slots__ = ("pupil",)


class Locked(Board):
    def __init__(self, pupil):
        super().__init__("pawn")
        self.pupil, self.lock = pupil, threading.Lock()

    def __getstate__(self):
        return self.pupil

    def __setstate__(self, pupil):
        self.pupil, self.lock = pupil, threading.Lock()


def slim(pupil):
    board = Slim("pawn", quiet_limit=9)
    board.pupil = pupil
    return board


@pytest.mark.parametrize("make", [lambda pupil: Lesson(pupil, notes=[]), slim, Locked])
def test_copies_keep_the_class_the_game_and_the_attributes(make):
    board = make("Zoé")
    board.push("R@a1")
    pickled = [pickle.loads(pickle.dumps(board, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for other in [board.copy(), copy.copy(board), copy.deepcopy(board), *pickled]:
        assert (type(other), other, other.move_stack, other.pupil) == (type(board), board, ["R@a1"], "Zoé")
        other.pop()
        other.pupil = "Léo"
    root = board.root()
    assert (type(root), root.rules, root.ply(), root.pupil) == (type(board), board.rules, 0, "Zoé")
    assert (board.move_stack, board.pupil) == (["R@a1"], "Zoé")


def test_only_a_deep_copy_copies_the_attributes():
    board = Lesson("Zoé", notes=[])
    board.itself = board
    assert board.copy().notes is board.notes
    for other in [copy.deepcopy(board), pickle.loads(pickle.dumps(board))]:
        assert other.notes is not board.notes and other.itself is other


def test_every_way_to_play_goes_through_push():
    board = Lesson("Zoé", notes=[])
    played = [board.push_san("K@a1"), board.push_uci("K@d4"), board.san_and_push("R@b1")]
    assert board.notes == played == ["K@a1", "K@d4", "R@b1"]


def test_it_serves_wherever_a_board_does():
    board, plain = Lesson("Zoé", notes=[]), Board("king")
    assert {board} == {plain} and repr(board) == repr(plain).replace("Board", "Lesson")
    assert Engine().value(board) == Engine().value(plain)
    assert Engine().review(board) == Engine().review(Game.from_board(board))
