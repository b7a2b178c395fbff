"""The values in tests/data, which were computed apart from this code."""

import pytest
from chessquito import Board, Engine, Table
from support import VARIANTS, spelled, vectors


def test_perft():
    for rules, fen, counts in vectors("perft.txt"):
        board, counts = Board(fen=fen, **rules), [int(count) for count in counts.split()]
        assert [board.perft(depth) for depth in range(1, len(counts) + 1)] == counts, fen
        assert len(board.legal_moves) == counts[0]


def test_endings():
    for rules, fen, ending, moves in vectors("endings.txt"):
        board = Board(**rules)
        for move in moves.split():
            assert (board.result(), board.outcome(), board.is_game_over()) == ("*", None, False)
            board.push(move)
        outcome = board.outcome()
        assert (board.fen(), f"{board.result()} {outcome.reason}") == (fen, ending)
        assert outcome.winner is {"1-0": True, "0-1": False, "1/2-1/2": None}[outcome.result]
        assert board.is_game_over() and board.legal_moves == []


def test_game_values():
    for rules, value, _ in vectors("game-values.txt"):
        assert spelled(Engine().value(Board(**rules))) == value


def test_solved_positions():
    engine = Engine()
    for rules, fen, value, moves in vectors("solved.txt"):
        board = Board(fen=fen, **rules)
        analysis, values = engine.analyse(board), dict(move.split("=") for move in moves.split())
        assert spelled(analysis) == value, fen
        assert {move.move: spelled(move) for move in analysis.moves} == values, fen
        assert values[engine.play(board).move] == value, fen


@pytest.mark.parametrize("variant", VARIANTS)
def test_solved_positions_in_the_table(variant):
    usual = {"variant": variant, "quiet_limit": "5", "pawn_value": "1", "king_placement": "free"}
    fens, values = zip(*[row[1:3] for row in vectors("solved.txt") if row[0] == usual], strict=True)
    table, boards = Table(variant), [Board(variant, fen) for fen in fens]
    assert tuple(map(spelled, table.values(fens))) == values
    assert tuple(map(spelled, table.values(boards))) == values
    assert tuple(spelled(Engine(table).analyse(board)) for board in boards) == values
