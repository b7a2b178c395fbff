"""Prints `python/chessquito/answers.py`, from the types that the library declares for its JSON."""

import re
from pathlib import Path

DECLARATIONS = Path(__file__).parents[1] / "board/page/types.d.ts"
# Each comes after those that it uses.
CLASSES = {
    "Rules": "A variant and the three house rules.",
    "Ending": "How a game ended. A draw has no winner.",
    "Value": "An outcome under perfect play, and the plies to the end of the game unless it is a draw.",
    "ValuedMove": "A legal move, and its value for the player who makes it. The plies count the move itself.",
    "Analysis": "A position's value for the player to move, its best line, and its moves, best first.",
    "Choice": "The engine's move.",
    "Puzzle": "A position with one winning move. The solution is as much of pv as makes the win plain.",
    "Marks": "What to draw on a board, to show a fact: arrows from a square to a square, and squares.",
    "Advice": "For a mistake with no short reason: a better move, and a rule of thumb that prefers it.",
    "Why": "The reason for a mistake: a line that shows it, and that in words.",
    "Verdict": "One move of a game, and the best one in its place.",
    "Sides": "Something that each player has.",
    "Review": "A game, with the grade of every move.",
}
HEADER = '''"""The answers, with the fields of the JSON that the programs print. White is True, and Black False."""

# Made by make_answers.py. Do not edit it.

from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from ._move import Move

T = TypeVar("T")
Color = bool
'''
GIVEN = {"Move", "Color", "T"}
WORDS = {"string": "str", "number": "int", "boolean": "bool", "null": "None", "Array": "list"}
# TypeScript has one kind of number.
FRACTIONS = {"accuracy"}
# An older pickle lacks these, and so needs a default.
ADDED_LATER = {"advice"}


def python_type(declared: str) -> str:
    if declared.startswith('"'):
        return f"Literal[{declared.replace(' |', ',')}]"
    return (
        re.sub(r"\w+", lambda word: WORDS.get(word[0], word[0]), declared).replace("<", "[").replace(">", "]")
    )


def fields(declared: str) -> list[str]:
    """Where the JSON has one of two shapes, the class has the fields of both."""
    found: dict[str, list[str]] = {}
    for name, kind in re.findall(r'"?(\w+\??)"?: ([^,}]+)', declared):
        found.setdefault(name, []).append(kind.strip())
    alternatives = "".join(re.findall(r"\(.*\)", declared))
    required, optional = [], []
    for name, kinds in found.items():
        kind = python_type(" | ".join(kinds)).replace("int", "float" if name in FRACTIONS else "int")
        if name.endswith("?"):
            optional.append(f"{name[:-1]}: {kind} = field(default_factory=list)")
        elif name in ADDED_LATER:
            optional.append(f"{name}: {kind} = None")
        elif alternatives.count(name + ":") == 1:
            optional.append(f"{name}: {kind} | None = None")
        else:
            required.append(f"{name}: {kind}")
    return required + optional


def module() -> str:
    declared = dict(
        re.findall(r"^export type (\w+)(?:<T>)? = (.*);$", DECLARATIONS.read_text(), re.MULTILINE)
    )
    used = set(re.findall(r"\w+", " ".join(declared[name] for name in CLASSES))) - GIVEN - CLASSES.keys()
    text = HEADER + "".join(
        f"{name} = {python_type(kind)}\n" for name, kind in declared.items() if name in used
    )
    for name, purpose in CLASSES.items():
        base = "(Generic[T])" if ": T," in declared[name] else ""
        text += f'\n\n@dataclass(frozen=True)\nclass {name}{base}:\n    """{purpose}"""\n\n'
        text += "".join(f"    {line}\n" for line in fields(declared[name]))
    return text


if __name__ == "__main__":
    print(module(), end="")
