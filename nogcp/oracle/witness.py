"""A cheap step before SAT: look for witnesses, which are layouts that fit every visible clue.

A value that some witness shows is not impossible, so it is struck from the frontier's suspects.
Most stalls end here with no suspect left, which proves that nothing is forced. This search never
claims that a cell is forced: what it cannot witness is left for the rules and for SAT.

One solution is kept for each group. Together they are a witness whenever the far cells can hold
the mines that the total leaves over.
"""

from nogcp.kernels.compiled import always_inline, as_index, entry, inline, kernel
from nogcp.kernels.frontier import BOTH_VALUES, Frontier, far_cells, group_cells
from nogcp.kernels.visible import Visible
from nogcp.model.cells import MINE, NONE, SAFE
from nogcp.oracle.search import Search, prepare, solve_group

NOTHING_ASSUMED = (NONE, SAFE)


@entry
def find_witnesses(visible: Visible, frontier: Frontier, search: Search) -> bool:
    """Narrow the suspects of a surveyed frontier. Return whether any is left."""
    prepare(visible, frontier, search)
    for group in range(frontier.sizes.groups):
        if not solve_group(visible, frontier, search, group, NOTHING_ASSUMED, _any_count(frontier)):
            return True
    bounds = _near_bounds(visible, frontier)
    if not _balance(visible, frontier, search, NONE, bounds):
        return True
    _witness_far_cells(visible, frontier, search, bounds)
    for group in range(frontier.sizes.groups):
        _witness_group(visible, frontier, search, group, bounds)
    suspects = 0
    for cell in frontier.order[: frontier.sizes.undecided]:
        suspects |= frontier.suspects[cell]
    return suspects != 0


@inline
def _any_count(frontier: Frontier) -> tuple[int, int]:
    return 0, frontier.sizes.near


@inline
def _near_bounds(visible: Visible, frontier: Frontier) -> tuple[int, int]:
    """The fewest and most mines that the groups may hold between them."""
    total = visible.clues[visible.tally.total]
    if not total.shown:
        return -1, frontier.sizes.near + 1  # One to spare each way, for a far cell's two values.
    return total.need - len(far_cells(frontier)), as_index(total.need)


@always_inline
def _witness_far_cells(
    visible: Visible, frontier: Frontier, search: Search, bounds: tuple[int, int]
) -> None:
    low, high = bounds
    suspects = BOTH_VALUES
    if low < high:
        if _balance(visible, frontier, search, NONE, (low, high - 1)):
            suspects &= ~(1 << MINE)
        if _balance(visible, frontier, search, NONE, (low + 1, high)):
            suspects &= ~(1 << SAFE)
    for cell in far_cells(frontier):
        frontier.suspects[cell] = suspects


@always_inline
def _witness_group(
    visible: Visible, frontier: Frontier, search: Search, group: int, bounds: tuple[int, int]
) -> None:
    for cell in group_cells(frontier, group):
        search.cells[cell].wanted = frontier.suspects[cell]
    for cell in group_cells(frontier, group):
        for value in (MINE, SAFE):
            if frontier.suspects[cell] >> value & 1:
                _witness_value(visible, frontier, search, group, (cell, value), bounds)
                search.cells[cell].wanted &= ~(1 << value)


@kernel
def _witness_value(
    visible: Visible,
    frontier: Frontier,
    search: Search,
    group: int,
    assumed: tuple[int, int],
    bounds: tuple[int, int],
) -> None:
    """Solve the group freely and let the others make up the total; else fit it to them."""
    if not solve_group(visible, frontier, search, group, assumed, _any_count(frontier)):
        return
    if not _balance(visible, frontier, search, group, bounds):
        others = search.tally.kept_mines - search.groups[group].mines
        fitting = bounds[0] - others, bounds[1] - others
        if solve_group(visible, frontier, search, group, assumed, fitting):
            _strike_suspects(frontier, search)


@kernel
def _balance(
    visible: Visible, frontier: Frontier, search: Search, fixed: int, bounds: tuple[int, int]
) -> bool:
    """Solve groups other than `fixed` again until their mines are within bounds: a witness."""
    low, high = bounds
    for group in range(frontier.sizes.groups):
        while group != fixed and not low <= search.tally.kept_mines <= high:
            own = search.groups[group].mines
            others = search.tally.kept_mines - own
            closer = (own + 1, high - others) if own + others < low else (low - others, own - 1)
            if not solve_group(visible, frontier, search, group, NOTHING_ASSUMED, closer):
                break
    if not low <= search.tally.kept_mines <= high:
        return False
    _strike_suspects(frontier, search)
    return True


@inline
def _strike_suspects(frontier: Frontier, search: Search) -> None:
    for group in search.unseen[: search.tally.unseen]:
        search.groups[group].unseen = False
        for index in group_cells(frontier, group):
            cell = search.cells[index]
            frontier.suspects[index] &= ~(1 << cell.kept)
            cell.wanted &= frontier.suspects[index]
    search.tally.unseen = 0
