"""The side of a board that a player cannot see, and the opening of its cells."""

from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import (
    BYTE,
    Array,
    Record,
    as_index,
    entry,
    fields,
    inline,
    kernel,
    record,
)
from nogcp.kernels.diagrams import PLAIN, diagrams_of, onward
from nogcp.kernels.visible import (
    Visible,
    clear,
    commit,
    has_diagrams,
    has_proved,
    linked,
    prove,
    prove_each,
    show,
    touch,
)
from nogcp.model.cells import MINE, NONE, SAFE
from nogcp.model.shape import Shape

#: How a clue begins. A BARE cell is open but has no number; a FLAGGED one is a decided mine.
#: The clue of a mine's number is FLAGGED if it appears once that mine is decided.
CLOSED, SHOWN, BARE, FLAGGED = 0, 1, 2, 3
#: A blank, which is added to CLOSED or BARE. It never shows a number, and is no zero for 3BV.
BLANK = 4
HOLE = BARE | BLANK
#: Added to the saved role of a cell that shows the higher of two numbers.
TOO_HIGH = 8

FACTS = fields(
    classic=np.bool_,
    floods=np.bool_,  # whether a 0 says that no neighbour is a mine
    mine_clues=np.int64,  # the first clue of the mines' numbers, or NONE
    floods_first=np.bool_,  # whether the zeros that are open at the start have yet to flood
    safe_left=np.int64,  # safe cells not yet open
    seen=np.int64,  # how much of the trail has been opened
)


class Hidden(NamedTuple):
    #: By cell: SAFE or MINE, or UNDECIDED on a board that stores no answer.
    layout: Array
    #: By clue: its number, or for a diagram the code of its value.
    numbers: Array
    #: By clue: the root of its diagram, or PLAIN. A mark, and so a root, is hidden with its number.
    roots: Array
    #: By clue: 1 if it shows the higher of two numbers.
    too_high: Array
    #: By clue: one of the roles above.
    roles: Array
    facts: Record


def new_hidden(shape: Shape) -> Hidden:
    roots = diagrams_of(shape).roots.copy()
    numbers, (too_high, roles) = np.zeros(len(roots), np.int32), np.zeros((2, len(roots)), BYTE)
    mine_clues = shape.mine_clues.start if shape.has_mine_numbers else NONE
    facts = record(FACTS, floods=shape.meaning.floods, mine_clues=mine_clues, floods_first=True)
    return Hidden(np.zeros(shape.size, BYTE), numbers, roots, too_high, roles, facts)


def empty(hidden: Hidden, shape: Shape) -> None:
    """Make it as `new_hidden` does."""
    for array in hidden.layout, hidden.numbers, hidden.too_high, hidden.roles:
        array.fill(0)
    hidden.roots[:] = diagrams_of(shape).roots
    hidden.facts["classic"], hidden.facts["floods_first"] = False, True


@inline
def add_mines(visible: Visible, hidden: Hidden, cell: int, change: int) -> None:
    """Put a mine on a cell, or with a `change` of -1 take it away. Diagrams are then to be
    read again."""
    hidden.layout[cell] += change
    hidden.numbers[visible.tally.total] += change
    for clue in linked(visible, visible.cells[cell]):
        hidden.numbers[clue] += change


@entry
def lay_mines(visible: Visible, hidden: Hidden, mines: Array) -> None:
    for cell in mines:
        add_mines(visible, hidden, cell, 1)
    read_diagrams(visible, hidden)


@kernel
def read_diagrams(visible: Visible, hidden: Hidden) -> None:
    """Work out, from the layout, the numbers that are not counts."""
    if has_diagrams(visible):
        for clue in range(len(hidden.roots)):
            if hidden.roots[clue] != PLAIN:
                hidden.numbers[clue] = code_shown(visible, hidden, clue)


@inline
def code_shown(visible: Visible, hidden: Hidden, clue: int) -> int:
    node = as_index(hidden.roots[clue])
    for cell in linked(visible, visible.clues[clue]):
        node = onward(visible.nodes[node], hidden.layout[cell])
    return onward(visible.nodes[node], hidden.too_high[clue])


@inline
def _show(visible: Visible, hidden: Hidden, clue: int) -> None:
    show(visible, clue, hidden.numbers[clue], hidden.roots[clue])


@inline
def copy_board(hidden: Hidden, layout: Array, roles: Array) -> None:
    """Save the cells of the board in hand, for `Sampler.boards_of`."""
    for cell in range(len(layout)):
        layout[cell] = hidden.layout[cell]
        roles[cell] = hidden.roles[cell] + TOO_HIGH * hidden.too_high[cell]


@kernel
def begin(visible: Visible, hidden: Hidden, with_total: bool) -> None:
    """Set out the position before the first round."""
    clear(visible)
    cells, total, facts = len(visible.cells), visible.tally.total, hidden.facts
    for index in range(total + with_total):
        role = hidden.roles[index] & ~BLANK
        if role == CLOSED:
            continue
        if index < cells:
            prove(visible, index, MINE if role == FLAGGED else SAFE, NONE, NONE)
        if role == SHOWN:
            _show(visible, hidden, index)
    facts.seen, facts.safe_left = 0, cells - hidden.numbers[total]
    if not facts.floods_first:
        for cell in visible.trail[: visible.tally.proved]:
            facts.safe_left -= visible.cells[cell].proved == SAFE
    settle(visible, hidden, facts.floods_first)


