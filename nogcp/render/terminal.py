"""Boards, proofs and heat maps as text. Colour only repeats what the characters say."""

from collections.abc import Callable, Iterator

from rich.text import Text

from nogcp.analysis.explanation import Explanation, Step
from nogcp.analysis.probability import Probability
from nogcp.formats.cells import printable
from nogcp.model.board import Board, shown_clues
from nogcp.model.cells import Cell, cell_name

_NUMBER_STYLES = ("dim", "bright_blue", "green", "red", "magenta", "yellow", "cyan", "bold", "bold")
_LEGEND = ". undecided   * mine   o safe"
_MOST_WITNESSES = 2

Mark = tuple[str, str]


def _grid(
    board: Board, mark: Callable[[Cell], Mark], pitch: int, used: tuple[str, ...] = ()
) -> Text:
    def count(name: str, number: int | None) -> Mark:
        text = "" if number is None else str(number)
        return (f"({text})", "bold yellow") if name in used else (f"{text} ", "bold")

    pitch = max(
        pitch, len(str(board.width - 1)) + 1, len(str(board.height)) + 2 if board.col_counts else 0
    )
    margin = len(str(board.height - 1)) + 1
    lines = [
        Text(" " * margin + "".join(f"{col} ".rjust(pitch) for col in range(board.width)), "dim")
    ]
    for row in range(board.height):
        marks = (mark((row, col)) for col in range(board.width))
        line = Text.assemble(
            (f"{row} ".rjust(margin), "dim"), *((t.rjust(pitch), s) for t, s in marks)
        )
        if board.row_counts:
            line.append(" | ").append(*count(f"row {row}", board.row_counts[row]))
        lines.append(line)
    if board.col_counts:
        counts = (count(f"col {col}", number) for col, number in enumerate(board.col_counts))
        lines.append(Text(" " * margin + "-" * pitch * board.width))
        lines.append(Text.assemble(" " * margin, *((t.rjust(pitch), s) for t, s in counts)))
    grid = Text("\n").join(lines)
    grid.no_wrap = True
    return grid


def position_text(
    position: Board, step: Step | None = None, guessed: frozenset[Cell] = frozenset()
) -> Text:
    """A position whose flags are mines; with a step, its clues in ( ) and its cells in [ ]."""
    marks: dict[Cell, Mark] = dict.fromkeys(position.flags, ("* ", "bold red"))
    marks |= dict.fromkeys(guessed - marks.keys(), ("M ", "bold magenta"))
    for row, col, number in position.clues:
        marks[row, col] = (
            ("o ", "green") if number is None else (f"{number} ", _NUMBER_STYLES[number])
        )
        if step and cell_name((row, col)) in step.clues:
            marks[row, col] = f"({number})", "bold yellow"
    if step:
        marks |= dict.fromkeys(step.safe, ("[o]", "bold reverse green"))
        marks |= dict.fromkeys(step.mines, ("[*]", "bold reverse red"))
    return _grid(
        position, lambda cell: marks.get(cell, (". ", "dim")), 3, step.clues if step else ()
    )


def explanation_text(explanation: Explanation, focus_on_last: bool) -> Iterator[Text]:
    """The steps, then the board: at the last step if that is the point, or else at the end."""
    steps, start = explanation.steps, explanation.position
    total = "" if start.total is None else f", {start.total} mines"
    yield Text(f"{printable(explanation.id)}: {start.width}x{start.height}{total}", "bold")
    for number, step in enumerate(steps, 1):
        yield Text.assemble((f"{number:>3}. ", "dim"), (f"{step.rule}: ", "cyan"), step.text)
        yield from (Text("     " + "  " * link.depth + link.text) for link in step.chain)
    yield Text()
    if focus_on_last and steps:
        yield position_text(explanation.position_after(len(steps) - 1), steps[-1])
        yield Text(f"{_LEGEND}   ( ) clue used   [ ] proved", "dim")
    else:
        end = explanation.position_after(len(steps))
        yield position_text(end)
        yield Text(_LEGEND, "dim")
        shown = explanation.witnesses[:_MOST_WITNESSES]
        for number, layout in enumerate(shown, 1):
            yield Text(f"\nLayout {number} of {len(explanation.witnesses)} (M: a mine in it)")
            yield position_text(end, guessed=frozenset(layout))
    yield Text(f"\n{explanation.summary}", "bold")


def heat_text(result: Probability) -> Iterator[Text]:
    board = result.board
    yield Text(printable(board.id), "bold")
    if not result.complete:
        yield Text("unknown: a budget ran out; try a higher --max-states")
        return
    numbers = {(row, col): number for row, col, number in shown_clues(board)}

    def mark(cell: Cell) -> Mark:
        if cell in numbers:
            return ("x " if numbers[cell] is None else f"{numbers[cell]} "), "dim"
        chance = float(result.exact[cell])
        if result.exact[cell] in (0, 1):
            return (
                ("* ", "bold white on dark_red") if chance else ("o ", "bold white on dark_green")
            )
        fade = round(235 - 150 * chance)
        return f"{min(max(round(100 * chance), 1), 99)}%", f"black on rgb(255,{fade},{fade - 50})"

    yield _grid(board, mark, 4)
    yield Text("The chance of a mine.   * certainly a mine   o certainly safe", "dim")
