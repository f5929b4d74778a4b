"""Puzzles of 14 Minesweeper Variants, a line each, as github.com/tonsky/sapper keeps them."""

import re
from typing import Any

from nogcp.formats.games.hexcells import GIVEN
from nogcp.model.board import Board, numbering_of, relabelled
from nogcp.model.checks import check_size
from nogcp.model.errors import InputError, quote
from nogcp.model.text import counted

_ID = re.compile(r"\[([^\]\s]{1,9})\]([0-9]{1,9})x([0-9]{1,9})-([0-9]{1,9})-[^\s,;]*")
#: By the game's letter. A liar's line does not say which way each number lies, so L is not here.
_VARIANTS: dict[str, dict[str, Any]] = {
    "V": {},
    "Q": {"laws": ["quad"]},
    "T": {"laws": ["no_triplet"]},
    "D": {"laws": ["dual"]},
    "B": {"laws": ["balance"]},
    "C": {"laws": ["connected"]},
    "T'": {"laws": ["in_triplet"]},
    "O": {"laws": ["outside"]},
    "S": {"laws": ["snake"]},
    "M": {"numbers": "checkered"},
    "N": {"numbers": "difference"},
    "W": {"numbers": "walls"},
    "P": {"numbers": "groups"},
    "E": {"numbers": "sight"},
    "X": {"grid": "plus"},
}


def looks_like(text: str) -> bool:
    return _ID.match(text) is not None


def parse(text: str) -> Board:
    found = _ID.match(text)
    if not found:
        raise InputError(f"{quote(text)} does not begin with an id such as [V]5x5-10-10009")
    if found[1].upper() not in _VARIANTS:
        known = ", ".join(_VARIANTS)
        raise InputError(
            f"the variant {quote(found[1])} cannot be read; those that can are {known}"
        )
    width, height = check_size(int(found[2]), int(found[3]))
    letters, *_ = text[found.end() :].replace(",", " ").replace(";", " ").split() or [""]
    if len(letters) != width * height or not set(letters) <= set("foqFOQ"):
        wanted = f"{counted(width * height, 'letter')} from f, o, q, F, O and Q"
        raise InputError(f"a {width}x{height} puzzle has {wanted}, not {quote(letters)}")
    if letters.lower().count("f") != int(found[4]):
        mines = counted(int(found[4]), "mine")
        raise InputError(f"the id says {mines}, but the letters have {letters.lower().count('f')}")

    def cells(wanted: str) -> list[tuple[int, int]]:
        return [divmod(index, width) for index, letter in enumerate(letters) if letter in wanted]

    layout: dict[str, Any] = {"mines": cells("fF"), "blanks": cells("qQ"), "kind": "classic"}
    if given := cells("F"):
        layout["regions"] = [{"name": GIVEN, "cells": given, "count": len(given)}]
    board = Board(width, height, id=found[0], **layout, **_VARIANTS[found[1].upper()])
    numbering = numbering_of(board, cells("fF"))
    clues = [(*c, numbering.at(c)) for c in cells("O")] + [(*c, None) for c in cells("Q")]
    return relabelled(board, clues=tuple(sorted(clues)))
