import copy
import pickle
import random

import numpy as np
import pytest
from chessquito import BLACK, WHITE, Board, Engine
from chessquito.pettingzoo import env
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper
from support import VARIANTS, python

# Its advice for observations that are not arrays. Every environment with a mask gets it.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
SETTINGS = [
    *({"variant": variant} for variant in VARIANTS),
    {"variant": "king", "king_placement": "first", "quiet_limit": 20},
    {"opponent": 0},
    {"fen": "k2r/4/4/1NK1 b"},
    {"variant": "king", "opponent": 20, "side": BLACK},
]


def play(game, choose, seed=None):
    """Plays one game, and gives each agent's reward."""
    game.reset(seed)
    rewards = {}
    for agent in game.agent_iter():
        observation, rewards[agent], is_over, _, _ = game.last()
        game.step(None if is_over else choose(np.flatnonzero(observation["action_mask"])))
    return rewards


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_pettingzoo_accepts_it(settings):
    api_test(env(**settings), num_cycles=300)
    seed_test(lambda: env(**settings))
    render_test(lambda render_mode: env(render_mode=render_mode, **settings))


@pytest.mark.parametrize("variant", VARIANTS)
def test_masks_observations_and_rewards_follow_the_board(variant):
    game, dice, results = env(variant=variant), random.Random(1), set()
    roles = [variant, "rook", "knight", "bishop"]

    def choose(actions):
        board, seen = game.board, game.observe(game.agent_selection)["observation"]
        moves = game.action_moves()
        assert (list(actions), list(moves.values())) == (list(moves), board.legal_moves)
        for action, move in moves.items():
            piece = move.drop or board.piece_at(move.from_square).piece_type
            assert (piece, move.to_square) == (
                roles[action // 16],
                "abcd"[action % 4] + "1234"[action // 4 % 4],
            )
        pieces = {"abcd"[file] + "1234"[rank]: plane for rank, file, plane in np.argwhere(seen[..., :8])}
        assert pieces == {
            square: roles.index(piece.piece_type) + 4 * (piece.color != board.turn)
            for square, piece in board.piece_map().items()
        }
        assert (seen[..., 8:] == [1, board.is_placing(), 5 - board.halfmove_clock]).all()
        (other,) = set(game.agents) - {game.agent_selection}
        assert not game.observe(other)["action_mask"].any()
        return dice.choice(actions)

    for _ in range(60):
        rewards = play(game, choose)
        score = {"1-0": 1, "0-1": -1, "1/2-1/2": 0}[game.board.result()]
        assert rewards == {"player_0": score, "player_1": -score}
        results.add(score)
    assert results >= {1, -1}


def test_the_best_action_wins_on_time_against_perfect_play():
    game = env(variant="king", opponent=20, side=WHITE)

    def choose(actions):
        values = game.action_values()
        assert sorted(values) == list(actions)
        best = next(iter(values))
        assert values[best] == Engine().value(game.board)
        return best

    assert play(game, choose) == {"player_0": 1}
    assert len(game.board.move_stack) == 16
    assert play(env(opponent=20, side=BLACK), min) == {"player_1": -1}


def test_a_seed_fixes_the_opponent():
    def moves(seed):
        play(game := env(opponent=2), min, seed)
        return game.board.move_stack

    assert moves(1) == moves(np.int64(1)) != moves(2)


def test_a_copy_goes_its_own_way():
    game = env(opponent=3)
    game.reset(1)
    for other in [copy.deepcopy(game), pickle.loads(pickle.dumps(game))]:
        other.step(0)
        assert (len(other.board.move_stack), game.board.move_stack) == (2, [])


@pytest.mark.parametrize("flags", ["truncations", "terminations"])
@pytest.mark.parametrize(("first", "second"), [("player_0", "player_1"), ("player_1", "player_0")])
def test_an_agent_that_is_stopped_from_outside_is_removed(flags, first, second):
    game = env()
    game.reset()
    getattr(game, flags)[first] = True
    if game.agent_selection != first:
        game.step(0)
    with pytest.raises(ValueError, match="the only valid action is None"):
        game.step(1)
    game.step(None)
    assert (game.agents, game.agent_selection, game.last()[1:4]) == ([second], second, (0, False, True))
    game.step(None)
    assert game.agents == []
    assert play(game, min) == play(env(), min)


@pytest.mark.parametrize("settings", [{}, {"opponent": 0}], ids=str)
def test_the_wrapper_makes_an_illegal_action_lose(settings):
    game = TerminateIllegalWrapper(env(**settings), illegal_reward=-1)
    rewards = play(game, lambda actions: 0)
    assert rewards == ({"player_0": -1} if settings else {"player_0": 0, "player_1": -1})
    assert play(game, min) and game.board.is_game_over()


def test_a_game_can_start_from_a_fen():
    usual, once = "r3/4/4/1Q2 b", "r3/4/4/Q3 w"
    game = env(fen=usual, quiet_limit=7)
    game.reset(options={"fen": once, "unknown": 1})
    assert (game.board, game.agent_selection) == (Board(fen=once, quiet_limit=7), "player_0")
    assert game.action_moves()[12] == "a1a4"
    game.step(12)
    assert game.rewards == {"player_0": 1, "player_1": -1}
    for options in [None, {}, {"fen": None}]:
        game.reset(options=options)
        assert (game.board, game.agent_selection) == (Board(fen=usual, quiet_limit=7), "player_1")

    # The opponent moves first, and that ends the game.
    game = env(opponent=20, side=BLACK)
    game.reset(options={"fen": once})
    assert game.last()[1:3] == (-1, True)


@pytest.mark.parametrize(
    ("fen", "message"),
    [("4/4/4/q3 w", "it is over, by elimination"), ("k3/4/4/K3 w", "has no king"), ("4/4 w", "2 ranks")],
)
def test_a_fen_that_cannot_be_played_changes_nothing(fen, message):
    game, twin = env(opponent=0), env(opponent=0)
    for each in [game, twin]:
        each.reset(1)
        each.step(0)
    with pytest.raises(ValueError, match=message):
        game.reset(2, options={"fen": fen})
    for each in [game, twin]:
        each.step(min(each.action_moves()))
    assert game.board.move_stack == twin.board.move_stack
    with pytest.raises(ValueError, match=message):
        env("queen", fen=fen)


def test_bad_input_names_its_cause_and_changes_nothing():
    game = env()
    game.reset()
    game.step(0)
    for action in [0, 64, -1, None]:
        with pytest.raises(ValueError, match=f"action {action} is not legal"):
            game.step(action)
    assert (game.board.move_stack, game.agent_selection) == (["Q@a1"], "player_1")
    for name, value in {"opponent": 21, "side": "black", "render_mode": "video"}.items():
        with pytest.raises(ValueError, match=f"{name} must be .*, not {value!r}"):
            env(**{name: value})


def test_the_package_needs_none_of_the_extra():
    hidden = "import sys; sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None); "
    assert python(hidden + "import chessquito; print(chessquito.Board().perft(1))").stdout == "64\n"
    assert 'its extra "pettingzoo"' in python(hidden + "import chessquito.pettingzoo", status=1).stderr
