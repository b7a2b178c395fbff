"""Games from PGN, or from any other text that the programs read."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from typing import Protocol, Unpack

from ._native import Game, Games, quoted
from ._rules import HouseRules


class File(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


Source = str | bytes | os.PathLike[str] | File


def read_games(
    source: Source,
    variant: str | None = None,
    *,
    language: str = "en",
    on_error: Callable[[ValueError], object] | None = None,
    **house_rules: Unpack[HouseRules],
) -> Iterator[Game]:
    """The games of a text, a pathlib.Path or an open file, one at a time.

    A game's own tags override the house rules. The language "fr" is for French piece letters.
    A bad game raises ValueError. With on_error, that is given the error, and reading goes on.
    """
    with _opened(source) as file:
        for game in Games(file, variant, language, **house_rules):
            if isinstance(game, Game):
                yield game
                continue
            if isinstance(source, str) and os.path.isfile(source):
                game.add_note("A str is read as it stands. For the file of that name, give a pathlib.Path.")
            if on_error is None:
                raise game
            on_error(game)


def read_game(
    source: Source, variant: str | None = None, *, language: str = "en", **house_rules: Unpack[HouseRules]
) -> Game:
    """As read_games, for a source that has exactly one game."""
    games = list(islice(read_games(source, variant, language=language, **house_rules), 2))
    if len(games) != 1:
        raise ValueError("the text holds " + ("more than one game: use read_games" if games else "no game"))
    return games[0]


# Pickled games name it, so the name must outlive this file.
read_game.__module__ = "chessquito"


def _opened(source: Source) -> AbstractContextManager[File]:
    if isinstance(source, str):
        return io.StringIO(source)
    if isinstance(source, bytes):
        return io.BytesIO(source)
    if isinstance(source, os.PathLike):
        return open(source, "rb")
    if not hasattr(source, "read"):
        raise TypeError(f"the source must be a text, a Path or an open file, not {quoted(source)}")
    return nullcontext(source)
