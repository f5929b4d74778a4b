"""A position as a player or a user's rule sees it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

from nogcp.model.board import Board, check_board, relabelled, shape_of
from nogcp.model.board_checks import CLASSIC
from nogcp.model.cells import Cell, cell_named
from nogcp.model.clue_system import Clue, ClueSystem
from nogcp.model.errors import InputError
from nogcp.model.numbering import law_numbers
from nogcp.model.shape import Shape
from nogcp.model.snapshots import clue_system_of, decided_cells, listed_numbers, snapshot


class NamedClue(NamedTuple):
    """Exactly `need` of `cells` are mines."""

    #: As `explain` writes it: `r3c4`, `row 2`, `col 5`, `region red` or `total`.
    name: str
    #: Its undecided cells.
    cells: frozenset[Cell]
    need: int

    @property
    def cell(self) -> Cell | None:
        """Where its number stands. None for a row, a column, a region or the total."""
        return cell_named(self.name)


@dataclass(frozen=True)
class AnyClue:
    """A clue of any kind: some cells, and the patterns of mines that it allows on them."""

    name: str
    #: Its undecided cells.
    cells: frozenset[Cell]
    _clue: Clue = field(repr=False, compare=False)
    _shape: Shape = field(repr=False, compare=False)

    def allows(self, assumed: Mapping[Cell, bool]) -> bool:
        """Whether it can still be met if these cells are mines (True) or safe (False). Cells that
        are not its own are ignored."""
        own = self.cells & assumed.keys()
        return self._clue.allows({self._shape.index(c): int(bool(assumed[c])) for c in own})


@dataclass(frozen=True)
class Position:
    """The visible clues, reduced by the decided cells. Nothing here leads to the layout."""

    undecided: frozenset[Cell]
    #: Each visible plain count that has an undecided cell. The total, if it is shown, comes last.
    clues: tuple[NamedClue, ...]
    _make_board: Callable[[], Board] = field(repr=False, compare=False)
    _shape: Shape = field(repr=False, compare=False)
    _system: ClueSystem = field(repr=False, compare=False)

    @staticmethod
    def of(board: Board) -> "Position":
        """That of a static board, whose flags are taken as decided mines. A stored answer is left
        out. For a classic board, use `Game(board).position`."""
        if check_board(board).kind == CLASSIC:
            raise InputError("the position of a classic board is nogcp.Game(board).position")
        shape = shape_of(board)
        numbers = {clue: n for clue, n in listed_numbers(board).items() if n is not None}
        numbers |= law_numbers(shape, board.total)
        if board.no_total:
            numbers.pop(shape.total_clue, None)
        return position_of_board(snapshot(shape, decided_cells(board).items(), numbers))

    @cached_property
    def all_clues(self) -> tuple[AnyClue, ...]:
        """Each visible clue that has an undecided cell, counts too. The total comes last."""
        shape, system, clues = self._shape, self._system, list(self._system.clues)
        if system.total is not None and system.undecided:
            clues.append(Clue(shape.total_clue, tuple(system.undecided), system.total))
        return tuple(
            AnyClue(shape.clue_name(own.id), frozenset(shape.cells_at(own.cells)), own, shape)
            for own in clues
        )

    @cached_property
    def board(self) -> Board:
        """The same position as a static board with no answer. Its flags are the decided mines."""
        return self._make_board()


def position_of(shape: Shape, system: ClueSystem, make_board: Callable[[], Board]) -> Position:
    cell = shape.cells.__getitem__
    undecided = frozenset(map(cell, system.undecided))
    clues = [
        NamedClue(shape.clue_name(c.id), frozenset(map(cell, c.cells)), c.need)
        for c in system.clues
        if c.allowed is None
    ]
    if system.total is not None and undecided:
        clues.append(NamedClue(shape.clue_name(shape.total_clue), undecided, system.total))
    return Position(undecided, tuple(clues), make_board, shape, system)


def position_of_board(board: Board) -> Position:
    return position_of(shape_of(board), clue_system_of(board), partial(relabelled, board))


def has_unread_clues(position: Position) -> bool:
    """Whether it has clues that are not counts, and nothing that holds them has been asked for."""
    was_read = not vars(position).keys().isdisjoint(["all_clues", "board"])
    return not was_read and any(clue.allowed for clue in position._system.clues)
