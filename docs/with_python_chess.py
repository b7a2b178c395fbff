"""Drives chessquito from python-chess: python3 with_python_chess.py [ENGINE]"""

import sys

import chess
import chess.engine


class QuitoBoard(chess.Board):
    """The a1-d4 corner of a chess board, with no rules. The engine knows them."""

    uci_variant = "chessquito"  # Or chessquito-pawn, or chessquito-king.

    def __init__(self, fen: str | None = None, *, chess960: bool = False) -> None:
        super().__init__(None)

    def fen(self, **_: object) -> str:
        return "4/4/4/4[QRNBqrnb] w - - 0 1"  # The start. Its Q is a P or a K in the others.

    def parse_uci(self, uci: str) -> chess.Move:
        return chess.Move.from_uci(uci)


with chess.engine.SimpleEngine.popen_uci(sys.argv[1:] or "chessquito") as engine:
    board = QuitoBoard()
    for line in engine.analyse(board, chess.engine.Limit(time=5), multipv=3):
        print(line["pv"][0], line["score"].white())
    # A finished game has no best move: python-chess gives None, or a null move.
    while move := engine.play(board, chess.engine.Limit(time=5)).move:
        board.push(move)
    print(*board.move_stack)
