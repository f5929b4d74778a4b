"""Which of the names that a file may use would change its board. None of those is passed over."""

import re
from difflib import get_close_matches
from functools import lru_cache

from nogcp.model.board import LATER_KEYS

#: The keys of the record that make a board, and are no mere notes on it.
BOARD_KEYS = ["width", "height", "mines", "start", "clues", "flags", "moves", "total", "no_total"]
BOARD_KEYS += ["row_counts", "col_counts", *LATER_KEYS]
#: Words that people try for those keys, each with the key that they are after.
TRIES = {
    **dict.fromkeys(["topology", "shape", "geometry", "tiling", "lattice", "hex"], "grid"),
    **dict.fromkeys(["torus", "toroidal", "periodic", "wraparound", "wrap_around"], "wrap"),
    **dict.fromkeys(["graph", "edges", "adjacency", "neighbors"], "neighbours"),
    **dict.fromkeys(["shows", "variant", "liar"], "numbers"),
    **dict.fromkeys(["hide_total", "hidden_total", "total_hidden"], "no_total"),
    **dict.fromkeys(["mine_count", "num_mines", "n_mines", "total_mines"], "total"),
    "first_click": "start",
    "column_counts": "col_counts",
    "law": "laws",
    "mask": "holes",
}
_USUAL_WORDS = {"square", "rectangle", "rectangular", "count", "classic", "standard", "normal"}
_USUAL_WORDS |= {"plain", "vanilla", "none", "no", "false", "off"}
_LONGEST_KEY, _LIKENESS = 100, 0.85


@lru_cache(maxsize=256)
def key_meant(name: str) -> str | None:
    """The key that a name, in lower case, is or looks like a try at."""
    name = re.sub(r"[-\s]+", "_", name[:_LONGEST_KEY])
    nearest = get_close_matches(name, BOARD_KEYS, n=1, cutoff=_LIKENESS)
    return TRIES.get(name) or next(iter(nearest), None)


def says_the_usual(value: object) -> bool:
    """Whether a value asks for nothing but the plain game."""
    if isinstance(value, str):
        return not value.strip() or value.strip().lower() in _USUAL_WORDS
    return value is False or value in ([], {})
