"""Many games as arrays, and the table's value of every action."""

import copy
import pickle
import random
import threading

import chessquito
import numpy as np
import pytest
from chessquito import BLACK, WHITE, Board, Engine, Table
from chessquito.arrays import Batch
from chessquito.pettingzoo import env, raw_env

RULES = [
    ("queen", {}),
    ("pawn", {"quiet_limit": 3, "pawn_value": 0}),
    ("king", {}),
    ("king", {"king_placement": "first", "quiet_limit": 9}),
]
SCORES = {"win": 1, "draw": 0, "loss": -1}


def played(batch, steps):
    for _ in range(steps):
        batch.step(batch.random_actions())
    return batch


@pytest.mark.parametrize(("variant", "house_rules"), RULES)
def test_a_batch_agrees_with_the_environment_step_for_step(variant, house_rules):
    """Over 10,000 games in all."""
    batch = Batch(50, variant, seed=1, **house_rules)
    games = [raw_env(variant, **house_rules) for _ in range(len(batch))]
    for game in games:
        game.reset()
    finished, seen_rewards = 0, set()
    while finished < 2500:
        observed = [game.observe(game.agent_selection) for game in games]
        assert np.array_equal(batch.observation, [own["observation"] for own in observed])
        assert np.array_equal(batch.action_mask, [own["action_mask"] for own in observed])
        actions = batch.random_actions()
        for game, action, reward, is_done in zip(games, actions, *batch.step(actions), strict=True):
            mover = game.agent_selection
            game.step(action)
            assert (reward, is_done) == (game.rewards[mover], game.terminations[mover])
            if is_done:
                finished += 1
                seen_rewards.add(reward)
                game.reset()
    assert seen_rewards == {1, 0, -1}
    assert [batch.board(row).fen() for row in range(len(batch))] == [game.board.fen() for game in games]


@pytest.mark.parametrize(("variant", "house_rules"), RULES)
def test_the_arrays_are_what_the_manual_says(variant, house_rules):
    batch = played(Batch(3000, variant, seed=2, **house_rules), 40)
    roles = [variant, "rook", "knight", "bishop"]

    def place(square):
        return int(square[1]) - 1, "abcd".index(square[0])

    for row in range(0, len(batch), 7):
        board, planes, mask = batch.board(row), np.zeros((4, 4, 11)), np.zeros((4, 4, 4))
        planes[..., 8:] = 1, board.is_placing(), board.rules.quiet_limit - board.halfmove_clock
        for square, piece in board.piece_map().items():
            planes[*place(square), roles.index(piece.piece_type) + 4 * (piece.color != board.turn)] = 1
        for move in board.legal_moves:
            mask[roles.index(move.drop or board.piece_type_at(move.from_square)), *place(move.to_square)] = 1
        assert np.array_equal(batch.observation[row], planes)
        assert np.array_equal(batch.action_mask[row], mask.ravel())


def test_a_seed_fixes_the_games_and_every_legal_action_is_as_likely():
    one, same, other = (played(Batch(3000, seed=seed), 20).observation for seed in (1, 1, 2))
    assert np.array_equal(one, same) and not np.array_equal(one, other)
    batch = Batch.of(["r3/4/4/Q3 w"] * 90_000, seed=1)
    counts = np.bincount(batch.random_actions(), minlength=64)
    assert np.array_equal(counts > 0, batch.action_mask[0]) and abs(counts[counts > 0] - 10_000).max() < 400


def test_a_bad_step_names_its_row_and_changes_nothing():
    batch = played(Batch(2000, seed=1), 9)
    observation, actions = batch.observation.copy(), batch.random_actions()
    for bad in [batch.action_mask[1500].argmin(), -1, 64, 256 + actions[1500]]:
        with pytest.raises(ValueError, match=rf"actions\[1500\]: {bad} is not legal in"):
            batch.step([*actions[:1500], bad, *actions[1501:]])
    for bad in [actions[1:], actions[None], 3, []]:
        with pytest.raises(ValueError, match=r"must have the shape \(2000,\)"):
            batch.step(bad)
    for bad in [actions.astype(float), actions > 0, actions.astype(str)]:
        with pytest.raises(TypeError, match="must be whole numbers"):
            batch.step(bad)
    assert np.array_equal(batch.observation, observation)
    kept = batch.observation
    batch.step(np.repeat(actions.astype(">u2"), 2)[::2])
    assert np.array_equal(kept, observation) and not np.array_equal(batch.observation, observation)


def test_a_batch_starts_and_starts_again_from_given_positions():
    batch = Batch.of(iter([Board("pawn", "r3/4/4/R3 w"), "r3/4/4/R3 b"]))
    assert (batch.rules.variant, repr(batch), batch.board(-1).turn) == ("pawn", "<Batch: 2 of pawn>", BLACK)
    rewards, done = batch.step([16 + 12, 16 + 13])
    assert (rewards.tolist(), done.tolist()) == ([1, 0], [True, False])
    assert (batch.board(0), batch.board(1).turn) == (Board("pawn", "r3/4/4/R3 w"), WHITE)
    assert Batch.of(["k3/4/4/3K w"], quiet_limit=7).rules == Board("king", quiet_limit=7).rules

    over = Batch.of(["4/4/4/q3 w"])
    assert not over.action_mask.any()
    refusals = {
        r"actions\[0\]: 0 is not legal": lambda: over.step(over.random_actions()),
        r"positions\[1\]: the board is for king": lambda: Batch.of([Board("queen"), Board("king")]),
        r"positions\[1\]: ": lambda: Batch.of(["r3/4/4/R3 w", "4/4 w"]),
        "at least one": lambda: Batch.of([]),
        "count must be from 1": lambda: Batch(0),
    }
    for message, call in refusals.items():
        with pytest.raises(ValueError, match=message):
            call()
    with pytest.raises(IndexError, match="a batch of 2 has no row 2"):
        batch.board(2)
    with pytest.raises(TypeError, match=r"positions\[0\] must be a Board or a FEN"):
        Batch.of([3])


