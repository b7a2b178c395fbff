"""A ChessQuito engine to start from. It knows the rules, and takes the most valuable piece that it can.

To make it stronger, change `choose_move`.

A square is a text such as "b2". A piece is a letter: "R" is White's rook, and "r" is Black's.
A move is a drop such as "R@b2", which puts a piece from the hand on the board, or a step such as "b2b4".
"""

import sys
from dataclasses import dataclass

# The piece on each square. An empty square is left out.
Board = dict[str, str]

FILES = "abcd"
RANKS = "1234"
SQUARES = [
    "a1", "b1", "c1", "d1",
    "a2", "b2", "c2", "d2",
    "a3", "b3", "c3", "d3",
    "a4", "b4", "c4", "d4",
]

# The four pieces that a player starts with, in each variant.
ARMIES = {"queen": "QRNB", "pawn": "PRNB", "king": "KRNB"}

# The pawn is not here, since its points are a house rule.
POINTS = {"Q": 5, "R": 4, "N": 3, "B": 2, "K": 0}


@dataclass
class Rules:
    """The variant, and the house rules, on which families differ."""

    variant: str = "queen"
    quiet_limit: int = 5  # The game ends after this many moves without a capture. A search will need it.
    pawn_value: int = 1
    king_placement: str = "free"  # Or "safe" or "first": see `pieces_to_drop` and `is_legal_drop`.


@dataclass
class Position:
    board: Board
    hand: str  # The pieces of both sides that are still to be dropped.
    white_to_move: bool


# How the pieces move


def is_white(piece: str) -> bool:
    return piece.isupper()


def coordinates(square: str) -> tuple[int, int]:
    """The file and the rank of a square, counted from 0."""
    return FILES.index(square[0]), RANKS.index(square[1])


def one_closer(number: int, goal: int) -> int:
    if number < goal:
        return number + 1
    if number > goal:
        return number - 1
    return number


def next_square(start: str, end: str) -> str:
    """The first square on the way from `start` to `end`."""
    file, rank = coordinates(start)
    end_file, end_rank = coordinates(end)
    return FILES[one_closer(file, end_file)] + RANKS[one_closer(rank, end_rank)]


def path_is_clear(board: Board, start: str, end: str) -> bool:
    """Whether the squares between two squares of a line are empty."""
    square = next_square(start, end)
    while square != end:
        if square in board:
            return False
        square = next_square(square, end)
    return True


def can_reach(board: Board, start: str, end: str) -> bool:
    """Whether the piece on `start` can go to another square, `end`, whoever stands there."""
    start_file, start_rank = coordinates(start)
    end_file, end_rank = coordinates(end)
    files = abs(end_file - start_file)
    ranks = abs(end_rank - start_rank)
    straight = files == 0 or ranks == 0
    diagonal = files == ranks

    kind = board[start].upper()
    if kind == "Q":
        return (straight or diagonal) and path_is_clear(board, start, end)
    if kind == "R":
        return straight and path_is_clear(board, start, end)
    if kind == "B":
        return diagonal and path_is_clear(board, start, end)
    if kind == "N":
        return (files == 1 and ranks == 2) or (files == 2 and ranks == 1)
    if kind == "K":
        return files <= 1 and ranks <= 1
    # The pawn takes diagonally and steps straight. Unlike in chess, it may go backwards too.
    if end in board:
        return files == 1 and ranks == 1
    return files == 0 and ranks == 1


def play(position: Position, move: str) -> Position:
    """The position after a move. The old one is not changed, so that a search can go back to it."""
    board = position.board.copy()
    hand = position.hand
    if "@" in move:
        piece = move[0]
        if not position.white_to_move:
            piece = piece.lower()
        hand = hand.replace(piece, "")
    else:
        piece = board.pop(move[:2])
    board[move[2:]] = piece
    return Position(board, hand, not position.white_to_move)


# Which moves are legal


def in_check(board: Board, white: bool) -> bool:
    """Whether White's king is attacked, or Black's if `white` is false. A side with no king never is."""
    for square, piece in board.items():
        if piece.upper() == "K" and is_white(piece) == white:
            return is_attacked(board, square, not white)
    return False


def is_attacked(board: Board, target: str, by_white: bool) -> bool:
    for square, piece in board.items():
        if is_white(piece) == by_white and can_reach(board, square, target):
            return True
    return False


def leaves_king_in_check(position: Position, move: str) -> bool:
    return in_check(play(position, move).board, position.white_to_move)


def gives_check(position: Position, move: str) -> bool:
    return in_check(play(position, move).board, not position.white_to_move)


def pieces_to_drop(position: Position, rules: Rules) -> list[str]:
    """In capitals, since that is how both sides write a drop."""
    pieces = []
    for piece in position.hand:
        if is_white(piece) == position.white_to_move:
            pieces.append(piece.upper())
    if rules.king_placement == "first" and "K" in pieces:
        return ["K"]
    return pieces


