import random
import subprocess
import sys
from pathlib import Path

from chessquito import Board

REPOSITORY = Path(__file__).parents[2]
VARIANTS = ["queen", "pawn", "king"]


def run(*command, text="", status=0, **options):
    words = [str(word) for word in command]
    done = subprocess.run(
        words, input=text, capture_output=True, text=True, timeout=300, check=False, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def python(code, **options):
    return run(sys.executable, "-c", code, **options)


def vectors(name):
    """The rules of each line of a file in tests/data, as keywords, and its other fields."""
    lines = (REPOSITORY / "tests/data" / name).read_text().splitlines()
    rows = [line.split("; ") for line in lines if line and not line.startswith("#")]
    assert rows
    names = ["variant", "quiet_limit", "pawn_value", "king_placement"]
    return [(dict(zip(names, rules.split(), strict=True)), *fields) for rules, *fields in rows]


def spelled(value):
    return "draw" if value.outcome == "draw" else f"{value.outcome}:{value.plies}"


def random_game(seed, variant="queen", plies=999, **house_rules):
    board, dice = Board(variant, **house_rules), random.Random(seed)
    while (moves := board.legal_moves) and len(board.move_stack) < plies:
        board.push(dice.choice(moves))
    return board
