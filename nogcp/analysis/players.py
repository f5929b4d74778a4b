"""What each move of a game claims, and what the player knows after it."""

from nogcp.model.board import Board, player_view, shape_of
from nogcp.model.board_checks import Move
from nogcp.model.cells import MINE, SAFE, Cell, Literal
from nogcp.play.session import Session
from nogcp.rules.lines import EXACT


class ClassicPlayer:
    """The player knows the open cells. Flags are opinions, and tell nothing."""

    def __init__(self, board: Board) -> None:
        self.shape, self.view = shape_of(board), player_view(board)
        #: The cells that the moves have opened, in order.
        self.confirmed: list[Literal] = []

    @property
    def finished(self) -> bool:
        return self.view.won

    def claims(self, move: Move) -> list[Cell]:
        action, cell, view = move[0], move[1:], self.view
        if view.over or action == "unflag":
            return []
        if action == "chord":
            return view.chorded(cell)
        return [] if cell in view.numbers or (action == "flag" and cell in view.flags) else [cell]

    def make(self, move: Move, claimed: list[Cell]) -> None:
        if move[0] == "flag":
            self.view.flags.update(claimed)
        elif move[0] == "unflag":
            self.view.flags.discard(move[1:])
        else:
            self.confirmed += [(self.shape.index(cell), SAFE) for cell in self.view.open(claimed)]


class PuzzlePlayer:
    """The puzzle confirms a right move, lucky or not, and the player then knows that cell."""

    def __init__(self, board: Board, answer: dict[Cell, int]) -> None:
        """`answer` has the value of each cell that the puzzle can confirm."""
        self.shape, self.answer = shape_of(board), answer
        self.numbers = {(row, col): number for row, col, number in board.clues}
        self.flags, self.opened, self.caught = set(board.flags), set(self.numbers), set[Cell]()
        #: The cells that the moves have got right, in order.
        self.confirmed: list[Literal] = []

    @property
    def finished(self) -> bool:
        """With just the mines flagged, or just the other cells opened."""
        mines = {cell for cell, value in self.answer.items() if value == MINE}
        is_right = self.flags == mines or self.opened == self.answer.keys() - mines
        return len(self.answer) == self.shape.area and is_right

    def claims(self, move: Move) -> list[Cell]:
        action, cell = move[0], move[1:]
        if action == "chord":
            around = set(self.shape.neighbours(cell))
            is_met = self.numbers.get(cell) == len(around & self.flags)
            return sorted(around - self.flags - self.opened) if is_met else []
        return [] if action == "unflag" or cell in self.opened or cell in self.caught else [cell]

    def make(self, move: Move, claimed: list[Cell]) -> None:
        value = MINE if move[0] == "flag" else SAFE
        right = [cell for cell in claimed if self.answer.get(cell) == value]
        self.confirmed += [(self.shape.index(cell), value) for cell in right]
        (self.caught if value == MINE else self.opened).update(right)
        if move[0] == "flag" and move[1:] not in self.opened:
            self.flags.add(move[1:])
        elif move[0] == "unflag":
            self.flags.discard(move[1:])


def confirmable(board: Board, session: Session) -> dict[Cell, int]:
    """A puzzle's answer. If it stores none, only the forced cells can be confirmed."""
    shape = session.shape
    if board.mines is not None:
        return dict.fromkeys(shape.present, SAFE) | dict.fromkeys(board.mines, MINE)
    session.exhaust(EXACT)
    return {shape.cell(i): value for i, value in session.since(0) if shape.has(shape.cell(i))}
