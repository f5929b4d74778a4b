"""Patterns: the few numbers and closed cells on which a deduction rests, wherever they lie.

A pattern is a sorted tuple of numbers, each `(cell, need, undecided cells)`. Its `need` is what it
reads less its known mines, as players reduce it. No number of a pattern can be left out.
"""

from collections import defaultdict
from functools import cache
from itertools import permutations, product

import nogcp
from nogcp.model.board import shape_of
from nogcp.model.cells import cell_named

USES_THE_TOTAL = "total"


def moved(pattern, move):
    return tuple(
        sorted((move(at), need, tuple(sorted(map(move, own)))) for at, need, own in pattern)
    )


def from_its_first(pattern):
    top, left = pattern[0][0]
    return moved(pattern, lambda cell: (cell[0] - top, cell[1] - left))


def images(pattern):
    """Under rotation and reflection, each with its first number at (0, 0)."""
    for order, down, right in product((1, -1), repeat=3):

        def turn(cell, order=order, down=down, right=right):
            return (cell[0] * down, cell[1] * right)[::order]

        yield from_its_first(moved(pattern, turn))


@cache
def proved_by(pattern):
    """Each cell that it forces, with True for a mine."""
    cells = sorted({cell for _, _, own in pattern for cell in own})
    regions = [
        {"name": str(number), "cells": [(0, cells.index(cell)) for cell in own], "count": need}
        for number, (_, need, own) in enumerate(pattern)
    ]
    found = nogcp.forced(nogcp.Board(len(cells), 1, regions=regions, kind="static"))
    return {cells[col]: (0, col) in found.mines for _, col in found.safe + found.mines}


@cache
def smallest(pattern):
    """Its least image, without the numbers that it can spare."""
    pattern = min(images(pattern))
    for spare in range(len(pattern) if len(pattern) > 1 else 0):
        if proved_by(rest := from_its_first(pattern[:spare] + pattern[spare + 1 :])):
            return smallest(rest)
    return pattern


def deductions_of(board):
    """For each step beyond `count`: its pattern, and whether that is half of a 1-2-1."""
    proof, found = nogcp.explain(board), []
    numbers, mines = {clue[:2]: clue[2] for clue in proof.position.clues}, set()

    def reduced(cell):
        near = set(shape_of(board).neighbours(cell))
        return cell, numbers[cell] - len(near & mines), tuple(sorted(near - mines - numbers.keys()))

    def is_in_a_1_2_1(own):
        (one, first, _), (two, second, _) = sorted(own, key=lambda number: number[1])
        beyond = 2 * two[0] - one[0], 2 * two[1] - one[1]
        return (first, second) == (1, 2) and beyond in numbers and reduced(beyond)[1] == 1

    for step in proof.steps:
        if "total" in step.clues:
            found += [] if step.rule == "count" else [(USES_THE_TOTAL, False)]
        elif step.rule != "count":
            own = sorted(reduced(cell_named(name)) for name in step.clues)
            pattern = smallest(from_its_first(tuple(own)))
            if len(pattern) > 1:  # Earlier steps of its round may have left it to `count`.
                found.append((pattern, len(own) == 2 and is_in_a_1_2_1(own)))
        mines.update(step.mines)
        numbers |= {clue[:2]: clue[2] for clue in step.opened}
    return found


def name_of(pattern):
    """As players call it: by its reduced numbers, in the order that they lie."""
    needs = [need for _, need, _ in pattern]
    return "-".join(map(str, min(needs, needs[::-1])))


def rule_of(patterns):
    """The rule of a player who knows these by sight, and only where they match exactly."""
    by_first = defaultdict(list)
    for image in {image for pattern in patterns for image in images(pattern)}:
        by_first[image[0][1:]].append((image, proved_by(image)))

    def recognise(position):
        seen, found = {}, {}
        for clue in position.clues:
            if cell := clue.cell:
                own = sorted((row - cell[0], col - cell[1]) for row, col in clue.cells)
                seen[cell] = clue.need, tuple(own)
        for (top, left), first in seen.items():
            for image, proved in by_first.get(first, ()):
                if all(
                    seen.get((top + r, left + c)) == (need, tuple((y - r, x - c) for y, x in own))
                    for (r, c), need, own in image[1:]
                ):
                    found |= {(top + r, left + c): mine for (r, c), mine in proved.items()}
        return found

    return recognise


def two_numbers(needs=None):
    """The rule of a player who sees what two numbers with such needs prove, in any shape."""

    def recognise(position):
        holders, found = defaultdict(list), {}
        for clue in position.clues:
            for cell in clue.cells if clue.cell else ():
                holders[cell].append(clue)
        for heavy, light in {pair for own in holders.values() for pair in permutations(own, 2)}:
            is_known = needs is None or (light.need, heavy.need) in needs
            if is_known and heavy.need - light.need == len(own := heavy.cells - light.cells):
                found |= dict.fromkeys(own, True) | dict.fromkeys(light.cells - heavy.cells, False)
        return found

    return recognise
