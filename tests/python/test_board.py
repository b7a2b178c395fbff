import copy
import dataclasses
import json
import pickle
import random
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from chessquito import BLACK, WHITE, Board, Move, Piece, Rules, read_game
from support import VARIANTS, random_game

# Made by the first release. It must load in every later one.
PICKLED = (
    b"cchessquito\nBoard\n(tR(I1\n"
    b'V{"variant":"king","quiet_limit":7,"pawn_value":1,"king_placement":"first"}\n'
    b"V4/4/4/4[KRNBkrnb] w - - 0 1\nVK@b2 K@d4\ntb."
)


def test_a_board_tells_what_stands_where():
    board = Board("king", king_placement="first")
    board.push("K@b2")
    assert board.fen() == "4/4/1K2/4[RNBkrnb] b - - 0 1"
    assert board.rules == Rules("king", 5, 1, "first")
    assert (board.turn, board.is_placing(), board.is_check()) == (BLACK, True, False)
    king = board.piece_at("b2")
    assert (king.color, king.piece_type, king.value, king.symbol()) == (WHITE, "king", 0, "K")
    assert (board.piece_map(), board.piece_at("a1")) == ({"b2": king}, None)
    assert pickle.loads(pickle.dumps(king)) == copy.deepcopy(king) == king != board.hand(BLACK)[0]
    assert [piece.symbol() for piece in board.hand(BLACK)] == list("krnb")
    assert (board.peek(), board.pop(), board) == ("K@b2", "K@b2", board.root())

    board = Board(fen="r3/4/4/Q3 w - - 2 9")
    assert (board.material(WHITE), board.material(BLACK), board.halfmove_clock, board.fullmove_number) == (
        5,
        4,
        2,
        9,
    )
    assert (board.is_capture("a1a4"), board.is_capture("Qb1"), board.is_legal("a1b3")) == (True, False, False)
    assert board.variation_san(["a1b1", "a4a1"]) == "9. Qb1 Ra1"


