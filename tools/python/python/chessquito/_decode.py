"""Turns the library's JSON into the classes of `answers`, by their type hints."""

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from . import answers
from ._move import Move

Decoder = Callable[[Any], Any]


def decode(class_name: str, text: str) -> Any:
    return _decoder(getattr(answers, class_name))(json.loads(text))


@cache
def _decoder(kind: Any) -> Decoder:
    origin = get_origin(kind) or kind
    if origin in (Union, UnionType):
        (present,) = (_decoder(part) for part in get_args(kind) if part is not NoneType)
        return lambda data: None if data is None else present(data)
    if origin is list:
        item = _decoder(get_args(kind)[0])
        return lambda data: [item(each) for each in data]
    if isinstance(origin, type) and is_dataclass(origin):
        fields = {name: _decoder(hint) for name, hint in get_type_hints(origin).items()}
        return lambda data: origin(**{name: fields[name](value) for name, value in data.items()})
    if kind is Move:
        return cache(Move)
    if kind is bool:
        # A colour is a bool too.
        return lambda data: data in (True, "white")
    return lambda data: data
