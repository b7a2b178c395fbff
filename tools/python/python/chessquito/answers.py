"""The answers, with the fields of the JSON that the programs print. White is True, and Black False."""

# Made by make_answers.py. Do not edit it.

from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from ._move import Move

T = TypeVar("T")
Color = bool
PieceKind = Literal["queen", "rook", "knight", "bishop", "pawn", "king"]
Variant = Literal["queen", "pawn", "king"]
KingPlacement = Literal["free", "safe", "first"]
Outcome = Literal["loss", "draw", "win"]
Reason = Literal["checkmate", "stalemate", "elimination", "quiet-limit", "blocked"]
Square = str
Grade = Literal["best", "slower", "mistake", "blunder"]
WhyKind = Literal["allows-end", "misses-end", "loses-material", "misses-material", "deep"]
Pattern = Literal["hanging", "trade", "fork", "check", "mate", "stalemate", "count", "elimination", "blocked"]
Theme = Literal["capture", "fork", "quiet", "sacrifice", "countdown", "mate", "drop"]
Difficulty = int
Termination = Literal["resignation", "agreement", "time-forfeit", "illegal-move", "crash", "abandoned", "adjudication", "unknown"]


@dataclass(frozen=True)
class Rules:
    """A variant and the three house rules."""

    variant: Variant
    quiet_limit: int
    pawn_value: int
    king_placement: KingPlacement


@dataclass(frozen=True)
class Ending:
    """How a game ended. A draw has no winner."""

    result: str
    winner: Color | None
    reason: Reason


@dataclass(frozen=True)
class Value:
    """An outcome under perfect play, and the plies to the end of the game unless it is a draw."""

    outcome: Outcome
    plies: int | None


@dataclass(frozen=True)
class ValuedMove:
    """A legal move, and its value for the player who makes it. The plies count the move itself."""

    move: Move
    san: str
    outcome: Outcome
    plies: int | None


@dataclass(frozen=True)
class Analysis:
    """A position's value for the player to move, its best line, and its moves, best first."""

    variant: Variant
    fen: str
    check: bool
    bestmove: Move | None
    status: Literal["ongoing", "finished"]
    outcome: Outcome
    plies: int | None
    pv: list[Move] = field(default_factory=list)
    moves: list[ValuedMove] = field(default_factory=list)
    result: str | None = None
    reason: Reason | None = None


@dataclass(frozen=True)
class Choice:
    """The engine's move."""

    move: Move


@dataclass(frozen=True)
class Puzzle:
    """A position with one winning move. The solution is as much of pv as makes the win plain."""

    san: str
    solution: list[Move]
    themes: list[Theme]
    difficulty: Difficulty
    variant: Variant
    fen: str
    check: bool
    bestmove: Move | None
    status: Literal["ongoing", "finished"]
    outcome: Outcome
    plies: int | None
    pv: list[Move] = field(default_factory=list)
    moves: list[ValuedMove] = field(default_factory=list)
    result: str | None = None
    reason: Reason | None = None


@dataclass(frozen=True)
class Marks:
    """What to draw on a board, to show a fact: arrows from a square to a square, and squares."""

    arrows: list[list[Square]]
    squares: list[Square]


@dataclass(frozen=True)
class Advice:
    """For a mistake with no short reason: a better move, and a rule of thumb that prefers it."""

    rule: str
    better: Move
    text: str
    played_marks: Marks
    better_marks: Marks


@dataclass(frozen=True)
class Why:
    """The reason for a mistake: a line that shows it, and that in words."""

    kind: WhyKind
    line: list[Move]
    text: str
    pattern: Pattern | None
    points: int
    taken: list[PieceKind]
    given: list[PieceKind]
    attacker: PieceKind | None
    square: Square | None
    targets: list[PieceKind]
    advice: Advice | None = None


@dataclass(frozen=True)
class Verdict:
    """One move of a game, and the best one in its place."""

    ply: int
    color: Color
    grade: Grade
    best: Move
    best_value: Value
    why: Why | None
    move: Move
    san: str
    outcome: Outcome
    plies: int | None


@dataclass(frozen=True)
class Sides(Generic[T]):
    """Something that each player has."""

    white: T
    black: T


@dataclass(frozen=True)
class Review:
    """A game, with the grade of every move."""

    white: str | None
    black: str | None
    variant: Variant
    fen: str
    result: str
    reason: Reason | None
    termination: Termination | None
    moves: list[Verdict]
    turning_point: int | None
    accuracy: Sides[float | None]
    opening: list[Move] = field(default_factory=list)
