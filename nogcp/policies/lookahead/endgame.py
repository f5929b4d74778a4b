"""Perfect play, by a search over the sets of layouts that a player may come to face.

The worth of a set is the number of its layouts that perfect play wins. Opening a cell splits a set
by the number shown. A cell that is safe in the whole set is opened at once, and a dead cell, which
can show only one number, need never be risked. If every cell is dead, just one layout is won.

Where the total is hidden, the end of the game tells something too. A layout whose safe cells are
all open is won there and then, so it leaves the set, and a dead cell may be worth its risk.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nogcp.counting.listing import Listing
from nogcp.kernels.compiled import (
    INDEX,
    Array,
    Record,
    as_index,
    direct,
    entry,
    fields,
    inline,
    kernel,
    record,
)
from nogcp.kernels.visible import Visible, linked
from nogcp.model.cells import MINE, NONE
from nogcp.model.limits import MAX_INTEGER

#: In place of the number that a cell shows.
BLAST = -1
_MEMORY_FOR_A_LAYOUT, _MOST_MEMORY = 128, 2**20

FRAME = fields(
    first=np.int64,  # layouts[first:last] are the set
    last=np.int64,
    key=np.uint64,
    floor=np.int64,  # a worth up to this is of no use to the caller, and need not be exact
    best=np.int64,  # the best worth so far, or the floor
    best_cell=np.int64,
    first_move=np.int64,  # moves[first_move:last_move] hold every cell that is not dead
    last_move=np.int64,
    next_move=np.int64,
    cell=np.int64,  # the move in hand, or NONE
    won=np.int64,  # its worth in the parts that are done
    part=np.int64,  # layouts[part:last] are the parts that are not
)
MOVE = fields(cell=np.int32, safe=np.int32)
MEMORY = fields(key=np.uint64, size=np.int32, worth=np.int32, is_exact=np.bool_)
EFFORT = fields(left=np.int64)


class Endgame(NamedTuple):
    #: By place in the listing's cells, and by layout: the number shown, or `BLAST`. One more
    #: row is for the end of the game, which splits a set as a number does.
    shows: Array
    #: The layouts, in an order that keeps each open set together.
    layouts: Array
    #: By layout: a random word. A set is remembered by its size and the sum of its words, so two
    #: sets are confused about once in 10**19 lookups.
    marks: Array
    frames: Array
    moves: Array
    memory: Array
    effort: Record
    end_tells: bool


class Perfect(NamedTuple):
    #: Of so many layouts, perfect play wins so many, and may begin with this cell.
    layouts: int
    wins: int
    cell: int


def play_perfectly(
    visible: Visible,
    listing: Listing,
    effort: int,
    end_tells: bool,
    shows: list[list[int]] | None = None,
) -> Perfect | None:
    """None if that takes more than `effort` looks at a cell of a layout. Numbers that are not
    counts are given in `shows`, by place and layout."""
    count, cells = int(listing.count["layouts"]), len(listing.cells)
    depth = (count if end_tells else min(count, cells)) + 2
    game = Endgame(
        shows=np.zeros((cells + 1, count), np.int16),
        layouts=np.arange(count, dtype=INDEX),
        marks=_marks(1 << count.bit_length()),
        frames=np.zeros(depth, FRAME),
        moves=np.empty(depth * cells, MOVE),
        memory=np.zeros(min(_MEMORY_FOR_A_LAYOUT << count.bit_length(), _MOST_MEMORY), MEMORY),
        effort=record(EFFORT, left=effort),
        end_tells=end_tells,
    )
    if shows is None:
        _fill_in_numbers(visible, listing, np.full(len(visible.cells), NONE), game)
    else:
        game.shows[:cells] = shows
    wins, place = _solve(game)
    return None if wins == NONE else Perfect(count, wins, int(listing.cells[place]))


@lru_cache(maxsize=16)
def _marks(count: int) -> Array:
    return np.random.PCG64(0).random_raw(count)


@entry
def solve(game: Endgame) -> tuple[int, int]:
    """The worth of all the layouts, or NONE if the effort ran out, and a best cell's place."""
    cells, outside, root = len(game.shows) - 1, game.frames[0], game.frames[1]
    for place in range(cells):
        game.moves[place].cell = place
    outside.last_move = cells
    _open_set(game, outside, root, 0, len(game.layouts), 0)
    depth = 1
    while game.effort.left > 0:
        frame = game.frames[depth]
        if _has_a_part_to_search(game, frame):
            depth += _search_next_part(game, frame, game.frames[depth + 1])
        elif depth == 1:
            return as_index(root.best), _first_move(game, root)
        else:
            _remember(game, frame)
            depth -= 1
            game.frames[depth].won += frame.best
    return NONE, NONE


_solve = direct(solve)


@entry
def fill_in_numbers(visible: Visible, listing: Listing, place_of: Array, game: Endgame) -> None:
    """The decided mines are left out, since they add the same to a number in every layout."""
    for place, cell in enumerate(listing.cells):
        place_of[cell] = place
    for place, cell in enumerate(listing.cells):
        shows = game.shows[place]
        for near in linked(visible, visible.clues[cell]):
            if place_of[near] != NONE:
                for layout in range(len(shows)):
                    shows[layout] += listing.values[layout, place_of[near]]
        for layout in range(len(shows)):
            if listing.values[layout, place] == MINE:
                shows[layout] = BLAST


_fill_in_numbers = direct(fill_in_numbers)


