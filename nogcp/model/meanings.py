"""What a number may mean, a row each, and the marks that a count may bear.

A row holds all that other code needs to know of its kind. Users' own are added to the table.
"""

from itertools import groupby, product
from typing import Any, NamedTuple

from nogcp.model.cells import Number
from nogcp.model.grids import SQUARE
from nogcp.model.readers import LINES, NEIGHBOURS, RING, Automaton, Definition
from nogcp.model.text import counted

COUNT = "count"
TOGETHER, APART = MARKS = "together", "apart"
MARK_WORDS = "{3} means three mines that follow each other, and -3- three that do not all do so."
MINE_NUMBER_WORDS = "A number on a mine counts the other mines within two steps."
_RUN = "A run is mines that follow each other around the cell."
WITH_RINGS = (SQUARE, "hex")


class Marked(int):
    """A count with its mark."""

    mark: str

    def __new__(cls, count: int, mark: str = TOGETHER) -> "Marked":
        made = super().__new__(cls, count)
        made.mark = mark
        return made


class Meaning(NamedTuple):
    reader: Definition
    #: A sentence for the player.
    words: str
    #: Whether a 0 says that no neighbour is a mine.
    floods: bool = True
    #: Whether it tells dark cells from light ones.
    has_dark_cells: bool = False
    #: Whether a turn that swaps dark cells and light ones changes the numbers.
    lopsided: bool = False
    #: Whether a cell may show either of two numbers, as a board's `too_high` says.
    lies: bool = False
    #: The grids that it needs, with no wrap. With none, it goes with any grid or graph.
    grids: tuple[str, ...] = ()
    #: All that it can show, if that is lists of runs. Board codes store a place in this list.
    lists: tuple[Number, ...] = ()
    #: For a user's own: its code, as it is sent to a worker.
    own: Any = None


def runs_around(ring: tuple[int, ...]) -> tuple[int, ...]:
    """The lengths of a ring's runs of mines, rising."""
    gap = ring.index(0) if 0 in ring else 0
    opened = ring[gap:] + ring[:gap]
    return tuple(sorted(len(list(run)) for is_mine, run in groupby(opened) if is_mine))


def _added(mines: int, _: bool | None, mine: int) -> int:
    return mines + mine


def _dark_twice(mines: int, is_dark: bool | None, mine: int) -> int:
    return mines + (2 * mine if is_dark else mine)


def _dark_less_light(lead: int, is_dark: bool | None, mine: int) -> int:
    return lead + (mine if is_dark else -mine)


def _listed(ring: tuple[int, ...], _: bool | None, mine: int) -> tuple[int, ...]:
    return *ring, mine


def _seen(state: tuple[int, bool], is_dark: bool | None, mine: int) -> tuple[int, bool]:
    """The cells seen so far, and whether a mine has blocked this line. A gap begins the next."""
    seen, is_blocked = state
    if is_dark is None:
        return seen, False
    return (seen, True) if is_blocked or mine else (seen + 1, False)


MEANINGS = {
    COUNT: Meaning(Automaton(NEIGHBOURS, 0, _added, lambda mines: (mines,)), ""),
    "liar": Meaning(
        Automaton(NEIGHBOURS, 0, _added, lambda mines: (mines - 1, mines + 1) if mines else (1,)),
        "Each number is one more or one less than the truth.",
        floods=False,
        lies=True,
    ),
    "checkered": Meaning(
        Automaton(NEIGHBOURS, 0, _dark_twice, lambda mines: (mines,), sees_colour=True),
        "A number counts a mine twice on a dark cell, where row plus column is odd.",
        has_dark_cells=True,
        lopsided=True,
    ),
    "difference": Meaning(
        Automaton(NEIGHBOURS, 0, _dark_less_light, lambda lead: (abs(lead),), sees_colour=True),
        "A number is the difference between its mines on dark cells, where row plus column is "
        "odd, and those on light cells.",
        floods=False,
        has_dark_cells=True,
    ),
    "walls": Meaning(
        Automaton(RING, (), _listed, lambda ring: (runs_around(ring),)),
        f"A cell lists the lengths of the runs of mines around it, the shortest first. {_RUN}",
        grids=WITH_RINGS,
        lists=tuple(sorted({runs_around(ring) for ring in product((0, 1), repeat=8)})),
    ),
    "groups": Meaning(
        Automaton(RING, (), _listed, lambda ring: (len(runs_around(ring)),)),
        f"A number counts the runs of mines around it. {_RUN}",
        grids=WITH_RINGS,
    ),
    "sight": Meaning(
        Automaton(LINES, (1, False), _seen, lambda state: (state[0],)),
        "A number counts itself, and the safe cells that it sees up, down, left and right.",
        floods=False,
        grids=(SQUARE,),
    ),
}


def mark_of(runs: int) -> str:
    return APART if runs > 1 else TOGETHER


def _in_a_line(state: tuple[int, int, int], _: bool | None, mine: int) -> tuple[int, int, int]:
    """The mines so far, their runs up to two, and the last value."""
    mines, runs, last = state
    return mines + mine, min(runs + (mine > last), 2), mine


#: These two show a count and its mark, as a pair.
MARKED_NUMBER = Automaton(
    RING, (), _listed, lambda ring: ((sum(ring), mark_of(len(runs_around(ring)))),)
)
MARKED_REGION = Automaton(
    LINES, (0, 0, 0), _in_a_line, lambda state: ((state[0], mark_of(state[1])),)
)


def as_value(number: Number) -> Number:
    """As a diagram shows it."""
    return (int(number), number.mark) if isinstance(number, Marked) else number


def as_number(value: Number) -> Number:
    is_marked = isinstance(value, tuple) and bool(value) and value[-1] in MARKS
    return Marked(*value) if is_marked else value


def reads_zero(number: Number) -> bool:
    return number in (0, ())


def floods(meaning: str, number: Number | None) -> bool:
    return MEANINGS[meaning].floods and reads_zero(number)


def number_text(number: Number) -> str:
    """As the games write it."""
    if isinstance(number, Marked):
        return f"{{{number:d}}}" if number.mark == TOGETHER else f"-{number:d}-"
    if isinstance(number, tuple):
        return ",".join(map(str, number)) or "0"
    return str(number)


def mines_in_words(count: int) -> str:
    words = counted(int(count), "mine")
    return f"{words}, {count.mark}" if isinstance(count, Marked) else words


def shade_of(number: Number) -> int:
    """The plain count whose colour it takes."""
    return abs(sum(number) if isinstance(number, tuple) else int(number))
