"""A move is text, so that it can be printed, compared and stored as it is."""

from functools import lru_cache
from typing import Self

from . import _native

_split = lru_cache(maxsize=1024)(_native.split_move)


class Move(str):
    """A drop such as "Q@b2", or a move such as "a1b2". Only a board can say if it is legal."""

    __slots__ = ()
    __module__ = "chessquito"

    def __new__(cls, text: str) -> Self:
        return super().__new__(cls, _split(text)[0])

    @classmethod
    def from_uci(cls, uci: str) -> Self:
        """The same as Move(uci)."""
        return cls(uci)

    def uci(self) -> str:
        """The same as str(move)."""
        return str(self)

    @property
    def from_square(self) -> str | None:
        """Where the piece stands, such as "a1". A drop has none."""
        return _split(self)[1]

    @property
    def to_square(self) -> str:
        """Where the piece lands."""
        return _split(self)[2]

    @property
    def drop(self) -> str | None:
        """The name of the piece that is dropped, or None."""
        return _split(self)[3]
