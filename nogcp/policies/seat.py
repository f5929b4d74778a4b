"""A policy's side of a game."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from nogcp.counting.group import CountTooLargeError
from nogcp.counting.layouts import probabilities, to_float
from nogcp.counting.trellis import COUNTED, Trellis, trellis_for
from nogcp.counting.weights import DECIDED, fill_chances
from nogcp.kernels.compiled import Array, direct, entry
from nogcp.kernels.view import View
from nogcp.kernels.visible import Visible, commit, prove, rewind
from nogcp.model.cells import MINE, NONE, SAFE
from nogcp.model.limits import Budget
from nogcp.model.shape import Shape

_fill_chances, _rewind = direct(fill_chances), direct(rewind)


class Seat(View):
    """All that a policy is given. It has no way to the layout."""

    def __init__(self, shape: Shape, visible: Visible, budget: Budget, seed: int = 0) -> None:
        super().__init__(shape, visible)
        self.visible, self.budget = visible, budget
        #: What a random policy may depend on, and how a message names the board.
        self.seed, self.board_id, self.board_name = seed, "", "a board"
        #: By cell, after `count`: the chance of a mine, or DECIDED.
        self.chances = np.empty(shape.size)
        self._status: int | None = None

    @property
    def trellis(self) -> Trellis:
        return trellis_for(self.visible, self.budget.states)

    def count(self) -> bool:
        """Fill the trellis and `chances`. Return whether that kept to the budget."""
        if self._status is None and self.shows_diagrams:
            self._status = self._count_patterns()
        if self._status is None:
            self._status = _fill_chances(self.visible, self.trellis, self.chances)
        return self._status == COUNTED

    def _count_patterns(self) -> int:
        """The trellis knows only counts."""
        try:
            shares = probabilities(self.clue_system(), self.budget.states)
        except CountTooLargeError:
            return NONE
        self.chances[:] = DECIDED
        for cell, share in shares.items():
            self.chances[cell] = to_float(*share.as_integer_ratio())
        return COUNTED

    def forget_position(self) -> None:
        """Call this when the position has changed, or the trellis has been used for another."""
        self._status = None

    def prove_forced(self, safe_too: bool = True) -> bool:
        """Note the cells that the count has found certain, and say whether there are any."""
        return _prove_forced(self.visible, self.chances, safe_too)

    @contextmanager
    def knowing_the_forced_mines(self) -> Iterator[None]:
        """Decide, for the length of the block, the mines that a weak line has left undecided."""
        mark = self.decided
        if self.count() and self.prove_forced(safe_too=False):
            _decide(self.visible)
            self.forget_position()
        try:
            yield
        finally:
            _rewind(self.visible, mark)
            self.forget_position()


@entry
def prove_forced(visible: Visible, chances: Array, safe_too: bool) -> bool:
    for cell, chance in enumerate(chances):
        if chance == 1 or (chance == 0 and safe_too):
            prove(visible, cell, MINE if chance else SAFE, NONE, NONE)
    return bool(visible.tally.proved > visible.tally.decided)


@entry
def decide(visible: Visible) -> None:
    commit(visible)


_prove_forced, _decide = direct(prove_forced), direct(decide)