def test_threads_step_their_own_batches():
    results = {}
    threads = [
        threading.Thread(target=lambda own=own: results.update({own: played(Batch(5000, seed=1), 50)}))
        for own in range(3)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert all(np.array_equal(results[0].observation, results[own].observation) for own in (1, 2))


@pytest.mark.parametrize(("variant", "memory"), [("queen", None), ("king", 2000)])
def test_the_table_values_every_action_as_the_engine_does(variant, memory):
    table, batch = Table(variant, memory=memory), played(Batch(40_000, variant, seed=3), 60)
    outcomes, plies = table.action_values(batch)
    assert outcomes.shape == plies.shape == (40_000, 64)
    assert not outcomes[batch.action_mask == 0].any() and not plies[outcomes == 0].any()
    game = raw_env(variant)
    for row in range(0, len(batch), 100):
        game.reset(options={"fen": batch.board(row).fen()})
        for action, value in game.action_values().items():
            assert (outcomes[row, action], plies[row, action]) == (SCORES[value.outcome], value.plies or 0)
    with pytest.raises(ValueError, match="the batch is for pawn, and the table for"):
        table.action_values(Batch(1, "pawn"))


def test_too_little_memory_for_a_table_is_refused_at_once():
    with pytest.raises(ValueError, match=r"needs at least 5\d\d MB, not 100"):
        Table(memory=100)


def test_the_environments_opponent_may_be_a_function():
    answers = iter([5, 5, 17])

    def opponent(observation):
        assert observation["observation"][..., 8].all() and observation["action_mask"].any()
        return np.int64(next(answers))

    game = env(opponent=opponent, side=BLACK)
    game.reset()
    with pytest.raises(ValueError, match="the opponent's action 5 is not legal"):
        game.step(0)
    assert game.board.move_stack == ["Q@b2"]
    game.step(0)
    assert game.board.move_stack == ["Q@b2", "Q@a1", "R@b1"]


def test_advice_is_decoded_and_an_older_pickle_has_none():
    board = Board(fen="3r/3R/1q2/2B1 b")
    board.push("b2c3")
    why = Engine().review(board).moves[0].why
    assert isinstance(why.advice, chessquito.Advice) and why.advice.played_marks.arrows == [["d3", "c3"]]
    assert (why.advice.rule, why.advice.better) == ("count-exchange", "b2c2")
    del vars(why)["advice"]
    assert pickle.loads(pickle.dumps(why)).advice is None


def test_house_rules_that_a_board_does_not_have_are_refused():
    with pytest.raises(ValueError, match=r"positions\[0\]: the board is for queen, and the batch for .*10"):
        Batch.of([Board()], quiet_limit=10)
    with pytest.raises(ValueError, match=r"positions\[0\]"):
        Batch.of(["r3/4/4/R3 w - - QuietLimit 3;"], quiet_limit=10)
    board = Board("pawn", quiet_limit=10, pawn_value=2)
    assert Batch.of([board], quiet_limit=10).rules == board.rules


@pytest.mark.parametrize(("variant", "house_rules"), RULES)
@pytest.mark.parametrize("protocol", [None, 0, pickle.HIGHEST_PROTOCOL])
def test_a_copy_goes_its_own_way_from_the_same_random_state(variant, house_rules, protocol):
    starts = chessquito.random_positions(variant, plies=9, count=300, seed=1, **house_rules)
    batch, outer_state = played(Batch.of(starts, seed=4), 7), random.getstate()
    twin = copy.deepcopy(batch) if protocol is None else pickle.loads(pickle.dumps(batch, protocol))
    assert random.getstate() == outer_state and twin.rules == batch.rules
    before = batch.observation
    played(twin, 40)
    assert np.array_equal(batch.observation, before)
    played(batch, 40)
    assert [twin.board(row).fen() for row in range(300)] == [batch.board(row).fen() for row in range(300)]


def test_a_damaged_or_later_pickle_of_a_batch_is_refused():
    batch = Batch(2)
    version, rules, starts, positions, seed = batch.__reduce__()[2]
    for state, message in [
        ((2, rules, starts, positions, seed), "has version 2"),
        ((version, rules, starts, "", seed), "a position for each start"),
        ((version, rules, "", "", seed), "a position for each start"),
        ((version, rules, starts, "4/4 w", seed), "2 ranks"),
    ]:
        with pytest.raises(ValueError, match=message):
            batch.__setstate__(state)
    assert len(batch) == 2


def test_an_array_belongs_to_its_caller():
    batch = Batch(3000, seed=1)
    for _ in range(3):
        batch.action_mask[:] = 0
        batch.observation[:] = 7
    assert batch.action_mask.all() and not batch.observation[..., :8].any()
    game = raw_env()
    game.reset()
    arrays = [batch.observation, batch.action_mask, *batch.step(batch.random_actions())]
    for array in [*arrays, batch.random_actions(), *game.observe("player_0").values()]:
        assert array.base is None and array.flags.owndata and array.flags.writeable
