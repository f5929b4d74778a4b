"""The ids that nogcp gives. Each names one board, whatever command or setting made it."""

import hashlib
import re

#: In the id of a random board whose total is hidden.
HIDDEN_TOTAL = "-nototal"
_DIGITS_OF_A_HASH = 8
_HASH = f"[0-9a-f]{{{_DIGITS_OF_A_HASH}}}"
_RANDOM = re.compile(r"([0-9]+x[0-9]+m[0-9]+\S*)(-s[0-9]+-[0-9]+\S*)")
_GENERATED = re.compile(rf"-{_HASH}-s[0-9]+-[0-9]+(?:-try[0-9]+)?$")
_CLUED = re.compile(rf"(?:-clued{_HASH})+$")


def random_id(stem: str, seed: int, index: int | str) -> str:
    return f"{stem}-s{seed}-{index}"


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGITS_OF_A_HASH]


def is_random(id: str) -> bool:
    return _RANDOM.fullmatch(id) is not None


def is_generated(id: str) -> bool:
    """Whether `generate` gave it, which puts a hash of its order before the seed."""
    return is_random(id) and _GENERATED.search(id) is not None


def with_hidden_total(id: str) -> str:
    """An id that is not a random board's is its owner's name for it, and stays."""
    found = _RANDOM.fullmatch(id)
    return found[1] + HIDDEN_TOTAL + found[2] if found else id


def clued_id(id: str, code: str) -> str:
    """For the puzzle with this code, which `clue` has made from the board with this id."""
    return f"{id}-clued{short_hash(code)}"


def before_clues(id: str) -> str:
    return _CLUED.sub("", id)
