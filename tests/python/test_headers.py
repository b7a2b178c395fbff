"""The tags of a game: what is kept, and what is refused."""

import copy
import dataclasses
import json
import pickle

import pytest
from chessquito import Board, Engine, Game, read_game, read_games
from support import VARIANTS, random_game

TEXT = '[White "Zoé"]\n[Annotator "A"]\n[Annotator "B"]\n\n1. Q@a1 {A corner} R@d4 *'
FEN = "r3/4/4/Q3[] w - - 0 5"
# Made by the first release. It must load in every later one.
PICKLED = b'cchessquito\nread_game\n(V[White "A"]\\u000a\\u000a1. K@a1 1-0\ntR.'


def won_game():
    """A game that the rules have ended, from a FEN and under a house rule."""
    board = Board(fen=FEN, quiet_limit=7)
    board.push("Qxa4")
    return Game.from_board(board)


def copies(game):
    return [copy.copy(game), copy.deepcopy(game), *(pickle.loads(pickle.dumps(game, n)) for n in [0, 5])]


@pytest.mark.parametrize(
    ("edit", "white", "black"),
    [
        ("game.headers['White'] = 'A'", "A", None),
        ("game.headers['WHITE'] = 'A'", "A", None),
        ("game.headers['Black'] = 7", "Zoé", "7"),
        ("game.headers.update({'White': 'A'}, Black='B')", "A", "B"),
        ("game.headers.update([('Black', 'B')])", "Zoé", "B"),
        ("game.headers |= {'Black': 'B'}", "Zoé", "B"),
        ("game.headers = {'Black': 'B'}", None, "B"),
        ("old = game.headers; game.headers = {}; game.headers = old", "Zoé", None),
        ("assert game.headers.setdefault('Black', 'B') == 'B'", "Zoé", "B"),
        ("assert game.headers.setdefault('White', 'A') == 'Zoé'", "Zoé", None),
        ("del game.headers['White']", None, None),
        ("assert game.headers.pop('White') == 'Zoé' and game.headers.pop('White', 1) == 1", None, None),
        ("assert [game.headers.popitem()[0] for _ in 'ab'] == ['Annotator', 'White']", None, None),
        ("game.headers.clear()", None, None),
    ],
)
def test_every_edit_is_kept(edit, white, black):
    game = read_game(TEXT)
    exec(edit, {"game": game})  # noqa: S102 (Some edits are statements.)
    for other in [game, *copies(game)]:
        review = Engine().review(other)
        assert (review.white, review.black, other.headers) == (white, black, game.headers)
        assert f'[White "{white or "?"}"]\n[Black "{black or "?"}"]\n' in str(other)
        assert str(other) == str(game) and "1. Q@a1 {A corner} 1... R@d4 *" in str(other)


def test_they_are_a_dict_whose_copies_go_their_own_way():
    game = read_game(TEXT)
    headers = game.headers
    assert isinstance(headers, dict) and headers is game.headers
    assert json.loads(json.dumps(headers)) == headers == {"White": "Zoé", "Annotator": "A"}
    (field,) = dataclasses.astuple(dataclasses.make_dataclass("Row", ["headers"])(headers))
    for other in [headers.copy(), field, *copies(headers), *(own.headers for own in copies(game))]:
        assert other == headers
        other["White"] = "A"
    assert headers["White"] == "Zoé"
    assert pickle.loads(PICKLED).headers["White"] == "A"


def test_a_repeated_tag_stays_until_it_is_edited():
    game = read_game(TEXT)
    game.headers["White"] = "A"
    assert '[Annotator "A"]\n[Annotator "B"]\n' in str(game)
    game.headers["Annotator"] = "B"
    assert '[Annotator "A"]' not in str(game) and str(game).count('[Annotator "B"]') == 1


