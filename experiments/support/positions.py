"""Families of positions on which the oracle is timed, from easy to hard."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import nogcp
from nogcp import Board, RandomBoards

#: The shares of the cells that are mines, and of the safe cells that show their numbers.
SCATTERED, COUNTED = (0.2, 0.35), (0.35, 0.2)


def _puzzles(side: int, shares: tuple[float, float], line_counts: bool, n: int) -> Iterable[Board]:
    mines = round(shares[0] * side**2)
    numbers = round(shares[1] * (side**2 - mines))
    family = RandomBoards(
        side, side, mines, kind="static", numbers=numbers, line_counts=line_counts
    )
    return nogcp.sample(family, n, seed=1)


def _with_more_numbers() -> Iterable[Board]:
    """Between many solutions and one, where a solver works hardest."""
    for share in 0.3, 0.4, 0.5:
        yield from _puzzles(25, (COUNTED[0], share), True, 6)


def _thinned(side: int, n: int, line_counts: bool = True, **variant) -> Iterable[Board]:
    mines = round(0.38 * side**2)
    family = RandomBoards(side, side, mines, kind="static", line_counts=line_counts, **variant)
    return nogcp.generate(family, n, method="thin", line="exact", seed=1)


def _stalls(family: RandomBoards, n: int) -> Iterable[Board]:
    """Where `pair` stalls in random games. Their flags are proved mines."""
    for board in nogcp.sample(family, n, seed=1):
        proof = nogcp.explain(board, "pair")
        if not proof.solved:
            yield replace(proof.position_after(len(proof.steps)), mines=board.mines)


#: Each makes boards that store their answers.
FAMILIES: dict[str, Callable[[], Iterable[Board]]] = {
    "expert stalls": partial(_stalls, RandomBoards.preset("expert"), 100),
    "hexagon stalls": partial(_stalls, RandomBoards.preset("expert", grid="hex"), 100),
    "scattered 60x60": partial(_puzzles, 60, SCATTERED, False, 3),
    "scattered 100x100": partial(_puzzles, 100, SCATTERED, False, 1),
    "rows and columns 25x25": partial(_puzzles, 25, COUNTED, True, 5),
    "rows and columns 30x30": partial(_puzzles, 30, COUNTED, True, 3),
    "rows and columns 40x40": partial(_puzzles, 40, COUNTED, True, 2),
    "the same, 25x25, more numbers": _with_more_numbers,
    "thinned 14x14": partial(_thinned, 14, 8),
    "thinned 18x18": partial(_thinned, 18, 4),
    "thinned `liar` 8x8": partial(_thinned, 8, 10, False, shows="liar"),
    "thinned `walls` 8x8": partial(_thinned, 8, 10, False, shows="walls"),
    "thinned `quad` 8x8": partial(_thinned, 8, 10, False, laws=["quad"]),
}


def as_positions(boards: Iterable[Board], with_total: bool) -> list[Board]:
    """What a player sees of each."""
    return [
        replace(board, mines=None, total=len(board.mines) if with_total else None)
        for board in boards
    ]
