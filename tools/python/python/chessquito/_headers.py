"""The dict that `Game.headers` gives."""

from numbers import Real
from typing import Any, Self

from ._native import Board, check_removal, check_tags, quoted


class Headers(dict[str, str]):
    """A game's tags. A change that its PGN would not keep raises ValueError, and changes nothing."""

    # The game sets this. One that was made by calling the class, as dataclasses.asdict does, has none.
    _board: Board | None = None

    def update(self, tags: Any = (), /, **more: Any) -> None:
        changes = _as_text(dict(tags, **more))
        # PGN is read without regard to the case of a name, so a tag replaces its other spellings.
        names = {name.lower() for name in changes}
        replaced = [name for name in self.copy() if name.lower() in names and name not in changes]
        kept = {name: value for name, value in self.copy().items() if name not in replaced}
        self._check(kept | changes)
        for name in replaced:
            super().pop(name, None)
        super().update(changes)

    def __setitem__(self, name: str, value: str | float) -> None:
        self.update({name: value})

    def __ior__(self, tags: Any) -> Self:  # type: ignore[override,misc]
        self.update(tags)
        return self

    def setdefault(self, name: str, default: str | float = "?", /) -> str:
        if name not in self:
            self[name] = default
        return self[name]

    def __delitem__(self, name: str) -> None:
        self.pop(name)

    def pop(self, name: str, /, *default: Any) -> Any:
        if name in self and self._board is not None:
            check_removal(self._board, name)
        return super().pop(name, *default)

    def popitem(self) -> tuple[str, str]:
        if not self:
            raise KeyError("the game has no tags")
        name = next(reversed(self))
        return name, self.pop(name)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy belongs to no game, and so is a plain dict."""
        return dict, (self.copy(),)

    def _replace(self, tags: Any) -> None:
        new = _as_text(dict(tags))
        self._check(new)
        self.clear()
        super().update(new)

    def _check(self, tags: dict[str, str]) -> None:
        if self._board is not None:
            check_tags(self._board, list(self.copy().items()), list(tags.items()))


def _as_text(tags: dict[Any, Any]) -> dict[str, str]:
    for name, value in tags.items():
        if not isinstance(name, str):
            raise TypeError(f"the name of a tag must be a text, not {quoted(name)}")
        if not isinstance(value, str | Real):
            raise TypeError(f"the tag {quoted(name)} must be a text or a number, not {quoted(value)}")
    return {name: str(value) for name, value in tags.items()}
