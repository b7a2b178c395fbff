import json
import re

import pytest
from chessquito import serve
from support import python, run
from test_serving import engine

TUNABLE = """
import chessquito, json

def choose(board, limits):
    print(json.dumps(limits.options))
    limits.options.clear()
    return limits.moves[0]

options = {"Mobility": (10, -5, 100), "Careful": True, "Book": 'a "b".txt', "Max Été": ""}
chessquito.serve(choose, options=options)
"""
DEFAULTS = {"Mobility": 10, "Careful": True, "Book": 'a "b".txt', "Max Été": ""}


def reporting(*statements):
    """An engine that runs these statements in each search."""
    body = "".join(f"    {statement}\n" for statement in statements)
    imports = "import chessquito, itertools, math, os, threading"
    return f"{imports}\ndef choose(board, limits):\n{body}    return 'R@a1'\nchessquito.serve(choose)"


def options_seen(done):
    return [json.loads(line) for line in done.stderr.splitlines()]


def test_options_are_listed_and_set_in_any_letter_case():
    settings = ["mobility value -5", "CAREFUL value False", "book value <empty>", "max éTÉ value a  value"]
    commands = "".join(f"setoption name {setting}\n" for setting in settings)
    done = python(TUNABLE, text=f"uci\ngo\n{commands}ucinewgame\ngo\n")
    assert done.stdout.splitlines()[9:14] == [
        "option name Mobility type spin default 10 min -5 max 100",
        "option name Careful type check default true",
        'option name Book type string default a "b".txt',
        "option name Max Été type string default <empty>",
        "uciok",
    ]
    changed = {"Mobility": -5, "Careful": False, "Book": "", "Max Été": "a  value"}
    assert options_seen(done) == [DEFAULTS, changed] and "error" not in done.stdout


def test_a_bad_value_is_named_and_changes_nothing():
    settings = ["Mobility value 101", "Mobility value 1.5", "Careful value maybe", "Mobilty value 1"]
    done = python(TUNABLE, text="".join(f"setoption name {setting}\n" for setting in settings) + "go\n")
    assert done.stdout.splitlines()[:-1] == [
        'info string error: Mobility must be a number from -5 to 100, not "101"',
        'info string error: Mobility must be a number from -5 to 100, not "1.5"',
        'info string error: Careful must be true or false, not "maybe"',
        'info string error: there is no option "Mobilty"',
    ]
    assert options_seen(done) == [DEFAULTS]


def test_xboard_has_the_options_too():
    settings = "option Mobility=7\noption Careful=0\noption Book=x=y\noption Mobility=200"
    done = python(TUNABLE, text=f"xboard\nprotover 2\n{settings}\ngo\n")
    for control in ["Mobility -spin 10 -5 100", "Careful -check 1", "Book -string a 'b'.txt"]:
        assert f'feature option="{control}"\n' in done.stdout
    assert "tellusererror Mobility must be a number" in done.stdout
    assert options_seen(done) == [DEFAULTS | {"Mobility": 7, "Careful": False, "Book": "x=y"}]


def test_an_engine_with_options_passes_the_check(tmp_path):
    (tmp_path / "tunable.py").write_text(TUNABLE)
    report = run("chessquito-match", "check", "python tunable.py", cwd=tmp_path).stdout
    assert report.endswith("ready for matches.\n")


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ([], TypeError, "options must be a dict, not []"),
        ({1: True}, TypeError, "an option's name must be a string, not 1"),
        ({"seed": True}, ValueError, "the option 'seed': its name clashes"),
        ({"Hash": True}, ValueError, "clashes"),
        ({"QuietLimit Bonus": True}, ValueError, "clashes"),
        ({"Book": "", "BOOK": ""}, ValueError, "'BOOK' differs from another only in letter case"),
        ({"": True}, ValueError, "from 1 to 80 characters"),
        ({"a\nuciok": True}, ValueError, "words of letters and digits"),
        ({"a=b": True}, ValueError, "words of letters and digits"),
        ({"a  b": True}, ValueError, "single spaces"),
        ({"a -spin": True}, ValueError, "words of letters and digits"),
        ({"Queen Value": True}, ValueError, 'misread the word "Value"'),
        ({"Book": "a\nuciok"}, ValueError, "one line of text, not 'a\\nuciok'"),
        ({"Book": "a\u2028b"}, ValueError, "one line of text"),
        ({"Mobility": (0, 10, 100)}, ValueError, "its default, 0, is not from 10 to 100"),
        ({"Mobility": (5, 9, 1)}, ValueError, "is not from 9 to 1"),
        ({"Mobility": 10}, TypeError, "(default, least, most), a bool or a string, not 10"),
        ({"Mobility": (0.5, 0, 1)}, TypeError, "whole numbers"),
        ({"Mobility": (1, 0, 2**63)}, TypeError, "of 64 bits"),
    ],
)
def test_a_bad_declaration_is_refused(options, error, cause):
    with pytest.raises(error, match=re.escape(cause)):
        serve(print, options=options)


