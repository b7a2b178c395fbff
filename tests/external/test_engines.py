"""Other programs that know the game or the protocol."""

import json
import random
import shlex
import sys

import pyffish
import pytest

VARIANTS = {"queen": "chessquito", "pawn": "chessquito-pawn", "king": "chessquito-king"}


def test_python_chess_analyses_and_plays_a_game(run, repository):
    *lines, game = run(sys.executable, repository / "docs/with_python_chess.py").splitlines()
    analysis = json.loads(run("chessquito", "analyse", "--json"))
    assert lines == [f"{mv['move']} #+{mv['plies'] // 2 + 1}" for mv in analysis["moves"][:3]]
    assert len(game.split()) == analysis["plies"]
    assert run("chessquito", text=f"position moves {game}\nstatus\n").startswith("status 1-0")


@pytest.mark.parametrize("variant", VARIANTS)
def test_legal_moves_equal_those_of_pyffish(run, repository, variant):
    pyffish.load_variant_config((repository / "docs/fairy-stockfish.ini").read_text())
    name, dice = VARIANTS[variant], random.Random(1)
    questions, expected = [], []
    for _ in range(150):
        moves = []
        # Twenty plies after placement cannot pass a quiet limit of 20.
        while len(moves) < 28:
            legal = pyffish.legal_moves(name, pyffish.start_fen(name), moves)
            # In check, pyffish also lets a piece move during placement.
            legal = sorted(move for move in legal if "@" in move or len(moves) >= 8)
            questions.append(f"position moves {' '.join(moves)}\nlegal\n")
            expected.append(legal)
            if not legal:
                break
            moves.append(dice.choice(legal))
    flags = ["--variant", variant, "--quiet-limit", "20", "--king-placement", "safe"]
    answers = run("chessquito", *flags, text="".join(questions)).splitlines()
    assert len(expected) > 1000
    for question, answer, legal in zip(questions, answers, expected, strict=True):
        assert sorted(answer.split()[1:]) == legal, question


def play(run, tmp_path, *arguments):
    run("chessquito-match", "chessquito", *arguments, "--games", "20", "--json", "match.json")
    match = json.loads((tmp_path / "match.json").read_text())
    assert [game["detail"] for game in match["games"] if "detail" in game] == []
    return match


def test_fairy_stockfish_plays_the_recipes_as_they_are_printed(run, repository, tmp_path):
    section = (repository / "docs/guis.md").read_text().split("## Fairy-Stockfish")[1]
    recipes = section.split("```")[1].replace("\\\n", "").splitlines()[1:]
    (tmp_path / "docs").symlink_to(repository / "docs")
    assert len(recipes) == 2
    for recipe in recipes:
        run("sh", "-c", f"{recipe} --json match.json")
        match = json.loads((tmp_path / "match.json").read_text())
        assert [game["detail"] for game in match["games"] if "detail" in game] == []
        assert match["pairings"][0]["wins"] > 0


@pytest.mark.parametrize("placement", ["free", "safe", "first"])
def test_the_example_engine_knows_the_house_rules_and_fen(run, repository, tmp_path, placement):
    example = shlex.join([sys.executable, str(repository / "tools/match/example_engine.py")])
    rules = ["--king-placement", placement, "--quiet-limit", "3", "--pawn-value", "4"]
    assert "FAIL" not in run("chessquito-match", "check", example, *rules)
    (tmp_path / "openings").write_text("3k/4/4/KR2[NBrnb] b\n1K2/Bb2/1Nkr/R3 b moves d2d1\n")
    play(run, tmp_path, example, "--openings", "openings", "--depth", "2", *rules)


def test_the_example_engine_passes_the_check_and_plays(run, repository, tmp_path):
    example = shlex.join([sys.executable, str(repository / "tools/match/example_engine.py")])
    assert "ok    king: lists the legal moves" in run("chessquito-match", "check", example)
    for variant in VARIANTS:
        match = play(run, tmp_path, example, "--variant", variant, "--depth", "4")
        assert match["pairings"][0]["second"] == "example_engine.py"
