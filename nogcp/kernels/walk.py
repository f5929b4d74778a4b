"""All that a diagram forces: alone, or with another diagram, or with a count.

The walk goes forwards over the undecided cells, and makes a state for each pair of nodes that it
can reach. It then goes backwards, and finds the states from which the clues can be met. A cell is
forced if only one of its values leads from such a state to another. Nothing is kept between walks.

A count has no nodes. Each state has a mask instead, with bit k set if k of the count's cells can
have had the counted value on the way to it.
"""

from nogcp.kernels.compiled import Record, as_index, entry, inline, kernel
from nogcp.kernels.diagrams import PLAIN, bit_of, onward
from nogcp.kernels.visible import Visible
from nogcp.model.cells import MINE, NONE, SAFE, UNDECIDED

#: The mask of a walk with no count.
NONE_COUNTED = 1
_PAST_ALL_CELLS = 2**40
#: Spreads pairs of nodes over the buckets, but keeps them close in memory.
_SPREAD = 37


@kernel
def walk(visible: Visible, first: int, second: int, counted: int, goal: int) -> int:
    """Read the diagram of clue `first` with clue `second`, which may be NONE. If that is a count,
    `goal` has the numbers of shared cells that may have the value `counted`.

    Return those of the numbers that can be reached, so 0 if the clues cannot be met. Otherwise the
    first `tally.forced` states list the forced cells.
    """
    other = visible.clues[first if second == NONE else second]
    is_diagram = second != NONE and other.root != PLAIN
    codes = as_index(visible.clues[first].shows), as_index(other.shows) if is_diagram else 0
    begin, end = _forwards(visible, first, second, is_diagram, counted, codes)
    visible.tally.walked += end
    reached = 0
    for state in visible.states[begin:end]:
        is_met = _shows(visible, state.first, codes[0]) and _shows(visible, state.second, codes[1])
        state.after = goal if is_met else 0
        reached |= state.before & state.after
    if reached:
        _backwards(visible, begin)
    return reached


@inline
def _shows(visible: Visible, end: int, code: int) -> bool:
    node = visible.nodes[end]
    return bool((node.if_safe == code) | (node.if_mine == code))


@inline
def _forwards(
    visible: Visible,
    first: int,
    second: int,
    is_diagram: bool,
    counted: int,
    codes: tuple[int, int],
) -> tuple[int, int]:
    """Return where the last layer of states begins and ends."""
    one, other, root = visible.clues[first], visible.clues[max(second, 0)], visible.states[0]
    root.first, root.second, root.before = one.root, other.root if is_diagram else PLAIN, 1
    place, others_place = (
        as_index(one.first),
        as_index(other.last if second == NONE else other.first),
    )
    begin, end, bits = 0, 1, (bit_of(codes[0]), bit_of(codes[1]))
    while place < one.last or (is_diagram and others_place < other.last):
        own, others = _cell_at(visible, one, place), _cell_at(visible, other, others_place)
        cell = min(own, others)
        holds = own == cell, others == cell
        place, others_place = place + holds[0], others_place + holds[1]
        if not (holds[0] or is_diagram):
            continue
        value = min(visible.cells[cell].state, visible.cells[cell].trial)
        if value != UNDECIDED:
            for state in visible.states[begin:end]:
                state.first, state.second = _nodes_after(visible, state, holds, value)
        else:
            counts = counted if holds[1] and not is_diagram else NONE
            begin, end = end, _branch(visible, (begin, end), cell, counts, holds, bits)
    return begin, end


@inline
def _cell_at(visible: Visible, clue: Record, place: int) -> int:
    return as_index(visible.links[place]) if place < clue.last else _PAST_ALL_CELLS


@inline
def _nodes_after(
    visible: Visible, state: Record, holds: tuple[bool, bool], value: int
) -> tuple[int, int]:
    first = onward(visible.nodes[state.first], value) if holds[0] else as_index(state.first)
    second = onward(visible.nodes[state.second], value) if holds[1] else as_index(state.second)
    return first, second


@inline
def _branch(
    visible: Visible,
    layer: tuple[int, int],
    cell: int,
    counts: int,
    holds: tuple[bool, bool],
    bits: tuple[int, int],
) -> int:
    """Make the layer that follows an undecided cell, and return where it ends."""
    end = layer[1]
    for state in visible.states[layer[0] : layer[1]]:
        state.cell, state.counts = cell, counts
        for value in range(UNDECIDED):
            first, second = _nodes_after(visible, state, holds, value)
            following = NONE
            if visible.nodes[first].codes & bits[0] and visible.nodes[second].codes & bits[1]:
                following = _state_for(visible, first, second, layer[1], end)
                end = max(end, following + 1)
                visible.states[following].before |= state.before << (value == counts)
            if value == MINE:
                state.if_mine = following
            else:
                state.if_safe = following
    return end


@inline
def _state_for(visible: Visible, first: int, second: int, begin: int, end: int) -> int:
    """Find it among states[begin:end], or make it at the end. Buckets are never cleared: what is
    left in one points outside the layer, or at states that are merely looked at in vain."""
    states = visible.states
    bucket = states[(first + _SPREAD * second) & (len(states) - 1)]
    newest = as_index(bucket.newest) if begin <= bucket.newest < end else NONE
    place = newest
    while place != NONE:
        if states[place].first == first and states[place].second == second:
            return place
        place = as_index(states[place].older)
    made = states[end]
    made.first, made.second, made.before, made.older = first, second, 0, newest
    bucket.newest = end
    return end


@inline
def _backwards(visible: Visible, last_layer: int) -> None:
    states, forced, rules_out = visible.states, 0, False
    may_be_safe = may_be_mine = False
    for place in range(last_layer - 1, -1, -1):
        state = states[place]
        if_safe = _after(visible, state.if_safe) >> (state.counts == SAFE)
        if_mine = _after(visible, state.if_mine) >> (state.counts == MINE)
        state.after = if_safe | if_mine
        rules_out |= (if_safe == 0) | (if_mine == 0)
        may_be_safe |= state.before & if_safe != 0
        may_be_mine |= state.before & if_mine != 0
        if place == 0 or states[place - 1].cell != state.cell:
            if may_be_safe != may_be_mine:
                states[forced].forced_cell, states[forced].forced_value = state.cell, may_be_mine
                forced += 1
            may_be_safe = may_be_mine = False
    visible.tally.forced, visible.tally.rules_out = forced, rules_out


@inline
def _after(visible: Visible, place: int) -> int:
    return 0 if place == NONE else as_index(visible.states[place].after)


@entry
def first_unmeetable(visible: Visible) -> int:
    """The first shown clue that cannot be met even alone, or NONE."""
    for index, clue in enumerate(visible.clues):
        if clue.root != PLAIN:
            if not walk(visible, index, NONE, NONE, NONE_COUNTED):
                return index
        elif clue.shown and not 0 <= clue.need <= clue.free:
            return index
    return NONE
