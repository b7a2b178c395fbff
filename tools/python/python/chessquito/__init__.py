"""ChessQuito, the 4x4 chess teaching game: its rules, and its perfect answers.

>>> board = Board("king")
>>> board.push("K@b2")
>>> analysis = Engine().analyse(board)
"""

from typing import Final

from . import _native
from ._legal_moves import LegalMoves
from ._move import Move
from ._native import VERSION as __version__
from ._native import Board, Engine, Game, Limits, Piece, Table, random_positions, set_table_memory
from ._reading import read_game, read_games
from ._serving import serve
from .answers import Advice, Analysis, Choice, Ending, Puzzle, Review, Rules, Value, ValuedMove, Verdict, Why

WHITE: Final = True
BLACK: Final = False

_native.prepare()

__all__ = [
    "BLACK",
    "WHITE",
    "Advice",
    "Analysis",
    "Board",
    "Choice",
    "Ending",
    "Engine",
    "Game",
    "LegalMoves",
    "Limits",
    "Move",
    "Piece",
    "Puzzle",
    "Review",
    "Rules",
    "Table",
    "Value",
    "ValuedMove",
    "Verdict",
    "Why",
    "__version__",
    "random_positions",
    "read_game",
    "read_games",
    "serve",
    "set_table_memory",
]