@inline
def _first_move(game: Endgame, root: Record) -> int:
    """The best, or else the safest. Where the game may be over already, it assumes not."""
    chosen, end = as_index(root.best_cell), len(game.shows) - 1
    if chosen == end and len(game.layouts) > 2:
        chosen = as_index(game.frames[2].best_cell)
    if chosen not in (NONE, end):
        return chosen
    best, most = 0, 0
    for place in range(end):
        safe, _ = _look_at(game, place, 0, len(game.layouts))
        if safe > most:
            best, most = place, safe
    return best


@inline
def _look_at(game: Endgame, cell: int, first: int, last: int) -> tuple[int, bool]:
    """In how many of a set's layouts a cell is safe, and whether it can show several numbers."""
    shows, safe, low, high = game.shows[cell], 0, MAX_INTEGER, BLAST
    for layout in game.layouts[first:last]:
        number = as_index(shows[layout])
        safe += number != BLAST
        low, high = min(low, low if number == BLAST else number), max(high, number)
    game.effort.left -= last - first
    return safe, low < high


@kernel
def _open_set(
    game: Endgame, parent: Record, frame: Record, first: int, last: int, floor: int
) -> None:
    """Begin the search of a set, by listing its moves, the safest first."""
    frame.first, frame.last, frame.floor, frame.best = first, last, floor, max(floor, 1)
    frame.best_cell = frame.cell = NONE
    frame.first_move = frame.last_move = frame.next_move = parent.last_move
    for move in game.moves[parent.first_move : parent.last_move]:
        safe, is_alive = _look_at(game, move.cell, first, last)
        if is_alive and safe == last - first:  # It is the only move, so the parent's list serves.
            frame.first_move = parent.first_move
            frame.last_move = frame.next_move = parent.last_move
            _begin_move(game, frame, move.cell)
            return
        if is_alive or (game.end_tells and 0 < safe < last - first):
            _insert_move(game, frame, move.cell, safe)
    if game.end_tells and _mark_the_end(game, frame):
        frame.next_move = frame.last_move
        _begin_move(game, frame, len(game.shows) - 1)


@inline
def _mark_the_end(game: Endgame, frame: Record) -> bool:
    """If a layout has a mine under every move, put it first, as the one in which the game ends."""
    layouts, ends = game.layouts, game.shows[-1]
    for place in range(frame.first, frame.last):
        is_over = True
        for move in game.moves[frame.first_move : frame.last_move]:
            is_over &= game.shows[move.cell, layouts[place]] == BLAST
        if is_over:
            layouts[frame.first], layouts[place] = layouts[place], layouts[frame.first]
            for layout in layouts[frame.first : frame.last]:
                ends[layout] = layout == layouts[frame.first]
            return True
    return False


@inline
def _insert_move(game: Endgame, frame: Record, cell: int, safe: int) -> None:
    moves, place = game.moves, frame.last_move
    while place > frame.first_move and moves[place - 1].safe < safe:
        moves[place].cell, moves[place].safe = moves[place - 1].cell, moves[place - 1].safe
        place -= 1
    moves[place].cell, moves[place].safe = cell, safe
    frame.last_move += 1


@inline
def _begin_move(game: Endgame, frame: Record, cell: int) -> None:
    frame.cell, frame.won = cell, 0
    frame.part = _gather(game, cell, BLAST, frame.first, frame.last)


@inline
def _gather(game: Endgame, cell: int, number: int, first: int, last: int) -> int:
    """Bring the layouts in which a cell shows a number to the front. Return where they end."""
    shows, layouts, end = game.shows[cell], game.layouts, first
    for place in range(first, last):
        if shows[layouts[place]] == number:
            layouts[end], layouts[place] = layouts[place], layouts[end]
            end += 1
    return end


@inline
def _has_a_part_to_search(game: Endgame, frame: Record) -> bool:
    """Go on with the move in hand while it may beat the best, and otherwise with the next one."""
    if frame.cell != NONE and frame.won + frame.last - frame.part > frame.best:
        if frame.part < frame.last:
            return True
        frame.best, frame.best_cell = frame.won, frame.cell
    if frame.next_move == frame.last_move or game.moves[frame.next_move].safe <= frame.best:
        return False
    _begin_move(game, frame, game.moves[frame.next_move].cell)
    frame.next_move += 1
    return True


@inline
def _search_next_part(game: Endgame, frame: Record, child: Record) -> bool:
    """Add the part's worth if that is known, or else open it. Return whether it was opened."""
    first = frame.part
    last = _gather(game, frame.cell, game.shows[frame.cell, game.layouts[first]], first, frame.last)
    frame.part = last
    if last - first == 1:
        frame.won += 1
        return False
    floor = frame.best - frame.won - (frame.last - last)
    child.key = 0
    for layout in game.layouts[first:last]:
        child.key += game.marks[layout]
    known = _memory_of(game, child)
    is_known = known.key == child.key and known.size == last - first
    if is_known and (known.is_exact or known.worth <= floor):
        frame.won += known.worth
        return False
    _open_set(game, frame, child, first, last, floor)
    return True


@inline
def _memory_of(game: Endgame, frame: Record) -> Record:
    return game.memory[frame.key & np.uint64(len(game.memory) - 1)]


@inline
def _remember(game: Endgame, frame: Record) -> None:
    known = _memory_of(game, frame)
    known.key, known.size, known.worth = frame.key, frame.last - frame.first, frame.best
    known.is_exact = frame.best > frame.floor