REPORTS = reporting(
    "board.push('Q@d4')",
    "limits.report(score=31, depth=4, pv=[limits.moves[0], 'R@b1'])",
    "limits.report(mate=-3)",
    "limits.report(score=-2.6, pv=[])",
    "limits.report(mate=1, pv=iter(['Q@a1', 'R@a1']))",
)


def test_a_report_has_just_what_was_given():
    assert python(REPORTS, text="go\n").stdout.splitlines() == [
        "info depth 4 score cp 31 pv Q@a1 R@b1",
        "info score mate -3",
        "info score cp -3",
        "info score mate 1 pv Q@a1 R@a1",
        "bestmove R@a1",
    ]


def test_a_line_may_be_in_san_and_an_endless_one_is_cut():
    code = reporting("limits.report(pv=['Qb1', 'Rb4', 'Qxb4'])", "return 'Qb1'")
    lines = python(code, text="position fen r3/4/4/Q3 w\ngo\n").stdout
    assert lines == "info pv a1b1 a4b4 b1b4\nbestmove a1b1\n"
    endless = python(reporting("limits.report(pv=itertools.repeat('a1a2'))"), text="go\n")
    assert endless.stdout.count("a1a2") == 200


def test_xboard_gets_reports_only_if_it_asks():
    lines = python(REPORTS, text="xboard\ngo\nnew\npost\ngo\n").stdout.splitlines()
    assert lines[0] == "move R@a1" and re.fullmatch(r"4 31 \d+ 0 Q@a1 R@b1", lines[1])
    assert [line.split()[1] for line in lines[2:]] == ["-100003", "-3", "100001", "R@a1"]


def test_a_report_is_out_before_the_call_returns():
    assert python(reporting("limits.report(depth=1)", "os._exit(0)"), text="go\n").stdout == "info depth 1\n"


NONSENSE = {
    "": "ValueError: report needs a score",
    "score=1, mate=1": "ValueError: report takes a score or a mate, and not both",
    "score='1\\nquit'": "TypeError: score must be a number, not '1\\nquit'",
    "score=math.inf": "not inf; for a sure win or loss, give mate",
    "score=math.nan": "not nan",
    "score=2**31": "ValueError: score must be from -2147483647 to 2147483647",
    "mate=0": "ValueError: mate must be from 1",
    "mate=1.5": "TypeError: mate must be a whole number of moves, not 1.5",
    "depth=-1": "ValueError: depth must be from 0",
    "pv='Q@a1'": "TypeError: pv must be a list of moves, not 'Q@a1'",
    "pv=[None]": "TypeError: move 1 of the pv must be a Move or its text, not None",
    "pv=['Q@a1', 'R@b1\\nbestmove R@b1']": "ValueError: move 2 of the pv, 'R@b1\\nbestmove R@b1'",
}


def test_nonsense_is_refused_and_prints_nothing():
    refusal = "except Exception as error: print(f'{type(error).__name__}: {error}')"
    statements = [part for given in NONSENSE for part in (f"try: limits.report({given})", refusal)]
    done = python(reporting(*statements), text="go\n")
    assert done.stdout == "bestmove R@a1\n"
    for line, cause in zip(done.stderr.splitlines(), NONSENSE.values(), strict=True):
        assert cause in line


def test_threads_report_only_during_their_own_search():
    code = """
import chessquito, threading
number = 0

def flood(limits, depth, has_reported):
    while depth >= number - 1:
        limits.report(depth=depth)
        has_reported.set()

def choose(board, limits):
    global number
    number += 1
    has_reported = threading.Event()
    threading.Thread(target=flood, args=(limits, number, has_reported)).start()
    has_reported.wait()
    return "R@a1"

chessquito.serve(choose)
number += 2
"""
    *searches, rest = python(code, text="go\n" * 20).stdout.split("bestmove R@a1\n")
    assert [set(lines.splitlines()) for lines in searches] == [{f"info depth {n}"} for n in range(1, 21)]
    assert rest == ""


def test_a_forked_child_reports_nothing_and_does_not_hang():
    code = reporting("if os.fork() == 0: limits.report(depth=1); os._exit(0)", "os.wait()")
    assert python(code, text="go\n").stdout == "bestmove R@a1\n"


def test_it_ends_quietly_when_nobody_hears_its_reports():
    with engine(reporting("while not limits.should_stop(): limits.report(depth=1)")) as (child, ask):
        assert ask("go infinite") == "info depth 1"
        child.stdout.close()
        assert (child.wait(60), child.stderr.read()) == (0, "")