def is_legal_drop(position: Position, move: str, rules: Rules) -> bool:
    if rules.king_placement == "first" and gives_check(position, move):
        return False
    # Under "free", only the last drop must mind check, since the king could be taken right after it.
    if rules.king_placement == "free" and len(position.hand) > 1:
        return True
    return not leaves_king_in_check(position, move)


def legal_drops(position: Position, rules: Rules) -> list[str]:
    moves = []
    for piece in pieces_to_drop(position, rules):
        for square in SQUARES:
            move = piece + "@" + square
            if square not in position.board and is_legal_drop(position, move, rules):
                moves.append(move)
    return moves


def has_own_piece(position: Position, square: str) -> bool:
    """Whether the side to move has a piece on the square."""
    return square in position.board and is_white(position.board[square]) == position.white_to_move


def legal_steps(position: Position) -> list[str]:
    moves = []
    for start in position.board:
        if not has_own_piece(position, start):
            continue
        for end in SQUARES:
            if has_own_piece(position, end) or not can_reach(position.board, start, end):
                continue
            move = start + end
            if not leaves_king_in_check(position, move):
                moves.append(move)
    return moves


def legal_moves(position: Position, rules: Rules) -> list[str]:
    # No piece may move until all are on the board.
    if position.hand:
        return legal_drops(position, rules)
    return legal_steps(position)


# Choosing a move


def points_taken(position: Position, move: str, rules: Rules) -> int:
    target = move[2:]
    if target not in position.board:
        return 0
    kind = position.board[target].upper()
    if kind == "P":
        return rules.pawn_value
    return POINTS[kind]


def choose_move(position: Position, rules: Rules) -> str:
    """Put your search here. This one never looks at the opponent's reply."""
    moves = legal_moves(position, rules)
    best = moves[0]
    for move in moves:
        if points_taken(position, move, rules) > points_taken(position, best, rules):
            best = move
    return best


# Reading commands, and answering them


def start_position(rules: Rules) -> Position:
    army = ARMIES[rules.variant]
    return Position(board={}, hand=army + army.lower(), white_to_move=True)


def read_board(text: str) -> Board:
    """Reads the ranks of a FEN, as in "3k/4/4/KR2". A digit counts empty squares."""
    board = {}
    rows = text.split("/")
    rows.reverse()  # A FEN starts with the top rank.
    for rank, row in zip(RANKS, rows):
        file = 0
        for letter in row:
            if letter.isdigit():
                file += int(letter)
            else:
                board[FILES[file] + rank] = letter
                file += 1
    return board


def read_fen(pieces: str, turn: str) -> Position:
    """Reads the first two words of a FEN, as in "3k/4/4/KR2[NBrnb] b". The hands are in the brackets."""
    ranks, _, hand = pieces.partition("[")
    return Position(read_board(ranks), hand.rstrip("]"), turn == "w")


def read_position(words: list[str], rules: Rules) -> Position:
    """Reads what follows "position", as in "placement Q@a1 R@d4" or "fen 3k/4/4/KR2 b - - 0 5 moves d4d3"."""
    if words and words[0] == "fen":
        position = read_fen(words[1], words[2])
        words = words[7:]  # A FEN has six words.
    else:
        position = start_position(rules)
    for word in words:
        if word not in ("placement", "moves"):
            position = play(position, word)
    return position


def set_option(rules: Rules, name: str, value: str) -> None:
    if name == "QuietLimit":
        rules.quiet_limit = int(value)
    elif name == "PawnValue":
        rules.pawn_value = int(value)
    elif name == "KingPlacement":
        rules.king_placement = value


def send(line: str) -> None:
    # Without the flush, Python would hold the line back, and the other program would wait for ever.
    print(line, flush=True)


def introduce() -> None:
    usual = Rules()
    send("id name Example")
    send(f"option name QuietLimit type spin default {usual.quiet_limit} min 1 max 20")
    send(f"option name PawnValue type spin default {usual.pawn_value} min 0 max 5")
    send(f"option name KingPlacement type combo default {usual.king_placement} var free var safe var first")
    send("uciok")


def main() -> None:
    rules = Rules()
    position = start_position(rules)
    for line in sys.stdin:
        words = line.split()
        if not words:
            continue
        command = words[0]
        if command == "uci":
            introduce()
        elif command == "isready":
            send("readyok")
        elif command == "setoption":  # As in "setoption name PawnValue value 3".
            set_option(rules, words[2], words[-1])
        elif command == "newgame":  # As in "newgame queen".
            rules.variant = words[1].lower()
        elif command == "position":
            position = read_position(words[1:], rules)
        elif command == "legal":  # Optional: it lets "chessquito-match check" test every move.
            send(" ".join(["legal"] + legal_moves(position, rules)))
        elif command == "go":
            send("bestmove " + choose_move(position, rules))


if __name__ == "__main__":
    main()