def test_a_move_is_its_spelling():
    drop, step = Move("q@B2"), Move.from_uci("a1-b2")
    assert (str(drop), drop.drop, drop.from_square, drop.to_square) == ("Q@b2", "queen", None, "b2")
    assert (step.uci(), step.drop, step.from_square, step.to_square) == ("a1b2", None, "a1", "b2")
    assert json.dumps([drop, step]) == '["Q@b2", "a1b2"]'
    assert (
        type(pickle.loads(pickle.dumps(drop)))
        is type(copy.deepcopy(drop))
        is type(Board().legal_moves[0])
        is Move
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_games_come_back_from_every_form(variant):
    for seed in range(100):
        board = random_game(seed, variant, quiet_limit=3 + seed % 5, pawn_value=seed % 6)
        replay = board.root()
        for move in board.move_stack:
            assert Board(variant, replay.fen(), quiet_limit=3 + seed % 5, pawn_value=seed % 6) == replay
            assert replay.push_san(replay.san(move)) == move
        forms = [replay, pickle.loads(pickle.dumps(board)), read_game(board.pgn()).final_board()]
        for other in [*forms, board.copy(), copy.copy(board), copy.deepcopy(board)]:
            assert (other, hash(other), other.move_stack) == (board, hash(board), board.move_stack)
            other.pop()
            assert other != board


def test_a_legal_move_is_found_by_any_spelling():
    board = Board(fen="r3/4/4/Q3 w")
    moves, texts = board.legal_moves, ["Qb2", "a1b2", "A1-B2", "Qxa4", "♕a4+", "Qb3", "Ra3", "Q@b2", ""]
    legal = [board.is_legal(text) for text in texts]
    assert legal == [True] * 5 + [False] * 4
    board.push("Qb1")
    pickled = [pickle.loads(pickle.dumps(moves, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for other in [moves.copy(), copy.copy(moves), copy.deepcopy(moves), *pickled, moves]:
        assert [text in other for text in texts] == legal
        assert (other.count(), other.count("Qb2"), other.count(None)) == (9, 1, 0)
        assert other[other.index("Qb2")] == "a1b2"
        other.remove("Qb2")
        assert ("Qb2" in other, "a1b2" in other, other.count()) == (False, False, 8)
    assert not any(odd in moves for odd in [None, 7, [], "\ud800"])


def test_the_legal_moves_are_a_list():
    moves = Board().legal_moves
    assert isinstance(moves, list) and json.loads(json.dumps(moves)) == moves == list(moves)
    assert repr(moves) == repr(list(moves))
    (field,) = dataclasses.astuple(dataclasses.make_dataclass("Row", ["moves"])(moves))
    assert field == moves and "Q@a1" in field and "a1a2" not in field


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_names_of_python_chess_agree_with_the_rest(variant):
    reasons, squares = set(), [file + rank for file in "abcd" for rank in "1234"]
    for seed in range(200):
        board = Board(variant)
        for move in random_game(seed, variant).move_stack:
            san, checks, mates = board.san(move), board.gives_check(move), board.gives_checkmate(move)
            assert (checks, mates) == (san[-1] in "+#", san[-1] == "#")
            assert board.uci(san) == board.parse_uci(move) == move
            assert move.drop or board.find_move(move.from_square, move.to_square) == move
            assert (board.san_and_push(move), board.uci(move)) == (san, move)
            assert (board.is_check(), board.is_checkmate()) == (checks, mates)
            assert board.ply() == len(board.move_stack)
        ending, pieces = board.outcome(claim_draw=True), board.piece_map()
        assert board.is_game_over(claim_draw=True) and board.result(claim_draw=True) == ending.result
        assert board.is_stalemate() == (ending.reason == "stalemate")
        assert board.piece_count() == len(pieces)
        assert [(board.piece_type_at(square), board.color_at(square)) for square in squares] == [
            (pieces[square].piece_type, pieces[square].color) if square in pieces else (None, None)
            for square in squares
        ]
        assert all(board.pieces(own.piece_type, own.color) == {square} for square, own in pieces.items())
        reasons.add(ending.reason)
    assert variant != "king" or reasons >= {"checkmate", "quiet-limit"}


def test_a_board_can_start_again():
    board = Board("king", quiet_limit=9)
    board.push("K@b2")
    assert (board.king(WHITE), board.king(BLACK), board.pieces("rook", WHITE)) == ("b2", None, set())
    assert board.board_fen() == "4/4/1K2/4"
    with pytest.raises(ValueError, match="the king variant has no queen"):
        board.set_fen("r3/4/4/Q3 w")
    assert board.move_stack == ["K@b2"]
    board.set_fen("k3/4/2K1/3R b - - 0 9")
    assert (board.move_stack, board.ply(), board.rules.quiet_limit) == ([], 17, 9)
    assert (board.is_stalemate(), board.is_checkmate()) == (False, False)
    board.set_fen("k3/1R2/2K1/4 b")
    assert (board.is_stalemate(), board.is_checkmate()) == (True, False)
    board.reset()
    assert (board, board.move_stack, board.ply()) == (Board("king", quiet_limit=9), [], 0)


def test_a_copy_keeps_as_many_moves_as_asked():
    board = random_game(1, plies=9)
    moves = board.move_stack
    for stack, kept in [(True, moves), (False, []), (0, []), (1, moves[8:]), (3, moves[6:]), (99, moves)]:
        other = board.copy(stack=stack)
        assert (other.fen(), other.move_stack) == (board.fen(), kept)
    board.clear_stack()
    assert (board, board.root(), board.move_stack, board.ply()) == (other, other, [], 9)


def test_keys_are_equal_exactly_when_positions_are():
    dice, by_key, by_position = random.Random(1), {}, {}
    for seed in range(6000):
        board = random_game(
            seed, dice.choice(VARIANTS), dice.randrange(25), quiet_limit=dice.choice([1, 17, 20])
        )
        position = (board.rules, board.fen().rsplit(" ", 1)[0])
        assert by_key.setdefault(board.key(), position) == position
        assert by_position.setdefault(position, board.key()) == board.key() < 2**63
    assert 3000 < len(by_key) < 6000
    assert Board("queen", pawn_value=3) == Board() != Board("pawn") != Board("pawn", pawn_value=3)
    assert Board() != Board().fen()


def test_a_pickle_has_a_version():
    board = pickle.loads(PICKLED)
    assert (board.rules, board.move_stack) == (Rules("king", 7, 1, "first"), ["K@b2", "K@d4"])
    with pytest.raises(ValueError, match="has version 2, and this release reads version 1"):
        pickle.loads(PICKLED.replace(b"I1", b"I2"))


@pytest.mark.parametrize("plies", [0, 3, 8, 11, 999])
def test_a_board_draws_each_piece_once(plies):
    board = random_game(1, "pawn", plies)
    assert board.svg() == board._repr_svg_()
    picture = ElementTree.fromstring(board._repr_svg_())
    pieces = [*board.piece_map().values(), *board.hand(WHITE), *board.hand(BLACK)]
    drawn = [(use.get("href"), use.get("class") == "white") for use in picture.findall(".//{*}use[@class]")]
    assert sorted(drawn) == sorted((f"#{piece.piece_type}", piece.color) for piece in pieces)
    assert {f"#{part.get('id')}" for part in picture.iter()} >= {name for name, _ in drawn}


def test_a_picture_takes_arrows_squares_and_a_size():
    arrows = [("a1", "d4"), ["b2", "b2", "#c00"], SimpleNamespace(tail="a4", head="a1", color="blue")]
    picture = ElementTree.fromstring(Board().svg(arrows=iter(arrows), squares={"c3"}, size=400))
    assert (picture.get("width"), picture.get("height")) == ("400", "400")
    drawn = [(group.get("color"), group[0].get("class")) for group in picture.findall(".//{*}g[@color]")]
    assert drawn == [("green", "arrow own"), ("#c00", "ring own"), ("blue", "arrow own")]
    assert picture.find(".//{*}g[@color]")[0].get("transform") == "translate(10 70) rotate(-45.0)"
    assert [cross.get("d")[:6] for cross in picture.findall(".//{*}path[@class='cross']")] == ["M50 30"]


@pytest.mark.parametrize(
    ("mistake", "kind", "message"),
    [
        (lambda: Board().svg(arrows=[("a1", "b2", 'red"><script>')]), ValueError, "is not a colour"),
        (lambda: Board().svg(arrows=[("a1", "e5")]), ValueError, "'e5' is not a square"),
        (lambda: Board().svg(arrows=("a1", "b2")), TypeError, "an arrow must be a pair"),
        (lambda: Board().svg(squares=[0]), TypeError, "a square must be a name"),
        (lambda: Board().svg(squares="a1"), TypeError, "squares must be a list"),
        (lambda: Board().svg(size=0), ValueError, "size must be from 1"),
        (lambda: Board("chess"), ValueError, 'queen, pawn or king, not "chess"'),
        (lambda: Board("r3/4/4/Q3 w"), ValueError, "give a position as fen="),
        (lambda: Board(fen="4/4 w"), ValueError, '"4/4 w": it has 2 ranks'),
        (lambda: Board("king", "r3/4/4/Q3 w"), ValueError, "the king variant has no queen"),
        (lambda: Board(quiet_limit=10**30), ValueError, "from 1 to 20, not"),
        (lambda: Board(pawn_value=-1), ValueError, 'from 0 to 5, not "-1"'),
        (lambda: Board(king_placement="last"), ValueError, 'free, safe or first, not "last"'),
        (lambda: Board(quiet=3), TypeError, "unexpected keyword argument 'quiet'"),
        (lambda: Board().push("a1a2"), ValueError, '"a1a2": no piece moves until all eight are placed'),
        (lambda: Board().push("Q@e5"), ValueError, '"Q@e5": not a drop'),
        (lambda: Board().push("\ud800"), ValueError, "surrogates"),
        (lambda: Board().push(None), TypeError, "None"),
        (lambda: Board().san("K@a1"), ValueError, "the queen variant has no king"),
        (lambda: Board().variation_san("Q@a1"), TypeError, "a list or another iterable, not 'Q@a1'"),
        (lambda: Board().pop(), IndexError, "no move has been played"),
        (lambda: Board().piece_at("e1"), ValueError, "'e1' is not a square"),
        (lambda: Board().perft(-1), ValueError, "depth must be from 0 to 255, not -1"),
        (lambda: Board().perft(1.5), TypeError, "depth must be a whole number, not 1.5"),
        (lambda: Board().pgn(**{'a"]': 1}), ValueError, "cannot be the name of a tag"),
        (lambda: Board().copy(stack=-1), ValueError, "stack must be from 0 to"),
        (lambda: Board().find_move("a1", "a2"), ValueError, "no piece moves until"),
        (lambda: Board().gives_check("a1a2"), ValueError, "no piece moves until"),
        (lambda: Board().uci("Qb2"), ValueError, "no piece moves until"),
        (lambda: Board().pieces("castle", WHITE), ValueError, "one of queen, .*, not 'castle'"),
        (lambda: Piece("rook", WHITE, 256), ValueError, "value must be from 0 to 255, not 256"),
        (lambda: pickle.loads(PICKLED.replace(b":7", b":0")), ValueError, "rules that do not exist"),
        (lambda: Move("Rxa3"), ValueError, "'Rxa3': not a drop"),
    ],
)
def test_bad_input_names_its_cause(mistake, kind, message):
    with pytest.raises(kind, match=message):
        mistake()
