"""XBoard itself, on a virtual screen."""

import json

import pytest

XBOARD = "xboard -xlegal -saveSettingsOnExit false -xexit -xanimate -matchPause 10"


@pytest.mark.parametrize("variant", ["chessquito", "chessquito-pawn", "chessquito-king"])
def test_a_match_is_played_and_its_pgn_is_reviewed(run, variant):
    weak = "Skill Level=4,Seed=1"
    run(
        "xvfb-run", "-a", *XBOARD.split(), "-variant", variant, "-mg", "4", "-sgf", "games.pgn",
        "-fcp", "chessquito", "-scp", "chessquito", "-secondOptions", weak,
    )  # fmt: skip
    games = [json.loads(line) for line in run("chessquito", "review", "--json", "games.pgn").splitlines()]
    assert len(games) == 4
    for number, game in enumerate(games):
        assert game["variant"] == (variant.partition("-")[2] or "queen")
        assert game["reason"] is not None, "the rules ended the game"
        perfect, other = ("white", "black") if number % 2 == 0 else ("black", "white")
        assert game["accuracy"][perfect] == 1
        assert game["accuracy"][other] < 1
