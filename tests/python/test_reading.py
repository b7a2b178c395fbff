import gzip
import io
import pickle

import pytest
from chessquito import Board, read_game, read_games
from support import REPOSITORY, run

TEXT = (
    '[White "Zoé"]\n[QuietLimit "7"]\n\n1. K@a1 {A corner} R@d4 (1... N@b3) 1-0\n\n[Event "?"]\n\n1. P@b2 *\n'
)


def test_a_game_keeps_all_that_it_had():
    game, other = read_games(TEXT)
    assert (game.headers["White"], game.result(), game.mainline_moves()) == ("Zoé", "1-0", ["K@a1", "R@d4"])
    assert (game.board(), other.board()) == (Board("king", quiet_limit=7), Board("pawn"))
    assert "1. K@a1 {A corner} 1... R@d4" in str(game) and "N@b3" in str(game)
    assert str(pickle.loads(pickle.dumps(game))) == str(game)


def test_a_tag_stays_text():
    name = 'a"]\\ [Result "0-1"]'
    game = read_game(Board().pgn(White=name, Round=3))
    assert (game.headers["White"], game.headers["Round"], game.result()) == (name, "3", "*")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_source_reads_the_same(tmp_path, encoding):
    saved = (TEXT * 500).replace("\n", "\r\n").encode(encoding)
    path = tmp_path / "games.pgn"
    path.write_bytes(saved)
    with path.open(encoding=encoding) as text, gzip.open(io.BytesIO(gzip.compress(saved))) as packed:
        for source in [path, saved, text, packed]:
            assert list(map(str, read_games(source))) == list(map(str, read_games(TEXT))) * 500


def test_another_code_page_is_refused_unless_the_file_is_opened_in_it(tmp_path):
    path = tmp_path / "game.pgn"
    path.write_text('[White "Zoé"]\n1. Q@a1 *', encoding="cp1252")
    with pytest.raises(ValueError, match="line 1: the text is not UTF-8"):
        read_game(path)
    with path.open(encoding="cp1252") as text:
        assert read_game(text).headers["White"] == "Zoé"


@pytest.mark.parametrize(
    "path", sorted((REPOSITORY / "tests/data/reading").glob("*.pgn")), ids=lambda path: path.name
)
def test_it_refuses_what_the_shell_refuses(path):
    errors = []
    games = list(read_games(path, on_error=errors.append))
    review = run("chessquito", "review", "--json", path, status=1 if errors else 0)
    assert len(games) == review.stdout.count('"turning_point"')
    assert all(str(error).split(": ", 1)[1] in review.stderr for error in errors)


def test_a_bad_game_raises_or_costs_only_itself():
    text, errors = "1. Q@a1 *\n\n1. Q@a9 *\n\n1. R@b2 *", []
    with pytest.raises(ValueError, match='line 3: move 1, "Q@a9"'):
        list(read_games(text))
    assert [game.mainline_moves() for game in read_games(text, on_error=errors.append)] == [
        ["Q@a1"],
        ["R@b2"],
    ]
    assert len(errors) == 1


def test_french_letters_are_read_when_asked():
    assert read_game("1. T@a1 R@d4", language="fr").mainline_moves() == ["R@a1", "K@d4"]
    with pytest.raises(ValueError, match="French"):
        read_game("1. T@a1 R@d4")


def test_a_wrong_source_says_so(tmp_path):
    class Failing:
        def read(self, size):
            raise ZeroDivisionError

    (tmp_path / "games.pgn").write_text(TEXT)
    for source, kind, message in [
        (tmp_path / "missing.pgn", FileNotFoundError, "missing.pgn"),
        (tmp_path, IsADirectoryError, "directory"),
        (str(tmp_path / "games.pgn"), ValueError, "give a pathlib.Path"),
        (gzip.compress(TEXT.encode(), mtime=0), ValueError, "binary"),
        ("", ValueError, "no game"),
        (TEXT, ValueError, "more than one game"),
        (7, TypeError, "not 7"),
        (Failing(), ZeroDivisionError, None),
    ]:
        with pytest.raises(kind, match=message):
            read_game(source)
