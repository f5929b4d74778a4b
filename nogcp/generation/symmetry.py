"""Telling layouts apart up to rotation and reflection."""

import hashlib

import numpy as np

from nogcp.model.board import Board, shape_of
from nogcp.model.errors import InputError


def fingerprint(board: Board) -> bytes:
    """The same for two boards just when a symmetry turns one shape and layout into the other."""
    if board.mines is None:
        raise InputError("this board stores no mines, so it cannot be excluded").at(board.place)
    shape = shape_of(board)
    grid = np.zeros((shape.height, shape.width), np.uint8)
    grid.flat[[*map(shape.index, board.mines)]] = 1
    views = (
        (grid.T if transposes else grid)[:: -1 if flips_rows else 1, :: -1 if flips_cols else 1]
        for transposes, flips_rows, flips_cols in shape.standard.symmetries
    )
    size, cells = min((view.shape, view.tobytes()) for view in views)
    return hashlib.blake2b(shape.standard.key + f"{size}".encode() + cells, digest_size=16).digest()
