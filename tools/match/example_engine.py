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


def legal_moves(board: Board, ply: int, army: str) -> list[str]:
    white = ply % 2 == 0
    own = {square: piece.upper() for square, piece in board.items() if piece.isupper() == white}
    hand = [piece for piece in army if piece not in own.values()]
    drops = [f"{piece}@{to}" for piece in hand for to in SQUARES if to not in board]
    steps = [s + to for s in own for to in SQUARES if to not in own and reaches(board, s, to)]
    moves = drops if ply < 8 else steps
    return [move for move in moves if ply < 7 or not in_check(after(board, move, white), white)]


board: Board = {}
army, ply = "QRNB", 0
for words in (line.split() or [""] for line in sys.stdin):
    if words[0] in ("uci", "isready"):
        print("uciok" if words[0] == "uci" else "readyok", flush=True)
    elif words[0] == "newgame":
        army = words[1][0].upper() + "RNB"  # The variant is queen, pawn or king.
    elif words[0] == "position":
        board, ply = {}, 0
        for move in (word for word in words[1:] if word not in ("placement", "moves")):
            board, ply = after(board, move, ply % 2 == 0), ply + 1
    elif words[0] == "legal":  # Optional: it lets "chessquito-match check" test every move.
        print("legal", *legal_moves(board, ply, army), flush=True)
    elif words[0] == "go":  # Put your search here.
        gains = {m: VALUES.get(board.get(m[2:], "").upper(), 0) for m in legal_moves(board, ply, army)}
        print("bestmove", max(gains, key=lambda move: gains[move]), flush=True)
