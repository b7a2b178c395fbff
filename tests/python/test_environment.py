import copy
import pickle
import random

import numpy as np
import pytest
from chessquito import BLACK, WHITE, Engine
from chessquito.pettingzoo import env
from pettingzoo.test import api_test, render_test, seed_test
from support import VARIANTS, python

# Its advice for observations that are not arrays. Every environment with a mask gets it.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
SETTINGS = [
    *({"variant": variant} for variant in VARIANTS),
    {"variant": "king", "king_placement": "first", "quiet_limit": 20},
    {"opponent": 0},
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