def test_a_result_can_be_recorded_where_the_rules_give_none():
    game = read_game(TEXT)
    game.headers["Result"] = "0-1"
    assert (game.result(), Engine().review(game).termination) == ("0-1", "resignation")
    assert str(game).endswith("R@d4 0-1\n\n")
    del game.headers["Result"]
    assert game.result() == "*"


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("FEN", "r3/4/4/1Q2 w", "would change the game"),
        ("f_en", "r3/4/4/1Q2 w", "would change the game"),
        ("FEN", "", "would change the game"),
        ("FEN", "nonsense", "would change the game"),
        ("SetUp", "0", "would change the game"),
        ("Variant", "king", "would change the game"),
        ("VARIANT", "atomic", "would change the game"),
        ("Variant", 'queen"] [White "A', "would change the game"),
        ("QuietLimit", "5", "it is queen with QuietLimit 7"),
        ("quiet_limit", "5", "would change the game"),
        ("PawnValue", "3", "would change the game"),
        ("King_Placement", "first", "would change the game"),
        ("Result", "0-1", "the game is over"),
        ("result", "*", "the game is over"),
        ("Result", "White won", "must be 1-0, 0-1, 1/2-1/2 or"),
        ("Time Control", "60", "cannot be the name of a tag"),
        ("", "60", "cannot be the name of a tag"),
        ("White", "“A”] B", "would not keep"),
        ("Notes", "long " * 300_000, "would not keep"),
    ],
    ids=lambda text: text[:20],
)
def test_a_tag_that_would_change_the_game_or_be_lost_is_refused(name, value, message):
    game = won_game()
    before = (str(game), game.headers.copy())
    for mistake in [
        lambda: game.headers.__setitem__(name, value),
        lambda: game.headers.update({"Black": "B", name: value}),
        lambda: game.headers.__ior__({name: value}),
        lambda: setattr(game, "headers", {name: value}),
        lambda: game.final_board().pgn(**{name: value}),
    ]:
        with pytest.raises(ValueError, match=message):
            mistake()
        assert (str(game), game.headers) == before


@pytest.mark.parametrize(
    ("tags", "kind", "message"),
    [
        ({"White": "two\nlines"}, ValueError, "would not keep"),
        ({"White": "A", "white": "B"}, ValueError, "would not keep 'B'"),
        ({"VariantMen": "P:fmW"}, ValueError, "would not keep"),
        ({"SetUp": "1"}, ValueError, "would change the game"),
        ({f"Tag{number}": "x" for number in range(300)}, ValueError, "more than 256 tags"),
        ({"White": "\ud800"}, ValueError, "surrogates"),
        ({"White": None}, TypeError, "a text or a number, not None"),
        ({1: "A"}, TypeError, "must be a text, not 1"),
    ],
)
def test_what_pgn_cannot_hold_is_refused(tags, kind, message):
    game = read_game("1. P@a1 *")
    with pytest.raises(kind, match=message):
        game.headers.update(tags)
    assert game.headers == {}


def test_a_tag_may_say_what_is_already_so():
    game, pgn = won_game(), str(won_game())
    tags = {"F_EN": "r3/4/4/Q3 w", "SetUp": 1, "Variant_": "queen", "quiet_limit": 7, "Result": "1-0"}
    assert game.final_board().pgn(**tags) == pgn
    game.headers.update(tags)
    assert str(game) == pgn


@pytest.mark.parametrize("name", ["FEN", "SetUp", "Variant", "QuietLimit", "Result"])
def test_a_tag_that_the_game_needs_cannot_be_removed(name):
    game = won_game()
    for remove in [game.headers.pop, game.headers.__delitem__]:
        with pytest.raises(ValueError, match=f"'{name}' cannot be removed"):
            remove(name)
    assert name in game.headers
    game.headers.clear()
    assert str(game) == str(won_game())


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_board_becomes_a_game(variant):
    board = random_game(1, variant, quiet_limit=9)
    game = Game.from_board(board)
    assert (str(game), game.headers["Result"], game.final_board()) == (board.pgn(), board.result(), board)
    assert board.pgn(**game.headers) == board.pgn()
    board.pop()
    assert game.final_board() != board


def test_each_game_has_its_own_tags():
    first, second = read_games(TEXT + "\n\n" + TEXT)
    second.headers = first.headers
    first.headers["White"] = "A"
    assert second.headers["White"] == "Zoé"


def test_pgn_puts_a_tag_on_one_line():
    assert '[White "two lines"]' in Board().pgn(White="two\nlines")
