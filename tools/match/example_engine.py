"""A ChessQuito engine to start from. It knows the rules, and takes the dearest piece it can."""

import sys

Board = dict[str, str]  # From a square such as "b2" to a piece: "R" is White's, "r" is Black's.
SQUARES = [file + rank for rank in "1234" for file in "abcd"]
VALUES = {"Q": 5, "R": 4, "N": 3, "B": 2, "P": 1}


def reaches(board: Board, start: str, end: str) -> bool:
    """Whether the piece on `start` can go to `end`, whoever stands there."""
    files, ranks = ord(end[0]) - ord(start[0]), ord(end[1]) - ord(start[1])
    steps, rook, bishop = max(abs(files), abs(ranks)), files * ranks == 0, abs(files) == abs(ranks)
    pawn = steps == 1 and (bishop if end in board else files == 0)
    shapes = {"Q": rook or bishop, "R": rook, "B": bishop, "K": steps == 1, "P": pawn}
    if board[start] in "Nn":
        return abs(files * ranks) == 2
    path = [SQUARES.index(start) + (files + 4 * ranks) * n // steps for n in range(1, steps)]
    return shapes[board[start].upper()] and not any(SQUARES[at] in board for at in path)


def after(board: Board, move: str, white: bool) -> Board:
    rest = {square: piece for square, piece in board.items() if square != move[:2]}
    return rest | {move[2:]: board.get(move[:2], move[0] if white else move[0].lower())}


def in_check(board: Board, white: bool) -> bool:
    kings = [square for square in board if board[square] == ("K" if white else "k")]
    return any(board[s].isupper() != white and reaches(board, s, k) for k in kings for s in board)


def legal_moves(board: Board, hand: str, white: bool, placement: str) -> list[str]:
    """`hand` has the pieces of both sides that are still to be dropped."""
    if not hand:
        own = [square for square in board if board[square].isupper() == white]
        steps = [s + to for s in own for to in SQUARES if to not in own and reaches(board, s, to)]
        return [move for move in steps if not in_check(after(board, move, white), white)]
    pieces = [piece.upper() for piece in hand if piece.isupper() == white]
    if placement == "first" and "K" in pieces:
        pieces = ["K"]
    drops = [f"{piece}@{to}" for piece in pieces for to in SQUARES if to not in board]
    if placement != "free" or len(hand) == 1:
        drops = [move for move in drops if not in_check(after(board, move, white), white)]
    if placement == "first":
        drops = [move for move in drops if not in_check(after(board, move, white), not white)]
    return drops


def read_position(words: list[str], army: str) -> tuple[Board, str, bool]:
    """The board, the hands, and whether White is to move."""
    board: Board = {}
    hand, white = army + army.lower(), True
    if words[:1] == ["fen"]:
        ranks, _, hand = words[1].rstrip("]").partition("[")
        row = "".join("." * int(c) if c.isdigit() else c for c in "".join(ranks.split("/")[::-1]))
        board = {SQUARES[at]: piece for at, piece in enumerate(row) if piece != "."}
        white, words = words[2] == "w", words[7:]
    for move in (word for word in words if word not in ("placement", "moves")):
        board = after(board, move, white)
        hand, white = hand.replace(board[move[2:]], ""), not white
    return board, hand, white


# The house rules. The first two change only what is a good move, which your search will want to know.
options = {"QuietLimit": "5", "PawnValue": "1", "KingPlacement": "free"}
army = "QRNB"
position = read_position([], army)
for command, *words in (line.split() or [""] for line in sys.stdin):
    if command == "uci":
        print("id name Example")
        print("option name QuietLimit type spin default 5 min 1 max 20")
        print("option name PawnValue type spin default 1 min 0 max 5")
        print("option name KingPlacement type combo default free var free var safe var first")
        print("uciok", flush=True)
    elif command == "isready":
        print("readyok", flush=True)
    elif command == "setoption":  # setoption name NAME value VALUE
        options[words[1]] = words[-1]
    elif command == "newgame":
        army = words[0][0].upper() + "RNB"  # The variant is queen, pawn or king.
        VALUES["P"] = int(options["PawnValue"])
    elif command == "position":
        position = read_position(words, army)
    elif command == "legal":  # Optional: it lets "chessquito-match check" test every move.
        print("legal", *legal_moves(*position, options["KingPlacement"]), flush=True)
    elif command == "go":  # Put your search here.
        moves = legal_moves(*position, options["KingPlacement"])
        best = max(moves, key=lambda move: VALUES.get(position[0].get(move[2:], "").upper(), 0))
        print("bestmove", best, flush=True)
