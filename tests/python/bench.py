"""The speed of the package. Rivals take turns, and each figure is the median of its rounds."""

import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import chessquito
import jax
import numpy as np
import pgx
import pgx.experimental
import pyffish
from chessquito.arrays import Batch
from chessquito.pettingzoo import env
from support import REPOSITORY, VARIANTS

ROUNDS = 5
GAMES = 4096
NAMES = {"queen": "chessquito", "pawn": "chessquito-pawn", "king": "chessquito-king"}


def rate(work):
    """How many things a second `work` does, where it returns their number."""
    count, start = 0, time.perf_counter()
    while time.perf_counter() - start < 0.5:
        count += work()
    return count / (time.perf_counter() - start)


def medians(*works):
    return map(statistics.median, zip(*[[rate(work) for work in works] for _ in range(ROUNDS)], strict=True))


def play_outs(variant):
    name, dice = NAMES[variant], random.Random(1)
    start = pyffish.start_fen(name)

    def ours():
        board = chessquito.Board(variant)
        while moves := board.legal_moves:
            board.push(dice.choice(moves))
        return len(board.move_stack)

    # It has no board object, so it takes a list of moves, or a FEN. It does not know the ending by
    # points, so its games stop at 20 plies, which is about the length of ours.
    def with_moves():
        played = []
        while len(played) < 20 and (moves := pyffish.legal_moves(name, start, played)):
            played.append(dice.choice(moves))
        return len(played)

    def with_fens():
        fen, plies = start, 0
        while plies < 20 and (moves := pyffish.legal_moves(name, fen, [])):
            fen, plies = pyffish.get_fen(name, fen, [dice.choice(moves)]), plies + 1
        return plies

    own, *others = medians(ours, with_moves, with_fens)
    print(f"{variant}: {own:,.0f} moves a second; pyffish {max(others):,.0f}; {own / max(others):.0f} times")


def tables(variant):
    table = chessquito.Table(variant)
    for plies in [8, 11]:
        boards = chessquito.random_positions(variant, plies=plies, count=300_000, seed=1)
        works = [
            lambda given=given: len(table.values(given)) for given in (boards, [own.fen() for own in boards])
        ]
        print("{}, ply {}: {:,.0f} boards a second, or {:,.0f} FENs".format(variant, plies, *medians(*works)))


def single_calls(variant):
    chessquito.set_table_memory(0)
    boards = chessquito.random_positions(variant, plies=9, count=200, seed=1)
    engines = [chessquito.Engine(), chessquito.Engine(chessquito.Table(variant))]
    calls = [call for engine in engines for call in (engine.value, engine.analyse)]
    rates = medians(*[lambda call=call: len(list(map(call, boards))) for call in calls])
    print(f"{variant}, µs for value and analyse, then with a table:", *[round(1e6 / own) for own in rates])


def connect_four():
    """Random steps of pgx, compiled as one call, in which finished games start again."""
    game = pgx.make("connect_four")
    state = jax.vmap(game.init)(jax.random.split(jax.random.key(1), GAMES))
    step = jax.vmap(pgx.experimental.auto_reset(game.step, game.init))

    @jax.jit
    def advance(state, key):
        key, for_actions, for_games = jax.random.split(key, 3)
        actions = pgx.experimental.act_randomly(for_actions, state.legal_action_mask)
        return step(state, actions, jax.random.split(for_games, GAMES)), key

    carried = advance(state, jax.random.key(2))

    def work():
        nonlocal carried
        carried = jax.block_until_ready(advance(*carried))
        return GAMES

    return work


def steps(variant):
    batch, game, dice = Batch(GAMES, variant, seed=1), env(variant), random.Random(1)

    def batched():
        batch.step(batch.random_actions())
        return min(len(batch.observation), len(batch.action_mask))

    def single():
        game.reset()
        while not (last := game.last())[2]:
            game.step(dice.choice(last[0]["action_mask"].nonzero()[0]))
        return len(game.board.move_stack)

    ours, theirs, alone = medians(batched, connect_four(), single)
    print(f"{variant}: {ours:,.0f} steps a second; pgx {theirs:,.0f}; {ours / theirs:.1f} times")
    print(f"{variant}: the environment makes {alone:,.0f}")


def random_reads(megabytes):
    """Independent reads of single bytes from a block of that size, on two threads."""
    block = np.ones(megabytes * 1_000_000, np.uint8)
    places = np.random.default_rng(1).integers(len(block), size=(2, 4_000_000))

    def work():
        with ThreadPoolExecutor(2) as pool:
            return sum(map(len, pool.map(block.take, places)))

    return work


def action_values(variant):
    games, boards = Batch(GAMES, variant, seed=1), []
    for ply in range(100):
        games.step(games.random_actions())
        if ply >= 84:
            boards += map(games.board, range(GAMES))
    batch = Batch.of(boards)
    large = 4000 if variant == "pawn" else 2000
    tables = [chessquito.Table(variant), chessquito.Table(variant, memory=large)]
    works = [lambda table=table: len(table.action_values(batch)[0]) for table in tables]
    usual, most, reads = medians(*works, random_reads(large))
    actions = batch.action_mask.sum() / len(batch)
    print(f"{variant}: {usual:,.0f} positions a second, or {most:,.0f} in {large} MB")
    print(f"{variant}: {actions:.1f} actions a position; {reads:,.0f} random reads a second")


pyffish.load_variant_config((REPOSITORY / "docs/fairy-stockfish.ini").read_text())
wanted = sys.argv[1:]
for part in [play_outs, tables, single_calls, steps, action_values]:
    if not wanted or part.__name__ in wanted:
        for each in VARIANTS:
            part(each)
