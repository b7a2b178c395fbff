"""Copies and pickles the attributes that a subclass of Board adds, without calling its __init__.

Pickles name this module, `restore` and `set_attributes`, so those names must stay.
"""

import copy
from typing import Any

from ._native import Board


def reduce(board: Board, game: tuple[object, ...]) -> tuple[Any, ...]:
    """The game goes apart from the state, so that a subclass's own __getstate__ cannot lose it."""
    return restore, (type(board), game), board.__getstate__(), None, None, set_attributes


def restore(kind: type[Board], game: tuple[object, ...]) -> Board:
    board = Board.__new__(kind)
    Board.__setstate__(board, game)
    return board


def copy_attributes(original: Board, new: Board, memo: dict[int, Any] | None) -> None:
    """With the memo of a deep copy, the values are copied too."""
    state = original.__getstate__()
    if memo is not None:
        memo[id(original)] = new
        state = copy.deepcopy(state, memo)
    if state is not None:
        set_attributes(new, state)


def set_attributes(board: Board, state: Any) -> None:
    if type(board).__setstate__ is not Board.__setstate__:
        board.__setstate__(state)
        return
    # The state of an object with __slots__ is a pair.
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    if attributes:
        vars(board).update(attributes)
    for name, value in slots.items():
        setattr(board, name, value)
