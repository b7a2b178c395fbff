"""The speed of the package. Rivals take turns, and each figure is the median of its rounds."""

import random
import statistics
import time

import chessquito
import pyffish
from support import REPOSITORY, VARIANTS

ROUNDS = 5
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
    boards = chessquito.random_positions(variant, plies=9, count=200, seed=1)
    engines = [chessquito.Engine(), chessquito.Engine(chessquito.Table(variant))]
    calls = [call for engine in engines for call in (engine.value, engine.analyse)]
    rates = medians(*[lambda call=call: len(list(map(call, boards))) for call in calls])
    print(f"{variant}, µs for value and analyse, then with a table:", *[round(1e6 / own) for own in rates])


pyffish.load_variant_config((REPOSITORY / "docs/fairy-stockfish.ini").read_text())
for part in [play_outs, tables, single_calls]:
    for each in VARIANTS:
        part(each)
