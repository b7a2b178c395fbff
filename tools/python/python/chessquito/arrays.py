"""Many games at once, as numpy arrays. It needs the extra `chessquito[numpy]`."""

try:
    import numpy  # noqa: F401 (Without it, the first call would fail instead.)
except ModuleNotFoundError as error:
    error.add_note('Install chessquito with its extra "numpy".')
    raise

from ._native import Batch

__all__ = ["Batch"]
