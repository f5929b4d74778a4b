"""Telling layouts apart up to rotation and reflection."""

import hashlib

import numpy as np

from nogcp.model.board import Board
from nogcp.model.errors import InputError


def fingerprint(board: Board) -> bytes:
    """The same for two boards just when their layouts are equal under a symmetry."""
    if board.mines is None:
        raise InputError("this board stores no mines, so it cannot be excluded").at(board.place)
    grid = np.zeros((board.height, board.width), np.uint8)
    grid.flat[[row * board.width + col for row, col in board.mines]] = 1
    shape, cells = min(
        (turned.shape, turned[::down, ::right].tobytes())
        for turned in (grid, grid.T)
        for down in (1, -1)
        for right in (1, -1)
    )
    return hashlib.blake2b(f"{shape}".encode() + cells, digest_size=16).digest()
