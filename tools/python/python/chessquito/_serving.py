"""One function as a whole engine."""

import os
import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Unpack

from ._native import Board, Limits, Server, quoted
from ._rules import HouseRules

STDIN, STDOUT, STDERR = range(3)


def serve(
    choose: Callable[[Board, Limits], str],
    variant: str = "queen",
    *,
    name: str | None = None,
    author: str = "unknown",
    options: Mapping[str, tuple[int, int, int] | bool | str] | None = None,
    **house_rules: Unpack[HouseRules],
) -> None:
    """Speaks the engine protocols on stdin and stdout, until "quit" or the end of the input.

    choose(board, limits) gets a game that is not over, and returns a move. It may change the board.
    What it raises ends the engine, and so does an illegal move.
    From this call on, all that the process prints goes to stderr, and its stdin is empty.
    The rules are those to start with. By default, the name is that of the script.

    options are the engine's own, which a GUI or a match can set, and choose finds in limits.options.
    Each name has its default: (default, least, most) for a number, True or False, or a string.
    """
    if not callable(choose):
        raise TypeError(f"choose must be a function, not {quoted(choose)}")
    name = name or Path(sys.argv[0]).stem.lstrip("-") or "python"
    if options is None:
        options = {}
    with closing(Server(name, author, options, variant, **house_rules)) as server:
        _redirect_stdio()
        while request := server.next_request():
            board, limits = request
            position = repr(board)
            try:
                server.reply(choose(board, limits))
            except Exception as error:
                error.add_note(f"The engine was asked for a move on {position}.")
                raise


def _redirect_stdio() -> None:
    """Keeps Python, C code and child processes from the protocol's streams.

    It is never undone, since C's buffer is flushed only as the process exits.
    """
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), STDIN)
    os.dup2(STDERR, STDOUT)
    # What was printed earlier and is still in the buffer is diverted too.
    sys.stdout.flush()
    sys.stdout = sys.stderr
