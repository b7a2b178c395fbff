"""The list that `Board.legal_moves` gives."""

import copy
import sys
from typing import Any, Self, SupportsIndex

from ._move import Move
from ._native import Board, quoted

_EVERY_MOVE: Any = object()


class LegalMoves(list[Move]):
    """A list of moves, in which one is found by any spelling that its position allows, SAN too."""

    # There is no __init__, which would slow every ply of a play-out. The board sets this itself.
    __slots__ = ("_board",)
    __module__ = "chessquito"
    _board: Board

    def __contains__(self, move: object) -> bool:
        return list.__contains__(self, move) or list.__contains__(self, self._as_listed(move))

    def count(self, move: str = _EVERY_MOVE, /) -> int:
        """How many moves there are, or how often one of them is there."""
        return len(self) if move is _EVERY_MOVE else super().count(self._as_listed(move))

    def index(self, move: str, start: SupportsIndex = 0, stop: SupportsIndex = sys.maxsize, /) -> int:
        try:
            return super().index(self._as_listed(move), start, stop)
        except ValueError:
            raise ValueError(f"{quoted(move)} is not among the moves") from None

    def remove(self, move: str, /) -> None:
        super().remove(self._as_listed(move))

    def copy(self) -> Self:
        return copy.copy(self)

    def __getstate__(self) -> object:
        # Pickle's oldest protocols take slots only from a class that has this method.
        return super().__getstate__()

    def _as_listed(self, move: object) -> Any:
        # A list that was made by calling the class, as dataclasses.asdict does, has no board.
        if list.__contains__(self, move) or not isinstance(move, str) or not hasattr(self, "_board"):
            return move
        try:
            return self._board.parse_san(move) if self._board.is_legal(move) else move
        except UnicodeEncodeError:
            return move
