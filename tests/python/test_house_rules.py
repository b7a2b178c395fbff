"""Each house rule that the engine lists, through Python. A rule that misses the package fails here."""

import dataclasses
import pickle
import re

import pytest
from chessquito import Board, read_game
from chessquito._rules import HouseRules
from support import VARIANTS, run

KEYWORDS = [field.name for field in dataclasses.fields(Board().rules) if field.name != "variant"]


def option(keyword):
    """The name and the values of the engine's option for a keyword."""
    name = keyword.title().replace("_", "")
    line = re.search(f"option name {name} .*", run("chessquito", text="uci\n").stdout)[0]
    if numbers := re.search(r"min (\d+) max (\d+)", line):
        return name, range(int(numbers[1]), int(numbers[2]) + 1)
    return name, line.split(" var ")[1:]


def test_the_stub_lists_the_keywords():
    assert list(HouseRules.__annotations__) == KEYWORDS


@pytest.mark.parametrize("keyword", KEYWORDS)
def test_a_keyword_reaches_the_rules_the_key_the_tags_and_a_pickle(keyword):
    name, values = option(keyword)
    keys_by_variant = []
    for variant in VARIANTS:
        boards = [Board(variant, **{keyword: value}) for value in values]
        keys_by_variant.append(len({board.key() for board in boards}))
        for board, value in zip(boards, values, strict=True):
            assert getattr(board.rules, keyword) == value
            assert pickle.loads(pickle.dumps(board)).rules == board.rules
            assert read_game(board.pgn().encode()).board() == board
    # In each variant, the rule either changes nothing or gives each value its own key.
    assert set(keys_by_variant) - {1} == {len(values)}
    with pytest.raises(ValueError, match="would change the game"):
        Board(**{keyword: values[0]}).pgn(**{name: values[-1]})


def test_keys_are_those_of_the_first_release():
    pawn = Board("pawn", "4/2n1/1P2/4 b - - 3 9", quiet_limit=17, pawn_value=4)
    king = Board("king", "3k/4/1K2/n2B[RNrb] w", king_placement="safe")
    assert Board().key() == 144296075472683536
    assert (pawn.key(), king.key()) == (303482990984970576, 146548596827209744)
