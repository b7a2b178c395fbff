"""No error quotes more than 80 characters of what it was given."""

import re
import traceback

import pytest
from chessquito import Board, Engine, Game, Move, Piece, Table, random_positions, read_game, serve
from chessquito.pettingzoo import env

CALLS = """
Board(given)
Board(fen=given)
Board(fen=f"r3/4/4/Q3 w - - {given}")
Board(quiet_limit=given)
Board(king_placement=given)
Board(**{given: 1})
Board().push(given)
Board().push_san(given)
Board().uci(given)
Board().gives_check(given)
Board().set_fen(given)
Board().find_move("a1", given)
Board().piece_at(given)
Board().pieces(given, True)
Board().variation_san([given])
Board().perft(given)
Board().copy(stack=given)
Board().pgn(FEN=given)
Board().pgn(Result=given)
Board().pgn(**{f"{given}!": 1})
Board().__setstate__((given,))
Board().__setstate__((1, given, "", ""))
Board().__setstate__((1, f'"{given}"', "", ""))
Board().__setstate__((1, f'{{"quiet_limit": "{given}"}}', "", ""))
Board().__setstate__((*saved[:2], given, ""))
Board().__setstate__((*saved[:3], given))
Board().legal_moves.index(given)
Board().legal_moves.remove(given)
Move(given)
Piece(given, True, 1)
Piece("rook", given, 1)
Piece("rook", True, given)
Game.from_board(Board()).headers.update({"Variant": given})
Game.from_board(Board()).headers.update({given: [given]})
Game.from_board(Board()).headers.update({given: f"{given}\\n"})
serve(print, options=given)
serve(print, options={given: True})
serve(print, options={"Book": [given]})
serve(print, options={"Book": f"{given}\\n"})
Engine(given)
Engine().review(given)
Engine().play(Board(), level=given)
Engine().play(Board(), seed=given)
Engine().puzzles(theme=given)
Engine().puzzles(plies=given)
Table(given)
random_positions(plies=1, count=given)
read_game(given)
read_game(f'[Variant "{given}"]')
read_game("1. Q@a1", language=given)
serve(given)
env(given)
env(fen=given)
env(opponent=given)
env(side=given)
env(render_mode=given)
started().reset(options={"fen": given})
started().reset(options=given)
started().step(given)
started().observe(given)
started().action_space(given)
""".strip().splitlines()


def started():
    game = env()
    game.reset()
    return game


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("given", ["z" * 2000, ["z" * 2000], int("7" * 2000)], ids=type)
def test_a_long_input_is_cut_short(call, given):
    names = [Board, Engine, Game, Move, Piece, Table, env, random_positions, read_game, serve, started]
    scope = {own.__name__: own for own in names} | {"given": given, "saved": Board().__reduce__()[2]}
    with pytest.raises((ValueError, TypeError, KeyError)) as error:
        eval(call, scope)
    message = "".join(traceback.format_exception_only(error.value))
    assert not re.search("z{81}|7{81}", message) and len(message) < 500