@inline
def settle(visible: Visible, hidden: Hidden, opens: bool) -> None:
    """End a round: decide the proved cells. If it `opens`, a classic board's safe cells then show
    their numbers, as do any mines that have one, and zeros flood."""
    facts, tally = hidden.facts, visible.tally
    while facts.seen < tally.proved:
        cell = visible.trail[facts.seen]
        facts.seen += 1
        value = visible.cells[cell].proved
        tally.conflict |= hidden.layout[cell] == 1 - value  # The answer must agree.
        if opens and facts.classic and value == SAFE:
            _open(visible, hidden, cell)
        elif opens and value == MINE:
            _show_mine_number(visible, hidden, cell)
    if has_proved(visible):
        commit(visible)


@inline
def _open(visible: Visible, hidden: Hidden, cell: int) -> None:
    hidden.facts.safe_left -= 1
    role = hidden.roles[cell]
    if role == CLOSED and not visible.clues[cell].shown:
        _show(visible, hidden, cell)
    if hidden.numbers[cell] == 0 and hidden.facts.floods and role in (CLOSED, SHOWN):
        for neighbour in linked(visible, visible.clues[cell]):
            prove(visible, neighbour, SAFE, NONE, cell)


@inline
def _show_mine_number(visible: Visible, hidden: Hidden, mine: int) -> None:
    if hidden.facts.mine_clues != NONE:
        clue = hidden.facts.mine_clues + mine
        if hidden.roles[clue] == FLAGGED and not visible.clues[clue].shown:
            _show(visible, hidden, clue)


@entry
def show_mine_numbers(visible: Visible, hidden: Hidden, mines: Array) -> None:
    for mine in mines:
        _show_mine_number(visible, hidden, mine)


@entry
def decide_each(visible: Visible, hidden: Hidden, literals: Array, opens: bool) -> tuple[int, bool]:
    """Decide cells as a round would. Return how many are then decided, and whether that is the
    end."""
    prove_each(visible, literals)
    settle(visible, hidden, opens)
    return visible.tally.decided, is_finished(visible, hidden, opens)


@entry
def reveal_each(visible: Visible, hidden: Hidden, cells: Array) -> None:
    """Decide safe cells that a player has opened, proved or not, and show any numbers they have."""
    for cell in cells:
        prove(visible, cell, SAFE, NONE, NONE)
        if hidden.facts.classic and hidden.roles[cell] == CLOSED and not visible.clues[cell].shown:
            _show(visible, hidden, cell)
    settle(visible, hidden, False)


@entry
def open_from_the_start(visible: Visible, hidden: Hidden, cell: int) -> None:
    """Change the board so that a safe cell is given, and show it in the position in hand."""
    hidden.roles[cell] = opened_role(hidden.roles[cell])
    prove(visible, cell, SAFE, NONE, NONE)
    if hidden.roles[cell] == SHOWN:
        _show(visible, hidden, cell)


@inline
def swap_cells(visible: Visible, hidden: Hidden, cell: int, other: int) -> None:
    """Change the board so that a mine and a safe cell trade places, and correct the numbers that
    are shown. Where a blank gets the mine, the other cell becomes the blank."""
    _flip(visible, hidden, cell)
    _flip(visible, hidden, other)
    hidden.roles[cell], hidden.roles[other] = hidden.roles[other], hidden.roles[cell]


@inline
def _flip(visible: Visible, hidden: Hidden, cell: int) -> None:
    change = -1 if hidden.layout[cell] == MINE else 1
    add_mines(visible, hidden, cell, change)
    for index in linked(visible, visible.cells[cell]):
        clue = visible.clues[index]
        if hidden.roots[index] != PLAIN:
            hidden.numbers[index] = code_shown(visible, hidden, index)
        if clue.shown:
            clue.need += change
            clue.shows, clue.idle_below = hidden.numbers[index], 0
            touch(visible, index)


@inline
def is_finished(visible: Visible, hidden: Hidden, opens: bool) -> bool:
    if opens and hidden.facts.classic:
        return bool(hidden.facts.safe_left == 0)
    return bool(visible.tally.decided == len(visible.cells))


@inline
def is_zero(hidden: Hidden, cell: int) -> bool:
    """Whether a safe cell reads 0 once it is open."""
    return bool((hidden.numbers[cell] == 0) & (hidden.roles[cell] < BLANK))


@entry
def opened_role(role: int) -> int:
    """The role of a safe cell that is open from the start."""
    return BARE | BLANK if role & BLANK else SHOWN


@entry
def count_bbbv(visible: Visible, hidden: Hidden, reached: Array, stack: Array) -> int:
    """3BV: one click for each opening, and one for each safe cell that no opening reaches. Each
    hole is counted as such a cell."""
    for cell in range(len(reached)):
        reached[cell] = hidden.layout[cell]
    clicks = 0
    for cell in range(len(reached)):
        if hidden.facts.floods and is_zero(hidden, cell) and not reached[cell]:
            clicks += 1
            _reach_opening(visible, hidden, reached, stack, cell)
    for done in reached:
        clicks += not done
    return clicks


@inline
def _reach_opening(
    visible: Visible, hidden: Hidden, reached: Array, stack: Array, zero: int
) -> None:
    reached[zero] = True
    stack[0], waiting = zero, 1
    while waiting:
        waiting -= 1
        for cell in linked(visible, visible.clues[stack[waiting]]):
            stack[waiting] = cell
            waiting += is_zero(hidden, cell) & (reached[cell] == 0)
            reached[cell] = True
