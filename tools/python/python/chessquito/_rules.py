"""The keywords for house rules, wherever a variant is named."""

from typing import TypedDict


class HouseRules(TypedDict, total=False):
    quiet_limit: int
    pawn_value: int
    king_placement: str
